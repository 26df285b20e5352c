"""How often `compare`'s test is right, on simulated games whose truth is known."""

from collections.abc import Iterator

import numpy as np

from benchmarks.timing import Row
from powargrid_lab.experiments.comparing import DEFAULT_CAP, shuffled_ids
from powargrid_lab.experiments.sequential import SequentialTest

# For each map, the first AI's chance of winning from each seat.
WORLDS = {
    "equal": [(0.5, 0.5)],
    "equal, but the seat decides": [(0.9, 0.1)],
    "equal, but the map decides": [(0.9, 0.9), (0.1, 0.1), (0.7, 0.7), (0.3, 0.3)],
    "60%": [(0.6, 0.6)],
    "60%, by map": [(0.9, 0.7), (0.3, 0.5)],
}


def simulate(chances: list[tuple[float, float]], seed: int) -> SequentialTest:
    rng, test, maps = np.random.default_rng(seed), SequentialTest(), len(chances)
    boards = [match_id // 2 % maps for match_id in shuffled_ids(maps, DEFAULT_CAP // maps, seed)[::2]]
    for pair, score in enumerate((rng.random((len(boards), 2)) < np.array(chances)[boards]).mean(axis=1)):
        test.add(score, pair)
        if test.done:
            break
    return test


def measure(world: str, trials: int) -> tuple[float, float, float]:
    """How often the verdict is right, how often the interval covers the truth, and the median games."""
    truth = round(float(np.mean(WORLDS[world])), 6)
    tests = [simulate(WORLDS[world], seed) for seed in range(trials)]
    right = np.mean([test.verdict == ("undecided" if truth == 0.5 else "better") for test in tests])
    covered = np.mean([test.interval[0] <= truth <= test.interval[1] for test in tests])
    return float(right), float(covered), float(np.median([2 * test.pairs for test in tests]))


def run() -> Iterator[Row]:
    for world in WORLDS:
        right, covered, games = measure(world, 1000)
        yield world, f"{right:.1%} right", f"{covered:.1%} covered", f"{games:.0f} games"
