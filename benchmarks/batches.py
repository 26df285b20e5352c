"""The batched environment beside pgx's, by CPU time on one core."""

import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import psutil

import powargrid_lab as pl
from benchmarks.timing import Row, one_core

SIZE, STEPS, ROUNDS = 256, 200, 7

Work = Callable[[], float]  # plays `STEPS` steps, and returns the CPU seconds that the environment took


def random_legal(masks: Any, random: np.random.Generator) -> Any:
    """One of each game's legal actions, or 0 if it has none."""
    masks = np.asarray(masks).view(bool)
    games, actions = np.divmod(np.flatnonzero(masks), masks.shape[1])
    counts = np.bincount(games, minlength=len(masks))
    picks = counts.cumsum() - counts + (random.random(len(masks)) * counts).astype(int)
    return np.where(counts, np.append(actions, 0)[picks], 0).astype(np.int32)


def timed(step: Callable[[Any], Any], masks: Any) -> Work:
    """Random legal play. `step` returns the next masks, and only it is timed: choosing actions is the agent's work."""
    random = np.random.default_rng(0)

    def work() -> float:
        nonlocal masks
        seconds = 0.0
        for _ in range(STEPS):
            actions = random_legal(masks, random)
            start = time.process_time()
            masks = step(actions)
            seconds += time.process_time() - start
        return seconds

    return work


def ours(**settings: Any) -> Work:
    env = pl.VectorEnvironment("isle", SIZE, **settings)
    return timed(lambda actions: env.step(actions)[0]["action_mask"], env.reset(seed=0)[0]["action_mask"])


def peers(name: str) -> Work:
    """Compiled and batched, with pgx's own wrapper to restart finished games. Its state holds the observation."""
    import jax
    import pgx
    from pgx.experimental import auto_reset

    env, keys = pgx.make(name), jax.random.split(jax.random.key(0), SIZE)
    advance, state = jax.jit(jax.vmap(auto_reset(env.step, env.init))), jax.jit(jax.vmap(env.init))(keys)

    def step(actions: Any) -> Any:
        nonlocal state
        state = jax.block_until_ready(advance(state, actions, keys))
        return state.legal_action_mask

    return timed(step, state.legal_action_mask)


def against_lua(size: int) -> float:
    """Steps a second, counting the sandboxes' time and the choice of actions."""

    def seconds() -> float:
        us = psutil.Process()
        return sum(each.cpu_times().user + each.cpu_times().system for each in (us, *us.children()))

    env = pl.VectorEnvironment("isle", size, "random")
    work = timed(lambda actions: env.step(actions)[0]["action_mask"], env.reset(seed=0)[0]["action_mask"])
    work()
    start = seconds()
    work()
    rate = size * STEPS / (seconds() - start)
    env.close()
    return rate


def run() -> Iterator[Row]:
    one_core()
    works = [ours(), ours(copy=False), ours(shaping={"plant": 0.05}), peers("go_9x9"), peers("hex")]
    seconds = [[work() for work in works] for _ in range(1 + ROUNDS)][1:]  # the first round compiles
    fresh, reused, shaped, go, hex = SIZE * STEPS / np.median(seconds, axis=0)
    beside = f"pgx's 9×9 Go, {go:,.0f} steps/s; its 11×11 Hex, {hex:,.0f} steps/s"
    for work, rate, peer in (
        (f"{SIZE} environments on `isle`", fresh, beside),
        ("the same with `copy=False`", reused, ""),
        ("the same with shaped rewards", shaped, ""),
    ):
        yield work, f"{rate:,.0f} steps/s", peer, f"{rate / go:.1f}×; {rate / hex:.2f}×"
    for size in (8, 32):
        yield f"{size} environments against `random`", f"{against_lua(size):,.0f} steps/s", "", ""
