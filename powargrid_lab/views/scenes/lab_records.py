"""The records of the A* lab's scene. `web/lab/scene.js` has the same types."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from powargrid_lab.engine import names
from powargrid_lab.engine.layout import Ints
from powargrid_lab.views.scenes.records import Ground, Piece, Tile


class Placed(TypedDict):
    """Whether the user has chosen the starts and the goals."""

    starts: bool
    goals: bool


class LabBoard(TypedDict):
    name: str
    game: bool
    pieces: list[Piece]
    forbidden: Sequence[Tile]
    placed: Placed
    reach: list[tuple[int, int, int, bool]] | None  # x, y, steps, danger


class UserFunction(TypedDict):
    language: str
    origin: str
    source: str | None
    starter: str


class Controls(TypedDict):
    brushes: Sequence[str]
    sliders: dict[str, float | None]  # None stands for infinity
    diagonal: bool
    versus: str | None
    functions: dict[str, UserFunction]


class Look(TypedDict):
    layer: str
    step: int | None
    arrows: bool
    mark_overestimates: bool
    defender: bool


class PaneCaption(TypedDict):
    label: str
    summary: str
    optimal: bool
    problem: str | None
    warning: str | None
    printed: Sequence[str]
    expanded: int
    weight: float | None  # None for greedy search


class Pane(PaneCaption):
    """One search with its whole trace, whose columns are `tile`, `parent`, `g` and `h`. Tiles go by number."""

    cost: NDArray[np.float32]
    g: NDArray[np.float32]
    h: NDArray[np.float32]
    remaining: NDArray[np.float32]
    starts: NDArray[np.int32]
    goals: NDArray[np.int32]
    path: NDArray[np.int32]
    over: NDArray[np.int32]
    tile: NDArray[np.int32]
    parent: NDArray[np.int32]
    blocked: NDArray[np.int32]


class StillPane(PaneCaption):
    """One search as it stood at one step."""

    cost: NDArray[np.float64]
    blocked: Ints
    order: NDArray[np.float64]  # when each tile was expanded, from 0 to 1
    values: NDArray[np.float64] | None
    frontier: Sequence[Tile]
    parents: Mapping[names.Tile, names.Tile]
    path: Sequence[Tile]
    starts: Ints
    goals: Ints
    over: Sequence[Tile]
    step: int | None


class LabScene(TypedDict, total=False):
    """The parts of the live widget. An update holds only those that it replaces."""

    ground: Ground
    board: LabBoard
    controls: Controls
    look: Look
    panes: list[Pane]
    trial: Mapping[str, object] | None
    variable: str


class LabStill(TypedDict):
    ground: Ground
    board: LabBoard
    look: Look
    panes: list[StillPane]
