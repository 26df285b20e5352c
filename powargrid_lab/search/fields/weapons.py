"""Carrying a grid's values along lines of fire: from targets back to weapons, and from weapons on to targets.

A `weapon` is one that a player might build on any tile: a cannon that faces one of the directions 0 to 3, or a
TOWER. STANDING is for the weapons that are on the board, each of which shoots at its own enemies.
"""

from powargrid_lab.engine import names as n
from powargrid_lab.engine.layout import Game, Records
from powargrid_lab.engine.network import are_enemies, neighbour
from powargrid_lab.search.astar import Floats
from powargrid_lab.search.fields.spreading import around, combined, fill
from powargrid_lab.util.jit import compiled, helper

WEAPONS = (*n.DIRECTIONS, "tower", "standing")
TOWER, STANDING = WEAPONS.index("tower"), WEAPONS.index("standing")


@helper
def _along(game: Game, tiles: Records, at: int, direction: int) -> int:
    """The next tile that a cannon's shot passes over, or NOWHERE."""
    onward = neighbour(game, tiles, at, direction)
    return n.NOWHERE if onward == n.NOWHERE or tiles[onward].terrain == n.ROCK else onward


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
                out[at] = _cannon_hit(game, tiles, grid, at)
        elif grid[at] and are_enemies(game, player, tiles[at].owner):
            spot = at
            for _ in range(game.range[n.CANNON]):  # backwards from the target, until another would take the shot
                spot = _along(game, tiles, spot, (weapon + 2) % 4)
                if spot == n.NOWHERE:
                    break
                out[spot] = grid[at]
                if are_enemies(game, player, tiles[spot].owner):
                    break


@helper
def _tower_hits(game: Game, tiles: Records, grid: Floats, at: int) -> float:
    tower, radius, total = tiles[at], game.range[n.TOWER], 0.0
    for y in range(max(0, tower.y - radius), min(game.height, tower.y + radius + 1)):
        across = radius - abs(y - tower.y)
        for x in range(max(0, tower.x - across), min(game.width, tower.x + across + 1)):
            if are_enemies(game, tower.owner, tiles[y * game.width + x].owner):
                total += grid[y * game.width + x]
    return total


@helper
def _cannon_hit(game: Game, tiles: Records, grid: Floats, at: int) -> float:
    shot = at
    for _ in range(game.range[n.CANNON]):
        shot = _along(game, tiles, shot, int(tiles[at].direction))
        if shot == n.NOWHERE:
            break
        if are_enemies(game, tiles[at].owner, tiles[shot].owner):
            return float(grid[shot])
    return 0.0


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
        for _ in range(game.range[n.CANNON]):
            shot = _along(game, tiles, shot, direction)
            if shot == n.NOWHERE:
                break
            out[shot] = combined(out[shot], grid[at], greatest)
            if are_enemies(game, shooter, tiles[shot].owner):
                break
