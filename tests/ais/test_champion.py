"""One position for each of the champion's tactics, and a check of its strength."""

from pathlib import Path

import pytest
from support import MAPS, do, position, think

import powargrid_lab as pl


def play(diagram, power, **params):
    """The champion's turn: what it bought, as (option, names of terms), and the position when the turn is over."""
    log, after = think(pl.AI("champion", **params), position(diagram, power=power))
    assert [action.reason for action in log.actions if action.reason] == []
    chosen = [c for decision in log.decisions for c in decision.candidates if c.reason is None]
    assert do(after, "end") == 0
    return [(c.label, {term for term, value in c.terms.items() if value}) for c in chosen], after


def pieces(state, player, kind=None):
    return {(p.x, p.y): p for p in state.pieces() if p.player == player and kind in (None, p.piece)}


BOTTLENECK = """
    .  .  .  .  .  .  # . . . . .
    .  .  .  .  .  .  # . . . . .
    P0 L0 L0 L0 L0 L0 # . . . . P1
    .  .  .  .  .  L0 . . . . . .
    .  .  .  .  .  .  # . . . . .
"""


def test_it_closes_a_bottleneck_with_one_line():
    bought, after = play(BOTTLENECK, 19)
    assert bought[0][0] == "bottleneck"
    assert (6, 3) in pieces(after, 0, "line")


def test_it_closes_a_wider_gap_from_wall_to_wall():
    diagram = """
        # #  #  #  #  #  # # # # # # #
        . .  .  .  .  .  . . . . . . .
        . P0 L0 L0 L0 L0 . . . . . . P1
        . .  .  .  .  .  . . . . . . .
        # #  #  #  #  #  # # # # # # #
    """
    bought, after = play(diagram, 45)
    ours = pieces(after, 0)
    assert bought[0][0] == "bottleneck"
    assert any({(x, 1), (x, 2), (x, 3)} <= set(ours) for x in range(2, 7))


def test_open_ground_is_no_bottleneck():
    bought, _ = play(BOTTLENECK.replace("#", "."), 19)
    assert "bottleneck" not in [option for option, _ in bought]


def test_it_places_a_tower_where_it_hits_two_plants():
    diagram = """
        #  #  #  L0 ~  P1
        P0 L0 L0 L0 L0 ~
        #  #  #  L0 ~  P1
    """
    _, after = play(diagram, 65)
    assert list(pieces(after, 0, "tower")) == [(4, 1)]
    assert [plant.hp for plant in pieces(after, 1, "plant").values()] == [3, 3]


def test_it_shoots_the_line_that_the_most_depends_on():
    diagram = """
        P1 L1 L1 L1 L1 L1 L1 L1 T1
        ~  ~  ~  ~  ~  ~  ~  ~  ~
        ~  ~  ~  ~  ~  ~  ~  ~  ~
        ~  ~  ^0 L0 L0 L0 ^0 ~  ~
        ~  ~  ~  ~  P0 ~  ~  ~  ~
    """
    bought, after = play(diagram, 25)
    assert "cut" in bought[0][1]
    assert (2, 0) not in pieces(after, 1)
    assert (6, 0) in pieces(after, 1)


def test_it_kills_a_plant_before_the_enemy_can_answer():
    bought, after = play("P0 . . ~ P1 # # # # P1", 130, max_plants=0)
    assert bought[0][0] == "kill"
    assert list(pieces(after, 1)) == [(9, 0)]


@pytest.mark.parametrize(("power", "wins"), [(106, True), (105, False)])
def test_it_overcharges_only_if_that_wins(power, wins):
    _, after = play("P0 . . ~ P1", power)
    assert (after.result is not None and after.result.winner == 0) == wins
    assert pieces(after, 0)[0, 0].overcharged == wins


def test_it_shields_a_plant_from_a_cannon():
    diagram = """
        . .  . ~ ~   ~
        . P0 . ~ <1* P1
        . .  . ~ ~   ~
    """
    bought, after = play(diagram, 10)
    assert "shield" in bought[0][1]
    assert pieces(after, 0)[1, 1].hp == 4


def test_it_keeps_a_weapon_cut_off():
    diagram = """
        P1 L1 .  L1 T1
        ~  ~  L0 ~  ~
        #  #  L0 #  #
        #  #  L0 #  #
        #  #  L0 #  #
        #  #  P0 #  #
    """
    bought, after = play(diagram, 14, max_width=0)
    assert "seal" in bought[0][1]
    assert (2, 0) in pieces(after, 0)


