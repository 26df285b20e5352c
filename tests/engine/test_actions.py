import pytest
from support import assert_board, do, position

BOARD = """
    P0 L0 L0 L0 L0 T0 .  .
    .  ~  #  .  .  .  .  .
    L0 .  .  L0 .  T0 L1 P1
"""


def test_prices_rise_with_distance():
    state = position(BOARD, power=1000)
    assert do(state, "build", 0, 1, "line") == 10
    assert do(state, "charge", 5, 0) == 28
    assert do(state, "charge", 5, 0) == 56
    assert do(state, "build", 6, 0, "cannon", "east") == 60
    assert state.each_player("power") == [1000 - 154, 0]


def test_a_line_is_replaced_at_full_price_and_a_new_plant_shortens_distances():
    state = position(BOARD, power=1000)
    assert do(state, "build", 4, 0, "plant") == 117
    assert do(state, "charge", 5, 0) == 20


def test_a_new_piece_carries_power_at_once():
    state = position(BOARD, power=1000)
    assert do(state, "build", 4, 2, "line") == "no powered piece of yours is beside it"
    do(state, "build", 3, 1, "substation")
    assert do(state, "build", 4, 2, "line") == 15


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (("build", 1, 1, "line"), "not land"),
        (("build", 2, 1, "line"), "not land"),
        (("build", 1, 0, "line"), "occupied"),
        (("build", 5, 0, "plant"), "occupied"),
        (("build", 6, 2, "tower"), "occupied"),
        (("build", 0, 2, "tower"), "cut off"),
        (("build", 7, 0, "line"), "no powered piece"),
        (("build", 0, 1, "plant"), "not enough power"),
        (("build", 0, 1, "castle"), "unknown piece 'castle'"),
        (("build", 0, 1, "cannon"), "needs a direction"),
        (("build", 0, 1, "cannon", "up"), "needs a direction"),
        (("build", -1, 0, "line"), "not a tile"),
        (("build", 8, 0, "line"), "not a tile"),
        (("build", 0.5, 1, "line"), "not a tile"),
        (("build", float("nan"), 1, "line"), "not a tile"),
        (("build", None, 1, "line"), "not a tile"),
        (("charge", 5, 2), "cut off"),
        (("charge", 1, 0), "no tower or cannon"),
        (("overcharge", 7, 2), "no plant of yours"),
    ],
)
def test_a_refusal_gives_its_reason_and_changes_nothing(action, reason):
    state = position(BOARD)
    before = bytes(state.memory)
    assert reason in do(state, *action)
    assert bytes(state.memory) == before


def test_a_weapon_holds_two_charges():
    assert do(position("P0 T0** . P1"), "charge", 1, 0) == "already fully charged"


def test_only_a_cannon_keeps_a_direction():
    state = position("P0 . . P1", power=100)
    do(state, "build", 1, 0, "tower", "west")
    do(state, "build", 2, 0, "cannon", "west")
    assert_board(state, "P0 T0 <0 P1")


def test_overcharging_is_free_pays_at_once_and_is_done_once():
    state = position("P0 . P1")
    assert do(state, "overcharge", 0, 0) == 0
    assert state.each_player("power")[0] == 70
    assert do(state, "overcharge", 0, 0) == "already overcharged"


def test_allies_share_no_lines():
    state = position("P0 . L1 . P1 P2", teams=[0, 0, 1])
    assert do(state, "build", 3, 0, "line") == "no powered piece of yours is beside it"
    do(state, "build", 1, 0, "line")
    assert [piece.distance for piece in state.pieces()] == [0, 1, None, 0, 0]
