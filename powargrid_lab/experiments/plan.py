"""A plan: which matches an experiment consists of. Each is fixed by its number alone."""

from dataclasses import asdict, dataclass, field
from functools import cache, cached_property
from hashlib import blake2b
from secrets import token_hex
from typing import Any, NamedTuple

from powargrid_lab.engine import stored_rules
from powargrid_lab.engine.maps.map import DEFAULT_PLANTS, Map
from powargrid_lab.engine.rules import Rules
from powargrid_lab.experiments.seating import Sides, seatings
from powargrid_lab.play.saving import ai_from_json, ai_to_json
from powargrid_lab.play.setup import Setup, derive_seed
from powargrid_lab.players.ai import AI
from powargrid_lab.players.budget import Budget
from powargrid_lab.players.parameters import Value
from powargrid_lab.util.bundled import source_files

Handicap = tuple[int, int] | None  # starting plants for the first and the second AI of a pairing


@cache
def engine_version() -> str:
    """Changes whenever the code that plays a match does."""
    paths = source_files(
        "engine/**/*.py", "search/**/*.py", "players/**/*.py", "players/**/*.lua", "play/record.py", "play/setup.py"
    )
    return _digest([path.read_text(encoding="utf-8") for path in paths])


class Fixture(NamedTuple):
    """One match of a plan. `ais` and `plants` go by side: the one with the first seat, then the other."""

    match_id: int
    ais: tuple[str, str]
    map: str
    seed: int
    plants: Handicap
    variant: int  # which of the plan's rules
    sides: Sides


