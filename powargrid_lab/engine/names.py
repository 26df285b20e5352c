"""The game's words, and the small integers that stand for them in the state."""

from typing import NamedTuple

MAX_PLAYERS = 8
MAX_SIDE = 128
NOBODY = NOWHERE = CUT_OFF = -1

TERRAINS = ("land", "water", "rock")
TERRAIN_SYMBOLS = ".~#"
LAND, WATER, ROCK = range(3)

PIECES = ("line", "plant", "substation", "tower", "cannon")
LINE, PLANT, SUBSTATION, TOWER, CANNON = range(5)
EMPTY = -1
KINDS, STRUCTURE = (*PIECES, "structure"), len(PIECES)  # only a map can place a structure

DIRECTIONS = ("north", "east", "south", "west")

# An action is `verb * number of tiles + tile`. Verbs up to CANNON + 3 build: one for each kind of
# piece, and for each way that a cannon can face. END and RESIGN take tile 0.
CHARGE, OVERCHARGE, END, RESIGN = range(CANNON + 4, CANNON + 8)

# A refusal is negative, so that one integer can be either a price or a refusal.
REFUSALS = {
    (GAME_OVER := -1): "the game is over",
    (NO_SUCH_ACTION := -2): "there is no such action",
    (NOT_LAND := -3): "not land",
    (OCCUPIED := -4): "the tile is occupied",
    (NOT_CONNECTED := -5): "no powered piece of yours is beside it",
    (IS_CUT_OFF := -6): "the piece is cut off",
    (NOT_YOUR_WEAPON := -7): "no tower or cannon of yours is there",
    (FULLY_CHARGED := -8): "already fully charged",
    (NOT_YOUR_PLANT := -9): "no plant of yours is there",
    (ALREADY_OVERCHARGED := -10): "already overcharged",
    (TOO_DEAR := -11): "not enough power",
    (FORBIDDEN := -12): "the tile is forbidden to you",
}

ENDINGS = (None, "plants", "round_limit", "objective")
PLAYING, BY_PLANTS, BY_ROUND_LIMIT, BY_OBJECTIVE = range(4)

EVENTS = ("hit", "destroyed", "cut_off", "wasted_charge", "discarded_power")
HIT, DESTROYED, LOST_POWER, WASTED_CHARGE, DISCARDED_POWER = range(5)

PHASES = ("storage", "first_volley", "second_volley", "overcharge", "fault")
STORAGE, FIRST_VOLLEY, SECOND_VOLLEY, BURN, FAULT = range(5)


class Tile(NamedTuple):
    """A place on the board, counted from the top left."""

    x: int
    y: int
