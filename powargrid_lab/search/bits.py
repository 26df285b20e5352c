"""Finding the lowest set bit of a number, in compiled code."""

import numpy as np

from powargrid_lab.util.jit import helper

# Multiplying this de Bruijn sequence by each power of two leaves a different number in the top six bits.
_DE_BRUIJN = 0x03F79D71B4CB0A89
_PLACES = np.argsort([(_DE_BRUIJN << place) % 2**64 >> 58 for place in range(64)]).astype(np.uint8)


@helper
def lowest_bit(bits: int) -> int:
    """The place of the lowest set bit, from 0. `bits` must not be 0."""
    word = np.uint64(bits)
    alone = word & (np.uint64(0) - word)
    return np.int64(_PLACES[alone * np.uint64(_DE_BRUIJN) >> np.uint64(58)])  # type: ignore[return-value]
