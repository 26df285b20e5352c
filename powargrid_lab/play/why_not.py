"""One candidate's terms, set against those of the chosen one."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from powargrid_lab.copying import Independent
from powargrid_lab.engine.state import State
from powargrid_lab.errors import ArgumentError, in_order, whole_number
from powargrid_lab.play.finding import FoundDecision, find_candidate
from powargrid_lab.play.given_rows import fields_of
from powargrid_lab.play.weighting import candidate_name
from powargrid_lab.players.log import Candidate


@dataclass(frozen=True, repr=False, eq=False)
class WhyNot(Independent):
    """`answer` says why in words. `table` has each term for the chosen candidate and for this one."""

    answer: str
    table: pd.DataFrame

    def __repr__(self) -> str:
        return self.answer if self.table.empty else f"{self.answer}\n{self.table.to_string(float_format='{:g}'.format)}"


def why_not(found: FoundDecision, board: State, where: Any) -> WhyNot:
    """`where` is a candidate's number or row, or a tile, which stands for its best candidate that was not chosen."""
    decision, width = found.made, board.width
    ranked = [decision.candidates[number] for number in decision.ranking()]
    if (tile := _tile(where)) is not None:
        x, y = whole_number("x", tile[0], 0, width - 1), whole_number("y", tile[1], 0, board.height - 1)
        here = [candidate for candidate in ranked if candidate.tile == y * width + x]
        if not here:
            answer = f"({x}, {y}) was never scored: {decision.source} did not list it as a candidate."
            return WhyNot(answer, pd.DataFrame(columns=["chosen", "this", "difference"], dtype=float))
        this = min(here, key=lambda candidate: candidate.chosen)
    else:
        this = decision.candidates[find_candidate(found, width, where)]

    chosen = this if this.chosen else next((candidate for candidate in ranked if candidate.chosen), None)
    table = pd.DataFrame({"chosen": chosen.terms if chosen else {}, "this": this.terms}, dtype=float).fillna(0)
    table = table.assign(difference=table.this - table.chosen).sort_values("difference").rename_axis("term")
    answer = f"{_name(this, width)} was chosen." if this.chosen else f"{_name(this, width)}: {this.reason}."
    if chosen is None:
        answer += " Nothing was chosen."
    elif this.score < chosen.score:
        answer += (
            f" It scored {this.score:g} to {chosen.score:g} for {_name(chosen, width)},"
            f" and lost most on {table.index[0]}."
        )
    elif chosen is not this:
        answer += f" It scored {this.score:g}, and {_name(chosen, width)} was chosen with {chosen.score:g}."
    return WhyNot(answer, table)


def _tile(where: Any) -> list[Any] | None:
    """The x and y of `where`, or None if it means a candidate."""
    if (fields := fields_of(where)) is not None:
        return None if fields.get("candidate") is not None else [fields.get("x"), fields.get("y")]
    pair = in_order(where)
    if where is None or (pair is not None and len(pair) != 2):
        raise ArgumentError(f"Give a tile as (x, y), or a candidate's number; not {where!r}.")
    return pair


def _name(candidate: Candidate, width: int) -> str:
    tile = candidate.tile
    return candidate_name(None if tile is None else (tile % width, tile // width), candidate.label)
