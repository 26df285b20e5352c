"""Working out each field of `table.py`."""

from typing import NamedTuple

import numpy as np

from powargrid_lab.engine import names as n
from powargrid_lab.engine.layout import Game, Ints, Records
from powargrid_lab.engine.network import are_enemies
from powargrid_lab.engine.state import State
from powargrid_lab.engine.turns import next_income
from powargrid_lab.errors import ArgumentError, unknown
from powargrid_lab.search.astar import Floats
from powargrid_lab.search.fields import table
from powargrid_lab.search.fields.gaps import bottlenecks
from powargrid_lab.search.fields.spreading import fill
from powargrid_lab.search.fields.supply import LINES, TOTAL, dependents, is_open, routes
from powargrid_lab.search.fields.weapons import STANDING, TOWER, hits, shots
from powargrid_lab.util.arguments import whole_number
from powargrid_lab.util.jit import compiled, helper

# The rows of `Scratch.work`. The first four are for the routine that is being called, the others for its caller.
GIVEN, ANSWER, KEPT = range(4, 7)


class Scratch(NamedTuple):
    """Room to work in, since compiled code allocates nothing."""

    work: Floats
    lists: Ints

    @classmethod
    def for_tiles(cls, size: int) -> "Scratch":
        return cls(np.empty((KEPT + 1, size)), np.empty((7, size), np.int64))


def field(state: State, name: str, player: int | None = None) -> Floats:
    """A field for a player, by default the mover, as a new array that is indexed `[y, x]`."""
    if not isinstance(name, str) or name not in table.FIELDS:
        raise ArgumentError(unknown("field", name, table.FIELDS))
    seat = state.mover if player is None else whole_number("player", player, 0, len(state.each_player("team")) - 1)
    out = np.empty(len(state.tiles))
    compute(state.games, state.tiles, list(table.FIELDS).index(name), seat, out, *Scratch.for_tiles(len(out)))
    return out.reshape(state.height, state.width)


@compiled
def compute(games: Records, tiles: Records, which: int, player: int, out: Floats, work: Floats, lists: Ints) -> None:
    """Write the field that is number `which` in the table to `out`."""
    game = games[0]
    fill(out, 0.0)
    if which == table.THREAT or which == table.THREAT_NEXT:
        _threat(game, tiles, player, which == table.THREAT_NEXT, out, work, lists)
    elif which == table.TOWER_TARGETS:
        _tower_targets(game, tiles, player, out, work)
    elif which == table.CANNON_TARGETS:
        fill(work[GIVEN], 1.0)
        for direction in range(4):
            hits(game, tiles, work[GIVEN], direction, player, work[ANSWER], work)
            _add(out, work[ANSWER])
    elif which == table.REACH:
        routes(game, tiles, player, 0, 0, work, lists)
        _add(out, work[LINES])
        return
    elif which == table.TERRITORY:
        _territory(game, tiles, player, out, work, lists)
    elif which == table.CUT_OFF:
        for at in range(len(tiles)):
            work[GIVEN, at] = tiles[at].owner == player
        dependents(game, tiles, work[GIVEN], out, work[ANSWER], lists)
    else:
        _bottleneck(game, tiles, player, out, work, lists)
    for at in range(len(tiles)):
        if tiles[at].terrain != n.LAND:
            out[at] = 0.0


@helper
def _add(out: Floats, grid: Floats) -> None:
    for at in range(len(out)):
        out[at] += grid[at]


