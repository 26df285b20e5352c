"""Timing two things fairly."""

import statistics
import time
from collections.abc import Callable
from contextlib import suppress

import psutil

Row = tuple[str, str, str, str]


def one_core() -> None:
    """Keep this process, and those that it starts, on one core. macOS cannot."""
    with suppress(AttributeError):
        psutil.Process().cpu_affinity(psutil.Process().cpu_affinity()[:1])


def rates(*works: Callable[[], int], seconds: float = 1.0, rounds: int = 5) -> list[float]:
    """The median rate of each work, which returns how much it did. They take turns, after a warm-up."""
    samples: list[list[float]] = [[] for _ in works]
    for work in works:
        work()
    for _ in range(rounds):
        for work, sample in zip(works, samples, strict=True):
            start, done = time.perf_counter(), 0
            while (elapsed := time.perf_counter() - start) < seconds:
                done += work()
            sample.append(done / elapsed)
    return [statistics.median(sample) for sample in samples]
