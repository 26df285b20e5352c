"""Maps: the ground, the seats, and what is there at the start."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from os import PathLike

from powargrid_lab.engine import missions
from powargrid_lab.engine.maps import map_checks as check
from powargrid_lab.engine.maps.progress import Progress
from powargrid_lab.engine.missions import Objectives, Structure
from powargrid_lab.engine.moves import Move
from powargrid_lab.engine.names import MAX_PLAYERS, Tile
from powargrid_lab.engine.rules import Rules
from powargrid_lab.engine.state import Piece, State
from powargrid_lab.errors import ArgumentError, MapError
from powargrid_lab.util.arguments import file_path, in_order, is_several, whole_number
from powargrid_lab.util.files import replacing

DEFAULT_PLANTS = 2
_MAP_KEYS = ("name", "briefing", "grid", "fixed_seats", "players", "structures", "rules", "position")
_SEAT_KEYS = ("plants", "team", "ai", "pieces", "forbidden", "opening", *Objectives._fields)


@dataclass(frozen=True)
class Seat:
    """One player's place on a map. `plants` are its sites in the order of use, and `opening` its moves by round."""

    plants: tuple[Tile, ...]
    team: int
    ai: str | None = None
    pieces: tuple[Piece, ...] = ()
    forbidden: tuple[Tile, ...] = ()
    opening: tuple[tuple[int, Move], ...] = ()
    objectives: Objectives = field(default_factory=Objectives)

    def to_dict(self) -> check.Table:
        pieces = [
            _given(piece=p.piece, at=[p.x, p.y], direction=p.direction, hp=p.hp, charges=p.charges) for p in self.pieces
        ]
        opening = [
            _given(round=round, action=m.action, piece=m.piece, at=[m.x, m.y], direction=m.direction)
            for round, m in self.opening
        ]
        destroy, protect, survive = self.objectives
        goals = _given(destroy=list(destroy), protect=list(protect), survive=survive)
        extras = _given(ai=self.ai, pieces=pieces, forbidden=_lists(self.forbidden), opening=opening)
        return {"plants": _lists(self.plants), "team": self.team} | goals | extras


