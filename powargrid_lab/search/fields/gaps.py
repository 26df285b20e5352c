"""Bottlenecks: the narrow gaps that the enemies' routes pass through."""

from powargrid_lab.engine import names as n
from powargrid_lab.engine.layout import Game, Ints, Records
from powargrid_lab.engine.network import are_enemies, neighbour
from powargrid_lab.search.astar import Floats
from powargrid_lab.search.fields.spreading import fill
from powargrid_lab.search.fields.supply import is_open
from powargrid_lab.util.jit import compiled, helper

WALL, UNREACHED = -2, -1


@compiled
def bottlenecks(game: Game, tiles: Records, player: int, traffic: Floats, out: Floats, lists: Ints) -> None:
    """Score each gap by the traffic that crosses it, for each tile of its width.

    `traffic` comes with a positive number on the enemies' goals. Those that they can reach share one unit of it,
    which flows back to their powered pieces by the shortest routes, and splits evenly wherever it has a choice.
    """
    steps, queue, ways = lists[0], lists[1], lists[2]
    count = _flood(game, tiles, player, steps, queue)
    goals = 0
    for at in range(len(tiles)):
        traffic[at] = 1.0 if traffic[at] > 0 and steps[at] > 0 else 0.0
        goals += int(traffic[at])
    for index in range(count - 1, -1, -1):
        at = queue[index]
        ways[at] = 0
        for direction in range(4):
            ways[at] += _leads_to(steps, neighbour(game, tiles, at, direction), at)
        for direction in range(4):
            if _leads_to(steps, neighbour(game, tiles, at, direction), at):
                traffic[neighbour(game, tiles, at, direction)] += traffic[at] / ways[at]

    fill(out, 0.0)
    for direction in range(1, 3 if goals else 0):  # east, then south
        for first in range(len(tiles)):
            before = neighbour(game, tiles, first, (direction + 2) % 4)
            if steps[first] == WALL or (before != n.NOWHERE and steps[before] != WALL):
                continue
            at, width, crossing, can_close = first, 0, 0.0, True
            while at != n.NOWHERE and steps[at] != WALL:
                crossing += traffic[at]
                onward = neighbour(game, tiles, at, direction)
                if _leads_to(steps, at, onward):  # what runs along the gap is counted once
                    crossing -= traffic[onward] / ways[onward]
                elif _leads_to(steps, onward, at):
                    crossing -= traffic[at] / ways[at]
                at, width, can_close = onward, width + 1, can_close and is_open(tiles, at, player)
            at = first
            for _ in range(width if can_close else 0):
                out[at] = max(out[at], crossing / goals / width)
                at = neighbour(game, tiles, at, direction)


@helper
def _leads_to(steps: Ints, before: int, at: int) -> bool:
    return bool(before != n.NOWHERE and at != n.NOWHERE and steps[at] > 0 and steps[before] == steps[at] - 1)


@helper
def _flood(game: Game, tiles: Records, player: int, steps: Ints, queue: Ints) -> int:
    """Count the steps from the enemies' powered pieces. `queue` gets the tiles reached, nearest first."""
    enemies = 0  # a bit for each
    for other in range(game.players):
        if game.alive[other] and are_enemies(game, player, other):
            enemies |= 1 << other
    count = 0
    for at in range(len(tiles)):
        tile = tiles[at]
        if tile.kind == n.EMPTY:
            steps[at] = UNREACHED if tile.terrain == n.LAND and tile.forbidden & enemies != enemies else WALL
        elif tile.kind == n.STRUCTURE or not are_enemies(game, player, tile.owner):
            steps[at] = WALL
        elif tile.distance == n.CUT_OFF:
            steps[at] = UNREACHED
        else:
            steps[at], queue[count] = 0, at
            count += 1
    done = 0
    while done < count:
        at = queue[done]
        done += 1
        for direction in range(4):
            onward = neighbour(game, tiles, at, direction)
            if onward != n.NOWHERE and steps[onward] == UNREACHED:
                steps[onward], queue[count] = steps[at] + 1, onward
                count += 1
    return count
