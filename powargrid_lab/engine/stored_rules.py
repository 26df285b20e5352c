"""The rules of stored games, which must not move when a default changes or a rule is added.

Never change a value in this file.
"""

from powargrid_lab.engine.rules import Rules

# Files of format version 1 hold only the rules that their user named, and were played with these for the rest.
# The keys of their stores depend on this order.
FORMAT_1 = Rules(
    line_cost=10,
    line_hp=2,
    plant_cost=90,
    plant_hp=4,
    substation_cost=40,
    substation_hp=3,
    tower_cost=30,
    tower_hp=4,
    cannon_cost=40,
    cannon_hp=3,
    charge_costs=(20, 40),
    plant_output=50,
    plant_ramp=10,
    substation_storage=40,
    tower_range=2,
    tower_damage=1,
    cannon_range=4,
    cannon_damage=2,
    overcharge_power=20,
    overcharge_damage=1,
    surcharge_percent=10,
    first_turn_percent=70,
    round_limit=100,
)

# Each later rule, with the value at which the game plays as it did before there was such a rule.
ADDED_SINCE = Rules(winning_lead=0)


def every_default() -> Rules:
    """Today's defaults, with every field named."""
    return Rules(**Rules().to_dict())


def changes_to_restore(stored: Rules, board: Rules) -> Rules:
    """What a match must change today to be played by the `stored` rules, on a map whose own rules are `board`."""
    then = FORMAT_1.changed_by(ADDED_SINCE).changed_by(stored)
    return Rules(**{name: value for name, value in then.named().items() if value != getattr(board, name)})
