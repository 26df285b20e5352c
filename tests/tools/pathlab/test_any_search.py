"""The lab opens any search of any AI, and its changes go into that AI."""

import math
import pickle
import random

import numpy as np
import pytest

import powargrid_lab as pl
from powargrid_lab.players.ai import bundled_ais
from powargrid_lab.players.search_change import FIELD_COSTS

LOW_ROAD = "return function(tile) return 20 - tile.y end"


class Wanderer:
    """Its costs depend on what it remembers and on its random numbers, and it searches again after each line."""

    turns = 0

    def turn(self, game):
        self.turns += 1
        plants = [tile for tile in game.get_tiles("plant") if game.get_owner(*tile) != game.me]
        for _ in range(2):
            cost = 1 + 9 * game.enemy + game.x / self.turns + game.random.random()
            route = game.find_path(cost, plants, jitter=0.5, purpose="wander").tiles
            for x, y in [tile for tile in route if not game.get_piece(*tile)][:1]:
                game.build("line", x, y)


def played(ai, map="marsh", turns=14):
    match = pl.Match(map, [ai] + ["skirmish"] * (len(pl.load_map(map).seats) - 1), seed=1)
    while len(match.cursor.record.turns) < turns and not match.result:
        match.step_turn()
    return match


def logged(match):
    """The path, cost and work of each row of `match.searches`."""
    width = match.state.width
    return [
        ([(tile % width, tile // width) for tile in each.tiles], each.cost if each.tiles else math.inf, each.expanded)
        for turn in match.cursor.timeline.turns
        for each in turn.log.searches
    ]


def shown(lab):
    return lab.path, lab.search.cost, lab.search.expanded


def first(match, purpose, turn):
    return match.searches.query("purpose == @purpose and turn == @turn").index[0]


@pytest.mark.parametrize("ai", [*bundled_ais(), Wanderer])
def test_the_labs_cost_and_path_are_the_logs(ai):
    maps = {"dam_buster": "dam", "temple_raider": "temple", "good_neighbour": "crossroads_teams"}
    match = played(ai, maps.get(ai, "marsh"))
    own, log = match.searches.query("player == 0"), logged(match)
    if own.empty:
        assert ai in ("random", "foreman")
        with pytest.raises(pl.ArgumentError, match=rf"{ai} \(player 0\) makes no search"):
            pl.PathLab(match, player=0)
    for _, alike in own.groupby("purpose"):
        for number in {alike.index[0], alike.index[len(alike) // 2], alike.index[-1]}:
            lab = pl.PathLab(match, search=number)
            assert shown(lab) == log[number]
            assert lab.ai.label == match.ais[0].label


def test_a_moment_shows_the_search_of_the_ai_that_sits_there():
    match = played("champion")
    lab = pl.PathLab(match, at=(8, 0))
    assert shown(lab) == logged(match)[first(match, "advance", 8)]
    assert "advance, by champion (player 0)" in repr(lab)
    assert lab.ai.identity == match.ais[0].identity
    now = shown(pl.PathLab(match))
    assert now == logged(match.step_turn())[first(match, "advance", 14)]


def test_a_search_is_named_by_its_number_its_row_or_its_turn_and_survives_saving(tmp_path):
    match = played("daft_wullie")
    match.save(tmp_path / "m.pgr")
    number = first(match, "advance", 6)
    for search in (number, match.searches.loc[number], (6, 0)):
        assert shown(pl.PathLab(pl.load(tmp_path / "m.pgr"), search=search)) == logged(match)[number]


def test_a_forks_searches_are_those_after_its_changes():
    match = played("skirmish").fork((4, 0), params={"enemy_cost": 2, "jitter": 4}, seed=9).step_turn()
    lab = pl.PathLab(match, search=first(match, "advance", 4))
    assert (lab.enemy_cost, shown(lab)) == (2, logged(match)[first(match, "advance", 4)])


def test_a_search_that_cannot_be_had_is_refused(tmp_path):
    def fickle(game):
        game.find_path(np.full(game.shape, 1 + random.SystemRandom().random()), game.get_sites())

    with pytest.raises(pl.ArgumentError, match="did not search as it had"):
        pl.PathLab(played(fickle, turns=1), search=0)
    match = played(Wanderer, turns=2)
    match.save(tmp_path / "m.pgr")
    for mistake, message in [
        (lambda: pl.PathLab(pl.load(tmp_path / "m.pgr"), search=0), "Python of Wanderer was not stored"),
        (lambda: pl.PathLab(match, search=99), "search must be"),
        (lambda: pl.PathLab(match, search=match.actions.iloc[0]), "not one of this match's searches"),
        (lambda: pl.PathLab(match, search=0, at=0), "takes no at="),
        (lambda: pl.PathLab(match, search=0, enemy_cost=3), "has no enemy_cost"),
        (lambda: pl.PathLab("isle", search=0), "needs a Match"),
        (lambda: pl.PathLab(pl.Match("isle", ["skirmish"] * 2), search=0), "No AI has made a search yet"),
        (lambda: pl.PathLab([[1, 1]], avoid_threat=1), "no fields"),
    ]:
        with pytest.raises(pl.ArgumentError, match=message):
            mistake()


@pytest.mark.parametrize("map", ["dam", "temple", "factories", "crossroads"])
def test_a_lab_opens_on_a_mission(map):
    assert pl.PathLab(map).enemy_cost == 20


def test_a_slider_adds_its_field_to_the_cost():
    match = played("skirmish", turns=9)
    lab = pl.PathLab(match, at=(8, 0))
    before, field = lab.search.costs, pl.Position(lab.state).field
    lab.set(avoid_threat=2, keep_to_territory=6)
    assert field("threat_next").any()
    np.testing.assert_allclose(lab.search.costs, before + 2 * field("threat_next") + 3 * (1 - field("territory")))
    assert (lab.set(**dict.fromkeys(FIELD_COSTS, 100)).search.costs >= before).all()


@pytest.mark.parametrize(("ai", "purpose"), [("champion", "advance"), ("daft_wullie", "advance"), (Wanderer, "wander")])
@pytest.mark.parametrize(
    "changes",
    [
        {"keep_to_territory": 9, "seek_targets": 2, "heuristic_weight": "greedy", "forbidden": [(7, 7)]},
        {"cost_function": LOW_ROAD, "avoid_threat": 1},
        {"cost_function": lambda position: 1 + position.y, "heuristic": lambda position, goals: position.x},
    ],
    ids=["sliders", "lua", "python"],
)
def test_the_labs_ai_makes_the_search_on_show_and_a_lab_on_that_begins_there(ai, purpose, changes):
    match = played(ai, turns=1)
    number = first(match, purpose, 0)
    lab = pl.PathLab(match, search=number, **changes)
    again = played(lab.ai, turns=1)
    assert logged(again)[number] == shown(lab) != logged(match)[number]
    reopened = pl.PathLab(again, search=number)
    assert (shown(reopened), reopened.ai.label) == (shown(lab), lab.ai.label)


def test_only_the_searches_of_that_purpose_change():
    match = played("skirmish")
    flood = match.searches.query("purpose == 'defend' and player == 0").iloc[0]
    lab = pl.PathLab(match, search=flood, empty_cost=100)
    assert "defend for player 1" in repr(lab)
    assert (lab.enemy_cost, lab.goals) == (math.inf, [])
    after = match.fork((flood.turn, 0), ai=lab.ai).step_turn()
    advance = first(match, "advance", flood.turn)
    assert logged(after)[advance] == logged(match)[advance]
    assert logged(after)[flood.name] == shown(lab) != logged(match)[flood.name]


def test_a_changed_ai_is_saved_stored_and_known_by_its_change(tmp_path):
    lab = pl.PathLab(played("daft_wullie", turns=1), search=0, cost_function=LOW_ROAD, heuristic_weight="greedy")
    ai, other = lab.ai, lab.set(keep_to_territory=3).ai
    assert len({ai.identity, other.identity, pl.AI("daft_wullie").identity}) == 3
    assert pickle.loads(pickle.dumps(ai)).identity == ai.identity == lab.set(keep_to_territory=0).ai.identity
    assert pl.AI(ai, enemy_cost=5).label == "daft_wullie(enemy_cost=5) [advance: Greedy, cost in Lua]"

    match = played(other)
    match.save(tmp_path / "m.pgr")
    loaded = pl.load(tmp_path / "m.pgr")
    assert loaded.ais[0].identity == other.identity
    assert logged(loaded.fork(0).step_turn()) == logged(played(other, turns=1))

    def stored(entrant):
        options = {"store": tmp_path / "runs", "workers": 2, "progress": False, "rules": pl.Rules(round_limit=6)}
        runs = pl.tournament([entrant, "random"], "isle", 2, **options)
        assert len(pl.load(tmp_path / "runs").table("searches")) > 0
        return len(runs.arena.store.summaries)

    assert [stored(each) for each in (ai, ai, other)] == [2, 2, 4]


def test_a_failing_function_is_the_ais_fault():
    lab = pl.PathLab("isle", cost_function="function cost() return Game.GetRound() < 2 and 1 or error('late') end")
    assert "cost.lua:1: late" in played(lab.ai, "isle").console.text.iloc[-1]


def test_paint_says_so_if_the_ai_cannot_be_asked_again():
    lab = pl.PathLab(played(Wanderer), search=(6, 1))
    rock, goals = lab.path[2], lab.goals
    assert lab.search.warning is None
    assert rock not in lab.paint("rock", rock).path
    assert lab.goals == goals
    assert "those of the board as it was" in lab.search.warning


def test_the_games_are_on_several_maps_against_the_unchanged_ai():
    lab = pl.PathLab(played("daft_wullie", "causeway", 1), search=0, keep_to_territory=5)
    plan = lab.does_it_win(games=2, workers=1, rules=pl.Rules(round_limit=3)).runs.plan
    assert set(plan.maps) == {"isle", "marsh", "pass", "pit", "causeway"}
    assert [ai.identity for ai in plan.entrants.values()] == [lab.ai.identity, pl.AI("daft_wullie").identity]
    assert list(lab.paint("forbidden", (1, 1)).does_it_win(games=2, workers=1).runs.plan.maps) == ["causeway"]
    assert "all the games are on this one" in lab.trial.caveat


def test_tuning_confirms_its_best_on_other_maps_and_can_be_cancelled():
    lab = pl.PathLab("isle")
    small = {"maps": "isle", "games": 2, "fresh_games": 16, "workers": 1, "rules": pl.Rules(round_limit=8)}
    tuning = lab.tune(["enemy_cost", "avoid_threat"], trials=4, **small)
    assert (list(tuning.best), len(tuning.table), lab.trial.games) == (["enemy_cost", "avoid_threat"], 4, 16)
    assert tuning.table.avoid_threat.nunique() == 4
    fresh = tuning.confirmation.runs.matches
    assert fresh["map"].nunique() == 8
    assert not {*fresh["map"], *fresh.seed} & {"isle", *tuning.runs.matches.seed}
    assert "on fresh seeds and maps it scored" in lab.trial.text
    assert lab.set(**tuning.best).ai.identity == tuning.ai.identity

    trial = lab.tune(workers=1, background=True)
    trial.cancel()
    assert trial.wait().confirmation is None
    assert trial.text.startswith("Cancelled.")
    with pytest.raises(pl.ArgumentError, match="Did you mean 'avoid_threat'"):
        lab.tune(["avoid_treat"])
