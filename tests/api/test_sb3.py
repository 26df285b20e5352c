"""Training with sb3-contrib, which `make test-sb3` installs."""

import numpy as np
import pytest

import powargrid_lab as pl

pytestmark = pytest.mark.sb3


def test_maskable_ppo_trains_and_its_policy_plays():
    sb3_contrib = pytest.importorskip("sb3_contrib")
    import torch

    torch.set_num_threads(1)
    board, rules = pl.generate_map(1, width=8, height=8), {"round_limit": 6}
    env = pl.GymEnvironment(board, "random", shaping={"plant": 0.05}, rules=rules)
    model = sb3_contrib.MaskablePPO("MultiInputPolicy", env, n_steps=64, n_epochs=2, seed=0)

    def learned(observation):
        tensors, _ = model.policy.obs_to_tensor(observation)
        return model.policy.get_distribution(tensors).distribution.logits.detach().numpy()

    seen, _ = env.reset(seed=0)
    before, refused = learned(seen), []
    model.learn(128, callback=lambda local, _: refused.append(local["infos"][0]["refused"]) or True)
    assert refused == [False] * 128
    assert model.ep_info_buffer
    assert not np.allclose(before, learned(seen))
    match = pl.Match(board, [pl.from_policy(learned, env.shape), "random"], seed=1, rules=rules).play()
    assert "fault" not in set(match.events.event)
    assert "policy" in set(match.decisions.kind)
