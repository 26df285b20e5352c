"""The bundled missions can be won and lost, and their AIs do what the briefings say."""

import numpy as np
import pytest
from support import position, think

import powargrid_lab as pl
from powargrid_lab.engine import missions

MISSIONS = {"dam": "dam_buster", "temple": "temple_raider", "causeway": "good_neighbour", "factories": "foreman"}


@pytest.fixture
def idle(write):
    return write("idle.lua", "function turn() end")


def play(name, ai, plants=2, seed=0):
    others = len(pl.load_map(name).seats) - 1
    match = pl.Match(name, [ai] + [None] * others, seed, plants=[plants] + [2] * others).play()
    assert "error" not in set(match.console.level)
    return match


def hits(match, by):
    """The tiles on which a player's shots landed, in order."""
    return [*match.events.query("event == 'hit' and by == @by and player != @by")[["x", "y"]].itertuples(False, None)]


def tiles_of(match, name):
    return {tile for structure in match.map.structures if structure.name == name for tile in structure.tiles}


@pytest.mark.parametrize(
    ("name", "ai", "plants", "reason"),
    [
        ("dam", "skirmish", 2, "objective"),
        ("temple", "skirmish", 3, "plants"),
        ("causeway", "skirmish", 4, "objective"),
        ("factories", "dam_buster", 4, "objective"),
    ],
)
def test_a_mission_can_be_won_and_lost(idle, name, ai, plants, reason):
    won = play(name, ai, plants)
    assert (won.result.winner, won.result.reason) == (0, reason)
    assert won.ais[1].label.startswith(MISSIONS[name])
    assert play(name, idle).result.winner == 1


def test_the_dam_buster_shoots_only_at_the_dam(idle):
    match = play("dam", idle)
    assert match.result.reason == "objective"
    assert set(hits(match, 1)) <= tiles_of(match, "dam")
    assert set(hits(pl.Match("dam", [idle, "skirmish"], 0).play(), 1)) - tiles_of(match, "dam")


def test_the_raider_breaks_the_wall_and_then_the_idol(idle):
    match = play("temple", idle)
    assert match.console.text.tolist() == ["Going for the wall", "Going for the idol"]
    assert [structure.hp for structure in missions.structures_of(match.state)] == [0, 0]
    assert set(hits(match, 1)) <= tiles_of(match, "wall") | tiles_of(match, "idol")


def test_the_raider_turns_on_whoever_nears_the_wall(write):
    path = "{ {2, 11}, {2, 10}, {2, 9}, {2, 8}, {2, 7}, {3, 7}, {4, 7}, {5, 7} }"
    walker = write("w.lua", f'function turn() for _, t in ipairs {path} do Game.Build("line", t[1], t[2]) end end')
    match = play("temple", walker)
    assert "Going for the intruders" in match.console.text.tolist()
    assert {(4, 7), (5, 7)} & set(hits(match, 1))


def test_both_allies_cross_the_causeway_in_their_own_lanes():
    match = play("causeway", "skirmish")
    built = match.actions.query("ok and action == 'build' and 6 <= x <= 9 and player > 0")
    assert set(zip(built.player, built.y, strict=True)) == {(1, 4), (2, 5)}
    assert hits(match, 1)
    assert hits(match, 2)


def test_a_good_neighbour_leaves_its_ally_a_way_that_skirmish_builds_on():
    state = position(
        """
        P1 . . . . . . . . . . . . P2
        ~  ~ . . . . . . . . . . . .
        ~  ~ ~ P0 . . . . . . . . . .
        """,
        power=400,
        teams=[0, 0, 1],
    )

    def is_open(ai):
        after = pl.Position(think(ai, state)[1])
        return bool(np.all(after.owner[0, 1:9] == -1))

    assert is_open("good_neighbour")
    assert not is_open("skirmish")


def test_the_foreman_goes_for_a_weapon_that_is_trained_on_a_factory():
    data = pl.load_map("factories").to_dict()
    lines = [{"piece": "line", "at": [x, 3]} for x in range(2, 8)]
    data["players"][0]["pieces"] = [*lines, {"piece": "cannon", "at": [8, 3], "direction": "north"}]

    def first_route(ai):
        match = pl.Match(pl.Map.from_dict(data), ["random", ai], 0, rules={"first_turn_percent": 0})
        match.step_turn()
        match.step_turn()
        return match.searches.query("purpose == 'advance' and player == 1").cost.iloc[0]

    assert first_route("foreman") < first_route("skirmish") / 2


@pytest.mark.parametrize("name", MISSIONS)
def test_skirmish_and_the_mission_ais_take_any_seat_of_a_mission(name):
    seats = len(pl.load_map(name).seats)
    for ai in ("skirmish", *MISSIONS.values()):
        assert pl.Match(name, [ai] * seats, 1).play().result.reason in ("plants", "objective")


def test_a_mission_in_a_tournament_keeps_its_seats():
    runs = pl.tournament(["skirmish", "random"], "dam", 2, against="dam_buster", workers=1, progress=False)
    assert set(runs.matches.ai_1) == {"dam_buster"}
    assert runs.matches.groupby("ai_0", observed=True).winner.agg(set).to_dict() == {"skirmish": {0}, "random": {1}}


@pytest.mark.parametrize(("name", "teams"), [("crossroads", [0, 1, 2, 3]), ("crossroads_teams", [0, 1, 0, 1])])
def test_crossroads_is_the_same_after_a_quarter_turn_and_gets_a_winner(name, teams):
    board = pl.load_map(name)
    grid, sites = np.array([*map(list, board.grid)]), {seat.plants for seat in board.seats}
    assert (np.rot90(grid) == grid).all()
    assert {tuple((len(grid) - 1 - y, x) for x, y in plants) for plants in sites} == sites
    assert [seat.team for seat in board.seats] == teams
    assert pl.Match(board, seed=1).play().result.winner in teams
