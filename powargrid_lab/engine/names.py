"""The game's words, and the small integers that stand for them in the state."""

from typing import NamedTuple

MAX_PLAYERS = 8
MAX_SIDE = 128
NOBODY = NOWHERE = CUT_OFF = -1

TERRAINS = ("land", "water", "rock")
TERRAIN_SYMBOLS = ".~#"
LAND, WATER, ROCK = range(3)

DIRECTIONS = ("north", "east", "south", "west")


class PieceType(NamedTuple):
    """A piece that players can build. Its numbers are the fields of `Rules` that start with its name."""

    name: str
    symbols: str  # in a diagram: one letter or, for a piece that faces a direction, one symbol for each
    is_weapon: bool = False


PIECE_TYPES = (
    PieceType("line", "L"),
    PieceType("plant", "P"),
    PieceType("substation", "S"),
    PieceType("tower", "T", is_weapon=True),
    PieceType("cannon", "^>v<", is_weapon=True),
)
PIECES = tuple(piece.name for piece in PIECE_TYPES)
WEAPONS = tuple(piece.name for piece in PIECE_TYPES if piece.is_weapon)
DIRECTED = tuple(piece.name for piece in PIECE_TYPES if len(piece.symbols) == len(DIRECTIONS))

# A tile's `kind` is a place in KINDS, or EMPTY. Only a map can place a structure.
KINDS = (*PIECES, "structure")
LINE, PLANT, SUBSTATION, TOWER, CANNON = map(KINDS.index, ("line", "plant", "substation", "tower", "cannon"))
STRUCTURE = KINDS.index("structure")
EMPTY = -1


class Verb(NamedTuple):
    """An action without its tile."""

    action: str
    piece: str | None = None
    direction: str | None = None


# An action's code is `place in VERBS * number of tiles + tile`; "end" and "resign" take tile 0.
# Saved matches and stores hold these codes, so add rows only at the end, and never change or remove one.
VERBS = (
    Verb("build", "line"),
    Verb("build", "plant"),
    Verb("build", "substation"),
    Verb("build", "tower"),
    Verb("build", "cannon", "north"),
    Verb("build", "cannon", "east"),
    Verb("build", "cannon", "south"),
    Verb("build", "cannon", "west"),
    Verb("charge"),
    Verb("overcharge"),
    Verb("end"),
    Verb("resign"),
)
CHARGE, OVERCHARGE, END, RESIGN = (VERBS.index(Verb(action)) for action in ("charge", "overcharge", "end", "resign"))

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
    (BANNED := -13): "you are playing without that piece",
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
