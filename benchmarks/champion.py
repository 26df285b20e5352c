"""`champion`: how its games against itself end, its score against `skirmish`, and its gain on version 0.1.0."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil

import powargrid_lab as pl
from benchmarks.timing import Row, one_core
from powargrid_lab.experiments import balancing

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


def percent(estimate: float, low: float, high: float) -> str:
    return f"{estimate:.0%} ({low:.0%} to {high:.0%})"


def self_play(ai: str, name: str, maps: Sequence, games: int) -> Iterator[Row]:
    """So many `games` on each map. `balance` plays these first, and is stopped before its other questions."""
    table = pl.balance(
        maps,
        ai=ai,
        games=games,
        seed=SEED,
        workers=1,
        progress=False,
        watch=lambda played, _: played == games * len(maps),
    ).table
    for measure in (balancing.DRAWS, balancing.ENDED, balancing.FIRST_SEAT):
        row = table.loc[measure]
        yield (
            f"`{ai}` self-play, {name}, {row.games} games: {measure}",
            percent(row.estimate, row.low, row.high),
            "",
            "",
        )


def score(opponent: pl.AI, name: str, maps: Sequence, games: int, plants: tuple[int, int] | None = None) -> Row:
    runs = pl.tournament(
        ["champion"], maps, games, against=[opponent], plants=plants, seed=SEED, progress=False, workers=1
    )
    ours, draws = runs.standings().loc["champion"], runs.matches.winner.isna().sum()
    result = percent(ours.score, ours.low, ours.high)
    return f"`champion`, {name}, {len(runs.matches)} games, {draws} drawn", result, f"`{opponent.label}`", ""


def run() -> Iterator[Row]:
    one_core()
    generated, skirmish = [pl.generate_map(seed) for seed in HELD_OUT], pl.AI("skirmish")
    yield speed()
    yield from self_play("champion", "bundled maps", BUNDLED, 4)
    yield from self_play("champion", "generated maps", generated[:24], 2)
    yield from self_play("skirmish", "generated maps", generated, 2)
    yield score(skirmish, "bundled maps", BUNDLED, 10)
    yield score(skirmish, "generated maps", generated[:32], 2)
    yield score(skirmish, "bundled maps, 2 plants against 4", BUNDLED, 6, plants=(2, 4))
    yield score(skirmish, "generated maps, 2 plants against 4", generated[:20], 2, plants=(2, 4))
    yield score(first_champion(), "bundled maps", BUNDLED, 2)
    yield score(first_champion(), "generated maps", generated[:6], 2)
