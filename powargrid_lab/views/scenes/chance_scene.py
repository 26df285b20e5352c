"""The win chances that the viewer draws along its scrubber, for `web/viewer/chances.js`."""

from typing import TypedDict

from powargrid_lab.analysis.chances.model import ChanceModel
from powargrid_lab.play.record import Record


class Chances(TypedDict):
    seats: list[int]  # each team's first seat, whose colour it takes
    thousandths: list[list[int]]  # each team's chance, at the start and after each turn
    note: str | None  # why there are none


def chances(model: ChanceModel, record: Record, turns: int) -> Chances:
    """The chances over the first so many turns."""
    teams = record.start.each_player("team")
    seats = [teams.index(team) for team in sorted(set(teams))]
    if note := model.why_not(record.start):
        return {"seats": seats, "thousandths": [], "note": note}
    values = model.of_turns(record.start, [turn.codes for turn in record.turns[:turns]])
    return {"seats": seats, "thousandths": (1000 * values).round().astype(int).tolist(), "note": None}