@dataclass(frozen=True)
class Plan:
    """The numbered matches of an experiment. Matches 2k and 2k + 1 are a pair: one seed, played from both sides."""

    entrants: dict[str, AI]
    settings: dict[str, dict[str, Value]]  # for each entrant, its values of the parameters that any entrant sets
    pairings: list[tuple[str, str]]
    maps: dict[str, Map]
    handicaps: list[Handicap]
    variants: list[Rules]
    games: int
    seed: int
    budget: Budget
    head_starts: dict[str, int] = field(default_factory=dict)  # entrants' own starting plants, if there is no handicap
    defaults: Rules = field(default_factory=stored_rules.every_default)  # as they were when the plan was made
    engine: str = field(default_factory=engine_version)
    nonce: str = field(default_factory=token_hex)  # stands in for Python code with no version, so it is never reused

    def __post_init__(self) -> None:
        """Every match plays Python code as it is now, whenever and wherever it is played."""
        object.__setattr__(self, "entrants", {label: ai.frozen() for label, ai in self.entrants.items()})

    def __len__(self) -> int:
        return self.games * len(self.pairings) * len(self.maps) * len(self.handicaps) * len(self.variants)

    def fixture(self, match_id: int) -> Fixture:
        """Seeds vary slowest, so a run that is cut short has played everything about equally."""
        rest, swapped = divmod(match_id, 2)
        rest, variant = divmod(rest, len(self.variants))
        rest, handicap = divmod(rest, len(self.handicaps))
        rest, board = divmod(rest, len(self.maps))
        repeat, pairing = divmod(rest, len(self.pairings))
        name, ais, plants = self._map_names[board], self.pairings[pairing], self.handicaps[handicap]
        if self.head_starts:
            plants = (self.head_starts.get(ais[0], DEFAULT_PLANTS), self.head_starts.get(ais[1], DEFAULT_PLANTS))
        if self.maps[name].fixed_seats:  # nobody changes places in a mission, so a pair is two seeds
            repeat = 2 * repeat + swapped
        elif swapped:
            ais, plants = (ais[1], ais[0]), plants and (plants[1], plants[0])
        # A seed depends on no entrant, so all meet the same seeds, and adding one changes nothing.
        seed, ways = derive_seed(self.seed, name, repeat) % 2**48, self._seatings[name]
        return Fixture(match_id, ais, name, seed, plants, variant, ways[repeat % len(ways)])

    def score(self, match_id: int, winner: int | None) -> float:
        """What a match was worth to the first AI of its pairing."""
        side = 0 if self.maps[self.fixture(match_id).map].fixed_seats else match_id % 2
        return 0.5 if winner is None else float(winner == side)

    def setup(self, fixture: Fixture) -> Setup:
        board, sides = self.maps[fixture.map], fixture.sides
        plants = board.plant_counts(fixture.plants and [fixture.plants[side] for side in sides])
        ais = tuple(self.entrants[fixture.ais[side]] for side in sides)
        return Setup(board, ais, fixture.seed, plants, self._changes[fixture.map, fixture.variant], self.budget)

    def rules(self, map: str, variant: int) -> Rules:
        """The rules in force on a map. They name every rule that there was when the plan was made."""
        return self.defaults.changed_by(self.maps[map].rules).changed_by(self.variants[variant])

    def key(self, fixture: Fixture) -> str:
        """Stands for all that can change a match's course, and for nothing else."""
        ais, boards = self._digests
        board = boards[fixture.map, fixture.variant]
        seating = [fixture.sides] if len(self._seatings[fixture.map]) > 1 else []  # or else the map fixes it
        return _digest([[ais[ai] for ai in fixture.ais], board, fixture.seed, fixture.plants, *seating])

    @property
    def rotates_seats(self) -> bool:
        """Whether any map has more than two teams, and so several ways to share its seats."""
        return any(len(ways) > 1 for ways in self._seatings.values())

    @cached_property
    def _seatings(self) -> dict[str, list[Sides]]:
        return {name: seatings(board) for name, board in self.maps.items()}

    @cached_property
    def _map_names(self) -> list[str]:
        return list(self.maps)

    @cached_property
    def _changes(self) -> dict[tuple[str, int], Rules]:
        return {
            (name, variant): stored_rules.changes_to_restore(self.rules(name, variant), board.rules)
            for name, board in self.maps.items()
            for variant in range(len(self.variants))
        }

    @cached_property
    def _digests(self) -> tuple[dict[str, str], dict[tuple[str, int], str]]:
        budget = asdict(self.budget)
        boards = {
            (name, variant): _digest(
                [self.engine, board.grid, board.seats, board.structures, self.rules(name, variant).named(), budget]
            )
            for name, board in self.maps.items()
            for variant in range(len(self.variants))
        }
        return {label: _digest(ai.identity or [self.nonce, label]) for label, ai in self.entrants.items()}, boards

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__} | {
            "entrants": {label: _entrant_to_json(ai) for label, ai in self.entrants.items()},
            "maps": {name: board.to_dict() for name, board in self.maps.items()},
            "variants": [rules.named() for rules in self.variants],
            "defaults": self.defaults.named(),
            "budget": asdict(self.budget),
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Plan":
        parts: dict[str, Any] = {
            "entrants": {label: _entrant_from_json(ai) for label, ai in data["entrants"].items()},
            "pairings": [tuple(pairing) for pairing in data["pairings"]],
            "maps": {name: Map.from_dict(board) for name, board in data["maps"].items()},
            "handicaps": [handicap and tuple(handicap) for handicap in data["handicaps"]],
            "variants": [Rules(**rules) for rules in data["variants"]],
            "defaults": Rules(**data["defaults"]) if "defaults" in data else stored_rules.FORMAT_1,
            "budget": Budget(**data["budget"]),
        }
        return cls(**data | parts)


def _entrant_to_json(ai: AI) -> dict[str, Any]:
    return ai_to_json(ai) | ({"code_digest": ai.code_digest} if ai.code_digest else {})


def _entrant_from_json(data: dict[str, Any]) -> AI:
    ai = ai_from_json(data)
    ai.code_digest = data.get("code_digest")
    return ai


def _digest(value: object) -> str:
    return blake2b(repr(value).encode(), digest_size=12).hexdigest()
