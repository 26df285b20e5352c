"""The records of the map editor's scene, for `web/editor/editor.js` and the still picture."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from powargrid_lab.views.scenes.records import Ground, Orders, Piece, Tile


class EditorSeat(TypedDict):
    sites: Sequence[Tile]
    team: int | None
    ai: str | None
    destroy: Sequence[str]
    protect: Sequence[str]
    survive: int | None


class EditorProblem(TypedDict):
    text: str
    tiles: Sequence[Tile]
    fatal: bool


class BalanceScene(TypedDict):
    """`lines` are the progress, the verdict or the error. `png` is the figure, in base 64."""

    state: Literal["running", "done", "failed"]
    lines: Sequence[str]
    png: str | None


class MapScene(Orders):
    name: str
    ground: Ground
    pieces: list[Piece]
    seats: list[EditorSeat]
    problems: list[EditorProblem]


class EditorScene(MapScene):
    """The map, with the state of the editor's buttons."""

    canUndo: bool
    canRedo: bool
    ais: Sequence[str]
    file: str | None
    unsaved: bool
    canRecover: bool
