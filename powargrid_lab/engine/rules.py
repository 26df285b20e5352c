"""Every number of the game, as data."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any

from powargrid_lab.engine.names import MAX_SIDE, PIECES
from powargrid_lab.errors import ArgumentError, unknown
from powargrid_lab.util.arguments import in_order, whole_number

MAX_VALUE = 100_000
MAX_ROUNDS = 10_000


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Rules:
    """The numbers of the game: `Rules(cannon_cost=60, round_limit=50)`.

    Given to a match, it changes only the fields that you name, so a map's own rules still hold.
    Two are therefore equal only if they name the same fields, with the same values.
    `Rules().to_dict()` lists every field with its default.
    """

    line_cost: int = 10
    line_hp: int = 2
    plant_cost: int = 90
    plant_hp: int = 4
    substation_cost: int = 40
    substation_hp: int = 3
    tower_cost: int = 30
    tower_hp: int = 4
    cannon_cost: int = 40
    cannon_hp: int = 3
    charge_costs: tuple[int, int] = (20, 40)
    plant_output: int = 50
    plant_ramp: int = 10
    substation_storage: int = 40
    tower_range: int = 2
    tower_damage: int = 1
    cannon_range: int = 4
    cannon_damage: int = 2
    overcharge_power: int = 20
    overcharge_damage: int = 1
    surcharge_percent: int = 10
    first_turn_percent: int = 70
    round_limit: int = 100
    winning_lead: int = 20

    def __init__(self, /, **named: Any) -> None:
        for name, value in named.items():
            object.__setattr__(self, name, _checked(name, value))

    def named(self) -> dict[str, Any]:
        """The fields that were given, as opposed to left at their defaults."""
        return dict(vars(self))

    def to_dict(self) -> dict[str, Any]:
        """Every field and its value."""
        return asdict(self)

    def hit_points(self) -> dict[str, int]:
        """Each kind of piece, and its hit points when it is undamaged."""
        return {piece: getattr(self, f"{piece}_hp") for piece in PIECES}

    def changed_by(self, other: "Rules | Mapping[str, Any] | None") -> "Rules":
        """These rules, with the fields that `other` names."""
        if other is None:
            return self
        if not isinstance(other, Rules | Mapping):
            raise ArgumentError(f"rules must be a Rules or a dict, not {other!r}.")
        changes = other.named() if isinstance(other, Rules) else {str(name): other[name] for name in other}
        return Rules(**self.named() | changes)

    def __eq__(self, other: object) -> bool:
        return self.named() == other.named() if isinstance(other, Rules) else NotImplemented

    def __hash__(self) -> int:
        return hash(frozenset(self.named().items()))

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{name}={value!r}' for name, value in self.named().items())})"


RULE_NAMES = tuple(field.name for field in fields(Rules))


def _checked(name: str, value: object) -> int | tuple[int, ...]:
    if name not in RULE_NAMES:
        raise ArgumentError(unknown("rule", name, RULE_NAMES))
    if name == "charge_costs":
        costs = in_order(value)
        if costs is None or len(costs) != 2:
            raise ArgumentError(f"charge_costs must be two numbers, such as (20, 40), not {value!r}.")
        return tuple(whole_number(name, cost, 0, MAX_VALUE) for cost in costs)
    if name == "round_limit":
        return whole_number(name, value, 1, MAX_ROUNDS)
    if name.endswith("_range"):
        return whole_number(name, value, 0, 2 * MAX_SIDE)
    return whole_number(name, value, 1 if name.endswith("_hp") else 0, MAX_VALUE)
