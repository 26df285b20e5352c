"""`champion`'s speed and score beside the champion of version 0.1.0, and its score against `skirmish`."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import psutil

import powargrid_lab as pl
from benchmarks.timing import Row, one_core

BUNDLED = ("isle", "pit", "marsh", "pass")
HELD_OUT = range(5000, 5050)  # never tune on these generator seeds
SEED = 1_000_000  # nor on match seeds from here on
SAVED_BY_0_1_0 = Path(__file__).parents[1] / "tests/fixtures/edition_1/champion.pgr"


def first_champion() -> pl.AI:
    """The script that a saved match holds, with its thinking time put back to the default."""
    return pl.AI(pl.load(SAVED_BY_0_1_0).ais[0], name="champion 0.1.0", thinking_time=0.1)


def cpu_seconds() -> float:
    """Of this process and its sandboxes."""
    here = psutil.Process()
    return sum(sum(process.cpu_times()[:2]) for process in (here, *here.children()))


@dataclass
class SelfPlay:
    ai: pl.AI
    seconds: float = 0
    turns: int = 0
    candidates: int = 0
    searches: int = 0

    def play(self, board: str, seed: int) -> None:
        start = cpu_seconds()
        turns = pl.Match(board, [self.ai, self.ai], seed).cursor.record.play().turns
        self.seconds += cpu_seconds() - start
        self.turns += len(turns)
        for log in (turn.log() for turn in turns):
            self.candidates += sum(len(decision.candidates) for decision in log.decisions)
            self.searches += len(log.searches)

    @property
    def rate(self) -> float:
        return self.turns / self.seconds

    def __str__(self) -> str:
        candidates, searches = self.candidates / self.turns, self.searches / self.turns
        return f"{self.rate:.0f} turns/s, with {candidates:.0f} candidates and {searches:.1f} searches a turn"


def speed() -> Row:
    """The two take turns, a whole game at a time."""
    new, old = SelfPlay(pl.AI("champion")), SelfPlay(first_champion())
    pl.Match("isle", [new.ai, new.ai], rules={"round_limit": 2}).play()  # starts two sandboxes, and loads the code
    for seed in (SEED, SEED + 1):
        for board in BUNDLED:
            new.play(board, seed)
            old.play(board, seed)
    return "`champion` self-play", str(new), f"that of 0.1.0: {old}", f"{new.rate / old.rate:.1f}×"


def trials() -> dict[str, dict]:
    return {
        "bundled maps": {"maps": BUNDLED, "games": 50},
        "50 generated maps": {"maps": [pl.generate_map(seed) for seed in HELD_OUT], "games": 4},
        "bundled maps, 2 plants against 3": {"maps": BUNDLED, "games": 50, "plants": (2, 3)},
        "bundled maps, 2 plants against 4": {"maps": BUNDLED, "games": 50, "plants": (2, 4)},
    }


def score(name: str, opponent: pl.AI, trial: dict) -> Row:
    runs = pl.tournament(["champion"], against=[opponent], seed=SEED, progress=False, workers=1, **trial)
    ours, draws = runs.standings().loc["champion"], runs.matches.winner.isna().sum()
    result = f"{ours.score:.1%} ({ours.low:.1%} to {ours.high:.1%})"
    return f"`champion`, {name}, {len(runs.matches)} games, {draws} drawn", result, f"`{opponent.name}`", ""


def run() -> Iterator[Row]:
    one_core()
    yield speed()
    yield score("bundled maps", first_champion(), {"maps": BUNDLED, "games": 12})
    yield score("25 generated maps", first_champion(), {"maps": [*map(pl.generate_map, HELD_OUT[:25])], "games": 2})
    for name, trial in trials().items():
        yield score(name, pl.AI("skirmish"), trial)
