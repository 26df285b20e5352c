"""Carrying a grid's values along lines of fire: from targets back to weapons, and from weapons on to targets.

A `weapon` is one that a player might build on any tile: a cannon that faces one of the directions 0 to 3, or a
TOWER. STANDING is for the weapons that are on the board, each of which shoots at its own enemies.
"""

from powargrid_lab.engine import names as n
from powargrid_lab.engine.layout import Game, Records
from powargrid_lab.engine.network import are_enemies, neighbour
from powargrid_lab.engine.ranges import cannon_shot, tower_columns, tower_rows
from powargrid_lab.search.astar import Floats
from powargrid_lab.search.fields.spreading import around, combined, fill
from powargrid_lab.util.jit import compiled, helper

WEAPONS = (*n.DIRECTIONS, "tower", "standing")
TOWER, STANDING = WEAPONS.index("tower"), WEAPONS.index("standing")


@compiled
def hits(game: Game, tiles: Records, grid: Floats, weapon: int, player: int, out: Floats, work: Floats) -> None:
    """For each tile, the sum of `grid` over the tiles of enemy pieces that a weapon there would hit."""
    if weapon == TOWER:
        targets = work[0]
        for at in range(len(tiles)):
            targets[at] = grid[at] if are_enemies(game, player, tiles[at].owner) else 0.0
        around(game, targets, game.range[n.TOWER], False, out, work[1])
        return
    fill(out, 0.0)
    for at in range(len(tiles)):
        if weapon == STANDING:
            if tiles[at].kind == n.TOWER:
                out[at] = _tower_hits(game, tiles, grid, at)
            elif tiles[at].kind == n.CANNON:
                _, target = cannon_shot(game, tiles, at, int(tiles[at].direction), int(tiles[at].owner))
                out[at] = 0.0 if target == n.NOWHERE else grid[target]
        elif grid[at] and are_enemies(game, player, tiles[at].owner):
            spot, back = at, (weapon + 2) % 4  # the places that hit it are those that a shot from it would enter
            for _ in range(cannon_shot(game, tiles, at, back, player)[0]):
                spot = neighbour(game, tiles, spot, back)
                out[spot] = grid[at]


@helper
def _tower_hits(game: Game, tiles: Records, grid: Floats, at: int) -> float:
    tower, total = tiles[at], 0.0
    top, bottom = tower_rows(game, tower.y)
    for y in range(top, bottom):
        left, right = tower_columns(game, tower.x, y - tower.y)
        for target in range(y * game.width + left, y * game.width + right):
            if are_enemies(game, tower.owner, tiles[target].owner):
                total += grid[target]
    return total


@compiled
def shots(
    game: Game, tiles: Records, grid: Floats, weapon: int, player: int, greatest: bool, out: Floats, work: Floats
) -> None:
    """For each tile, the sum or the `greatest` of `grid` over the places from which a weapon would hit a piece there.

    The greatest is never below 0.
    """
    if weapon < TOWER:
        fill(out, 0.0)
    else:
        towers = work[0]
        for at in range(len(tiles)):
            value = grid[at] if weapon == TOWER or tiles[at].kind == n.TOWER else 0.0
            towers[at] = max(value, 0.0) if greatest else value
        around(game, towers, game.range[n.TOWER], greatest, out, work[1])
    for at in range(len(tiles)):
        if grid[at] == 0 or weapon == TOWER or (weapon == STANDING and tiles[at].kind != n.CANNON):
            continue
        shot, direction, shooter = at, weapon, player
        if weapon == STANDING:
            direction, shooter = int(tiles[at].direction), int(tiles[at].owner)
        for _ in range(cannon_shot(game, tiles, at, direction, shooter)[0]):
            shot = neighbour(game, tiles, shot, direction)
            out[shot] = combined(out[shot], grid[at], greatest)
