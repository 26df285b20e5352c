"""The search's frontier: a queue that gives out tiles in the exact order of their keys.

Most keys lie just above the last one taken. Those go into a ring of narrow buckets, each a short
sorted list, at constant cost. Any other key goes into a binary heap, so no input is slow.
"""

from typing import Any, TypeAlias

import numpy as np
from numba import int64

from powargrid_lab.engine.layout import Records
from powargrid_lab.search.bits import lowest_bit
from powargrid_lab.util.jit import helper

BUCKETS = 4096
LONGEST_WALK = 6
NONE = -1

Frontier: TypeAlias = Any  # one FRONTIER record
FRONTIER = np.dtype(
    [("per_key", "f8")]  # buckets for each unit of key
    + [(name, "i8") for name in ("lowest", "in_ring", "in_heap", "used", "free")]
    + [("filled", "u8", BUCKETS // 64), ("first", "i4", BUCKETS)],
    align=True,
)
# The ring's entries grow from the start of one array of these, and the heap from its end.
ENTRY = np.dtype([("key", "f8"), ("tile", "i4"), ("next", "i4")], align=True)


@helper
def reset(queue: Frontier, span: float, size: int) -> None:
    """Empty the queue. It is likely to hold about `size` keys, up to `span` above the last one taken."""
    queue.per_key = min(BUCKETS - 2, 16 * size) / span if span > 0 else 1.0
    queue.lowest = queue.in_ring = queue.in_heap = queue.used = 0
    queue.free = NONE
    for word in range(BUCKETS // 64):
        queue.filled[word] = 0


@helper
def has_room(queue: Frontier, entries: Records, wanted: int) -> bool:
    return bool(queue.used + queue.in_heap + wanted <= len(entries))


@helper
def push(queue: Frontier, entries: Records, key: float, tile: int) -> None:
    place = key * queue.per_key
    if not (queue.lowest <= place < queue.lowest + BUCKETS and _push_ring(queue, entries, key, tile, int(place))):
        _push_heap(queue, entries, key, tile)


@helper
def pop(queue: Frontier, entries: Records) -> tuple[int, float]:
    """Take the tile with the lowest key, and give both. In the ring, the newest of equals comes first."""
    if queue.in_ring:
        bucket = _lowest_bucket(queue)
        at = queue.first[bucket]
        entry = entries[np.uint32(at)]
        if queue.in_heap == 0 or entry.key <= entries[-1].key:
            queue.first[bucket] = entry.next
            queue.filled[bucket >> 6] ^= np.uint64(entry.next == NONE) << np.uint64(bucket & 63)
            entry.next, queue.free = queue.free, at
            queue.in_ring -= 1
            return int64(entry.tile), entry.key
    else:
        queue.lowest = int(max(0.0, min(entries[-1].key * queue.per_key, 2.0**62)))
    key = entries[-1].key
    return _pop_heap(queue, entries), key


@helper
def _push_ring(queue: Frontier, entries: Records, key: float, tile: int, place: int) -> bool:
    bucket = place & (BUCKETS - 1)
    bit = np.uint64(1) << np.uint64(bucket & 63)
    before, after = NONE, queue.first[bucket] if queue.filled[bucket >> 6] & bit else NONE
    walked = 0
    while after != NONE and entries[np.uint32(after)].key < key:
        before, after, walked = after, entries[np.uint32(after)].next, walked + 1
        if walked > LONGEST_WALK:
            return False
    at = queue.free
    if at == NONE:
        at = queue.used
        queue.used += 1
    else:
        queue.free = entries[np.uint32(at)].next
    entry = entries[np.uint32(at)]
    entry.key, entry.tile, entry.next = key, tile, after
    if before == NONE:
        queue.first[bucket] = at
    else:
        entries[np.uint32(before)].next = at
    queue.filled[bucket >> 6] |= bit
    queue.in_ring += 1
    return True


@helper
def _lowest_bucket(queue: Frontier) -> int:
    lowest = queue.lowest
    while True:
        bits = queue.filled[(lowest & (BUCKETS - 1)) >> 6] >> np.uint64(lowest & 63)
        if bits:
            queue.lowest = lowest + lowest_bit(bits)
            return int(queue.lowest & (BUCKETS - 1))
        lowest = (lowest | 63) + 1


# The heap counts from 1 at the end of the array, so the children of -i are -2i and -2i - 1.


@helper
def _push_heap(queue: Frontier, entries: Records, key: float, tile: int) -> None:
    queue.in_heap += 1
    at = queue.in_heap
    while at > 1 and key <= entries[-(at >> 1)].key:
        entries[-at] = entries[-(at >> 1)]
        at >>= 1
    entries[-at].key, entries[-at].tile = key, tile


@helper
def _pop_heap(queue: Frontier, entries: Records) -> int:
    tile, last, at = entries[-1].tile, entries[-queue.in_heap], 1
    queue.in_heap -= 1
    while 2 * at <= queue.in_heap:
        child = 2 * at + (entries[-2 * at - 1].key < entries[-2 * at].key)
        if last.key <= entries[-child].key:
            break
        entries[-at] = entries[-child]
        at = child
    entries[-at] = last
    return int64(tile)
