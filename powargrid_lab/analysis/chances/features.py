"""What the model of win chances is told about a position: a row of numbers for each team.

No feature names a seat or a direction, so the sides are treated alike. None is ever negative.
"""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from powargrid_lab.engine import calls
from powargrid_lab.engine import names as n
from powargrid_lab.engine.actions import surcharged
from powargrid_lab.engine.layout import EVENT, Game, Ints, Records
from powargrid_lab.engine.network import are_enemies, neighbour
from powargrid_lab.engine.ranges import cannon_shot, tower_columns, tower_rows
from powargrid_lab.engine.state import State
from powargrid_lab.engine.turns import damage_lead, has_tie_break, next_income, next_output
from powargrid_lab.search.astar import Floats
from powargrid_lab.search.fields.spreading import distance_to, fill
from powargrid_lab.search.fields.supply import TOTAL, is_open, routes
from powargrid_lab.search.fields.weapons import STANDING, shots
from powargrid_lab.util.jit import compiled, helper

FEATURES = {
    "to_move": "whether it is to move",
    "rounds_left": "the rounds that remain",
    "plants": "its plants",
    "plant_hp": "the hit points of its plants that are not overcharged",
    "burning": "its overcharged plants",
    "income": "the next income from its plants that are not overcharged",
    "power": "what it can spend in its next turn",
    "lines": "its powered lines",
    "substations": "its powered substations",
    "towers": "its powered towers",
    "cannons": "its powered cannons",
    "charges": "the charges in its powered weapons",
    "cut_off": "its pieces without power",
    "territory": "the open tiles that it can reach more cheaply than any enemy",
    "safe_room": "the open tiles that it can reach for less than half of what any enemy would pay",
    "fire_on_plants": "the share of each enemy plant that a volley of its weapons would take, summed",
    "fire_on_weapons": "the same for enemy weapons",
    "fire_on_lines": "the same for the enemy's other pieces",
    "plants_in_reach": "how many new weapons it could afford at the cheapest shot on each enemy plant, summed",
    "best_shot": "the same for the one plant that is easiest to destroy",
    "weapons_in_reach": "the same for each enemy weapon, summed",
    "siege": "how near its powered pieces are to the enemy's plants",
    "gap": "the distance from its powered pieces to the nearest enemy plant",
    "front_price": "what a first charge costs it at the piece that is nearest to that plant",
    "structure_hp": "the hit points of its structures",
    "survives": "whether it wins by surviving",
    "damage_lead": "how much more damage it has done than any enemy, where that can win the game",
}
(
    TO_MOVE,
    ROUNDS_LEFT,
    PLANTS,
    PLANT_HP,
    BURNING,
    INCOME,
    POWER,
    LINES,
    SUBSTATIONS,
    TOWERS,
    CANNONS,
    CHARGES,
    CUT_OFF,
    TERRITORY,
    SAFE_ROOM,
    FIRE_ON_PLANTS,
    FIRE_ON_WEAPONS,
    FIRE_ON_LINES,
    PLANTS_IN_REACH,
    BEST_SHOT,
    WEAPONS_IN_REACH,
    SIEGE,
    GAP,
    FRONT_PRICE,
    STRUCTURE_HP,
    SURVIVES,
    DAMAGE_LEAD,
) = range(len(FEATURES))

# The rows of the room to work in. The routines of the fields use the first four, and each seat has one from PRICES on.
GIVEN, ANSWER, PRICES = range(4, 7)
_NO_EVENTS = np.zeros(0, EVENT)


class Course(NamedTuple):
    """A game's positions: the first, and the one after each turn."""

    features: Floats  # [position, team, feature]
    final: State  # the last position


