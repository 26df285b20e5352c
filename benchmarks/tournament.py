"""Two workers beside one, and the memory of a large run beside that of a small one."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress

import psutil

import powargrid_lab as pl
from benchmarks.timing import Row


def play(matches: int, workers: int, keep: str | None = None) -> float:
    """Seconds for a run. The two AIs differ, since a match of an AI against itself would serve for both seats."""
    ais = [pl.AI("skirmish", enemy_cost=19), "skirmish"]
    with tempfile.TemporaryDirectory() as store:
        start = time.perf_counter()
        pl.tournament(
            ais, ["isle", "pit", "marsh", "pass"], matches // 4, workers=workers, store=keep or store, progress=False
        )
        return time.perf_counter() - start


def peak_megabytes(matches: int, store: str) -> float:
    """The most that a new process and all its descendants hold at once."""
    run, peak = subprocess.Popen([sys.executable, "-m", __name__, str(matches), store]), 0
    while run.poll() is None:
        with suppress(psutil.Error):
            parent = psutil.Process(run.pid)
            peak = max(peak, sum(process.memory_info().rss for process in (parent, *parent.children(recursive=True))))
        time.sleep(0.2)
    return peak / 2**20


def run() -> Iterator[Row]:
    play(8, 1)
    one, cold, two = play(1000, 1), play(1000, 2), play(1000, 2)
    yield "1,000 `skirmish` matches on two workers", f"{two:.1f} s", f"one worker, {one:.1f} s", f"{one / two:.2f}×"
    yield "the same, starting the workers too", f"{cold:.1f} s", "", f"{one / cold:.2f}×"
    with tempfile.TemporaryDirectory() as folder:
        small, large = (peak_megabytes(matches, f"{folder}/{matches}") for matches in (1000, 10_000))
        for matches in (1000, 10_000):
            start = time.perf_counter()
            pl.load(f"{folder}/{matches}").ratings()
            yield f"open a store of {matches:,} matches and rate it", f"{time.perf_counter() - start:.2f} s", "", ""
    yield "peak memory of 10,000 matches", f"{large:.0f} MB", f"1,000 matches, {small:.0f} MB", f"{large / small:.2f}×"


if __name__ == "__main__":
    play(int(sys.argv[1]), 2, sys.argv[2])
