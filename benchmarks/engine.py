"""The forward model beside OpenSpiel's Go, and the environment beside PettingZoo's Connect Four."""

import random
from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import Any

import pyspiel
from pettingzoo.classic.connect_four.connect_four import env as connect_four

import powargrid_lab as pl
from benchmarks.timing import Row, one_core, rates


def episode(env: Any) -> int:
    """Random legal play, with an observation and a mask at each step."""
    env.reset()
    steps = 0
    for _ in env.agent_iter():
        observation, _, terminated, truncated, _ = env.last()
        legal = observation["action_mask"].nonzero()[0]
        env.step(None if terminated or truncated else legal[int(random.random() * len(legal))])
        steps += not (terminated or truncated)
    return steps


def run() -> Iterator[Row]:
    one_core()
    start, go, seeds = pl.load_map("isle").start(), pyspiel.load_game("go", {"board_size": 11}), count()

    def ours() -> int:
        state, steps = start.copy(), 0
        while len(legal := state.legal_actions()):
            state.apply(legal[int(random.random() * len(legal))])
            steps += 1
        return steps

    def peers() -> int:
        state, steps = go.new_initial_state(), 0
        while len(legal := state.legal_actions()):
            state.apply_action(legal[int(random.random() * len(legal))])
            steps += 1
        return steps

    calls, playouts, peer = rates(ours, lambda: start.copy().playout(next(seeds)), peers, seconds=0.5)
    beside = f"OpenSpiel's 11×11 Go, {peer:,.0f} steps/s"
    yield "list the legal actions and apply one", f"{calls:,.0f} steps/s", beside, f"{calls / peer:.1f}×"
    yield "the same in whole playouts", f"{playouts:,.0f} steps/s", "", f"{playouts / peer:.1f}×"
    steps, peer = rates(partial(episode, pl.Environment("isle")), partial(episode, connect_four()), seconds=0.5)
    yield "PettingZoo step", f"{steps:,.0f} steps/s", f"Connect Four, {peer:,.0f} steps/s", f"{steps / peer:.1f}×"
