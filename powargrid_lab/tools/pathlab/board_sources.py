"""Making a board from the match, map, file or array that a user gives the lab."""

import re
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from powargrid_lab.api.match import Match
from powargrid_lab.engine.maps.map import Map
from powargrid_lab.engine.maps.map_files import load_map
from powargrid_lab.engine.names import Tile
from powargrid_lab.engine.state import State
from powargrid_lab.errors import ArgumentError
from powargrid_lab.play import locating
from powargrid_lab.play.setup import Setup
from powargrid_lab.play.timeline import Moment
from powargrid_lab.players.ai import AI
from powargrid_lab.search.astar import Floats
from powargrid_lab.search.grids import as_numbers
from powargrid_lab.search.moving_ai import read_map
from powargrid_lab.search.searcher import Searcher, describe_bad_value
from powargrid_lab.tools.pathlab.board import Board, tiles_of
from powargrid_lab.tools.pathlab.game_board import GameBoard
from powargrid_lab.tools.pathlab.grid_board import GridBoard
from powargrid_lab.tools.pathlab.settings import HIGHEST, Settings
from powargrid_lab.util import bundled
from powargrid_lab.util.arguments import is_several, whole_number

MAX_GRID_TILES = 2048 * 2048
GRID_SETTINGS = Settings(own_cost=1, empty_cost=3, enemy_cost=20, jitter=0, heuristic_weight=1)


def open_board(source: object, at: Any, player: int | None) -> Board:
    if isinstance(source, Match):
        moment = locating.moment_of(source.cursor.timeline, source.cursor.moment, at)
        if source.cursor.timeline.position(moment).result:  # nobody plans once the game is over
            moment = Moment(moment.turn - 1)
        return _game(source.cursor.record.setup, source.cursor.timeline.position(moment), moment, player)
    if at is not None:
        raise ArgumentError("at= is a moment of a match, so it needs a Match.")
    if isinstance(source, Map) or (isinstance(source, str | PathLike) and Path(source).suffix.lower() != ".map"):
        board = load_map(source)
        setup = Setup.checked(board, [_skirmish()] * len(board.seats), seed=0)
        return _game(setup, setup.start(), Moment(0), player)
    if player is not None:
        raise ArgumentError("player= needs a match or a map; a plain grid has no players.")
    if isinstance(source, str | PathLike):
        return _grid(Path(source).name, read_map(source))
    return _grid("Grid", source)


def _skirmish() -> AI:
    return AI(bundled.AI_SCRIPTS / "skirmish.lua")


def _game(setup: Setup, state: State, moment: Moment, player: int | None) -> GameBoard:
    """If a `skirmish` sits in the seat, the lab starts from its parameters."""
    seat = state.mover if player is None else whole_number("player", player, 0, len(setup.ais) - 1)
    if not state.each_player("alive")[seat]:
        raise ArgumentError(f"Player {seat} is out of the game by then.")
    state.games["mover"] = seat
    base, sitting = _skirmish(), setup.ai_at(seat, *moment)
    if sitting.script.digest == base.script.digest:
        params: dict[str, Any] = sitting.params
        base = AI(base, **params)
    values: dict[str, Any] = {name: parameter.default for name, parameter in base.parameters.items()} | base.params
    forbidden = (Tile(int(x), int(y)) for x, y in re.findall(r"(\d+)\s*,\s*(\d+)", values["forbidden"]))
    return GameBoard(
        name=f"{setup.map.name}, round {state.round}, player {seat}",
        usual=Settings(**{name: values[name] for name in HIGHEST}),
        seed=setup.seed,
        forbidden=tuple(tile for tile in forbidden if tile.x < state.width and tile.y < state.height),
        state=state,
        base=base,
        setup=setup,
        seat_seed=setup.seed_at(seat, *moment),
    )


def _grid(name: str, values: object) -> GridBoard:
    is_grid = is_several(values) and not isinstance(values, dict)
    cost = np.array(as_numbers("PathLab's 2-D array of costs", values) if is_grid else [], order="C")
    if cost.ndim != 2 or not cost.size:
        raise ArgumentError(
            "PathLab needs a Match, a map's name or path, a Moving AI .map file, or a 2-D array of costs "
            f"indexed [y, x]; not this {type(values).__name__}."
        )
    height, width = cost.shape
    if cost.size > MAX_GRID_TILES:
        raise ArgumentError(f"The grid is {width}×{height}; the lab takes up to {MAX_GRID_TILES:,} tiles.")
    if not (cost >= 0).all():
        raise ArgumentError(describe_bad_value("cost", cost.ravel(), width))
    if not np.isfinite(cost).any():
        raise ArgumentError("Every tile of the grid is blocked.")
    start, goal = _far_apart(cost)
    return GridBoard(
        name=f"{name}, {width}×{height}",
        usual=GRID_SETTINGS,
        seed=0,
        starts=(start,),
        goals=(goal,),
        cost=cost,
        plain_cost=float(cost.min()),
    )


def _far_apart(cost: Floats) -> list[Tile]:
    """Two connected tiles with a long way between them, found from the open tile nearest the middle."""
    height, width = cost.shape
    steps, searcher = np.where(np.isfinite(cost), 1.0, np.inf).ravel(), Searcher(width, height)
    y, x = np.indices(cost.shape)
    ends = [int(np.argmin(steps + (abs(x - width / 2) + abs(y - height / 2)).ravel()))]
    for _ in range(2):
        searcher.run(steps, np.array(ends[-1:], np.int64), np.empty(0, np.int64), weight=0)
        ends.append(int(np.argmax(np.where(np.isfinite(searcher.g), searcher.g, -1))))
    return tiles_of(np.array(sorted(ends[1:])), width)
