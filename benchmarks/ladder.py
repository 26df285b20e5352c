"""How strong the bundled AIs are, and how fair the maps."""

from collections.abc import Iterator

import powargrid_lab as pl
from benchmarks.timing import Row
from powargrid_lab.engine.maps.map_files import SKIRMISH_MAPS

SEED, GAMES, SELF_PLAY = 2027, 100, 200
PAIRINGS = (("skirmish", "daft_wullie", None), ("daft_wullie", "random", None), ("skirmish", "skirmish", (3, 2)))


def run() -> Iterator[Row]:
    for first, second, plants in PAIRINGS:
        runs = pl.tournament({"a": first, "b": second}, games=GAMES, seed=SEED, plants=plants, progress=False)
        row = runs.standings().loc["a"]
        what = f"`{first}` against `{second}`" + (", three plants against two" if plants else "")
        yield what, f"{row.score:.1%}", f"{row.low:.1%} to {row.high:.1%}", f"{len(runs)} games"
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
