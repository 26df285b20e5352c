"""One candidate's terms, set against those of the chosen one."""

from dataclasses import dataclass

import pandas as pd

from powargrid_lab.analysis.weighting import candidate_name, format_score, lead_over, score_of, settled
from powargrid_lab.engine.state import State
from powargrid_lab.errors import ArgumentError
from powargrid_lab.play.given_rows import Row, fields_of
from powargrid_lab.play.locating import FoundDecision, find_candidate
from powargrid_lab.players.log import Candidate
from powargrid_lab.util.arguments import in_order, whole_number
from powargrid_lab.util.copying import Independent

OUTSCORED = "a better one was chosen"


@dataclass(frozen=True, repr=False, eq=False)
class WhyNot(Independent):
    """`answer` says why in words. `table` has each term for the chosen candidate and for this one."""

    answer: str
    table: pd.DataFrame

    def __repr__(self) -> str:
        return self.answer if self.table.empty else f"{self.answer}\n{self.table.to_string(float_format=format_score)}"


def why_not(found: FoundDecision, board: State, where: int | tuple[int, int] | Row | None) -> WhyNot:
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
    gaps = [settled(own - other, (own, other)) for own, other in zip(table.this, table.chosen, strict=True)]
    table = table.assign(difference=gaps).astype(float).rename_axis("term").sort_values(["difference", "term"])
    if this.chosen:
        return WhyNot(f"{_name(this, width)} was chosen.", table)
    if chosen is None:
        return WhyNot(f"{_name(this, width)}: {this.reason}. Nothing was chosen.", table)

    answer = f"{_name(this, width)}: {_reason(this, chosen)}."
    own, other = _scores_apart(this, chosen)
    if lead_over(this, chosen) < 0:
        answer += f" It scored {own} to {other} for {_name(chosen, width)}, and lost most on {table.index[0]}."
    else:
        answer += f" It scored {own}, and {_name(chosen, width)} was chosen with {other}."
    return WhyNot(answer, table)


def _reason(this: Candidate, chosen: Candidate) -> str | None:
    """The log calls the chosen one better even when the two tie. `views/web/viewer/inspector.js` has the same words."""
    if this.reason != OUTSCORED or lead_over(this, chosen) != 0:
        return this.reason
    return "an equal one was listed first" if this.score == chosen.score else "an equal one led by a rounding error"


def _scores_apart(this: Candidate, chosen: Candidate) -> tuple[str, str]:
    """Both scores, with more digits than usual if it takes more to show that they differ."""
    for digits in range(6, 16):
        own, other = format_score(score_of(this), digits), format_score(score_of(chosen), digits)
        if own != other or lead_over(this, chosen) == 0:
            break
    return own, other


def _tile(where: int | tuple[int, int] | Row | None) -> list[object] | None:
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
