"""`champion`'s score against `skirmish`: at level terms, on maps that it was not tuned on, and under handicaps."""

from collections.abc import Iterator

import powargrid_lab as pl
from benchmarks.timing import Row

BUNDLED = ("isle", "pit", "marsh", "pass")
HELD_OUT = range(5000, 5050)  # never tune on these generator seeds
SEED = 1_000_000  # nor on match seeds from here on


def trials() -> dict[str, dict]:
    return {
        "bundled maps": {"maps": BUNDLED, "games": 50},
        "50 generated maps": {"maps": [pl.generate_map(seed) for seed in HELD_OUT], "games": 4},
        "bundled maps, 2 plants against 3": {"maps": BUNDLED, "games": 50, "plants": (2, 3)},
        "bundled maps, 2 plants against 4": {"maps": BUNDLED, "games": 50, "plants": (2, 4)},
    }


def play(trial: dict) -> pl.Runs:
    return pl.tournament(["champion"], against=["skirmish"], seed=SEED, progress=False, **trial)


def row(name: str, runs: pl.Runs) -> Row:
    ours = runs.standings().loc["champion"]
    score = f"{ours.score:.1%} ({ours.low:.1%} to {ours.high:.1%})"
    return f"`champion`, {name}, {len(runs.matches)} games", score, f"`skirmish`, {1 - ours.score:.1%}", ""


def run() -> Iterator[Row]:
    for name, trial in trials().items():
        yield row(name, play(trial))