class Meter:
    """Measures positions of the game that began with `start`. It keeps room to work in, so use it in one thread."""

    def __init__(self, start: State) -> None:
        seats = start.each_player("team")
        self.teams = sorted(set(seats))
        self._rows = np.array([self.teams.index(team) for team in seats], np.int64)
        self._work = np.empty((PRICES + len(seats), len(start.tiles)))
        self._lists = np.empty((7, len(start.tiles)), np.int64)

    def position(self, state: State) -> Floats:
        """The features of a position at the start of a turn, as `[team, feature]`."""
        out = np.zeros((len(self.teams), len(FEATURES)))
        _measure(state.games, state.tiles, self._rows, out, self._work, self._lists)
        return out

    def course(self, start: State, turns: Sequence[Sequence[int]]) -> Course:
        """The positions from `start` on, given each turn's action codes."""
        state, codes = start.copy(), np.fromiter(chain.from_iterable(turns), np.int64)
        out = np.zeros((len(turns) + 1, len(self.teams), len(FEATURES)))
        ends = np.cumsum([0, *map(len, turns)])
        if not _replay(state.games, state.tiles, _NO_EVENTS, codes, ends, self._rows, out, self._work, self._lists):
            raise ValueError("a turn has an action that the rules refuse")
        return Course(out, state)


@compiled
def _replay(
    games: Records,
    tiles: Records,
    events: Records,
    codes: Ints,
    ends: Ints,
    rows: Ints,
    out: Floats,
    work: Floats,
    lists: Ints,
) -> bool:
    done = 0
    for position in range(len(ends)):
        while done < ends[position]:
            if calls.apply(games, tiles, events, codes[done]) < 0:
                return False
            done += 1
        _measure(games, tiles, rows, out[position], work, lists)
    return True


@compiled
def _measure(games: Records, tiles: Records, rows: Ints, out: Floats, work: Floats, lists: Ints) -> None:
    """Add each player's features to its team's row of `out`, which starts as zeros."""
    game = games[0]
    for player in range(game.players):
        prices = work[PRICES + player]  # of a charged cannon on each tile
        if not game.alive[player]:
            fill(prices, np.inf)
            continue
        routes(game, tiles, player, game.cost[n.CANNON], game.charge_costs[0], work, lists)
        for at in range(len(tiles)):
            can_build = is_open(tiles, at, player) or (tiles[at].kind == n.LINE and tiles[at].owner == player)
            prices[at] = max(work[TOTAL, at], 1.0) if can_build else np.inf
    for player in range(game.players):
        if game.alive[player]:
            row = out[rows[player]]
            power = _count(game, tiles, player, row)
            _territory(game, tiles, player, row, work)
            _fire(game, tiles, player, row, work)
            _reach(game, tiles, player, power, row, work[PRICES + player])
            _siege(game, tiles, player, row, work)


@helper
def _count(game: Game, tiles: Records, player: int, row: Floats) -> int:
    """Count what a player has. Returns what it can spend in its next turn."""
    for at in range(len(tiles)):
        tile = tiles[at]
        if tile.owner != player:
            continue
        if tile.kind == n.STRUCTURE:
            row[STRUCTURE_HP] += tile.hp if tile.piece == at else 0
        elif tile.distance == n.CUT_OFF:
            row[CUT_OFF] += 1
        elif tile.kind == n.PLANT:
            row[PLANTS] += 1
            if tile.overcharged:
                row[BURNING] += 1
            else:
                row[PLANT_HP] += tile.hp
                row[INCOME] += next_output(game, tile.output)
        elif tile.kind == n.TOWER or tile.kind == n.CANNON:
            row[TOWERS if tile.kind == n.TOWER else CANNONS] += 1
            row[CHARGES] += tile.charges
        else:
            row[LINES if tile.kind == n.LINE else SUBSTATIONS] += 1
    power = game.power[player] + (0 if player == game.mover else next_income(game, tiles, player))
    row[POWER] += power
    row[TO_MOVE] += player == game.mover
    row[ROUNDS_LEFT] = game.round_limit - game.round
    row[SURVIVES] += game.survive[player] > 0
    if has_tie_break(game):
        row[DAMAGE_LEAD] = max(0, damage_lead(game, game.team[player]))
    return int(power)


