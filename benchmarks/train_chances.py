"""Fit the bundled model of win chances, and print how it does on AIs and maps that were left out.

Run `python -m benchmarks.train_chances` after a change to the default rules, the features or the ladder's AIs.
"""

import time

import numpy as np

import powargrid_lab as pl
from powargrid_lab.analysis.chances import fitting
from powargrid_lab.analysis.chances.model import BUNDLED, bundled_model
from powargrid_lab.engine.maps.map_files import SKIRMISH_MAPS

# How many games each AI plays against itself. Game number n is on generated map n, whoever plays it.
GAMES = {"skirmish": 400, "daft_wullie": 100}
FOLDS = 3  # maps are left out a third at a time
BUNDLED_MAP_GAMES = 25


def self_play(ai: pl.AI, board: pl.Map | str, seed: int) -> fitting.Game:
    match = pl.Match(board, [ai, ai], seed=seed).play(progress=False)
    record = match.cursor.record
    if any(turn.fault for turn in record.turns):
        raise SystemExit(f"A game with a fault cannot be learnt from: {match}")
    return fitting.Game.of(record.start, [turn.codes for turn in record.turns])


def joined(parts: list[fitting.Forecasts]) -> fitting.Forecasts:
    return fitting.Forecasts(*map(np.concatenate, zip(*parts, strict=True)))


def left_out(games: dict[str, list[fitting.Game]], name: str) -> fitting.Forecasts:
    """Forecasts of an AI's games, each by a model that has seen neither that AI nor that map."""
    parts = []
    for fold in range(FOLDS):
        others = (enumerate(played) for other, played in games.items() if other != name)
        training = [game for played in others for number, game in played if number % FOLDS != fold]
        parts.append(fitting.forecast(training, games[name][fold::FOLDS]))
    return joined(parts)


def print_row(what: str, games: int, found: fitting.Forecasts) -> None:
    gain = 1 - found.log_loss / found.baseline_log_loss
    print(
        f"| {what} | {games:,} | {found.log_loss:.3f} | {found.baseline_log_loss:.3f} | {gain:.0%} "
        f"| {100 * found.calibration_error:.1f} |",
        flush=True,
    )


def share_of_time() -> float:
    """The time for `Match.chances` over that for the match. `skirmish` is quick, so the share is at its greatest."""
    playing = measuring = 0.0
    for seed in range(41):
        began = time.perf_counter()
        match = pl.Match(SKIRMISH_MAPS[seed % len(SKIRMISH_MAPS)], ["skirmish", "skirmish"], seed).play(progress=False)
        played = time.perf_counter()
        _ = match.chances
        if seed:  # the first loads the model and pandas
            playing, measuring = playing + played - began, measuring + time.perf_counter() - played
    return measuring / playing


def main() -> None:
    ais = {name: pl.AI(name) for name in GAMES}
    games = {
        name: [self_play(ais[name], pl.generate_map(number), number) for number in range(count)]
        for name, count in GAMES.items()
    }
    everything = [game for played in games.values() for game in played]
    fitting.fit(everything).save(BUNDLED)

    print(
        "| self-play left out | games | log-loss | plants and mover | gain | calibration error |\n" + "|---" * 6 + "|"
    )
    forecasts = {name: left_out(games, name) for name in games}
    for name, found in forecasts.items():
        print_row(f"`{name}`", GAMES[name], found)
    print_row("all of these", len(everything), joined(list(forecasts.values())))
    drawn = [self_play(ais["skirmish"], board, seed) for board in SKIRMISH_MAPS for seed in range(BUNDLED_MAP_GAMES)]
    print_row("the bundled maps, with `skirmish` left in", len(drawn), fitting.forecast(everything, drawn))

    print(f"\nWrote {BUNDLED.name}: {bundled_model()}")
    print(f"Chances add {share_of_time():.1%} to the time of `skirmish` self-play.")


if __name__ == "__main__":
    main()
