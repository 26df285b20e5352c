"""Making a board from the match, map, file or array that a user gives the lab."""

from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from powargrid_lab.api.match import Match
from powargrid_lab.engine.maps.map import Map
from powargrid_lab.engine.maps.map_files import load_map
from powargrid_lab.engine.names import Tile
from powargrid_lab.errors import ArgumentError
from powargrid_lab.play.cursor import Cursor
from powargrid_lab.play.setup import Setup
from powargrid_lab.players.ai import AI
from powargrid_lab.players.search_change import OWNER_COSTS
from powargrid_lab.players.searches import AskedSearch
from powargrid_lab.search.astar import Floats
from powargrid_lab.search.grids import as_numbers
from powargrid_lab.search.moving_ai import read_map
from powargrid_lab.search.searcher import Searcher, describe_bad_value
from powargrid_lab.tools.pathlab import origin
from powargrid_lab.tools.pathlab.board import Board, tiles_of
from powargrid_lab.tools.pathlab.game_board import GameBoard
from powargrid_lab.tools.pathlab.grid_board import GridBoard
from powargrid_lab.tools.pathlab.settings import Settings
from powargrid_lab.util import bundled
from powargrid_lab.util.arguments import is_several

MAX_GRID_TILES = 2048 * 2048
GRID_SETTINGS = Settings(own_cost=1, empty_cost=3, enemy_cost=20, jitter=0, heuristic_weight=1)


def open_board(source: object, at: Any, player: int | None, search: Any) -> Board:
    if isinstance(source, Match | Cursor):
        cursor = source if isinstance(source, Cursor) else source.cursor
        if search is not None and (at is not None or player is not None):
            raise ArgumentError("search= says when and whose the search is, so it takes no at= or player=.")
        found = origin.at_moment(cursor, at, player) if search is None else origin.numbered(cursor, search)
        return GameBoard.opened(found, cursor.record.setup)
    if at is not None or search is not None:
        raise ArgumentError(f"{'search' if at is None else 'at'}= is a part of a match, so it needs a Match.")
    if isinstance(source, Map) or (isinstance(source, str | PathLike) and Path(source).suffix.lower() != ".map"):
        return _first_turn(load_map(source), player)
    if player is not None:
        raise ArgumentError("player= needs a match or a map; a plain grid has no players.")
    if isinstance(source, str | PathLike):
        return _grid(Path(source).name, read_map(source))
    return _grid("Grid", source)


def _first_turn(map: Map, player: int | None) -> GameBoard:
    """The plan of `skirmish`. Where it has nothing to head for, it makes none, and the search has no goals yet."""
    skirmish = AI(bundled.AI_SCRIPTS / "skirmish.lua")
    setup = Setup.checked(map, [skirmish] * len(map.seats), seed=0)
    state = setup.start()
    seat = state.games["mover"] = origin.checked_seat(state, player)
    seed = setup.seed_at(seat, 0)
    found = origin.in_position(skirmish, state, seat, seed, setup.budget)
    if found is None or found.search.purpose != origin.MAIN_PURPOSE:
        own, empty, enemy, jitter = (float(skirmish.parameters[name].default) for name in (*OWNER_COSTS, "jitter"))
        starts = np.flatnonzero(state.tiles["owner"] == seat).astype(np.int64).tobytes()
        blank = AskedSearch(origin.MAIN_PURPOSE, seat, 0, b"", seed, b"", None, starts, goals=b"", jitter=jitter)
        found = origin.Origin(skirmish, blank.by_owner(state, own, empty, enemy), setup.budget)
    return GameBoard.opened(found, setup)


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
