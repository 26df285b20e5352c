"""One position for each point of the makers' description."""

import pytest
from support import assert_board, position, think

import powargrid_lab as pl


def skirmish(**params):
    return pl.AI("skirmish", **{"plants_wanted": 0, **params})


def decisions(log, kind):
    return [decision for decision in log.decisions if decision.kind == kind]


def route(log, state):
    tiles = next(search.tiles for search in log.searches if search.purpose == "advance")
    return [(tile % state.width, tile // state.width) for tile in tiles]


def done(log):
    return [(a.piece or a.action, a.x, a.y) for a in log.actions[:-1] if not a.reason]


def test_the_makers_numbers_are_the_defaults():
    expected = {"own_cost": 1, "empty_cost": 3, "enemy_cost": 20, "plant_score": 1000, "finish_score": 1000}
    expected |= {"path_score": 150, "threat_score": 200, "weapon_score": 10, "other_score": 5}
    assert {name: skirmish().parameters[name].default for name in expected} == expected


@pytest.mark.parametrize(
    ("diagram", "terms"),
    [
        ("P0 >0 . P1", {"plant": 1000}),
        ("P0 >0 . P1:1", {"plant": 1000, "finish": 1000}),
        ("P0 >0 L1 . . . . . P1", {"path": 150}),
        ("P1 <1 # . . . . . # #\nL1 . . . . . . . . .\nT1 . P0 # . . . . . .\n^0 L0 L0 . . . . . . .", {"threat": 200}),
        ("T1 ~ <0 P0 . . . . . . P1", {"weapon": 10}),
        ("S1 ~ <0 P0 . . . . . . P1", {"other": 5}),
        ("L1 T1 T0 P0 . . . . . . P1\n~ ~ S1 ~ ~ ~ ~ ~ ~ ~ ~", {"other": 10, "weapon": 10}),
    ],
)
def test_a_charge_is_scored_by_the_sum_of_what_it_hits(diagram, terms):
    log, _ = think(skirmish(stance="attack"), position(diagram, power=0))
    assert decisions(log, "charge")[0].candidates[0].terms == terms


def test_it_works_down_the_list_until_the_minimum_or_the_power_ends():
    diagram = "S1 ~ <0 P0 >0 ~ P1:3\n~ ~ ~ P0 >0 ~ P1:1"
    log, _ = think(skirmish(), position(diagram, power=20))
    first_charges = [c for c in decisions(log, "charge")[0].candidates if c.label == "first charge"]
    assert [(c.score, c.reason) for c in first_charges] == [
        (5, "below the minimum score"),
        (1000, "not enough power"),
        (2000, None),
    ]


def test_it_advances_to_the_nearest_firing_spot_and_destroys_the_plant():
    _, after = think(skirmish(), position("P0 . . . . . . P1", power=141))
    assert_board(after, "P0 L0 L0 >0** . . . P1")


@pytest.mark.parametrize(("wall", "goes_through"), [(2, False), (3, True)])
def test_it_goes_round_until_the_detour_costs_more_than_shooting_through(wall, goes_through):
    rows = ["P0 L1 . . . . . . P1"] + [f". {'L1' if y < wall else '.'} . # # # # # #" for y in range(1, 5)]
    state = position("\n".join(rows), power=60)
    log, _ = think(skirmish(), state)
    assert ((1, 0) in route(log, state)) == goes_through  # the detour is 4 or 6 steps; the break-even is 5.7
    assert any(what in ("cannon", "tower") for what, _, _ in done(log)) == goes_through


@pytest.mark.parametrize(("depth", "weapons"), [(1, 1), (4, 2)])
def test_it_shoots_at_the_pieces_behind_the_first_on_its_route(depth, weapons):
    state = position("P0 L0 L0 L1 T1 . . . . . . . P1\n~ ~ L0 L0" + " ~" * 9, power=400)
    log, _ = think(skirmish(breach_depth=depth, max_fronts=1), state)
    assert sum(what in ("tower", "cannon") for what, _, _ in done(log)) == weapons


def test_jitter_varies_the_route_but_never_picks_a_dearer_one():
    state = position("P0" + " ." * 8 + "\n" + ". . . . . . . . .\n" * 7 + ". " * 8 + "P1", power=0)
    routes = {tuple(route(think(skirmish(), state, seed)[0], state)) for seed in range(12)}
    assert len(routes) > 6
    assert {len(tiles) for tiles in routes} == {13}
    assert len({tuple(route(think(skirmish(jitter=0), state, seed)[0], state)) for seed in range(4)}) == 1


UNDER_THREAT = """
    .  .  .  .  .  .  .  .  .  .
    P0 .  .  .  .  .  L1 L1 P1 P1
    L0 L0 L0 L0 L0 L0 .  .  .  .
"""


def test_it_claims_the_tiles_that_the_enemy_can_reach_with_next_turns_power():
    rich = decisions(think(skirmish(), position(UNDER_THREAT))[0], "claim")[0].candidates
    assert {candidate.tile for candidate in rich} >= {13, 14}
    assert any(candidate.chosen for candidate in rich)
    assert not decisions(think(skirmish(), position(UNDER_THREAT.replace("P1 P1", "P1 .")))[0], "claim")


def test_the_stance_decides_who_gets_power_first():
    defending, _ = think(skirmish(stance="defend"), position(UNDER_THREAT, power=20))
    attacking, _ = think(skirmish(stance="attack"), position(UNDER_THREAT, power=20))
    assert done(defending)[0][1] <= 4
    assert done(attacking)[0][1] >= 5


def test_it_shoots_at_a_weapon_that_threatens_its_plant():
    _, after = think(skirmish(), position("P0 . . <1 L1 L1 L1 L1 P1", power=100))
    assert_board(after, "P0 T0* L0 <1 L1 L1 L1 L1 P1")


@pytest.mark.parametrize(("plant", "overcharged"), [("P0:2", True), ("P0", False)])
def test_it_overcharges_a_plant_that_is_lost_anyway(plant, overcharged):
    log, _ = think(skirmish(), position(f"P0 # {plant} ~ <1 P1"))
    assert (("overcharge", 2, 0) in done(log)) == overcharged


@pytest.mark.parametrize(("ours", "power", "overcharged"), [("P0", 55, True), ("~", 55, False), ("P0", 40, False)])
def test_it_overcharges_when_ahead_in_plants_and_just_short(ours, power, overcharged):
    log, after = think(skirmish(), position(f"{ours} P0 . . ~ ~ ~ P1", power=power + 5))
    assert any(what == "overcharge" for what, _, _ in done(log)) == overcharged
    assert any(piece.charges for piece in after.pieces()) == overcharged


def test_it_never_enters_forbidden_tiles():
    state = position("P0 . . . . . . . P1\n. . . . . . . . .", power=200)
    log, _ = think(skirmish(forbidden="1,0 2,0"), state)
    assert not {(1, 0), (2, 0)} & {*route(log, state), *((x, y) for _, x, y in done(log))}


def test_housekeeping_builds_a_plant_and_then_a_substation():
    log, _ = think(skirmish(), position(". . P0 . . # . P1", power=140))
    assert [what for what, _, _ in done(log)] == ["plant", "substation"]


def test_it_keeps_power_back_for_a_plant():
    log, _ = think("skirmish", position(". P0" + " ." * 20 + " P1", power=100))
    assert [what for what, _, _ in done(log)] == ["line", "plant"]


def test_it_keeps_nothing_back_when_a_plant_has_no_room():
    state = position("P0 S0" + " ." * 20 + " P1", power=95)
    assert done(think("skirmish", state)[0])[:5] == [("line", x, 0) for x in range(2, 7)]


@pytest.mark.parametrize(("power", "stored"), [(130, 30), (115, 0)])
def test_it_stores_power_only_if_that_buys_a_plant_next_turn(power, stored):
    log, _ = think("skirmish", position(". S0 P0" + " ." * 20 + " P1", power=power))
    assert (power - sum(action.cost for action in log.actions)) // 10 * 10 == stored  # next turn's income is 60


def test_an_opening_too_poor_for_a_plant_goes_on_a_substation():
    match = pl.Match("isle", ["skirmish", "skirmish"], 0).step_turn()
    assert match.actions.piece.dropna().tolist() == ["substation"]


def test_far_from_home_it_builds_a_plant_behind_the_front():
    log, _ = think(skirmish(), position("P0" + " L0" * 10 + " ." * 10 + " P1", power=160))
    assert done(log)[0] == ("plant", 8, 0)


@pytest.mark.parametrize("seat", [0, 1])
def test_it_finishes_off_an_enemy_that_only_builds_plants(write, seat):
    source = 'function turn() for _, s in ipairs(Game.GetSites()) do Game.Build("plant", s.x, s.y) end end'
    ais = [write("pacifist.lua", source)]
    ais.insert(seat, "skirmish")
    assert pl.Match("pit", ais, 0).play().result.winner == seat


def test_it_misses_the_line_that_would_close_a_bottleneck():
    diagram = """
        P0 L0 L0 L0 .  #  .  .  .
        .  .  .  L0 L0 .  .  L1 P1
        .  .  .  .  .  #  .  .  P1
    """
    log, _ = think(skirmish(), position(diagram, power=20))
    assert 14 not in {candidate.tile for decision in decisions(log, "claim") for candidate in decision.candidates}


def test_it_does_not_see_the_tower_that_would_hit_two_plants():
    diagram = """
        P0 L0 ~  P1 ~
        ~  L0 L0 ~  ~
        ~  ~  ~  P1 ~
    """
    log, _ = think(skirmish(), position(diagram, power=100))
    candidates = decisions(log, "weapon")[0].candidates
    assert 7 in {candidate.tile for candidate in candidates}
    assert {candidate.terms["plant"] for candidate in candidates} == {1000}
