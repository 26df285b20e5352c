import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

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
