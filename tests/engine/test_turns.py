import pytest
from support import assert_board, do, position

from powargrid_lab.engine.state import Result

ENDINGS = {
    "a tower hits every enemy in range, over rock": (
        """P0 T0* #  L1 L1
           .  L0  T1 L1 P1""",
        """P0 T0 #    L1:1 L1
           .  L0 T1:3 L1   P1""",
    ),
    "a cannon hits the first enemy, over water and its own pieces": ("P0 >0* ~ L0 T1 P1", "P0 >0 ~ L0 T1:2 P1"),
    "rock stops a cannon": ("P0 >0* # P1", "P0 >0 # P1"),
    "a cannon reaches four tiles": ("P0 >0* . . . P1", "P0 >0 . . . P1:2"),
    "and no further": ("P0 >0* . . . . P1", "P0 >0 . . . . P1"),
    "a shot does not wrap round the edge": ("P0 >0*\nP1 .", "P0 >0\nP1 ."),
    "a cut-off weapon loses its charge": ("P0 . >0** P1", "P0 . >0* P1"),
    "damage lands together, so both shots hit the line": ("P0 >0* >0* L1 P1", "P0 >0 >0 . P1"),
    "an enemy's waiting charge fires second": ("P0 . <1* P1", "P0:2 . <1 P1"),
    "unless the first volley cut it off": ("P0 T0* T1* L1:1 P1", "P0 T0 T1:3 . P1"),
    "or destroyed it": ("P0 >0* <1:2* P1", "P0 >0 . P1"),
    "only the mover's overcharged plants burn": ("P0! . P1!", "P0:3! . P1!"),
}


@pytest.mark.parametrize(("before", "after"), ENDINGS.values(), ids=ENDINGS)
def test_the_end_of_a_turn(before, after):
    state = position(before)
    do(state, "end")
    assert_board(state, after)


def test_a_second_charge_fires_after_the_next_enemy_turn_and_not_an_allys():
    state = position("P0 >0** P1 P2 P2", teams=[0, 0, 1])
    boards = ["P0 >0* P1 P2:2 P2", "P0 >0* P1 P2:2 P2", "P0 >0 P1 . P2"]
    for board in boards:
        do(state, "end")
        assert_board(state, board)


def test_income_is_cut_on_the_first_turn_only_and_new_plants_ramp_up():
    state = position("P0 P0 . . P1", first_turn_percent=95)
    incomes = []
    do(state, "build", 2, 0, "plant")
    for _ in range(14):
        incomes.append(state.each_player("income")[state.mover])
        do(state, "end")
    assert incomes[::2] == [95, 110, 120, 130, 140, 150, 150]
    assert set(incomes[1::2]) == {50}


def test_an_overcharged_plant_yields_more_until_it_burns_out():
    state = position("P0! P0 . P1")
    incomes = []
    for _ in range(5):
        incomes.append(state.each_player("power")[0])
        do(state, "end")
        do(state, "end")
    assert incomes == [120, 120, 120, 120, 50]


def test_only_powered_substations_store_and_what_they_store_is_safe():
    state = position("S0 . P0 P0 S0:1 <1* P1")
    do(state, "end")
    assert_board(state, "S0 . P0 P0 . <1 P1")
    assert state.each_player("power")[0] == 40
    do(state, "end")
    assert state.each_player("power")[0] == 140


def test_a_win_skips_the_remaining_steps():
    state = position("P0:1! >0* P1:2 L1")
    do(state, "end")
    assert_board(state, "P0:1! >0 . .")
    assert state.result == Result(0, "plants", 1)
    assert do(state, "end") == "the game is over"


def test_burning_out_the_last_plant_loses():
    state = position("P0:1! . P1")
    do(state, "end")
    assert state.result == Result(1, "plants", 1)


def test_no_team_left_is_a_draw():
    state = position("P0:1 T1* P1:1\n. T2* P2:1")
    do(state, "end")
    assert state.result == Result(None, "plants", 1)


def last_round(diagram, teams=None, **rules):
    state = position(diagram, teams=teams, round_limit=1, **rules)
    while state.result is None:
        do(state, "end")
    assert state.result.reason == "round_limit"
    return state


@pytest.mark.parametrize(("lead", "winner"), [(1, 1), (2, 1), (3, None), (0, None)])
def test_at_the_round_limit_a_lead_in_damage_wins(lead, winner):
    state = last_round("P0 T0* L1 # # P0 <1* P1 # # P1 T1* P0", winning_lead=lead)
    assert state.each_player("damage_done") == [1, 3]
    assert state.result.winner == winner


def test_only_hit_points_that_weapons_take_count_as_damage():
    state = last_round("P0! >0* >0* L1:1 P1!", winning_lead=1)
    assert state.each_player("damage_done") == [1, 0]


def test_allies_pool_their_damage_and_must_lead_every_other_team():
    diagram = "P0 >0* P3 # P1 >1* P3 # P2 >2* P3"
    assert last_round(diagram, [0, 0, 1, 2], winning_lead=2).result.winner == 0
    assert last_round(diagram, [0, 0, 1, 2], winning_lead=3).result.winner is None
    assert last_round(diagram, [0, 1, 2, 3], winning_lead=1).result.winner is None


def test_a_game_with_objectives_is_not_won_on_damage():
    state = position("P0 >0* P1", round_limit=1, winning_lead=1)
    state.games["survive"][0, 1] = 2
    do(state, "end")
    do(state, "end")
    assert state.result == Result(None, "round_limit", 1)


def test_the_round_limit_is_a_draw_in_that_round():
    state = position("P0 . P1", round_limit=3)
    for _ in range(6):
        assert state.result is None
        do(state, "end")
    assert state.result == Result(None, "round_limit", 3)


def test_eight_players_move_in_order_and_the_fallen_are_skipped():
    state = position("P0 >0* P1:2 P2 P3 P4 P5 P6 P7 L1")
    order = []
    for _ in range(9):
        order.append((state.round, state.mover))
        do(state, "end")
    assert order == [(1, 0), (1, 2), (1, 3), (1, 4), (1, 5), (1, 6), (1, 7), (2, 0), (2, 2)]
    assert all(piece.player != 1 for piece in state.pieces())


def test_a_team_wins_together():
    state = position("P0 >0* P1:2 P2", teams=[5, 1, 5])
    do(state, "end")
    assert state.result == Result(5, "plants", 1)


def test_resigning_skips_the_volleys():
    state = position("P0 >0* P1 <2* P2")
    state.apply(state.resign_action)
    assert_board(state, ". . P1 <2* P2")
    assert (state.mover, state.result) == (1, None)


def test_more_events_than_fit_at_first_are_all_reported():
    state = position("P0 T0* " + "T1 " * 100 + "P1", tower_range=200, power=0)
    assert len(state.events_of(state.end_action)) == 101
