"""What one game has to say about an AI and its opponent: their findings, their spending, and when it was lost."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from powargrid_lab.analysis import review
from powargrid_lab.analysis.chances.model import ChanceModel
from powargrid_lab.analysis.review import Finding
from powargrid_lab.engine import names as n
from powargrid_lab.play.timeline import Timeline
from powargrid_lab.search.astar import Floats

PHASES = {"rounds 1–6": slice(1, 7), "rounds 7–15": slice(7, 16), "rounds 16 on": slice(16, None)}
USES = (*(f"{piece}s" for piece in n.PIECES), "charges", "waste")  # of power; waste is what was thrown away
CHARGES, WASTE = USES.index("charges"), USES.index("waste")


class Case(NamedTuple):
    """A finding in one game. `round` is that of the side's latest turn, and `since` that of the action behind it."""

    finding: Finding
    round: int
    since: int


class Side(NamedTuple):
    """What the seats of one AI did in a game."""

    rounds: int  # in which it moved
    cases: list[Case]
    spending: Floats  # [round, use]
    buyers: Counter[tuple[int, str]]  # the power that each line of Lua spent, by use and line
    turns: dict[int, int]  # the number of its first turn in each round


class Game(NamedTuple):
    """`has_log` is whether the scripts were run again, which gives lines, refusals and searches."""

    match_id: int
    pair: int
    score: float
    has_log: bool
    mine: Side
    theirs: Side
    chances: Floats | None  # by round: the AI's as that round began for it, and lastly its score. Round 0 is as 1.

    @property
    def lost(self) -> Floats:
        """By round, the win chance that the AI lost and never won back. In a game that it won, there is none."""
        if self.chances is None:
            return np.zeros(len(self.mine.spending))
        best_to_come = np.maximum.accumulate(self.chances[::-1])[::-1]
        return -np.diff(best_to_come)

    def spent(self, phase: str) -> Floats:
        """`[side, use]`, with the AI first."""
        return np.array([side.spending[PHASES[phase]].sum(axis=0) for side in (self.mine, self.theirs)])


def read_side(timeline: Timeline, seats: Sequence[int]) -> Side:
    turns: dict[int, int] = {}
    latest_round = []  # by turn
    spending = np.zeros((timeline.turns[-1].round + 1, len(USES)))
    buyers: Counter[tuple[int, str]] = Counter()
    for played in timeline.turns:
        if played.player in seats:
            turns.setdefault(played.round, played.number)
            for action in played.log.actions:
                if action.cost:
                    use = n.PIECES.index(str(action.piece)) if action.action == "build" else CHARGES
                    spending[played.round, use] += action.cost
                    if action.source:
                        buyers[use, action.source] += action.cost
            spending[played.round, WASTE] += sum(e.amount for e in played.events if e.event == "discarded_power")
        latest_round.append(next(reversed(turns), 1))
    cases = [
        Case(finding, latest_round[turn], latest_round[finding.origin.moment.turn])
        for seat in seats
        for turn, finding in review.cases(timeline, seat)
    ]
    return Side(len(turns), cases, spending, buyers, turns)


def chances_by_round(timeline: Timeline, seats: Sequence[int], side: Side, score: float, model: ChanceModel) -> Floats:
    """For `Game.chances`."""
    start = timeline.record.start
    teams = start.each_player("team")
    columns = sorted({sorted(set(teams)).index(teams[seat]) for seat in seats})
    by_turn = model.of_turns(start, [played.turn.codes for played in timeline.turns])[:, columns].sum(axis=1)
    chances = np.full(len(side.spending) + 1, score)
    for round, turn in side.turns.items():
        chances[round] = by_turn[turn]
    chances[0] = chances[1]
    return chances
