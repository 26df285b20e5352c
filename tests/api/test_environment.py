import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import powargrid_lab as pl

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


@pytest.mark.parametrize("ais", [None, ["daft_wullie", None]])
def test_pettingzoos_own_tests_pass(ais):
    api_test(pl.Environment("isle", ais), num_cycles=300)
    seed_test(lambda: pl.Environment("isle", ais), num_cycles=100)


def test_the_mask_the_planes_and_a_refusal():
    env = pl.Environment("isle")
    env.reset(seed=1)
    state, seen = pl.load_map("isle").start(), env.observe("player_0")
    assert np.flatnonzero(seen["action_mask"]).tolist() == sorted(state.legal_actions())
    assert not env.observe("player_1")["action_mask"].any()
    plant = dict(zip(env.planes, seen["observation"][1, 2], strict=True))
    assert (plant["own"], plant["plant"], plant["hp"], plant["enemy"]) == (1, 1, 4, 0)
    env.step(state.encode(pl.Move("build", 5, 5, "line")))
    assert "no powered piece" in env.infos["player_0"]["refused"]


def test_an_idle_agent_loses_to_a_lua_ai_and_the_episode_is_a_match():
    env = pl.Environment("pit", [None, "skirmish"])
    env.reset(seed=1)
    while not env.terminations["player_0"]:
        env.step(env.action_space("player_0").n - 1)
    assert env.last()[1] == -1
    assert (env.match.result.winner, set(env.match.decisions.ai)) == (1, {"skirmish"})


def end_turn(env):
    env.step(env.action_space(env.agent_selection).n - 1)


def test_rgb_array_gives_pixels_that_follow_each_action():
    env = pl.Environment("isle", render_mode="rgb_array")
    env.reset(seed=1)
    before = env.render()
    env.step(env.match.state.encode(pl.Move("build", 2, 2, "line")))
    after = env.render()
    assert (before.dtype, before.shape) == (np.uint8, after.shape)
    rows, columns, _ = np.nonzero(before != after)
    assert (np.median(columns) // 32 - 1, np.median(rows) // 32 - 1) == (2, 2)
    render_test(lambda render_mode: pl.Environment("isle", render_mode=render_mode))


def test_the_human_mode_prints_the_board_at_each_step(capsys):
    env = pl.Environment("isle", render_mode="human")
    env.reset(seed=1)
    end_turn(env)
    printed, env.render_mode = capsys.readouterr().out, "ansi"
    assert printed.count(env.render()) == 2


def test_an_unknown_render_mode_is_refused():
    with pytest.raises(pl.ArgumentError, match=r"render_mode 'rgb'.*ansi, human, rgb_array"):
        pl.Environment("isle", render_mode="rgb")


def test_options_hold_for_one_episode():
    env = pl.Environment("isle", [None, "random"], rules={"line_cost": 7})
    other = pl.Map.from_dict(pl.load_map("isle").to_dict() | {"name": "other"})
    env.reset(1, {"map": other, "plants": (1, 2), "rules": {"round_limit": 3}, "ais": [None, "skirmish"]})
    match = env.match
    assert (match.map.name, match.ais[1].name) == ("other", "skirmish")
    assert (match.rules.line_cost, match.rules.round_limit, len(match.pieces)) == (7, 3, 3)
    env.reset(1)
    assert (env.match.rules.round_limit, len(env.match.pieces)) == (pl.Rules().round_limit, 4)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"plant": 1}, "option 'plant'. Did you mean 'plants'"),
        ({"map": "marsh"}, "option map must be"),
        ({"ais": ["random", None]}, "same seats"),
        ("plants", "must be a dict"),
    ],
)
def test_a_bad_option_is_refused_and_the_episode_goes_on(options, message):
    env = pl.Environment("isle")
    env.reset(seed=1)
    end_turn(env)
    with pytest.raises(pl.ArgumentError, match=message):
        env.reset(options=options)
    assert env.agent_selection == "player_1"


def test_the_round_limit_is_a_termination():
    env = pl.Environment("isle", rules={"round_limit": 1})
    with pytest.raises(pl.ArgumentError, match="reset"):
        env.step(0)
    env.reset(seed=1)
    end_turn(env)
    end_turn(env)
    assert env.match.result.reason == "round_limit"
    assert all(env.terminations.values())
    assert not any(env.truncations.values())
