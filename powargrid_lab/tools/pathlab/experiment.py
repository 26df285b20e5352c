"""Everything that is set in a lab, and the searches that follow from it."""

from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import asdict, dataclass, field, replace
from typing import Any, TypeAlias

import numpy as np

from powargrid_lab.errors import ArgumentError, ScriptError, unknown
from powargrid_lab.play.setup import MAX_SEED, derive_seed
from powargrid_lab.tools.pathlab.board import Board
from powargrid_lab.tools.pathlab.console import Console
from powargrid_lab.tools.pathlab.finished_search import FinishedSearch
from powargrid_lab.tools.pathlab.game_board import GameBoard
from powargrid_lab.tools.pathlab.settings import NAMES as SEARCH_NAMES
from powargrid_lab.tools.pathlab.settings import WEIGHTS, Settings
from powargrid_lab.tools.pathlab.student_search import StudentSearch
from powargrid_lab.util.arguments import flag, whole_number

Versus: TypeAlias = str | dict[str, object] | StudentSearch | None

LAYERS = ("search", "cost", "g", "h", "f", "none")
BOARD_NAMES = ("starts", "goals", "forbidden", "seed", "diagonal")


@dataclass(frozen=True)
class Look:
    """What is drawn. It has no bearing on the searches."""

    layer: str = "search"
    step: int | None = None
    arrows: bool = False
    mark_overestimates: bool = True
    defender: bool = False


LOOK_NAMES = tuple(asdict(Look()))
NAMES = (*SEARCH_NAMES, *BOARD_NAMES, *LOOK_NAMES, "versus")


@dataclass(frozen=True)
class Experiment:
    """A lab's board, settings and searches. It is immutable, so a change that fails leaves the lab as it was."""

    board: Board
    settings: Settings
    versus: Versus = None
    look: Look = field(default_factory=Look)
    searches: tuple[FinishedSearch, ...] = ()

    def changed(self, changes: Mapping[str, Any]) -> "Experiment":
        """A copy with a user's changes. The searches run again unless only the look has changed."""
        for name in changes:
            if name not in NAMES:
                raise ArgumentError(unknown("setting", name, NAMES))

        def among(names: tuple[str, ...]) -> dict[str, Any]:
            return {name: value for name, value in changes.items() if name in names}

        new = self
        if not self.searches or len(among(LOOK_NAMES)) < len(changes):
            board = self.board
            for name, value in among(BOARD_NAMES).items():
                board = _changed_board(board, name, value)
            settings = self.settings.changed(among(SEARCH_NAMES))
            versus = changes.get("versus", self.versus)
            new = replace(self, settings=settings, versus=dict(versus) if isinstance(versus, Mapping) else versus)
            new = new.on(board)
        return replace(new, look=_checked_look(replace(new.look, **among(LOOK_NAMES)), new.board))

    def on(self, board: Board) -> "Experiment":
        """A copy with the searches run on `board`."""
        searches = [_search(board, self.settings)]
        if isinstance(self.versus, StudentSearch):
            searches.append(self.versus.run(board, searches[0]))
        elif self.versus is not None:
            other, request = self._other_settings(board), searches[0].request
            if replace(other, heuristic_weight=self.settings.heuristic_weight) == self.settings:
                request = request._replace(options=request.options | {"weight": other.heuristic_weight})
                searches.append(FinishedSearch.run(other.describe(board.usual), request, board.shape[1]))
            else:
                searches.append(_search(board, other))
        return replace(self, board=board, look=replace(self.look, step=None), searches=tuple(searches))

    def searches_like(self, other: "Experiment") -> bool:
        """Whether the board and the settings are the other's, and Python functions gave the same values."""
        if self.board is not other.board or self.settings != other.settings:
            return False
        mine, theirs = self.searches[0].request, other.searches[0].request
        if mine is theirs:
            return True
        return np.array_equal(mine.cost, theirs.cost) and np.array_equal(mine.options["h"], theirs.options["h"])

    def _other_settings(self, board: Board) -> Settings:
        if isinstance(self.versus, dict):
            return self.settings.changed(self.versus)
        if not isinstance(self.versus, str) or self.versus not in (*WEIGHTS, "unchanged"):
            hint = "It can also be a dict of settings, or None; for your own search, use show_search."
            raise ArgumentError(f"{unknown('versus', self.versus, [*WEIGHTS, 'unchanged'])} {hint}")
        return board.usual if self.versus == "unchanged" else self.settings.changed({"heuristic_weight": self.versus})


def _search(board: Board, settings: Settings) -> FinishedSearch:
    """Raises ScriptError if the user's code fails."""
    console = Console()
    with console.explaining_errors():
        with console.capturing_prints() if settings.uses_python else nullcontext():
            request = board.request(settings, console)
        if isinstance(settings.cost_function, str) and np.isinf(request.cost).all() and _has_open_ground(board):
            raise ScriptError("The cost function blocks every tile, as nil does. Is a `return` missing?")
    search = FinishedSearch.run(settings.describe(board.usual), request, board.shape[1])
    return replace(search, printed=tuple(console.lines), warning=console.warning)


def _has_open_ground(board: Board) -> bool:
    land = sum(row.count(".") for row in board.ground["grid"])
    return land > sum(map(board.is_land, board.forbidden))


def _changed_board(board: Board, name: str, value: object) -> Board:
    changes: dict[str, Any] = {}
    if name == "seed":
        value = whole_number("seed", value, 0, MAX_SEED)
        if isinstance(board, GameBoard):
            changes["seat_seed"] = derive_seed(value, board.state.mover)
    elif name == "diagonal":
        value = flag(name, value)
        if value and isinstance(board, GameBoard):
            raise ArgumentError("The game has no diagonal steps. They are for arrays and Moving AI maps.")
    elif name == "forbidden":
        value = board.checked_tiles(name, () if value is None else value)
    elif value is not None or not isinstance(board, GameBoard):
        value = board.checked_ends(name, value)
    changes[name] = value
    return replace(board, **changes)


def _checked_look(look: Look, board: Board) -> Look:
    if not isinstance(look.layer, str) or look.layer not in LAYERS:
        raise ArgumentError(unknown("layer", look.layer, LAYERS))
    flags: dict[str, Any] = {
        name: flag(name, getattr(look, name)) for name in ("arrows", "mark_overestimates", "defender")
    }
    look = replace(look, **flags)
    if look.defender and not isinstance(board, GameBoard):
        raise ArgumentError("The defender's view needs a match or a map; a plain grid has no enemy to move.")
    return look if look.step is None else replace(look, step=whole_number("step", look.step, 0, 10**9))
