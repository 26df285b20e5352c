"""A position as planes of numbers, and its actions as places in a mask, for learning agents."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from powargrid_lab.engine import actions
from powargrid_lab.engine import names as n
from powargrid_lab.engine.layout import Ints, Records
from powargrid_lab.engine.network import are_enemies
from powargrid_lab.engine.state import State
from powargrid_lab.errors import ArgumentError
from powargrid_lab.util.arguments import in_order, whole_number
from powargrid_lab.util.jit import compiled

PLANES = (
    *("water", "rock", "forbidden", "own", "allied", "enemy"),
    *n.KINDS,
    *(f"facing_{direction}" for direction in n.DIRECTIONS),
    *("hp", "charges", "overcharged", "powered", "distance", "output", "own_power", "enemy_power", "round"),
)
_KIND, _FACING, _HP = (PLANES.index(name) for name in ("line", "facing_north", "hp"))
_IS_DIRECTED = np.array([kind in n.DIRECTED for kind in n.KINDS])
MAX_BYTES = 2**31  # of observations and masks that are made at once

Observation: TypeAlias = dict[str, NDArray[np.generic]]


class Encoding(NamedTuple):
    """The size of observations and actions. A smaller board lies at the top left, and the rest looks like rock."""

    height: int
    width: int

    @classmethod
    def covering(cls, states: Iterable[State], shape: object = None) -> "Encoding":
        """The least that holds all these boards or, if they fit in it, a user's `shape`."""
        heights, widths = zip(*((state.height, state.width) for state in states), strict=True)
        least = cls(max(heights), max(widths))
        if shape is None:
            return least
        given = cls.checked(shape)
        if given.height < least.height or given.width < least.width:
            raise ArgumentError(f"shape is {tuple(given)}, but the boards need a (height, width) of {tuple(least)}.")
        return given

    @classmethod
    def checked(cls, shape: object) -> "Encoding":
        sides = in_order(shape)
        if sides is None or len(sides) != 2:
            raise ArgumentError(f"shape must be (height, width), such as env.shape, not {shape!r}.")
        return cls(*(whole_number("A side of shape", side, 1, n.MAX_SIDE) for side in sides))

    @property
    def action_count(self) -> int:
        """The last action ends the turn."""
        return n.END * self.height * self.width + 1

    def check_room(self, count: int, advice: str) -> None:
        """Refuse to make more observations at once than `MAX_BYTES` holds."""
        size = count * (self.height * self.width * len(PLANES) * 4 + self.action_count)
        if size > MAX_BYTES:
            limit = f"the limit is {MAX_BYTES // 2**20:,} MB"
            raise ArgumentError(f"{count:,} observations would take {size // 2**20:,} MB, and {limit}. {advice}")

    def room_for(self, count: int) -> Observation:
        """Arrays for so many observations, which have yet to be filled."""
        return {
            "observation": np.empty((count, self.height, self.width, len(PLANES)), np.float32),
            "action_mask": np.empty((count, self.action_count), np.int8),
        }

    def observe(self, state: State, player: int) -> Observation:
        board = np.zeros((self.height, self.width, len(PLANES)), np.float32)
        mask = np.zeros(self.action_count, np.int8)
        observe(state.games, state.tiles, player, board, mask, state.action_buffer())
        return {"observation": board, "action_mask": mask}

    def action_of(self, state: State, code: int) -> int:
        """The place in the mask of one of the engine's codes."""
        return recode(code, state.height, state.width, self.height, self.width)


@compiled
def recode(action: int, height: int, width: int, new_height: int, new_width: int) -> int:
    """The number of the same action on a board of another size, or NOWHERE if that lacks the tile."""
    verb, at = divmod(action, height * width)
    y, x = divmod(at, width)
    return (verb * new_height + y) * new_width + x if y < new_height and x < new_width else n.NOWHERE


@compiled
def observe(
    games: Records, tiles: Records, player: int, planes: NDArray[np.generic], mask: NDArray[np.generic], room: Ints
) -> None:
    """Fill zeroed `planes`, of shape (height, width, planes), and the `mask` of a player's legal actions."""
    game, enemy_power = games[0], 0
    height, width = planes.shape[:2]
    for other in range(game.players):
        enemy_power += game.power[other] * are_enemies(game, player, other)
    own, enemy, progress = game.power[player] / 100, enemy_power / 100, game.round / game.round_limit
    for y in range(height):
        for x in range(width):
            cell = planes[y, x]
            cell[_HP + 6], cell[_HP + 7], cell[_HP + 8] = own, enemy, progress
            if y >= game.height or x >= game.width:
                cell[1] = 1
                continue
            tile = tiles[y * game.width + x]
            cell[0], cell[1], cell[2] = tile.terrain == n.WATER, tile.terrain == n.ROCK, tile.forbidden >> player & 1
            if tile.kind != n.EMPTY:
                cell[3 if tile.owner == player else 4 + are_enemies(game, player, tile.owner)] = 1
                cell[_KIND + tile.kind] = 1
                cell[_FACING + tile.direction] = _IS_DIRECTED[tile.kind]
                cell[_HP], cell[_HP + 1], cell[_HP + 2] = tile.hp, tile.charges, tile.overcharged
                cell[_HP + 3], cell[_HP + 4] = tile.distance != n.CUT_OFF, max(0, tile.distance) / 10
                cell[_HP + 5] = tile.output / 100
    if game.ending == n.PLAYING and game.mover == player:
        is_padded = height != game.height or width != game.width
        for index in range(actions.list_legal(game, tiles, room, n.END)):
            mask[recode(room[index], game.height, game.width, height, width) if is_padded else room[index]] = 1
