"""Fit the bundled model of win chances, and print how it does on AIs and maps that were left out.

Run `python -m benchmarks.train_chances` after a change to the default rules, the features or the ladder's AIs.
"""

import time
from random import Random
from typing import NamedTuple

import powargrid_lab as pl
from powargrid_lab.analysis.chances import fitting
from powargrid_lab.analysis.chances.fitting import FOLDS
from powargrid_lab.analysis.chances.model import BUNDLED, bundled_model
from powargrid_lab.engine.maps.map_files import SKIRMISH_MAPS
from powargrid_lab.engine.state import State
from powargrid_lab.play.record import Record
from powargrid_lab.play.setup import Setup


class Count(NamedTuple):
    whole: int
    after_a_slip: int  # these are only learnt from, and never tested on


class Played(NamedTuple):
    """An AI's games against itself. In each list, game number n is on generated map n."""

    whole: list[fitting.Game]
    after_a_slip: list[fitting.Game]


# The cheaper an AI is to run, the more it plays.
GAMES = {
    "skirmish": Count(150, 90),
    "state_machine": Count(80, 20),
    "behaviour_tree": Count(50, 0),
    "influence_map": Count(90, 30),
    "champion": Count(30, 0),
}
LATEST_SLIP = 16  # in turns
BUNDLED_MAP_GAMES = 20


def self_play(ai: pl.AI, board: pl.Map | str, seed: int, start: State | None = None) -> fitting.Game:
    record = Record(Setup.checked(board, [ai, ai], seed), start).play()
    if faults := record.describe_faults(len(record.turns)):
        raise SystemExit(f"{ai.label} cannot be learnt from, on {record.setup.map.name}. {faults[0]}")
    return fitting.Game.of(record.start, [turn.codes for turn in record.turns])


def after_a_slip(ai: pl.AI, seed: int) -> fitting.Game:
    """The rest of a game in which one turn was played at random. Sound play alone never shows what a blunder costs."""
    board, dice = pl.generate_map(seed), Random(seed)
    match = pl.Match(board, [ai, ai], seed, plants=dice.choice([(2, 2), (2, 2), (2, 3), (3, 2)]))
    slipped = match.state
    for _ in range(dice.randint(1, LATEST_SLIP)):
        state = match.state
        if state.playout(seed, turns=1, overcharge=seed % 2 == 0) and not state.result:
            slipped = state
        match.step_turn()
    match.cursor.record.close()
    return self_play(ai, board, seed, slipped)


def play(name: str) -> Played:
    ai, count = pl.AI(name), GAMES[name]
    whole = [self_play(ai, pl.generate_map(number), number) for number in range(count.whole)]
    return Played(whole, [after_a_slip(ai, number) for number in range(count.after_a_slip)])


def left_out(games: dict[str, Played], name: str) -> fitting.Forecasts:
    """Forecasts of an AI's games, each by a model that has seen neither that AI nor that map."""
    others = [part for other, played in games.items() if other != name for part in played]
    parts = []
    for fold in range(FOLDS):
        training = [game for part in others for number, game in enumerate(part) if number % FOLDS != fold]
        parts.append(fitting.forecast(training, games[name].whole[fold::FOLDS]))
    return fitting.Forecasts.joined(parts)


def print_row(what: str, games: int, found: fitting.Forecasts) -> None:
    gain, drawn = 1 - found.log_loss / found.baseline_log_loss, (found.scores == 0.5).mean()
    print(
        f"| {what} | {games:,} | {drawn:.0%} | {found.log_loss:.3f} | {found.baseline_log_loss:.3f} | {gain:.0%} "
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
    games = {name: play(name) for name in GAMES}
    everything = [game for played in games.values() for part in played for game in part]
    fitting.fit(everything).save(BUNDLED)

    print("| self-play left out | games | turns in draws | log-loss | baseline | gain | calibration error |")
    print("|---" * 7 + "|")
    forecasts = {name: left_out(games, name) for name in games}
    for name, found in forecasts.items():
        print_row(f"`{name}`", GAMES[name].whole, found)
    print_row(
        "all of these", sum(count.whole for count in GAMES.values()), fitting.Forecasts.joined(list(forecasts.values()))
    )
    drawn = [self_play(pl.AI("skirmish"), board, seed) for board in SKIRMISH_MAPS for seed in range(BUNDLED_MAP_GAMES)]
    print_row("the bundled maps, with `skirmish` left in", len(drawn), fitting.forecast(everything, drawn))

    print(f"\nWrote {BUNDLED.name}: {bundled_model()}")
    print(f"Chances add {share_of_time():.1%} to the time of `skirmish` self-play.")


if __name__ == "__main__":
    main()
