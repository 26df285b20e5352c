"""The names of the fields, and what each means. "You" is the player for whom a field is worked out."""

from typing import NamedTuple


class Field(NamedTuple):
    name: str
    unit: str
    description: str


FIELDS = {
    field.name: field
    for field in (
        Field("threat", "damage", "What a piece of yours here would take if each charged enemy weapon fired once."),
        Field(
            "threat_next",
            "damage",
            "What a piece of yours here could take in the enemies' next turns: a shot from each weapon that they "
            "could charge, and from the best new one that each could afford.",
        ),
        Field("tower_targets", "pieces", "How many enemy pieces a tower of yours here would hit."),
        Field("cannon_targets", "directions", "In how many directions a cannon of yours here would hit an enemy."),
        Field(
            "reach",
            "power",
            "What the cheapest run of lines would cost that brings your power to this tile, not counting a piece on "
            "it. It is infinite where no run leads.",
        ),
        Field(
            "territory",
            "balance",
            "Which side could take this tile more cheaply, from 1 if only your team can to -1 if only enemies can.",
        ),
        Field("cut_off", "pieces", "How many of your other pieces would lose power with the piece on this tile."),
        Field(
            "bottleneck",
            "share of routes",
            "The share of the enemies' shortest routes to a shot at your plants that cross the straight gap through "
            "this tile, divided by the gap's width. It is 1 where one line blocks them all.",
        ),
    )
}
THREAT, THREAT_NEXT, TOWER_TARGETS, CANNON_TARGETS, REACH, TERRITORY, CUT_OFF, BOTTLENECK = range(len(FIELDS))
