"""The questions that a Python agent can ask. They are those of Lua's `Game`, spelled the Python way."""

from numbers import Real
from typing import Any

import numpy as np

from powargrid_lab.engine import calls, missions, moves
from powargrid_lab.engine import names as n
from powargrid_lab.engine.missions import Objectives, Structure
from powargrid_lab.engine.names import Tile
from powargrid_lab.engine.state import Piece
from powargrid_lab.errors import ArgumentError, unknown
from powargrid_lab.search.position import Position

MAX_BASE_COST, MAX_DISTANCE = 10**7, 10**5


class Queries(Position):
    """A place off the board reads as empty, and a seat that the match lacks as None."""

    def _at(self, x: int, y: int) -> int | None:
        width, height = self._state.width, self._state.height
        rule = "A place is two numbers, such as tile.x, tile.y"
        column, row = _index(x, width, rule), _index(y, height, rule)
        return None if column is None or row is None else row * width + column

    def _seat(self, player: int | None) -> int | None:
        return _index(player, self.get_player_count(), "A player is a seat's number")

    def _piece(self, x: int, y: int) -> Piece | None:
        at = self._at(x, y)
        return None if at is None else next(iter(self._state.pieces(np.array([at]))), None)

    def _field(self, x: int, y: int, name: str, default: Any = None) -> Any:
        return getattr(self._piece(x, y), name, default)

    def _price(self, action: str, x: int, y: int, piece: str | None = None) -> int | None:
        state = self._state
        if self._at(x, y) is None:
            return None
        code = moves.encode(state.width, state.height, action, int(x), int(y), piece, "north")
        price = -1 if isinstance(code, str) else calls.price(state.games, state.tiles, code)
        return price if price >= 0 else None

    def get_me(self) -> int:
        return self.me

    def get_round(self) -> int:
        return self._state.round

    def get_width(self) -> int:
        return self._state.width

    def get_height(self) -> int:
        return self._state.height

    def get_player_count(self) -> int:
        return len(self._state.each_player("team"))

    def get_my_power(self) -> int:
        return self._state.each_player("power")[self.me]

    def get_power(self, player: int) -> int | None:
        seat = self._seat(player)
        return None if seat is None else self._state.each_player("power")[seat]

    def get_income(self, player: int) -> int | None:
        """What a player's plants will yield when its next turn starts."""
        seat = self._seat(player)
        return None if seat is None else self._state.next_income(seat)

    def get_damage_done(self, player: int) -> int | None:
        """The hit points that a player's weapons have taken so far. They break a tie at the round limit."""
        seat = self._seat(player)
        return None if seat is None else self._state.each_player("damage_done")[seat]

    def get_team(self, player: int) -> int | None:
        seat = self._seat(player)
        return None if seat is None else self._state.each_player("team")[seat]

    def get_rules(self) -> dict[str, Any]:
        return self._state.rules

    def get_terrain(self, x: int, y: int) -> str | None:
        at = self._at(x, y)
        return None if at is None else n.TERRAINS[self._state.tiles["terrain"][at]]

    def get_piece(self, x: int, y: int) -> str | None:
        return self._field(x, y, "piece")

    def get_owner(self, x: int, y: int) -> int | None:
        return self._field(x, y, "player")

    def get_hit_points(self, x: int, y: int) -> int:
        return self._field(x, y, "hp", 0)

    def get_charges(self, x: int, y: int) -> int:
        return self._field(x, y, "charges", 0)

    def get_direction(self, x: int, y: int) -> str | None:
        return self._field(x, y, "direction")

    def is_overcharged(self, x: int, y: int) -> bool:
        return self._field(x, y, "overcharged", False)

    def get_distance(self, x: int, y: int) -> int | None:
        """A piece's steps from its owner's nearest plant, or an empty tile's from yours if you could build on it."""
        at = self._at(x, y)
        if at is None or self._piece(x, y):
            return self._field(x, y, "distance")
        steps = calls.site(self._state.games, self._state.tiles, at)
        return steps if steps >= 0 else None

    def get_build_cost(self, piece: str, x: int, y: int) -> int | None:
        """None unless it could be built now, power aside."""
        if piece not in n.KINDS:
            raise ArgumentError(unknown("piece", piece, n.KINDS))
        return self._price("build", x, y, piece)

    def get_charge_cost(self, x: int, y: int) -> int | None:
        """None unless it could be charged now, power aside."""
        return self._price("charge", x, y)

    def get_price(self, base: int, distance: int) -> int:
        """The price of something with a base cost, at a distance from the nearest plant."""
        rule = "A price needs two whole numbers: a base cost and a distance"
        if None in (_index(base, MAX_BASE_COST + 1, rule), _index(distance, MAX_DISTANCE + 1, rule)):
            raise ArgumentError(f"{rule}, not {base!r} and {distance!r}.")
        return calls.surcharged(self._state.games, int(base), int(distance))

    def get_tiles(self, piece: str | None = None, player: int | None = None) -> list[Tile]:
        """The tiles that hold a kind of piece of a player, row by row. None stands for any."""
        if piece not in (None, *n.KINDS):
            raise ArgumentError(unknown("piece", piece, n.KINDS))
        if player is not None and self._seat(player) is None:
            return []
        found = self._state.pieces()
        return [Tile(p.x, p.y) for p in found if piece in (None, p.piece) and player in (None, p.player)]

    def get_sites(self) -> list[Tile]:
        """The tiles on which you could build now, row by row."""
        state = self._state
        sites = (at for at in range(len(state.tiles)) if calls.site(state.games, state.tiles, at) >= 0)
        return [Tile(at % state.width, at // state.width) for at in sites]

    def get_structures(self, name: str | None = None) -> list[Structure]:
        """The map's structures that still stand."""
        if not isinstance(name, str | None):
            raise ArgumentError(f"A structure's name is text, not {name!r}.")
        return [each for each in missions.structures_of(self._state) if each.hp and name in (None, each.name)]

    def get_objectives(self, player: int | None = None) -> Objectives | None:
        seat = self._seat(self.me if player is None else player)
        return None if seat is None else missions.objectives_of(self._state)[seat]

    def is_forbidden(self, x: int, y: int, player: int | None = None) -> bool:
        if self._at(x, y) is None:
            return False
        seat = self._seat(self.me if player is None else player)
        return seat is not None and (x, y) in missions.forbidden_to(self._state, seat)


def _index(value: Any, count: int, rule: str) -> int | None:
    """`value` if it is a whole number from 0 to below `count`, and None for None or any other number."""
    if type(value) is not int and not isinstance(value, Real | None):
        raise ArgumentError(f"{rule}, not {value!r}.")
    number: Any = value
    return int(number) if number is not None and 0 <= number < count and number % 1 == 0 else None
