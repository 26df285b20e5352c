"""Scripts name their states, and the tables and scenes keep them."""

import pytest

import powargrid_lab as pl
from powargrid_lab.views.scenes import scene

LUA = """function turn()
  Debug.state("look")
  require("scoring").decision("site"):takeBest()
  Debug:state("build")
  Game.Build("line", 2, 2) Game.Build("line", 2, 3) Game.Build("line", 9, 9)
  Debug.state(Game.GetRound())
end"""


def agent(game):
    game.show_state("look")
    game.decision("site").take_best()
    game.show_state("build")
    for x, y in ((2, 2), (2, 3), (9, 9)):
        game.build("line", x, y)
    game.show_state(game.get_round())


@pytest.fixture(params=["lua", "python"])
def match(request, write):
    ai = write("mine.lua", LUA) if request.param == "lua" else agent
    return pl.Match("isle", [ai, "daft_wullie"], seed=1, rules={"round_limit": 2})


def test_the_table_says_what_was_done_in_each_state(match, tmp_path):
    match.step()
    assert match.states[["state", "actions", "spent"]].values.tolist() == [["look", 0, 0], ["build", 1, 10]]
    match.play().save(tmp_path / "saved.pgm")
    for each in (match, pl.load(tmp_path / "saved.pgm")):
        first = each.states.query("turn == 0")
        assert first[["state", "actions", "spent"]].values.tolist() == [["look", 0, 0], ["build", 2, 21], ["1", 0, 0]]
        assert each.drawings.empty


def test_a_scene_has_each_players_latest_state(match):
    timeline = match.play().cursor.timeline
    assert scene.turn(timeline, 1)["states"] == [{"player": 0, "name": "1", "step": -1, "decision": -1}]
    turn = scene.turn(timeline, 2)
    look, build, last = turn["states"]
    assert (look["name"], build["name"], last["name"], last["step"]) == ("look", "build", "2", 3)
    assert look["decision"] == turn["decisions"][0]["number"] == build["decision"] - 1


def test_a_state_needs_a_name(first_turn):
    assert "Debug.state needs a name" in first_turn("function turn() Debug.state() end").console.text.iloc[-1]


def test_a_run_has_the_states_of_the_teaching_ais():
    runs = pl.tournament(["state_machine", "behaviour_tree"], "isle", 2, workers=1, progress=False)
    assert {"grow", "march", "play > build up > grow", "play > attack > advance"} <= set(runs.states.state)
