"""What the lab shows is what its AI does."""

import numpy as np
import pytest

import powargrid_lab as pl

SHY = """
local ailib = require "ailib"
local P = require "skirmisher.params"
function cost(tile)
  return (tile.owner and P.own_cost or P.empty_cost) + tile.y / 2 + (ailib.isEnemy(tile.owner) and 30 or 0)
end
"""
HASTY = 'return function(tile, goals) return 9 * require("ailib").distanceToNearest(tile, goals) end'
DEFENDER = """
local skirmisher = require "skirmisher"
local function nothing() end
skirmisher.attack, skirmisher.housekeep = nothing, nothing
function turn() skirmisher.play() end
"""

CHANGES = {
    "sliders": {"enemy_cost": 4, "own_cost": 2.5, "jitter": 2, "heuristic_weight": 3, "forbidden": [(8, 2), (9, 2)]},
    "greedy": {"heuristic_weight": "greedy"},
    "lua": {"cost_function": SHY, "heuristic": HASTY, "empty_cost": 2},
    "python": {
        "cost_function": lambda position: 1 + 30 * position.enemy + 16 - position.y,
        "heuristic": lambda position, goals: 20 * abs(position.x - goals[0].x),
    },
}


def plan(match, turn):
    """The first route of the advance in a turn that has been played."""
    searches = match.cursor.timeline.turns[turn].log.searches
    search = next(search for search in searches if search.purpose == "advance")
    return [divmod(tile, match.state.width)[::-1] for tile in search.tiles], search.cost, search.expanded


def shown(lab):
    return lab.path, lab.search.cost, lab.search.expanded


@pytest.fixture(scope="module")
def match():
    return pl.Match("pass", ["skirmish", "skirmish"], seed=1).play()


@pytest.mark.parametrize("changes", CHANGES.values(), ids=CHANGES)
def test_the_path_on_show_is_the_one_that_the_ai_plans_there(match, changes):
    paths = []
    for turn in (0, 3, 6, 9):
        lab = pl.PathLab(match, at=(turn, 0), **changes)
        assert shown(lab) == plan(match.fork((turn, 0), ai=lab.ai).step_turn(), turn)
        paths.append(lab.path != plan(match, turn)[0])
    assert any(paths)


def test_a_lab_on_a_map_shows_the_first_turn_of_a_match_with_its_seed():
    lab = pl.PathLab("marsh", seed=7, jitter=3, cost_function=SHY)
    assert shown(lab) == plan(pl.Match("marsh", [lab.ai, "random"], seed=7).step_turn(), 0)
    assert lab.path != lab.set(seed=8).path


def test_a_lab_starts_from_the_parameters_of_the_skirmish_in_the_seat():
    ai = pl.AI("skirmish", enemy_cost=4, forbidden="7,2 7,3", max_claims=1)
    match = pl.Match("pit", ["skirmish", ai], seed=2).play()
    for turn in range(len(match.turns)):
        assert shown(pl.PathLab(match, at=(turn, 0))) == plan(match, turn)
    lab = pl.PathLab(match, at=(1, 0))
    assert (lab.enemy_cost, lab.forbidden, lab.ai.identity) == (4, [(7, 2), (7, 3)], ai.identity)
    assert shown(pl.PathLab(match)) == plan(match, len(match.turns) - 1)


def test_with_only_sliders_moved_it_plays_as_skirmish_with_parameters():
    ais = pl.PathLab("pass", enemy_cost=2, jitter=3).ai, pl.AI("skirmish", enemy_cost=2, jitter=3), "skirmish"
    changed, by_parameters, usual = (pl.Match("pass", [ai, "skirmish"], seed=1).play().actions for ai in ais)
    assert changed.equals(by_parameters)
    assert not changed.equals(usual)


def test_placing_the_ais_own_goals_by_hand_changes_nothing(match):
    lab = pl.PathLab(match, at=(6, 0), forbidden=[(10, 2)], **CHANGES["lua"])
    before = shown(lab)
    assert shown(lab.set(starts=lab.starts, goals=lab.goals)) == before


def test_lua_and_python_costs_play_the_same_tournament_on_two_workers():
    def games(**changes):
        ai = pl.PathLab("pit", **changes).ai
        runs = pl.tournament([ai, "skirmish"], "pit", games=4, rules={"round_limit": 12}, workers=2, progress=False)
        assert runs.results.fault.isna().all()
        return [runs.match(each).actions[["action", "x", "y"]].to_csv() for each in runs.matches.match_id]

    in_lua = games(cost_function="return function(tile) return 1 + tile.y end")
    assert in_lua == games(cost_function=lambda position: 1 + position.y)
    assert in_lua != games()


def test_the_defenders_view_covers_the_tiles_that_the_ai_considers_claiming(write):
    match = pl.Match("pass", [write("defender.lua", DEFENDER), "daft_wullie"], seed=1, rules={"round_limit": 15}).play()
    claims = match.decisions.query("kind == 'claim'").merge(match.terms.query("term == 'enemy_steps'"))
    at_the_start = {turn for turn, played in enumerate(match.cursor.timeline.turns) if starts_by_claiming(played)}
    assert at_the_start
    for turn in at_the_start:
        reach = pl.PathLab(match, at=(turn, 0)).reach
        expected = {(row.x, row.y): 1 - row.value / 10 for row in claims[claims.turn == turn].itertuples()}
        assert {tile: reach.steps[tile] for tile in reach.danger} == expected


def starts_by_claiming(played):
    return any(decision.kind == "claim" and decision.step == 0 for decision in played.log.decisions)


def test_does_it_win_is_compare_in_the_foreground_and_the_background():
    lab = pl.PathLab("isle", forbidden=[(x, 5) for x in range(2, 9)], enemy_cost=3)
    expected = pl.compare(lab.ai, "skirmish", "isle", games=12, workers=1, progress=False)
    trial = lab.does_it_win(games=12, workers=1, background=True)
    for found in (trial.wait(), lab.does_it_win(games=12, workers=1)):
        assert (found.score, found.interval, found.games) == (expected.score, expected.interval, expected.games)
    assert (trial.running, trial.score) == (False, expected.score)


def test_a_trial_can_be_cancelled_and_reports_its_own_failure():
    lab = pl.PathLab("isle")
    trial = lab.does_it_win(workers=1, background=True)
    trial.cancel()
    assert trial.wait().games < 100
    assert trial.text.startswith("Cancelled.")
    with pytest.raises(pl.MapError):
        lab.does_it_win(maps="atlantis", background=True).wait()
    assert "atlantis" in lab.trial.text
    with pytest.raises(pl.ArgumentError, match="plain grid has no game"):
        pl.PathLab(np.ones((3, 3))).does_it_win()
