"""How fair the bundled maps are in `skirmish` self-play."""

from collections.abc import Iterator

import powargrid_lab as pl
from benchmarks.timing import Row
from powargrid_lab.engine.maps.map_files import SKIRMISH_MAPS

SEED, SELF_PLAY = 2027, 200


def run() -> Iterator[Row]:
    runs = pl.tournament(["skirmish", "skirmish"], games=2 * SELF_PLAY, seed=SEED, progress=False)
    for name in SKIRMISH_MAPS:
        games = runs.matches.query("map == @name").drop_duplicates("seed")
        wins = " and ".join(f"{(games.winner == seat).sum() / len(games):.0%}" for seat in (0, 1))
        yield (
            f"self-play on `{name}`",
            wins,
            f"{games.winner.isna().mean():.1%} drawn",
            f"{games.rounds.median():.0f} rounds",
        )