@helper
def _territory(game: Game, tiles: Records, player: int, row: Floats, work: Floats) -> None:
    for at in range(len(tiles)):
        if tiles[at].kind != n.EMPTY:
            continue
        ours, theirs = work[PRICES + player, at], np.inf
        for other in range(game.players):
            if are_enemies(game, player, other):
                theirs = min(theirs, work[PRICES + other, at])
        row[TERRITORY] += ours < theirs
        row[SAFE_ROOM] += 2 * ours < theirs


@helper
def _fire(game: Game, tiles: Records, player: int, row: Floats, work: Floats) -> None:
    """What the player's powered weapons would do to the enemy, if each had a charge."""
    for at in range(len(tiles)):
        tile = tiles[at]
        work[GIVEN, at] = game.damage[tile.kind] if tile.owner == player and tile.distance != n.CUT_OFF else 0
    shots(game, tiles, work[GIVEN], STANDING, player, False, work[ANSWER], work)
    for at in range(len(tiles)):
        tile = tiles[at]
        if work[ANSWER, at] == 0 or not are_enemies(game, player, tile.owner):
            continue
        share = min(work[ANSWER, at] / tile.hp, 1.0)
        if tile.kind == n.PLANT:
            row[FIRE_ON_PLANTS] += share
        else:
            row[FIRE_ON_WEAPONS if tile.kind == n.TOWER or tile.kind == n.CANNON else FIRE_ON_LINES] += share


@helper
def _reach(game: Game, tiles: Records, player: int, power: int, row: Floats, prices: Floats) -> None:
    """How well the player can afford to aim new weapons at the enemy's plants and weapons."""
    for at in range(len(tiles)):
        tile = tiles[at]
        is_target = tile.kind == n.PLANT or tile.kind == n.TOWER or tile.kind == n.CANNON
        if not is_target or tile.distance == n.CUT_OFF or not are_enemies(game, player, tile.owner):
            continue
        afforded = power / _cheapest_shot(game, tiles, player, at, prices)
        if tile.kind == n.PLANT:
            row[PLANTS_IN_REACH] += afforded
            row[BEST_SHOT] = max(row[BEST_SHOT], afforded * game.hp[n.PLANT] / tile.hp)
        else:
            row[WEAPONS_IN_REACH] += afforded


@helper
def _cheapest_shot(game: Game, tiles: Records, player: int, target: int, prices: Floats) -> float:
    """The least of `prices` over the tiles from which a cannon or a tower would hit the target."""
    least = np.inf
    for direction in range(4):
        spot = target
        for _ in range(cannon_shot(game, tiles, target, direction, player)[0]):
            spot = neighbour(game, tiles, spot, direction)
            least = min(least, prices[spot])
    top, bottom = tower_rows(game, tiles[target].y)
    for y in range(top, bottom):
        left, right = tower_columns(game, tiles[target].x, y - tiles[target].y)
        for spot in range(y * game.width + left, y * game.width + right):
            least = min(least, prices[spot])
    return least


@helper
def _siege(game: Game, tiles: Records, player: int, row: Floats, work: Floats) -> None:
    """How near the player has come to the enemy's plants, whatever is in the way."""
    for at in range(len(tiles)):
        work[GIVEN, at] = tiles[at].kind == n.PLANT and are_enemies(game, player, tiles[at].owner)
    distance_to(game, work[GIVEN], work[ANSWER])
    gap, supply = float(game.width + game.height), 0
    for at in range(len(tiles)):
        tile, apart = tiles[at], work[ANSWER, at]
        if tile.owner != player or tile.distance == n.CUT_OFF:
            continue
        row[SIEGE] += 4 / apart**2
        if apart < gap or (apart == gap and tile.distance < supply):
            gap, supply = apart, tile.distance
    row[GAP] += gap
    row[FRONT_PRICE] += surcharged(game, game.charge_costs[0], supply)
