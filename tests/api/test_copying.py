"""Every public object copies and pickles into one that is independent, or refuses."""

import copy
import gc
import pickle

import pandas as pd
import pytest
from support import assert_same_tables, run_python

import powargrid_lab as pl

SHORT = {"round_limit": 4}
QUICK = {"maps": "isle", "games": 2, "rules": SHORT, "workers": 1, "progress": False}
COUNTER = "turns = 0 function turn() turns = turns + 1 print(turns, math.random(1000)) end"


def pickled(thing):
    return pickle.loads(pickle.dumps(thing))


@pytest.fixture(params=[copy.copy, copy.deepcopy, pickled])
def duplicate(request):
    return request.param


class Counting:
    def __init__(self):
        self.turns = 0

    def turn(self, game):
        self.turns += 1
        if self.turns == 3:
            game.play(game.state.legal_actions()[0])


@pytest.fixture(scope="module")
def played():
    return pl.Match("isle", ["skirmish", "random"], 1, rules=SHORT).play()


@pytest.mark.parametrize("kind", ["plain", "python", "forked", "loaded", "on show"])
def test_a_match_goes_on_alike_and_apart(duplicate, kind, write, tmp_path):
    ais = [Counting if kind == "python" else "skirmish", write("counter.lua", COUNTER)]
    match = pl.Match("isle", ais, 1, rules=SHORT).step_turn().step_turn().step()
    if kind == "forked":
        match = match.fork(seed=5, params={"enemy_cost": 3}, player=0)
    if kind == "loaded":
        match.save(tmp_path / "match.pgr")
        match = pl.load(tmp_path / "match.pgr")
    controller = match.controller() if kind == "on show" else None
    before, moment = len(match.actions), controller and controller.moment
    other = duplicate(match).play()
    assert (len(match.actions), match.result, controller and controller.moment) == (before, None, moment)
    assert_same_tables(other, match.play())


def test_a_human_keeps_a_turn_in_hand_in_each_copy(duplicate):
    match = pl.Match("isle", ["human", "random"], 1)
    match.act(pl.Move("build", 2, 2, "line"))
    other = duplicate(match)
    assert other.act(pl.Move("build", 2, 3, "line"))
    assert match.undo()
    assert (len(match.actions), len(other.actions)) == (0, 2)


def finish(env):
    seen = []
    for agent in env.agent_iter():
        observation, reward, done, *_ = env.last()
        seen.append((observation["observation"].tobytes(), reward))
        env.step(None if done else env.action_space(agent).n - 1)
    env.reset()
    return seen, env.match.seed


def test_an_environment_copies_in_mid_turn_after_lua_has_moved(duplicate):
    env = pl.Environment("isle", ["skirmish", None], rules=SHORT)
    env.reset(seed=1)
    env.step(env.match.state.legal_actions()[0])
    assert finish(duplicate(env)) == finish(env)


def test_pickles_go_on_in_another_process(tmp_path):
    match = pl.Match("isle", ["skirmish", "random"], 1, rules=SHORT).step_turn().step_turn()
    env = pl.Environment("isle", ["skirmish", None], rules=SHORT)
    env.reset(seed=1)
    runs = pl.tournament(["skirmish", "random"], **QUICK)
    (tmp_path / "pickle").write_bytes(pickle.dumps((match, env, runs)))
    report = "env.step(env.action_space('player_1').n - 1)\n"
    report += "text = ''.join(each.actions.to_csv() for each in (match.play(), env.match, runs.match(1)))\n"
    here = {"match": match, "env": env, "runs": runs}
    exec(report, here)
    del runs, here["runs"]
    gc.collect()
    start = "import pickle, sys\nmatch, env, runs = pickle.load(open(sys.argv[1], 'rb'))\n"
    assert run_python(start + report + "print(text)", tmp_path / "pickle").split() == here["text"].split()