def test_it_reconnects_its_own_pieces():
    _, after = play("P0 . L0 T0 T0 # # # # # P1", 10)
    assert all(piece.distance is not None for piece in pieces(after, 0).values())


def test_it_takes_the_last_power_from_a_lost_plant():
    _, after = think("champion", position("P0 # # # P0:2 ~ <1* P1", power=0))
    assert [plant.overcharged for plant in pieces(after, 0).values()] == [False, True]


def test_it_builds_a_plant_out_of_the_line_of_fire():
    diagram = """
        .  ~ ~  ~
        P0 # ~  ~
        .  ~ <1 P1
    """
    _, after = play(diagram, 90)
    assert set(pieces(after, 0, "plant")) == {(0, 0), (0, 1)}


def test_it_spends_what_is_left_on_a_siege():
    diagram = """
        P0 L0 L0 ~ L1 # # # # # P1
        #  L0 L0 ~ L1 # # # # # #
    """
    _, thrifty = play(diagram, 500, max_plants=0, siege_power=1000)
    _, after = play(diagram, 500, max_plants=0)
    towers = pieces(after, 0, "tower")
    assert {place: towers[place].charges for place in [(2, 0), (2, 1)]} == {(2, 0): 1, (2, 1): 1}
    assert sum(piece.charges for piece in pieces(thrifty, 0).values()) < 2


def test_in_a_boom_it_keeps_the_front_free_of_plants():
    diagram = "P0 L0 L0 L0 L0 L0 L0 L0 # # P1"
    _, after = play(diagram, 2000)
    _, crowded = play(diagram, 2000, front_depth=0)
    assert max(pieces(after, 0, "plant")) == (5, 0)
    assert max(pieces(crowded, 0, "plant")) == (7, 0)


def test_it_stores_its_change():
    _, after = play("S0 P0 . . # # # # P1", 30)
    assert after.games["power"][0, 0] == 30


def test_every_action_comes_from_a_scored_decision():
    match = pl.Match("marsh", ["champion", "skirmish"], seed=1).play()
    actions = match.actions.query("player == 0 and action != 'end'")
    assert actions.ok.all()
    assert actions.decision.notna().all()


def test_every_site_for_a_plant_is_a_candidate():
    match = pl.Match("isle", ["champion", "random"], seed=1, rules={"first_turn_percent": 150}).step_turn()
    start = pl.Position(pl.load_map("isle").start())
    sites = start.empty & (start.field("reach") <= 10)
    offers = match.decisions.query("decision == 0 and option == 'plant'")
    assert len(offers) == sites.sum() > 20
    assert sites[offers.y, offers.x].all()


def test_it_plays_soundly_with_allies_and_under_odd_rules():
    odd = {"line_cost": 0, "tower_damage": 0, "cannon_range": 9, "charge_costs": (0, 5), "plant_hp": 1}
    for name, rules in [("crossroads", {}), ("crossroads_teams", {}), ("temple", {}), ("isle", odd)]:
        ais = ["champion"] * len(pl.load_map(name).start().each_player("team"))
        match = pl.Match(name, ais, seed=1, rules=rules | {"round_limit": 8}).play()
        assert not (match.console.level == "error").any(), match.console.text.tolist()


def first_skirmish():
    """The `skirmish` of version 0.1.0, from a saved match. It is a yardstick that does not move."""
    return pl.load(Path(__file__).parents[1] / "fixtures/edition_1/champion.pgr").ais[1]


def wins_against(opponent, plants):
    wins = 0
    for name in MAPS:
        for seat, order in enumerate((1, -1)):
            match = pl.Match(name, ["champion", opponent][::order], seed=7, plants=(2, plants)[::order])
            wins += match.play().result.winner == seat
    return wins


def test_it_beats_skirmish():
    assert wins_against("skirmish", plants=2) >= 7


def test_it_beats_the_first_skirmish_with_a_plant_less():
    assert wins_against(first_skirmish(), plants=3) >= 5


def test_it_finishes_a_game_on_the_largest_map():
    result = pl.Match(pl.generate_map(1, 128, 128), ["champion", first_skirmish()], seed=1).play().result
    assert (result.winner, result.reason) == (0, "plants")


def test_it_stays_well_within_its_budget_on_the_largest_map():
    match = pl.Match(pl.generate_map(1, 128, 128), ["champion", "skirmish"], seed=1).play()
    assert match.result.winner == 0
    assert match.result.reason in ("plants", "round_limit")
    assert match.turns.instructions.max() < pl.Budget().instructions / 2
