import copy
import subprocess
import sys

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import SyncVectorEnv
from gymnasium.wrappers.vector import RecordEpisodeStatistics

import powargrid_lab as pl

SHORT = {"round_limit": 6}
SMALL = [pl.generate_map(1, width=8, height=11), pl.generate_map(2, width=12, height=8)]
SHAPING = {"plant": 0.05, "line": 0.01}


def legal(masks, random):
    return np.array([random.choice(np.flatnonzero(mask)) if mask.any() else 0 for mask in masks])


@pytest.mark.parametrize("opponent", [None, "daft_wullie"])
def test_a_batch_gives_the_same_games_as_single_environments(opponent):
    settings = {"opponent": opponent, "shaping": SHAPING, "rules": SHORT}
    batch = pl.VectorEnvironment(SMALL, 3, **settings, copy=False)
    singles = SyncVectorEnv([lambda: pl.GymEnvironment(SMALL, **settings)] * 3)
    ours, theirs = batch.reset(seed=5), singles.reset(seed=5)
    random, ended, met = np.random.default_rng(0), 0, set()
    for _ in range(150):
        np.testing.assert_equal(ours, theirs)
        actions = legal(ours[0]["action_mask"], random)
        actions[0] = actions[0] if random.random() < 0.9 else random.integers(batch.single_action_space.n)
        ours, theirs = batch.step(actions), singles.step(actions)
        ended += ours[2].sum()
        met |= set(zip(ours[-1]["map"], ours[-1]["player"], strict=True))
    assert ours[0] in batch.observation_space
    assert ended > 6
    assert len(met) == 4


@pytest.mark.parametrize("name", pl.bundled_maps())
def test_a_batch_plays_as_pettingzoo_does(name):
    batch, single = (
        pl.VectorEnvironment(name, rules={"round_limit": 12}),
        pl.Environment(name, rules={"round_limit": 12}),
    )
    (seen, info), over, random = batch.reset(seed=0), False, np.random.default_rng(1)
    single.reset(seed=0)
    while not over:
        agent = single.agent_selection
        assert agent == f"player_{info['player'][0]}"
        np.testing.assert_equal({key: rows[0] for key, rows in seen.items()}, single.observe(agent))
        actions = legal(seen["action_mask"], random)
        seen, (reward,), (over,), _, info = batch.step(actions)
        single.step(actions[0])
        assert (reward, over) == (single.rewards[agent], single.terminations[agent])
    assert batch.states == [single.match.state]


def test_a_small_board_is_padded_with_rock():
    padded, plain = pl.VectorEnvironment(SMALL[0], shape=(13, 10)), pl.VectorEnvironment(SMALL[0])
    big, small = padded.reset()[0], plain.reset()[0]
    np.testing.assert_equal(big["observation"][0, :11, :8], small["observation"][0])
    rock = big["observation"][0, :, :, padded.planes.index("rock")]
    assert rock[11:].all() & rock[:, 8:].all()
    masks = big["action_mask"][0, :-1].reshape(-1, 13, 10)
    np.testing.assert_equal(masks[:, :11, :8].ravel(), small["action_mask"][0, :-1])
    assert big["action_mask"].sum() == small["action_mask"].sum()
    padded.step(big["action_mask"].argmax(1))
    plain.step(small["action_mask"].argmax(1))
    assert padded.states == plain.states != [SMALL[0].start()]
    assert padded.step([9])[-1]["refused"].all()  # a line beyond the edge


def test_an_episode_ends_whatever_is_sent():
    env = RecordEpisodeStatistics(pl.VectorEnvironment("isle", 2, rules=SHORT))
    env.reset(seed=0)
    for _ in range(12):
        _, rewards, over, truncated, info = env.step(np.array([0, env.single_action_space.n - 1]))
    assert info["episode"]["l"].tolist() == [12, 12]
    assert (over.all(), truncated.any(), rewards.any(), info["refused"].tolist()) == (True, False, False, [True, False])
    assert not env.step(np.array([0, 0]))[2].any()
    assert env.unwrapped.states == [pl.load_map("isle").start(rules=SHORT)] * 2


def test_shaped_rewards_follow_the_lead_and_add_up_to_the_outcome():
    env = pl.GymEnvironment("pit", "random", seat=0, shaping=SHAPING)
    seen, _ = env.reset(seed=2)
    _, total, over, *_ = env.step(seen["action_mask"].argmax())
    assert total == pytest.approx(SHAPING["line"] * pl.Rules().line_hp)
    while not over:
        _, reward, over, *_ = env.step(env.action_space.n - 1)
        total += reward
    assert total == pytest.approx({0: 1, 1: -1}[env.match.result.winner], abs=1e-5)
    with pytest.raises(pl.ArgumentError, match="over"):
        env.step(0)


@pytest.mark.filterwarnings("error", "ignore:.*not having a spec")
@pytest.mark.parametrize("mode", [None, "ansi", "rgb_array"])
def test_gymnasiums_own_check_passes(mode):
    check_env(pl.GymEnvironment(SMALL, render_mode=mode))


def test_a_copy_goes_on_by_itself():
    env = pl.VectorEnvironment(SMALL, 2, "random", rules=SHORT)
    ends = [env.single_action_space.n - 1] * 2
    env.reset(seed=1)
    env.step(ends)
    twin = copy.copy(env)
    np.testing.assert_equal([env.step(ends) for _ in range(8)], [twin.step(ends) for _ in range(8)])


def test_an_opponent_that_faults_before_the_first_step_is_reported():
    env = pl.GymEnvironment("isle", lambda game: 1 / 0, seat=1)
    with pytest.warns(UserWarning, match="ZeroDivisionError"):
        env.reset(seed=0)
    assert env.step(0)[1:3] == (1, True)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"maps": []}, "empty"),
        ({"num_envs": 0}, "num_envs"),
        ({"num_envs": 60_000, "shape": (128, 128)}, "limit"),
        ({"shape": (8, 8)}, "need a"),
        ({"seat": 1}, "every seat"),
        ({"opponent": "random", "seat": 2}, "seat on"),
        ({"shaping": {"plants": 1}}, "plant"),
        ({"shaping": {"plant": np.nan}}, "finite"),
    ],
)
def test_bad_settings_are_refused(settings, words):
    with pytest.raises(pl.ArgumentError, match=words):
        pl.VectorEnvironment(**settings)


def test_bad_calls_are_refused():
    env = pl.VectorEnvironment("isle", 2)
    with pytest.raises(pl.ArgumentError, match="reset"):
        env.step([0, 0])
    with pytest.raises(pl.ArgumentError, match="each of the 2"):
        env.reset(seed=[1])
    env.reset(seed=[1, None])
    for actions in ([0], [0.5, 1], [-1, 0], [0, env.single_action_space.n]):
        with pytest.raises(pl.ArgumentError, match="ction"):
            env.step(actions)


def test_a_match_loads_none_of_it():
    program = (
        "import sys, powargrid_lab as pl; pl.Match('isle', ['random'] * 2).step_turn();"
        "print({'gymnasium', 'powargrid_lab.engine.batches', 'powargrid_lab.engine.planes'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"
