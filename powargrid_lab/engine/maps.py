"""Maps: the ground, the seats, and where their plants start."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from os import PathLike
from typing import Any

from powargrid_lab.engine.names import MAX_PLAYERS, MAX_SIDE, TERRAIN_SYMBOLS, Tile
from powargrid_lab.engine.rules import Rules
from powargrid_lab.engine.state import Piece, State
from powargrid_lab.errors import ArgumentError, MapError, unknown, whole_number
from powargrid_lab.files import replacing

DEFAULT_PLANTS = 2


@dataclass(frozen=True)
class Seat:
    """One player's place on a map: its plant sites, in the order of use, and its team."""

    plants: tuple[Tile, ...]
    team: int


@dataclass(frozen=True)
class Map:
    """A checked map. `grid` has one string for each row: `.` is land, `~` water and `#` rock."""

    name: str
    grid: tuple[str, ...]
    seats: tuple[Seat, ...]
    rules: Rules = field(default_factory=Rules)

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Map":
        """Check the contents of a map file."""
        _only_keys(data, ("name", "grid", "players", "rules"), "key")
        if not isinstance(data.get("name"), str):
            raise MapError('name must be text in quotes, such as name = "Isle".')
        grid = _grid(data.get("grid"))
        return cls(data["name"], grid, _seats(data.get("players"), grid), Rules().changed_by(data.get("rules")))

    def to_dict(self) -> dict[str, Any]:
        players = [{"plants": [list(site) for site in seat.plants], "team": seat.team} for seat in self.seats]
        return {"name": self.name, "grid": "\n".join(self.grid), "players": players, "rules": self.rules.named()}

    def save(self, path: str | PathLike[str]) -> None:
        """Write the map as a TOML file, for `load_map` to read and for you to edit."""
        if not isinstance(path, str | PathLike):
            raise ArgumentError(f'path must name a file, such as "pond.toml", not {path!r}.')
        lines = [f"name = {_toml(self.name)}", 'grid = """', *self.grid, '"""']
        for seat in self.seats:
            lines += ["", "[[players]]", f"plants = {_toml(seat.plants)}", f"team = {seat.team}"]
        if rules := self.rules.named():
            lines += ["", "[rules]", *(f"{name} = {_toml(value)}" for name, value in rules.items())]
        with replacing(path) as file:
            file.write("\n".join([*lines, ""]).encode(errors="replace"))

    def plant_counts(self, plants: int | Sequence[int] | None) -> tuple[int, ...]:
        """How many plants each seat starts with, when a match asks for `plants`."""
        if plants is None:
            return tuple(min(DEFAULT_PLANTS, len(seat.plants)) for seat in self.seats)
        counts = plants if isinstance(plants, Sequence) else [plants] * len(self.seats)
        if len(counts) != len(self.seats):
            raise ArgumentError(
                f"plants={plants!r} must have one number for each of the {len(self.seats)} players of {self.name}."
            )
        return tuple(
            whole_number(f"plants for player {player} on {self.name}", count, 1, len(seat.plants))
            for player, (seat, count) in enumerate(zip(self.seats, counts, strict=True))
        )

    def start(self, plants: int | Sequence[int] | None = None, rules: Rules | None = None) -> State:
        """The first position of a game on this map."""
        pieces = [
            Piece(x, y, player, "plant")
            for player, count in enumerate(self.plant_counts(plants))
            for x, y in self.seats[player].plants[:count]
        ]
        return State.new(self.grid, [seat.team for seat in self.seats], pieces, self.rules.changed_by(rules))


def _toml(value: object) -> str:
    """TOML spells text, whole numbers and lists as JSON does, but for one more control character."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _only_keys(table: dict[str, Any], valid: Sequence[str], what: str) -> None:
    for key in table:
        if key not in valid:
            raise MapError(unknown(what, key, valid))


def _grid(text: object) -> tuple[str, ...]:
    rows = tuple(row.strip() for row in text.splitlines() if row.strip()) if isinstance(text, str) else ()
    if not rows:
        raise MapError('grid must be rows of ".", "~" and "#" between triple quotes.')
    if max(len(rows), len(rows[0])) > MAX_SIDE:
        raise MapError(f"The grid is {len(rows[0])}×{len(rows)}; the limit is {MAX_SIDE}×{MAX_SIDE}.")
    for y, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise MapError(f"Grid row y={y} has {len(row)} tiles, but row y=0 has {len(rows[0])}.")
        for x, symbol in enumerate(row):
            if symbol not in TERRAIN_SYMBOLS:
                raise MapError(f"The grid has {symbol!r} at ({x}, {y}); use '.' (land), '~' (water) or '#' (rock).")
    return rows


def _seats(players: object, grid: Sequence[str]) -> tuple[Seat, ...]:
    if not isinstance(players, list) or not all(isinstance(player, dict) for player in players):
        raise MapError("Each player needs a [[players]] table, with two pairs of brackets.")
    if not 2 <= len(players) <= MAX_PLAYERS:
        raise MapError(f"A map needs 2 to {MAX_PLAYERS} [[players]] tables, not {len(players)}.")
    seats, taken = [], set()
    for number, player in enumerate(players):
        _only_keys(player, ("plants", "team"), f"key of player {number}")
        if not isinstance(player.get("plants"), list) or not player["plants"]:
            raise MapError(f"Player {number} needs plant sites, such as plants = [[2, 1], [8, 1]].")
        sites = tuple(_land(site, grid, f"Player {number}'s plant site") for site in player["plants"])
        for site in sites:
            if site in taken:
                raise MapError(f"Player {number}'s plant site {list(site)} is used twice.")
            taken.add(site)
        seats.append(Seat(sites, whole_number(f"Player {number}'s team", player.get("team", number), 0, 99)))
    if len({seat.team for seat in seats}) < 2:
        raise MapError(f"A map needs at least two teams, but every player is in team {seats[0].team}.")
    return tuple(seats)


def _land(site: object, grid: Sequence[str], what: str) -> Tile:
    if not (isinstance(site, list) and len(site) == 2 and all(type(value) is int for value in site)):
        raise MapError(f"{what} {site!r} must be two whole numbers, [x, y].")
    x, y = site
    if not (0 <= x < len(grid[0]) and 0 <= y < len(grid)):
        raise MapError(f"{what} {site} is off the {len(grid[0])}×{len(grid)} board, which counts from 0.")
    if grid[y][x] != ".":
        raise MapError(f"{what} {site} is on {'water' if grid[y][x] == '~' else 'rock'}, not land.")
    return Tile(x, y)