@pytest.mark.parametrize("stored", [False, True])
def test_runs_outlive_their_original(duplicate, stored, tmp_path):
    runs = pl.tournament(["skirmish", "random"], store=tmp_path / "store" if stored else None, **QUICK)
    turns, other = runs.table("turns"), duplicate(duplicate(runs))
    del runs
    gc.collect()
    pd.testing.assert_frame_equal(other.table("turns"), turns)


def test_values_are_equal_to_their_copies(duplicate, played):
    path = pl.find_path([[1, 1], [1, 1]], [(0, 0)], [(1, 1)])
    for value in (pl.load_map("isle"), pl.Rules(line_cost=7), pl.Budget(), pl.Move("end"), path, played.result):
        assert duplicate(value) == value
    assert duplicate(pl.Rules(line_cost=10)).named() == {"line_cost": 10}
    for kind in (pl.AIError, pl.ArgumentError, pl.FileError, pl.MapError, pl.PowargridError, pl.ScriptError):
        assert repr(duplicate(kind("why"))) == repr(kind("why"))


def test_states_positions_and_ais_share_nothing(duplicate):
    state, ai = pl.load_map("isle").start(), pl.AI("skirmish", enemy_cost=8)
    other, position = duplicate(state), duplicate(pl.Position(state))
    state.apply(state.end_action)
    duplicate(ai).params["enemy_cost"] = 9
    assert (other.mover, position.me, ai.params) == (0, 0, {"enemy_cost": 8})


def test_acting_on_a_copy_of_the_game_leaves_the_match_alone(duplicate):
    def agent(game):
        assert duplicate(game).build("line", 2, 2)

    assert pl.Match("isle", [agent, "random"], 1).step_turn().actions.action.tolist() == ["end"]


def shown(thing):
    thing._repr_mimebundle_()
    return thing


FINDINGS = {
    "review": (lambda match: shown(match.review(1)), "table"),
    "profile": (lambda match: match.profile(0), "lines"),
    "why not": (lambda match: match.why_not(0, 0), "table"),
    "hint": (lambda _: pl.Match("isle", ["human", "random"], 1).hint(), "actions"),
    "regret": (lambda match: pl.RegretMap(match, 0, 1, 1, workers=1, progress=False), "table"),
    "sweep": (lambda _: pl.sweep("skirmish", {"enemy_cost": [5, 9]}, "random", fresh_games=2, **QUICK), "table"),
    "tuning": (lambda _: pl.tune("skirmish", ["enemy_cost"], "random", trials=2, fresh_games=2, **QUICK), "table"),
}


def assert_copies_have_their_own(thing, name):
    for duplicate in (copy.copy, copy.deepcopy, pickled):
        other = duplicate(thing)
        assert repr(other) == repr(thing)
        getattr(other, name)["mine"] = 1
        assert "mine" not in getattr(thing, name)


@pytest.mark.parametrize("kind", FINDINGS)
def test_findings_have_their_own_tables(kind, played):
    make, table = FINDINGS[kind]
    assert_copies_have_their_own(make(played), table)


def test_a_gradebook_has_its_own_table(write):
    book = pl.grade(write("class/ada.lua", "function turn() error() end").parent, games=40, workers=1, progress=False)
    assert_copies_have_their_own(book, "table")


def test_a_comparison_and_feedback_read_the_same(duplicate):
    for thing in (pl.compare("skirmish", "random", **QUICK), pl.check("bfs", lambda *_: None)):
        assert repr(duplicate(thing)) == repr(thing)


def test_labs_and_editors_on_show_have_their_own_boards(duplicate):
    lab, editor = shown(pl.PathLab("isle")), shown(pl.MapEditor("isle"))
    path, other = lab.path, duplicate(lab)
    assert other.path == path
    assert other.paint("rock", [path[2]]).path != path == lab.path
    other = duplicate(editor)
    other.paint("rock", [(5, 5)])
    assert other.map != editor.map == pl.load_map("isle")


def test_live_objects_refuse(duplicate, played):
    with played.debug(0) as debugger:
        for thing in (debugger, played.controller(), pl.PathLab("isle").widget):
            with pytest.raises(pl.PowargridError, match="is live, so it cannot be copied or pickled"):
                duplicate(thing)
