import pytest

from powargrid_lab.engine import diagrams, moves
from powargrid_lab.engine import names as n
from powargrid_lab.engine.moves import Move
from powargrid_lab.engine.rules import RULE_NAMES
from powargrid_lab.errors import ArgumentError

RELEASED_CODES = {  # on a board of 10×10, at (3, 4)
    43: Move("build", 3, 4, "line"),
    143: Move("build", 3, 4, "plant"),
    243: Move("build", 3, 4, "substation"),
    343: Move("build", 3, 4, "tower"),
    443: Move("build", 3, 4, "cannon", "north"),
    543: Move("build", 3, 4, "cannon", "east"),
    643: Move("build", 3, 4, "cannon", "south"),
    743: Move("build", 3, 4, "cannon", "west"),
    843: Move("charge", 3, 4),
    943: Move("overcharge", 3, 4),
    1000: Move("end"),
}


def test_released_action_codes_keep_their_meaning():
    for code, move in RELEASED_CODES.items():
        assert moves.encode(10, 10, *move) == code
        assert moves.decode(10, 10, code) == move
    assert n.RESIGN == 11


def test_every_piece_has_its_verbs_and_its_rules():
    for piece in n.PIECES:
        verbs = tuple(n.Verb("build", piece, way) for way in (n.DIRECTIONS if piece in n.DIRECTED else [None]))
        first = n.VERBS.index(verbs[0])
        assert n.VERBS[first : first + len(verbs)] == verbs
        assert {f"{piece}_cost", f"{piece}_hp"} <= set(RULE_NAMES)


def test_a_cannon_covers_tiles_up_to_rock_or_the_first_enemy():
    state = diagrams.parse("P0 . L0 L1 P1\n. . # . .")
    assert state.covered(0, "cannon", 0, 0, "east") == [(1, 0, False), (2, 0, False), (3, 0, True)]
    assert state.covered(0, "cannon", 0, 1, "east") == [(1, 1, False)]
    assert state.covered(0, "cannon", 0, 0, "north") == []


def test_a_tower_covers_a_diamond_without_its_own_tile():
    state = diagrams.parse("P0 . L1 L1 P1\n. . # . .")
    assert state.covered(0, "tower", 0, 0) == [(1, 0, False), (2, 0, True), (0, 1, False), (1, 1, False)]
    with pytest.raises(ArgumentError, match="x"):
        state.covered(0, "tower", 5, 0)
