"""The records of a match's scene. They go to the browser as JSON, and `web/board/scene.js` has the same types.

Things that come in hundreds, such as pieces, are plain tuples, which keeps the messages small.
"""

from collections.abc import Sequence
from typing import NotRequired, TypeAlias, TypedDict

from powargrid_lab.play.timeline import Moment

Tile: TypeAlias = tuple[int, int]  # x, y
# x, y, player, piece, hp, charges, direction, overcharged, powered
Piece: TypeAlias = tuple[int, int, int, str, int, int, str | None, bool, bool]
Verdict: TypeAlias = tuple[bool, str | None]  # whether a candidate was chosen, and if not why
# x, y, colour, whether the colour is dark, label
HeatCell: TypeAlias = tuple[int, int, str, bool, str]


class Structure(TypedDict):
    name: str
    hp: int
    tiles: Sequence[Tile]
    slabs: list[tuple[int, int, int, int]]  # x, y, across, down
    plate: tuple[float, int, int]  # x, y, width


class MissionGround(TypedDict, total=False):
    structures: list[Structure]
    forbidden: list[tuple[int, int, list[int]]]  # x, y, the seats that may not build there


class Ground(MissionGround):
    """The parts of a board that no move changes."""

    grid: Sequence[str]
    hp: dict[str, int]  # each kind of piece at full strength
    seats: int


class Position(TypedDict):
    round: int
    mover: int | None
    pieces: list[Piece]
    power: list[int]
    income: list[int]  # what each player will get at its next turn
    alive: list[int]


class Aim(TypedDict):
    """One part of a seat's objectives: it is about the `structures` with these names, or about a `round`."""

    words: str
    structures: Sequence[str]
    round: int | None


class Orders(TypedDict):
    """A mission's briefing, and by seat its objectives: as one sentence, and as `aims` whose progress is shown."""

    briefing: str
    objectives: list[tuple[int, str]]
    aims: list[tuple[int, list[Aim]]]


class FieldKey(TypedDict):
    """What a field means, its `ramp` of colours and the `depth` to use it to, and what its scale must `span`."""

    name: str
    unit: str
    words: str
    ramp: str
    depth: float
    span: tuple[float, float]


class Setting(Orders):
    """Who plays, and where. `name`, `outcome` and `parting` are for two matches shown side by side."""

    map: str
    seed: str
    labels: list[str]
    teams: list[int]
    ground: Ground
    start: Position
    fields: list[FieldKey]
    name: NotRequired[str]
    outcome: NotRequired[str]
    parting: NotRequired[Moment | None]


class Progress(TypedDict):
    lengths: list[int]  # the steps done in each turn
    finished: int  # how many turns are finished
    result: str | None
    faulted: bool
    unreadable: list[str]
    waiting: bool  # for a human to move


class Legend(TypedDict):
    colours: list[str]
    ticks: list[tuple[float, str]]  # a place from 0 to 1, and its label
    log: bool


class HeatCells(TypedDict):
    cells: list[HeatCell]


class Heat(HeatCells):
    legend: Legend


class Path(TypedDict):
    purpose: str
    search: int  # counted within the turn
    tiles: list[Tile]


class CandidateGroup(TypedDict):
    """Candidates with one option and the same terms. `numbers` and `tiles` hold each one's difference from the last."""

    option: str | None
    numbers: list[int]
    tiles: list[int]  # counted row by row; −1 is no tile
    terms: list[tuple[str, list[float]]]
    scores: list[float] | None  # None if they are the sums of the terms, added in order


class Candidates(TypedDict):
    groups: list[CandidateGroup]
    verdict: Verdict  # of most
    exceptions: list[tuple[int, Verdict]]  # by the candidate's number


class Decision(TypedDict):
    number: int
    step: int
    kind: str
    source: str | None
    columns: Candidates
    paths: list[Path]


class Grid(TypedDict):
    step: int
    name: str
    values: list[tuple[int, int, float]]  # x, y, value


class Drawing(TypedDict):
    step: int
    kind: str  # mark or path
    name: str
    tiles: list[Tile]


class Caption(TypedDict):
    text: str
    ok: bool


class ActionCaption(Caption):
    tile: Tile | None
    source: str | None


class Step(ActionCaption):
    changed: list[Piece]
    power: int
    income: int
    paths: list[Path]


class Blow(TypedDict):
    """An event that is a hit, or the destruction of a piece."""

    player: int
    event: str
    x: int | None
    y: int | None
    amount: int
    piece: str | None
    phase: str
    cause: str | None
    by: int | None
    from_x: int | None
    from_y: int | None


class Message(TypedDict):
    step: int
    level: str
    text: str
    source: str | None
    round: int
    player: int


class NamedState(TypedDict):
    """A state or branch that a script said it was in."""

    player: int
    name: str
    step: int  # −1 if it was named in an earlier turn
    decision: int  # the number of the first decision after it was named


class Turn(TypedDict):
    number: int
    round: int
    player: int
    start: Position
    steps: list[Step]  # all but the last step, which is the `ending`
    ending: Caption
    events: list[Blow]
    end: Position
    decisions: list[Decision]
    grids: list[Grid]
    drawings: list[Drawing]
    states: list[NamedState]
    console: list[Message]