@helper
def _threat(game: Game, tiles: Records, player: int, next_turn: bool, out: Floats, work: Floats, lists: Ints) -> None:
    armed = work[KEPT]  # the damage of each weapon on the board that can fire
    for at in range(len(tiles)):
        tile = tiles[at]
        ready = tile.charges > 0 and tile.distance != n.CUT_OFF and are_enemies(game, player, tile.owner)
        armed[at] = game.damage[tile.kind] if ready else 0
    for enemy in range(game.players if next_turn else 0):
        if not are_enemies(game, player, enemy):
            continue
        power = game.power[enemy] + (0 if enemy == game.mover else next_income(game, tiles, enemy))
        routes(game, tiles, enemy, 0, game.charge_costs[0], work, lists)
        for at in range(len(tiles)):
            if work[TOTAL, at] <= power and tiles[at].kind != n.EMPTY:
                armed[at] = game.damage[tiles[at].kind]
        _add_best_new_shot(game, tiles, enemy, power, out, work, lists)
    shots(game, tiles, armed, STANDING, player, False, work[ANSWER], work)
    _add(out, work[ANSWER])


@helper
def _add_best_new_shot(
    game: Game, tiles: Records, enemy: int, power: int, out: Floats, work: Floats, lists: Ints
) -> None:
    best = lists[-1]  # the one list that `routes` leaves alone
    for weapon in range(TOWER + 1):
        kind = n.TOWER if weapon == TOWER else n.CANNON
        if weapon == 0 or weapon == TOWER:  # the four cannons cost the same
            routes(game, tiles, enemy, game.cost[kind], game.charge_costs[0], work, lists)
            for at in range(len(tiles)):
                is_line = tiles[at].kind == n.LINE and not tiles[at].forbidden >> enemy & 1
                can_build = work[TOTAL, at] <= power and (is_line or is_open(tiles, at, enemy))
                work[GIVEN, at] = game.damage[kind] if can_build else 0
        shots(game, tiles, work[GIVEN], weapon, enemy, True, work[ANSWER], work)
        for at in range(len(tiles)):
            best[at] = max(best[at] if weapon else 0, int(work[ANSWER, at]))
    for at in range(len(tiles)):
        out[at] += best[at]


@helper
def _tower_targets(game: Game, tiles: Records, player: int, out: Floats, work: Floats) -> None:
    """A structure covers several tiles and is hit once, so each has a pass of its own after the other pieces."""
    for structure in range(game.structures + 1):
        for at in range(len(tiles)):
            work[GIVEN, at] = (tiles[at].structure if tiles[at].kind == n.STRUCTURE else 0) == structure
        hits(game, tiles, work[GIVEN], TOWER, player, work[ANSWER], work)
        for at in range(len(tiles)):
            out[at] += min(work[ANSWER, at], 1.0) if structure else work[ANSWER, at]


@helper
def _territory(game: Game, tiles: Records, player: int, out: Floats, work: Floats, lists: Ints) -> None:
    """(theirs - ours) / (theirs + ours), where each is the least that a side would pay to have a line there."""
    ours, theirs = work[GIVEN], work[ANSWER]
    fill(ours, np.inf)
    fill(theirs, np.inf)
    for other in range(game.players):
        routes(game, tiles, other, game.cost[n.LINE], 0, work, lists)
        side = theirs if are_enemies(game, player, other) else ours
        for at in range(len(tiles)):
            side[at] = min(side[at], 0.0 if tiles[at].owner == other else work[TOTAL, at])
    for at in range(len(tiles)):
        if ours[at] == theirs[at]:
            out[at] = 0.0
        elif max(ours[at], theirs[at]) == np.inf:
            out[at] = 1.0 if ours[at] < theirs[at] else -1.0
        else:
            out[at] = (theirs[at] - ours[at]) / (theirs[at] + ours[at])


@helper
def _bottleneck(game: Game, tiles: Records, player: int, out: Floats, work: Floats, lists: Ints) -> None:
    plants, goals = work[GIVEN], work[KEPT]
    fill(goals, 0.0)
    for at in range(len(tiles)):
        plants[at] = tiles[at].kind == n.PLANT and tiles[at].owner == player
    for enemy in range(game.players):
        for weapon in range(TOWER + 1 if game.alive[enemy] and are_enemies(game, player, enemy) else 0):
            hits(game, tiles, plants, weapon, enemy, work[ANSWER], work)
            _add(goals, work[ANSWER])
    bottlenecks(game, tiles, player, goals, out, lists)
