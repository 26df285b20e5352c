"""How often verdicts and intervals are right, on simulated games whose truth is known."""

from collections.abc import Iterator
from math import log10
from typing import NamedTuple

import numpy as np
import pandas as pd

from benchmarks.timing import Row
from powargrid_lab.experiments import statistics
from powargrid_lab.experiments.comparing import DEFAULT_CAP, shuffled_ids
from powargrid_lab.experiments.sequential import SequentialTest

TOURNAMENT_PAIRS = 50  # on each map


class Board(NamedTuple):
    """The first AI's chance of winning from each seat, and how many ways there are to win and to lose.

    With one way to each, and chances of 0 or 1, the seed does not matter.
    """

    first_seat: float
    second_seat: float
    ways_to_win: int = 2**40
    ways_to_lose: int = 2**40


ALWAYS_WON, ALWAYS_LOST = Board(1, 1, 1, 1), Board(0, 0, 1, 1)
WORLDS = {
    "equal": [Board(0.5, 0.5)],
    "equal, but the seat decides": [Board(0.9, 0.1)],
    "equal, but the map decides": [Board(0.9, 0.9), Board(0.1, 0.1), Board(0.7, 0.7), Board(0.3, 0.3)],
    "equal, with every win the same game": [Board(0.5, 0.5, ways_to_win=1)],
    "equal, with one map always won": [ALWAYS_WON, Board(0.25, 0.25), Board(0.25, 0.25)],
    "equal, with no randomness": [ALWAYS_WON, ALWAYS_LOST] * 2,
    "60%": [Board(0.6, 0.6)],
    "60%, by map": [Board(0.9, 0.7), Board(0.3, 0.5)],
    "60%, in only four different games": [Board(0.6, 0.6, 1, 1)],
    "70%, with one map always won": [ALWAYS_WON, Board(0.4, 0.4)],
    "80%, with every win the same game": [Board(0.8, 0.8, ways_to_win=1)],
    "100% on four maps, with no randomness": [ALWAYS_WON] * 4,
}


class Rates(NamedTuple):
    """How often `compare`'s verdict is right and its interval covers the truth, and the median games."""

    right: float
    covered: float
    games: float


class Coverage(NamedTuple):
    """How often a tournament's intervals cover the truth."""

    standings: float
    ratings: float


def truth_of(world: str) -> float:
    return round(float(np.mean([(board.first_seat, board.second_seat) for board in WORLDS[world]])), 6)


def play(boards: list[Board], order: list[int], seed: int) -> tuple[np.ndarray, np.ndarray]:
    """For a pair on each map of `order`, the two scores, and two numbers that stand for the games' moves."""
    rng, played = np.random.default_rng(seed), np.array(boards)[order]
    won = rng.random((len(order), 2)) < played[:, :2]
    way = rng.integers(np.where(won, played[:, 2:3], played[:, 3:4]).astype(np.int64))
    return won.astype(float), 4 * way + 2 * won + [0, 1]


def simulate(boards: list[Board], seed: int) -> SequentialTest:
    test, maps = SequentialTest(), len(boards)
    order = [match_id // 2 % maps for match_id in shuffled_ids(maps, DEFAULT_CAP // maps, seed)[::2]]
    scores, games = play(boards, order, seed)
    for score, moves, board in zip(scores.mean(axis=1), games.tolist(), order, strict=True):
        test.add(score, tuple(moves), board)
        if test.done:
            break
    return test


def tournament(boards: list[Board], seed: int) -> pd.DataFrame:
    """The results of `a` against `b`."""
    order = list(range(len(boards))) * TOURNAMENT_PAIRS
    scores, games = play(boards, order, seed)
    pair, player = np.divmod(np.arange(scores.size), 2)
    both = pd.DataFrame({"pair": pair, "seed": pair, "map": np.repeat(order, 2), "game": games.ravel(), "fault": None})
    first = both.assign(ai="a", opponent="b", player=player, score=scores.ravel())
    second = both.assign(ai="b", opponent="a", player=1 - player, score=1 - scores.ravel())
    return pd.concat([first, second], ignore_index=True)


def measure(world: str, trials: int) -> Rates:
    """A few maps with no randomness are too little evidence, so there the right verdict is `undecided`."""
    truth = truth_of(world)
    expected = "undecided" if truth == 0.5 or set(WORLDS[world]) <= {ALWAYS_WON, ALWAYS_LOST} else "better"
    tests = [simulate(WORLDS[world], seed) for seed in range(trials)]
    right = np.mean([test.verdict == expected for test in tests])
    covered = np.mean([test.interval[0] <= truth <= test.interval[1] for test in tests])
    return Rates(float(right), float(covered), float(np.median([2 * test.pairs for test in tests])))


def coverage(world: str, trials: int) -> Coverage:
    """An AI that always wins has no finite rating, so that coverage is NaN."""
    truth, scored, rated = truth_of(world), [], []
    for seed in range(trials):
        results = tournament(WORLDS[world], seed)
        score, rating = statistics.standings(results).loc["a"], statistics.ratings(results).loc["a"]
        scored.append(score.low <= truth <= score.high)
        if truth < 1:
            rated.append(rating.low <= 200 * log10(truth / (1 - truth)) <= rating.high)
    return Coverage(float(np.mean(scored)), float(np.mean(rated)) if rated else np.nan)


def run() -> Iterator[Row]:
    for world in WORLDS:
        rates, covered = measure(world, 200), coverage(world, 100)
        yield world, f"{rates.right:.1%} right", f"{rates.covered:.1%} covered", f"{rates.games:.0f} games"
        ratings = "no true rating" if np.isnan(covered.ratings) else f"ratings {covered.ratings:.1%}"
        yield f"{world}: tournament", f"standings {covered.standings:.1%}", ratings, "covered"
