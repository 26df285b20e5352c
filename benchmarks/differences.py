"""How often the intervals of `runs.difference` are right, on simulated games whose truth is known."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from benchmarks.timing import Row
from powargrid_lab.experiments import paired


class World(NamedTuple):
    """Variants and a baseline, each with its chance of winning, against a field.

    `shared` is how often a game is decided by its seed's luck, which is the same for every AI and opponent.
    With `few_games`, all the wins from one seat against one opponent are the same game, as are all the losses.
    """

    variant: float
    baseline: float
    shared: float = 0
    variants: int = 1
    opponents: int = 2
    seeds: int = 50
    few_games: bool = False


WORLDS = {
    "equal": World(0.5, 0.5),
    "equal, on five seeds": World(0.5, 0.5, seeds=5),
    "equal, in 20 variants": World(0.5, 0.5, variants=20),
    "60% and 50%": World(0.6, 0.5),
    "60% and 50%, mostly by the seed's luck": World(0.6, 0.5, shared=0.9, opponents=6),
    "60% and 50%, in few different games": World(0.6, 0.5, few_games=True),
    "99% and 95%": World(0.99, 0.95),
    "90% and 10%": World(0.9, 0.1),
}


class Rates(NamedTuple):
    """How often all of a table's intervals cover the truth, how often any has a verdict, and their mean width."""

    covered: float
    decided: float
    width: float


def tournament(world: World, seed: int) -> pd.DataFrame:
    """The results of the variants, which are numbered, and of `base`."""
    rng, ais = np.random.default_rng(seed), ["base", *map(str, range(world.variants))]
    levels = {"ai": ais, "opponent": range(world.opponents), "seed": range(world.seeds), "player": range(2)}
    rows = pd.MultiIndex.from_product(levels.values(), names=levels).to_frame(index=False)
    luck = np.where(rng.random(len(rows)) < world.shared, rng.random(world.seeds)[rows.seed], rng.random(len(rows)))
    won = luck < np.where(rows.ai == "base", world.baseline, world.variant)
    game = rows.groupby(["ai", "opponent", "player"]).ngroup() * 2 + won if world.few_games else rows.index
    return rows.assign(map="m", pair=rows.index // 2, score=won.astype(float), game=game)


def measure(world: World, trials: int) -> Rates:
    truth, found = world.variant - world.baseline, []
    for seed in range(trials):
        table = paired.differences(paired.chosen_twins(tournament(world, seed), None, "base"), ["ai"])
        covered = (table.low <= truth) & (truth <= table.high)
        found.append((covered.all(), (table.verdict != "undecided").any(), (table.high - table.low).mean()))
    return Rates(*np.mean(found, axis=0).tolist())


def run() -> Iterator[Row]:
    for name, world in WORLDS.items():
        rates = measure(world, 400)
        yield (
            name,
            f"{rates.covered:.1%} covered",
            f"{rates.decided:.1%} decided",
            f"{100 * rates.width:.0f} points wide",
        )
