"""`Progress`: a game under way, as data that a map can hold."""

from dataclasses import asdict, dataclass, fields
from typing import NamedTuple

import numpy as np

from powargrid_lab.engine import calls, missions
from powargrid_lab.engine import names as n
from powargrid_lab.engine.maps import map_checks as check
from powargrid_lab.engine.rules import MAX_ROUNDS, MAX_VALUE
from powargrid_lab.engine.state import State
from powargrid_lab.errors import MapError
from powargrid_lab.util.arguments import in_order, whole_number

_MAX_POWER = 2**53
_PER_SEAT = ("power", "income", "damage_done", "alive", "banned")


class Standing(NamedTuple):
    """A piece, as the fields of its tile."""

    x: int
    y: int
    owner: int
    kind: int
    hp: int
    charges: int
    direction: int
    overcharged: int
    output: int


@dataclass(frozen=True)
class Progress:
    """All that play changes. `structures` has the hit points that each has left."""

    round: int
    mover: int
    power: tuple[int, ...]
    income: tuple[int, ...]
    damage_done: tuple[int, ...]
    alive: tuple[int, ...]
    banned: tuple[int, ...]
    structures: tuple[int, ...]
    pieces: tuple[Standing, ...]

    @classmethod
    def of(cls, state: State) -> "Progress":
        built = state.tiles[~np.isin(state.tiles["kind"], (n.EMPTY, n.STRUCTURE))]
        return cls(
            round=state.round,
            mover=state.mover,
            structures=tuple(structure.hp for structure in missions.structures_of(state)),
            pieces=tuple(Standing(*row) for row in built[list(Standing._fields)].tolist()),
            **{name: tuple(state.each_player(name)) for name in _PER_SEAT},
        )

    def to_dict(self) -> check.Table:
        data = asdict(self) | {"pieces": tuple(map(list, self.pieces))}
        return {name: list(value) if isinstance(value, tuple) else value for name, value in data.items()}

    @classmethod
    def from_dict(cls, data: object, grid: tuple[str, ...], seats: int, structures: int) -> "Progress":
        """Check the `[position]` of a map with so many seats and structures."""
        keys = [field.name for field in fields(cls)]
        if not isinstance(data, dict) or set(data) != set(keys) or not isinstance(data["pieces"], list):
            raise MapError(f"position must be a table with the keys {', '.join(keys)}, and pieces must be a list.")
        highest = Standing(
            x=len(grid[0]) - 1,
            y=len(grid) - 1,
            owner=seats - 1,
            kind=len(n.PIECES) - 1,
            hp=MAX_VALUE,
            charges=2,
            direction=len(n.DIRECTIONS) - 1,
            overcharged=1,
            output=MAX_VALUE,
        )
        progress = cls(
            round=whole_number("The position's round", data["round"], 1, MAX_ROUNDS),
            mover=whole_number("The position's mover", data["mover"], 0, seats - 1),
            power=_numbers("power", data["power"], (_MAX_POWER,) * seats),
            income=_numbers("income", data["income"], (_MAX_POWER,) * seats),
            damage_done=_numbers("damage_done", data["damage_done"], (_MAX_POWER,) * seats),
            alive=_numbers("alive", data["alive"], (1,) * seats),
            banned=_numbers("banned", data["banned"], (2 ** len(n.PIECES) - 1,) * seats),
            structures=_numbers("structures", data["structures"], (2**31 - 1,) * structures),
            pieces=tuple(Standing(*_numbers("piece", piece, highest)) for piece in data["pieces"]),
        )
        if not progress.alive[progress.mover]:
            raise MapError(f"The position's mover, player {progress.mover}, is out of the game.")
        for piece in progress.pieces:
            if grid[piece.y][piece.x] != n.TERRAIN_SYMBOLS[n.LAND] or not piece.hp:
                raise MapError(f"The position's piece at ({piece.x}, {piece.y}) needs land and hit points.")
        return progress

    def restore(self, state: State) -> None:
        """Put the game into a state that has the map's structures, and no pieces yet."""
        game, tiles = state.games[0], state.tiles
        for number, hp in enumerate(self.structures):
            covered = tiles["structure"] == number + 1
            tiles["hp"][covered] = hp
            if not hp:
                game["standing"] &= ~(1 << number)
                tiles["kind"][covered], tiles["owner"][covered], tiles["piece"][covered] = n.EMPTY, n.NOBODY, n.NOWHERE
        places = [piece.y * state.width + piece.x for piece in self.pieces]
        if len(set(places)) < len(places) or (tiles["kind"][places] != n.EMPTY).any():
            raise MapError("The position has two things on one tile.")
        tiles["piece"][places] = places
        for name in Standing._fields:
            tiles[name][places] = [getattr(piece, name) for piece in self.pieces]
        calls.rewire(state.games, tiles)
        game["round"], game["mover"] = self.round, self.mover
        for name in _PER_SEAT:
            game[name][: game["players"]] = getattr(self, name)


def _numbers(name: str, given: object, highest: tuple[int, ...]) -> tuple[int, ...]:
    values = in_order(given)
    if values is None or len(values) != len(highest):
        raise MapError(f"The position's {name} must be a list of {len(highest)} numbers, not {given!r}.")
    return tuple(
        whole_number(f"A number in the position's {name}", value, 0, high)
        for value, high in zip(values, highest, strict=True)
    )
