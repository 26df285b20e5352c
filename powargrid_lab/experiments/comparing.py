"""Comparing two AIs: playing pairs of games until a sequential test has a verdict."""

import random
from collections.abc import Generator
from contextlib import closing

from powargrid_lab.experiments.arena import Arena
from powargrid_lab.experiments.plan import Plan
from powargrid_lab.experiments.sequential import SequentialTest

DEFAULT_CAP = 2000  # games, over all the maps


def play_until_done(arena: Arena, plan: Plan, test: SequentialTest) -> Generator[list[int]]:
    """Feed the test one pair after another, and yield the ids of each pair's matches.

    The order is fixed beforehand, so the verdict does not depend on which worker finishes first.
    """
    with closing(arena.play(plan, shuffled_ids(len(plan.maps), plan.games, plan.seed))) as played:
        for (first_id, first), (second_id, second) in zip(played, played, strict=True):
            score = (plan.score(first_id, first.winner) + plan.score(second_id, second.winner)) / 2
            fixture = plan.fixture(first_id)
            test.add(score, (first.game, second.game), (fixture.map, fixture.sides))
            yield [first_id, second_id]
            if test.done:
                return


def shuffled_ids(maps: int, games: int, seed: int) -> list[int]:
    """A plan's matches with the maps in random order, so that each pair is a fair draw from all of them."""
    order = list(range(maps)) * (games // 2)
    random.Random(seed).shuffle(order)
    ids, used = [], [0] * maps
    for board in order:
        pair = used[board] * maps + board
        used[board] += 1
        ids += [2 * pair, 2 * pair + 1]
    return ids