@dataclass(frozen=True)
class Map:
    """A checked map. `grid` has one string for each row: `.` is land, `~` water and `#` rock.

    With `fixed_seats`, as in a mission, the seats have different jobs, and tournaments do not swap them.
    With a `position`, games on it start there, and its seats have no plant sites or pieces of their own.
    """

    name: str
    grid: tuple[str, ...]
    seats: tuple[Seat, ...]
    rules: Rules = field(default_factory=Rules)
    structures: tuple[Structure, ...] = ()
    fixed_seats: bool = False
    briefing: str = ""
    position: Progress | None = None

    @classmethod
    def from_state(cls, state: State) -> "Map":
        """A map whose games start at a position, under that position's rules."""
        if state.result:
            raise MapError("The game is over in this state, so nothing can start from it.")
        goals = missions.objectives_of(state)
        seats = tuple(
            Seat((), team, forbidden=tuple(missions.forbidden_to(state, player)), objectives=goals[player])
            for player, team in enumerate(state.each_player("team"))
        )
        structures = tuple(missions.structures_at_first(state))
        rules, fixed = Rules(**state.rules), any(map(any, goals))
        return cls(
            f"position in round {state.round}", state.grid, seats, rules, structures, fixed, "", Progress.of(state)
        )

    @classmethod
    def from_dict(cls, data: object) -> "Map":
        """Check the contents of a map file."""
        if not isinstance(data, dict):
            raise MapError(f"A map's contents must be a dict, as from to_dict(), not {data!r}.")
        check.only_keys(data, _MAP_KEYS, "key")
        if not isinstance(data.get("name"), str) or not isinstance(data.get("briefing", ""), str):
            raise MapError('name and briefing must be text in quotes, such as name = "Isle".')
        grid = check.grid(data.get("grid"))
        ground, players = check.Ground(grid), check.tables(data.get("players"), _SEAT_KEYS, "players", "[[players]]")
        if not 2 <= len(players) <= MAX_PLAYERS:
            raise MapError(f"A map needs 2 to {MAX_PLAYERS} [[players]] tables, not {len(players)}.")
        structures = check.structures(data.get("structures", []), ground, len(players))
        position = None
        if "position" in data:
            position = Progress.from_dict(data["position"], grid, len(players), len(structures))
            if any(table.get("plants") or table.get("pieces") for table in players):
                raise MapError("A map with a position has all its pieces there, so its players list none.")
        seats = tuple(_seat(table, number, ground, structures, not position) for number, table in enumerate(players))
        if len({seat.team for seat in seats}) < 2:
            raise MapError(f"A map needs at least two teams, but every player is in team {seats[0].team}.")
        fixed = data.get("fixed_seats", any(any(seat.objectives) for seat in seats))
        if not isinstance(fixed, bool):
            raise MapError(f"fixed_seats must be true or false, not {fixed!r}.")
        rules = Rules().changed_by(data.get("rules"))
        return cls(data["name"], grid, seats, rules, structures, fixed, data.get("briefing", "").strip(), position)

    def to_dict(self) -> check.Table:
        data = {"name": self.name, **_given(briefing=self.briefing), "grid": "\n".join(self.grid)}
        if self.fixed_seats or any(any(seat.objectives) for seat in self.seats):
            data["fixed_seats"] = self.fixed_seats
        structures = [each._asdict() | {"tiles": _lists(each.tiles)} for each in self.structures]
        players = [seat.to_dict() for seat in self.seats]
        if self.position:
            data["position"] = self.position.to_dict()
        return data | {"players": players, **_given(structures=structures), "rules": self.rules.named()}

    def save(self, path: str | PathLike[str]) -> None:
        """Write the map as a TOML file, for `load_map` to read and for you to edit."""
        path = file_path(path, "pond.toml")
        data = self.to_dict()
        sections = [(f"[[{name}]]", table) for name in ("players", "structures") for table in data.pop(name, [])]
        sections += [(f"[{name}]", table) for name in ("rules", "position") if (table := data.pop(name, None))]
        lines = [*_assignments({key: data[key] for key in data if key != "grid"}), 'grid = """', *self.grid, '"""']
        for heading, table in sections:
            lines += ["", heading, *_assignments(table)]
        with replacing(path) as file:
            file.write("\n".join([*lines, ""]).encode(errors="replace"))

    def plant_counts(self, plants: int | Sequence[int] | None) -> tuple[int, ...]:
        """How many plants each seat starts with, when a match asks for `plants`."""
        if plants is None:
            return tuple(min(DEFAULT_PLANTS, len(seat.plants)) for seat in self.seats)
        counts = in_order(plants) if is_several(plants) else [plants] * len(self.seats)
        if self.position:
            if counts != [0] * len(self.seats):
                raise ArgumentError(f"plants={plants!r} cannot apply to a game that starts from a position.")
            return tuple(counts)
        if counts is None or len(counts) != len(self.seats):
            raise ArgumentError(
                f"plants={plants!r} must have one number for each of the {len(self.seats)} players of {self.name}, "
                "in the order of their seats."
            )
        return tuple(
            whole_number(f"plants for player {player} on {self.name}", count, 1, len(seat.plants))
            for player, (seat, count) in enumerate(zip(self.seats, counts, strict=True))
        )

    def start(self, plants: int | Sequence[int] | None = None, rules: Rules | None = None) -> State:
        """The first position of a game on this map."""
        pieces = [piece for seat in self.seats for piece in seat.pieces]
        for player, count in enumerate(self.plant_counts(plants)):
            pieces += [Piece(x, y, player, "plant") for x, y in self.seats[player].plants[:count]]
        state = State.new(self.grid, [seat.team for seat in self.seats], pieces, self.rules.changed_by(rules))
        missions.place(state, self.structures)
        for player, seat in enumerate(self.seats):
            if seat.forbidden or any(seat.objectives):
                missions.assign(state, player, seat.objectives, seat.forbidden)
        if self.position:
            self.position.restore(state)
            if state.round > (limit := state.rules["round_limit"]):
                raise ArgumentError(f"round_limit is {limit}, but the position is already in round {state.round}.")
        return state


def _seat(
    table: check.Table, number: int, ground: check.Ground, structures: Sequence[Structure], has_sites: bool
) -> Seat:
    who = f"Player {number}"
    return Seat(
        ground.take_all(table.get("plants"), f"{who}'s plant site") if has_sites else (),
        whole_number(f"{who}'s team", table.get("team", number), 0, 99),
        check.ai_name(table.get("ai"), who),
        check.pieces(table.get("pieces", []), ground, number),
        check.forbidden(table.get("forbidden", []), ground, who),
        check.opening(table.get("opening", []), ground, who),
        check.objectives(table, structures, who),
    )


def _given(**values: object) -> dict[str, object]:
    return {name: value for name, value in values.items() if value}


def _lists(tiles: Sequence[Tile]) -> list[list[int]]:
    return [list(tile) for tile in tiles]


def _assignments(table: dict[str, object]) -> list[str]:
    return [f"{name} = {_toml(value)}" for name, value in table.items()]


def _toml(value: object) -> str:
    """Apart from tables and one control character, TOML spells these values as JSON does."""
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n" + "".join(f"    {{{', '.join(_assignments(table))}}},\n" for table in value) + "]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
