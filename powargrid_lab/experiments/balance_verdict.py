"""A table of balance in words. Each sentence claims only what its interval supports."""

from typing import NamedTuple

import pandas as pd

from powargrid_lab.experiments import balancing as b

FAIR = 0.4, 0.6  # the first seat's score
DECISIVE = 0.15  # the most draws
NEGLIGIBLE = 0.05  # of the score, for something that is taken away
MOST_MAPS_NAMED = 5


class Measure(NamedTuple):
    """A row of the table."""

    estimate: float
    low: float
    high: float
    games: int
    distinct: int
    note: str

    def __str__(self) -> str:
        return f"{self.estimate:.0%} ({self.low:.0%} to {self.high:.0%})"


def sentences(table: pd.DataFrame, by_map: pd.DataFrame, ai: str, weaker: str) -> list[str]:
    rows = {name: Measure(*row) for name, *row in table.itertuples()}
    if b.FIRST_SEAT not in rows:
        return []
    seat = rows[b.FIRST_SEAT]
    if seat.note == b.FAULTED:
        return [f"No verdict: {ai} faults in too many games against itself."]
    lines = [_seats(seat, by_map), _endings(rows[b.DRAWS], rows[b.ENDED], rows[b.ROUNDS])]
    if b.STRONGER in rows:
        lines.append(_skill(rows[b.STRONGER], ai, weaker))
    lines += [_worth(name, rows[name], ai) for name in b.TAKEN_AWAY if name in rows]
    if seat.distinct < seat.games / 2:
        lines.append(f"Only {seat.distinct:,} of its {seat.games:,} games against itself differ. Add jitter or maps.")
    return lines


def _seats(seat: Measure, by_map: pd.DataFrame) -> str:
    lopsided = by_map[(by_map.low > 0.5) | (by_map.high < 0.5)] if len(by_map) > 1 else by_map[:0]
    if seat.low >= FAIR[0] and seat.high <= FAIR[1]:
        claim = "The seats are fair on average" if len(by_map) > 1 else "The seats are fair"
    elif seat.low > 0.5 or seat.high < 0.5:
        claim = f"The {'first' if seat.low > 0.5 else 'second'} seat has the advantage"
    else:
        claim = "Undecided whether the seats are fair"
    text = f"{claim}: the first seat scores {seat}."
    if lopsided.empty:
        return text
    named = [f"{name} ({score:.0%})" for name, score in lopsided.score[:MOST_MAPS_NAMED].items()]
    more = f" and {len(lopsided) - len(named)} more" if len(lopsided) > len(named) else ""
    return f"{text} The seats are not equal on {', '.join(named)}{more}."


def _endings(draws: Measure, ended: Measure, rounds: Measure) -> str:
    if draws.high <= DECISIVE:
        claim = "The game is decisive"
    elif draws.low > DECISIVE:
        claim = "The game is drawish"
    else:
        claim = "Undecided whether the game is decisive"
    length = f"{rounds.estimate:.0f} rounds on average ({rounds.low:.0f} to {rounds.high:.0f})"
    return f"{claim}: {draws} of games are drawn, and {ended} end before the limit. They last {length}."


def _skill(score: Measure, ai: str, weaker: str) -> str:
    if score.note == b.FAULTED:
        return f"No verdict on skill: too many games against {weaker} have a fault."
    if score.low > 0.5:
        claim = "Skill tells"
    elif score.high < 0.5:
        claim = "The weaker AI does better here"
    else:
        claim = "Undecided whether skill tells"
    return f"{claim}: {ai} scores {score} against {weaker}."


def _worth(name: str, score: Measure, ai: str) -> str:
    start = name.capitalize()
    if score.note == b.UNUSED:
        return f"{start}, {ai} made the same moves in every game."
    if score.note:
        return f"{start}, {ai} {score.note}, so its score of {score} is no measure of worth."
    if score.low >= 0.5 - NEGLIGIBLE and score.high <= 0.5 + NEGLIGIBLE:
        return f"{start}, {ai} does about as well: it scores {score}."
    if score.high < 0.5:
        return f"{start}, {ai} loses {_points(0.5 - score.estimate, 0.5 - score.high, 0.5 - score.low)}."
    if score.low > 0.5:
        return f"{start}, {ai} gains {_points(score.estimate - 0.5, score.low - 0.5, score.high - 0.5)}."
    return f"{start}, it is undecided whether {ai} does worse: it scores {score}."


def _points(estimate: float, low: float, high: float) -> str:
    return f"{100 * estimate:.0f} points ({100 * low:.0f} to {100 * high:.0f})"
