"""How a position lies in memory: one `GAME` record, and one `TILE` record for each tile."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from powargrid_lab.engine.names import MAX_PLAYERS, PIECES

Game: TypeAlias = Any  # one GAME record, whose fields compiled code reads as attributes
Records: TypeAlias = NDArray[Any]  # an array of GAME, TILE or EVENT
Ints: TypeAlias = NDArray[np.int64]

MAX_STRUCTURES, NAME_BYTES = 32, 24

_COUNTERS = ("width", "height", "players", "round", "mover", "ending", "winner", "phase", "events")
# `destroy` and `protect` have a bit for each structure, and `banned` one for each piece that the player may not build.
PER_PLAYER = ("team", "alive", "power", "income", "damage_done", "destroy", "protect", "survive", "banned")
PER_PIECE_RULES = ("cost", "hp", "range", "damage")
PLAIN_RULES = (
    "plant_output",
    "plant_ramp",
    "substation_storage",
    "overcharge_power",
    "overcharge_damage",
    "surcharge_percent",
    "first_turn_percent",
    "round_limit",
    "winning_lead",
)

GAME = np.dtype(
    [(name, "i8") for name in _COUNTERS + PLAIN_RULES]
    + [(name, "i8", MAX_PLAYERS) for name in PER_PLAYER]
    + [(name, "i8", len(PIECES)) for name in PER_PIECE_RULES]
    + [("charge_costs", "i8", 2)]
    + [("structures", "i8"), ("standing", "i8")]  # how many the map has, and a bit for each that is left
    + [("felled", "i8")]  # a bit for each structure that the latest volley brought down
    + [("structure_hp", "i4", MAX_STRUCTURES), ("structure_name", "u1", (MAX_STRUCTURES, NAME_BYTES))],
    align=True,
)

TILE = np.dtype(
    [
        ("hp", "i4"),
        ("output", "i4"),
        ("x", "i2"),
        ("y", "i2"),
        ("piece", "i2"),  # which piece covers the tile: the number of that piece's first tile
        ("distance", "i2"),
        ("terrain", "i1"),
        ("kind", "i1"),
        ("owner", "i1"),
        ("charges", "i1"),
        ("direction", "i1"),
        ("overcharged", "i1"),
        ("structure", "i1"),  # which of the map's structures stood here at the start, from 1
        ("forbidden", "u1"),  # a bit for each player
        ("queue", "i2"),  # this and the next are scratch space for spreading power
        ("was_powered", "i1"),
    ],
    align=True,
)

# `player` owns the `kind` of piece on `tile`. For a hit, `by` owns the `weapon` on `source`.
EVENT = np.dtype(
    [(name, "i8") for name in ("event", "phase", "player", "tile", "kind", "amount", "by", "source", "weapon")],
    align=True,
)
