"""A statistical test that stays valid when it is checked after every pair of games, and stopped early.

It is a confidence sequence by betting (Waudby-Smith and Ramdas, "Estimating means of bounded random
variables by betting"). For each possible true score, a gambler bets on every pair against that
value. If the value is right the bets are fair, so by Ville's inequality the chance that the
gambler's stake ever multiplies by 1 / alpha is at most alpha. The interval is the values not yet
ruled out that way.
"""

from collections.abc import Hashable
from math import log, log10

import numpy as np

from powargrid_lab.experiments.evidence import Tally
from powargrid_lab.experiments.statistics import ALPHA, Floats
from powargrid_lab.util.jit import compiled

STEP = 0.001
_GRID = np.arange(1, round(1 / STEP)) * STEP
_BOLDEST = 0.75  # the most of its stake that a gambler may risk on one pair
_LOWEST_BET, _HIGHEST_BET = -_BOLDEST / (1 - _GRID), _BOLDEST / _GRID
NO_DIFFERENCE = 0.01  # once the interval is this close to ½ on both sides, there is nothing left to find
MAX_REPEATS = 50  # if no seed has mattered, this many repeated pairs in a row leave nothing new to see


@compiled
def _settle_bets(log_wealth: Floats, value: float, guess: float, variance: float) -> None:
    """Each gambler bets on how far the `guess` is from its own score, and wins or loses by the next `value`."""
    for at in range(len(_GRID)):
        edge = guess - _GRID[at]
        bet = min(max(edge / (variance + edge * edge), _LOWEST_BET[at]), _HIGHEST_BET[at])
        log_wealth[at] += log(1 + bet * (value - _GRID[at]))


@compiled
def _not_ruled_out(log_wealth: Floats, limit: float, mean: float) -> tuple[float, float]:
    """The range of scores whose gamblers are still below the `limit`, or just the `mean` if there are none."""
    first, last = 0, len(_GRID) - 1
    while first <= last and log_wealth[first] >= limit:
        first += 1
    while first <= last and log_wealth[last] >= limit:
        last -= 1
    return (_GRID[first] - STEP, _GRID[last] + STEP) if first <= last else (mean, mean)


class ConfidenceSequence:
    """An interval for the mean of values from 0 to 1, valid at all times at once."""

    def __init__(self) -> None:
        self.count, self.total, self._squares = 0, 0.0, 0.25
        self._log_wealth = np.zeros(len(_GRID))

    def add(self, value: float) -> None:
        value = float(value)  # arithmetic on NumPy's own numbers is slower
        guess = (0.5 + self.total) / (self.count + 1)
        _settle_bets(self._log_wealth, value, guess, self._squares / (self.count + 1))
        self.count += 1
        self.total += value
        self._squares += (value - guess) ** 2

    def interval(self, weight: float = 1) -> tuple[float, float]:
        """A `weight` below 1 counts only that share of the gamblers' winnings, which can only widen it."""
        mean = self.total / self.count if self.count else 0.5
        low, high = _not_ruled_out(self._log_wealth, log(1 / ALPHA) / weight, mean)
        return round(min(low, mean), 6), round(max(high, mean), 6)


class SequentialTest:
    """Is the first AI's score above or below ½? Give it each pair's score until `done`."""

    def __init__(self, margin: float | None = None) -> None:
        self.margin = margin
        self._all, self._first_on_each_map = ConfidenceSequence(), ConfidenceSequence()
        self._tally = Tally()
        self._repeats = 0
        self.interval = (0.0, 1.0)

    def add(self, score: float, games: Hashable, board: Hashable = None) -> None:
        """`games` identifies the pair's moves, and `board` its map. All pairs count towards the score."""
        before = self.evidence
        self._tally.add(board, (games, score))
        self._repeats = self._repeats + 1 if self.evidence == before else 0
        self._all.add(score)
        low, high = self._all.interval(weight=self.evidence / self.pairs)
        if not self._tally.seeds_matter:  # repeats teach the gamblers how to bet, and even that must not help
            if not self._repeats:
                self._first_on_each_map.add(score)
            first_low, first_high = self._first_on_each_map.interval()
            low, high = min(low, first_low), max(high, first_high)
        self.interval = low, high

    @property
    def evidence(self) -> int:
        """How many of the pairs count as evidence."""
        return self._tally.count

    @property
    def pairs(self) -> int:
        return self._all.count

    @property
    def score(self) -> float:
        return self._all.total / self.pairs if self.pairs else 0.5

    @property
    def verdict(self) -> str:
        low, high = self.interval
        if self.margin is not None and self._within(self.margin):
            return "equivalent"
        return "better" if low > 0.5 else "worse" if high < 0.5 else "undecided"

    @property
    def only_repeats(self) -> bool:
        return self._repeats >= MAX_REPEATS and not self._tally.seeds_matter

    @property
    def done(self) -> bool:
        alike = self.margin is None and self._within(NO_DIFFERENCE)
        return self.verdict != "undecided" or self.only_repeats or alike

    def _within(self, margin: float) -> bool:
        return 0.5 - margin <= self.interval[0] and self.interval[1] <= 0.5 + margin


def elo(score: float, games: int = 499) -> float:
    """The rating difference that a score stands for. A clean sweep counts as half a game short of one."""
    least = 0.5 / (games + 1)
    score = min(max(score, least), 1 - least)
    return 400 * log10(score / (1 - score))
