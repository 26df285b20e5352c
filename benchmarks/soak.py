"""Whether thousands of matches in one process leave anything behind."""

import gc
from collections.abc import Iterator

import psutil

import powargrid_lab as pl
from benchmarks.timing import Row
from powargrid_lab.players.ai import define


def footprint() -> tuple[float, int]:
    """Megabytes and open files, of this process and its sandboxes."""
    gc.collect()
    processes = [psutil.Process(), *psutil.Process().children()]
    return sum(p.memory_info().rss for p in processes) / 2**20, sum(p.num_fds() for p in processes)


def play(first_seed: int, count: int) -> None:
    """Most are played out; some are abandoned, and some have a new script that faults."""
    for seed in range(first_seed, first_seed + count):
        if seed % 10 == 0:
            define("faulty", f"function turn() error('{seed}') end")
        match = pl.Match("isle", ["skirmish", "daft_wullie" if seed % 10 else "faulty"], seed).step_turn()
        if seed % 7:
            match.play()


def run() -> Iterator[Row]:
    play(0, 3000)  # fills the caches, which are bounded
    before = footprint()
    play(3000, 5000)
    after = footprint()
    shown = ["{:.0f} MB, {} open files".format(*each) for each in (after, before)]
    yield "after 5,000 more matches in one process", shown[0], f"before, {shown[1]}", f"{after[0] / before[0]:.2f}×"
