"""Policies as AIs, and stored games as arrays."""

import numpy as np
import pytest

import powargrid_lab as pl

SHORT = {"round_limit": 5}
SHAPE = (20, 24)


def wavy(observation):
    return np.sin(np.arange(len(observation["action_mask"])) + observation["observation"].sum())


def test_a_policy_plays_as_it_does_in_the_environment():
    env = pl.GymEnvironment("isle", "daft_wullie", seat=1, shape=SHAPE, rules=SHORT)
    (seen, _), over = env.reset(seed=1), False
    while not over:
        seen, _, over, *_ = env.step(np.where(seen["action_mask"], wavy(seen), -np.inf).argmax())
    match = pl.Match("isle", ["daft_wullie", pl.from_policy(wavy, env.shape)], env.match.seed, rules=SHORT).play()
    assert match.state == env.match.state
    assert match.ais[1].label == "wavy"
    assert match.fork(at=8).play().state == match.state
    assert match.heatmap(kind="policy").axes


def test_every_legal_action_is_a_candidate_with_its_score():
    match = pl.Match("isle", [pl.from_policy(lambda seen: np.arange(seen["action_mask"].size)), "random"])
    legal = match.state.legal_actions()
    assert sorted(match.step_turn().decisions.score) == sorted(legal)
    assert match.actions.action.tolist() == ["end"]


def test_a_temperature_samples_by_the_seed():
    ai = pl.from_policy(wavy, temperature=1)
    one, again, other = (pl.Match("isle", [ai, ai], seed, rules=SHORT).play().state for seed in (1, 1, 2))
    assert one == again != other


@pytest.mark.parametrize(
    ("policy", "words"), [(lambda seen: [1, 2], "shape=env.shape"), (lambda seen: seen["action_mask"] * np.nan, "NaN")]
)
def test_bad_scores_are_explained(policy, words):
    with pytest.raises(pl.ScriptError, match=words):
        pl.hint(pl.load_map("isle").start(), pl.from_policy(policy))


def test_stored_games_replay_in_the_environment(tmp_path):
    ais, rules = ["random", pl.from_policy(wavy)], {"round_limit": 12}
    pl.tournament(ais, ["isle", "pit"], games=2, rules=rules, workers=1, store=tmp_path / "store", progress=False)
    runs = pl.load(tmp_path / "store")
    data = runs.to_arrays(shape=SHAPE)
    assert set(data["outcome"]) >= {1, -1}
    for match in runs.matches.itertuples():
        env = pl.GymEnvironment(match.map, None, shape=SHAPE, rules=rules)
        seen, info = env.reset()
        rows = np.flatnonzero(data["match_id"] == match.match_id)
        for row in rows:
            np.testing.assert_equal(seen, {key: data[key][row] for key in seen})
            assert info["player"] == data["player"][row]
            seen, reward, over, _, info = env.step(data["action"][row])
        assert (over, reward) == (True, data["outcome"][row])
        assert env.match.state == runs.match(match.match_id).state
        assert data["ai"][row] == runs.match(match.match_id).ais[data["player"][row]].label
    assert runs.to_arrays([match.match_id], shape=SHAPE)["action"].tolist() == data["action"][rows].tolist()


def test_a_fault_is_no_action():
    runs = pl.tournament(
        {"broken": lambda game: 1 / 0, "random": "random"}, ["isle"], games=2, workers=1, progress=False
    )
    data = runs.to_arrays()
    assert (set(data["ai"]), set(data["outcome"])) == ({"random"}, {1})
