"""The columns of a match's tables. Each table has a record for its rows, and each field is a column."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple, TypeAlias, get_args, get_origin

from powargrid_lab.engine import names as n

Dtype: TypeAlias = str | Sequence[str]  # a pandas dtype, or the categories of a column that has a fixed set
Columns: TypeAlias = dict[str, Dtype]

_DTYPES: dict[object, Dtype] = {
    bool: "bool",
    int: "int64",
    int | None: "Int64",
    float: "float64",
    float | None: "float64",
    str: "category",
    str | None: "category",
}


def columns_of(row: type) -> Columns:
    """The columns of a row record. A field's dtype follows from its type, unless `Annotated` gives another."""
    return {
        name: get_args(hint)[1] if get_origin(hint) is Annotated else _DTYPES[hint]
        for name, hint in row.__annotations__.items()
    }


class ActionRow(NamedTuple):
    turn: int
    round: int
    player: int
    action: Annotated[str, ("build", "charge", "overcharge", "end")]
    piece: str | None
    x: int | None
    y: int | None
    direction: str | None
    cost: int
    ok: bool
    reason: str | None
    decision: int | None
    candidate: int | None
    source: str | None


class EventRow(NamedTuple):
    turn: int
    round: int
    player: int
    event: Annotated[str, (*n.EVENTS, "fault")]
    x: int | None
    y: int | None
    amount: int
    piece: Annotated[str | None, n.KINDS]
    phase: Annotated[str, n.PHASES]
    cause: str | None
    by: int | None
    from_x: int | None
    from_y: int | None


class DecisionRow(NamedTuple):
    turn: int
    round: int
    player: int
    ai: str
    decision: int
    kind: str
    candidate: int
    x: int | None
    y: int | None
    option: str | None
    score: float
    rank: int
    chosen: bool
    reason: str | None
    source: str | None


class TermRow(NamedTuple):
    decision: int
    candidate: int
    term: str
    value: float


class SearchRow(NamedTuple):
    turn: int
    round: int
    player: int
    purpose: str
    cost: float | None
    length: int | None
    expanded: int


class TurnRow(NamedTuple):
    turn: int
    round: int
    player: int
    income: int
    spent: int
    plants: int
    tiles: int
    damage: int
    instructions: int


class PieceRow(NamedTuple):
    x: int
    y: int
    player: int
    piece: Annotated[str, n.KINDS]
    hp: int
    charges: int
    direction: Annotated[str | None, n.DIRECTIONS]
    overcharged: bool
    distance: int | None


class ConsoleRow(NamedTuple):
    turn: int
    round: int
    player: int
    level: Annotated[str, ("info", "warning", "error")]
    text: Annotated[str, "string"]
    source: str | None


class StateRow(NamedTuple):
    turn: int
    round: int
    player: int
    state: str
    actions: int
    spent: int


class DrawingRow(NamedTuple):
    turn: int
    round: int
    player: int
    kind: Annotated[str, ("mark", "path", "grid")]
    name: str
    x: int | None
    y: int | None
    value: float | None
