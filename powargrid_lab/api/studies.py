"""The experiments that users call: `tournament`, `compare`, `sweep` and `tune`."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from os import PathLike
from typing import TYPE_CHECKING

from powargrid_lab.api.runs import Runs
from powargrid_lab.api.study_results import Comparison, Confirmation, Sweep, Tuning
from powargrid_lab.engine.rules import Rules
from powargrid_lab.errors import ArgumentError, FileError
from powargrid_lab.experiments import comparing, statistics, sweeping, tuning
from powargrid_lab.experiments.arena import Arena
from powargrid_lab.experiments.plan import Plan
from powargrid_lab.experiments.plan_builder import AIs, Handicaps, Maps, Variants, load_maps, make_plan
from powargrid_lab.experiments.provenance import recorded
from powargrid_lab.experiments.sequential import SequentialTest
from powargrid_lab.experiments.store import Store
from powargrid_lab.experiments.workers import Workers
from powargrid_lab.play.setup import MAX_SEED, derive_seed
from powargrid_lab.players.ai import AI, AILike, as_ai
from powargrid_lab.players.budget import Budget
from powargrid_lab.util.arguments import is_number, whole_number
from powargrid_lab.util.progress import bar

if TYPE_CHECKING:
    from distributed import Client
StorePath = str | PathLike[str] | None

FRESH_GAMES = 400  # the fewest games that confirm a winner


@recorded
def tournament(
    ais: AIs,
    maps: Maps = None,
    games: int = 100,
    seed: int = 0,
    *,
    against: "AIs | None" = None,
    plants: Handicaps = None,
    rules: Variants = None,
    budget: Budget | None = None,
    store: StorePath = None,
    workers: int | None = None,
    executor: "Client | None" = None,
    progress: bool = True,
) -> Runs:
    """Play a round robin or, with `against`, each of `ais` against each of a field.

    Each pair plays `games` matches on each map, each seed from both seats. `maps` is by default the
    four skirmish maps. `plants=(2, 3)` gives the first AI of each pair two plants and the second
    three; it and `rules` may be lists of variants. With a `store` folder, the same call later plays
    only what is missing or has changed. `workers` is by default every core, and `executor` takes a
    Dask client. An interrupt returns what has finished.
    """
    plan = make_plan(ais, against, maps, games, seed, plants, rules, budget)
    with _arena(store, workers, executor, progress) as arena:
        return _run(arena, plan, "tournament")


@recorded
def compare(
    ai: AILike,
    opponent: AILike,
    maps: Maps = None,
    games: int | None = None,
    seed: int = 0,
    *,
    margin: float | None = None,
    plants: Sequence[int] | None = None,
    rules: Rules | Mapping[str, object] | None = None,
    budget: Budget | None = None,
    store: StorePath = None,
    workers: int | None = None,
    executor: "Client | None" = None,
    progress: bool = True,
    watch: Callable[[SequentialTest], bool | None] | None = None,
) -> Comparison:
    """Is `ai` better than `opponent`? Play pairs of games until that is known, or up to a cap.

    The cap is `games` on each map, by default 2,000 in all. With `margin=0.05`, the verdict is
    `equivalent` once the score is known to be within 5 points of 50%. `watch(test)` is called after
    each pair, with the `score` and `interval` so far, and stops the test by returning True. The rest
    is as for `tournament`.
    """
    if margin is not None and not (is_number(margin) and 0 < margin < 0.5):
        raise ArgumentError(f"margin must be a fraction between 0 and 0.5, such as 0.05; not {margin!r}.")
    boards = load_maps(maps)
    cap = 2 * max(1, comparing.DEFAULT_CAP // 2 // len(boards)) if games is None else games
    plan = make_plan([ai], [opponent], boards, cap, seed, plants, rules, budget)
    if len(plan.handicaps) > 1 or len(plan.variants) > 1:
        raise ArgumentError("compare takes one handicap and one set of rules. For several, use tournament.")
    test, used = SequentialTest(None if margin is None else float(margin)), []
    with _arena(store, workers, executor, progress) as arena:
        arena.publish(plan, finished=False)
        pairs = comparing.play_until_done(arena, plan, test)
        with bar(None, "compare", progress) as advance, suppress(KeyboardInterrupt), closing(pairs):
            for ids in pairs:
                used += ids
                advance(2, "score {:.0%} to {:.0%}".format(*test.interval))
                if watch and watch(test):
                    break
        arena.publish(plan, used)
    return Comparison(test, Runs(plan, arena, used))


@recorded
def sweep(
    ai: AILike,
    values: Mapping[str, Sequence[object]],
    against: "AIs | None" = None,
    maps: Maps = None,
    games: int = 100,
    seed: int = 0,
    *,
    plants: Sequence[int] | None = None,
    rules: Rules | Mapping[str, object] | None = None,
    budget: Budget | None = None,
    store: StorePath = None,
    workers: int | None = None,
    executor: "Client | None" = None,
    progress: bool = True,
    fresh_games: int = FRESH_GAMES,
) -> Sweep:
    """Score an AI at each value of one or two settings: `sweep("skirmish", {"enemy_cost": [5, 20, 80]})`.

    A name is a parameter of the AI or a field of `Rules`; write `"rules.name"` if it is both. Every
    value meets the same seeds, and the best then plays at least `fresh_games` on fresh ones. `against`
    is by default the AI unchanged. The rest is as for `tournament`.
    """
    fresh_games = whole_number("fresh_games", fresh_games, 2, 100_000)
    grid = sweeping.Grid(as_ai(ai), values, Rules().changed_by(rules))
    plan = make_plan(grid.ais, grid.base if against is None else against, maps, games, seed, plants, grid.rules, budget)
    with _arena(store, workers, executor, progress) as arena:
        runs = _run(arena, plan, "sweep")
        table, by_map = (grid.scores(runs.results, by) for by in ([], ["map"]))
        best, label, variant = grid.winner(plan, table)
        mirror = against is None and grid.rules_only and bool((table.score == 0.5).all())
        to_confirm = runs.complete and not mirror
        confirmation = _confirm(arena, replace(plan, variants=[variant]), label, fresh_games) if to_confirm else None
    return Sweep(table, best, plan.entrants[label], confirmation, runs, by_map, grid, mirror)


@recorded
def tune(
    ai: AILike,
    parameters: Sequence[str] | Mapping[str, Sequence[object]] | None = None,
    against: "AIs | None" = None,
    maps: Maps = None,
    games: int = 20,
    seed: int = 0,
    *,
    trials: int = 50,
    plants: Sequence[int] | None = None,
    rules: Rules | Mapping[str, object] | None = None,
    budget: Budget | None = None,
    store: StorePath = None,
    workers: int | None = None,
    executor: "Client | None" = None,
    progress: bool = True,
    fresh_games: int = FRESH_GAMES,
) -> Tuning:
    """Search an AI's parameters with Optuna, and play the best for at least `fresh_games` on fresh seeds.

    `parameters` names those to vary, by default all that have a range or choices; a dict can narrow
    them: `{"enemy_cost": (5, 50)}`. The first trial is the AI as it is, and every trial meets the same
    seeds. `against` is by default the AI unchanged. The rest is as for `tournament`.
    """
    tunable = tuning.parameters_of(as_ai(ai), parameters)
    return run_tuning(
        tunable,
        against,
        maps,
        games,
        seed,
        trials=trials,
        plants=plants,
        rules=rules,
        budget=budget,
        store=store,
        workers=workers,
        executor=executor,
        progress=progress,
        fresh_games=fresh_games,
    )


def run_tuning(
    tunable: tuning.Tunable,
    against: "AIs | None",
    maps: Maps,
    games: int,
    seed: int,
    *,
    trials: int,
    plants: Sequence[int] | None = None,
    rules: Rules | Mapping[str, object] | None = None,
    budget: Budget | None = None,
    store: StorePath = None,
    workers: int | None = None,
    executor: "Client | None" = None,
    progress: bool = True,
    fresh_maps: Maps = None,
    fresh_games: int = FRESH_GAMES,
    watch: Callable[[tuning.ParameterSearch], None] | None = None,
) -> Tuning:
    """`tune`, for anything that can be varied. The best plays at least `fresh_games`, on `fresh_maps` if given.

    `watch` is called after each trial.
    """
    base, trials = tunable.base, whole_number("trials", trials, 1, 100_000)
    fresh_games = whole_number("fresh_games", fresh_games, 2, 100_000)
    search = tuning.ParameterSearch(tunable, whole_number("seed", seed, 0, MAX_SEED))
    first = make_plan({"trial 0": base}, base if against is None else against, maps, games, seed, plants, rules, budget)
    field = [first.entrants[opponent] for _, opponent in first.pairings]

    def plan_for(ais: Mapping[str, AI], maps: Maps = first.maps) -> Plan:
        return replace(make_plan(ais, field, maps, games, seed, plants, rules, budget), nonce=first.nonce)

    new_maps = None if fresh_maps is None else plan_for({"trial 0": base}, fresh_maps).maps  # checked before any game

    with _arena(store, workers, executor, progress) as arena:
        with bar(trials * len(first), "tune", progress) as advance, suppress(KeyboardInterrupt):
            for _ in range(trials):
                search.try_next(lambda label, candidate: tuning.score(arena, plan_for({label: candidate}), advance))
                if watch:
                    watch(search)
        plan = plan_for(search.tried or {"trial 0": base})
        arena.publish(plan)
        runs = Runs(plan, arena)
        label, best = search.winner()
        fresh = plan if new_maps is None else replace(plan, maps=new_maps)
        confirmation = _confirm(arena, fresh, label, fresh_games) if len(search.tried) == trials else None
    return Tuning(search.table(runs.results), best, tunable.make(best), confirmation, runs, search.study)


@contextmanager
def _arena(store: StorePath, workers: int | None, executor: "Client | None", progress: bool) -> Iterator[Arena]:
    if not isinstance(store, str | PathLike | None):
        raise ArgumentError(f"store must be the path of a folder, not {store!r}.")
    arena = Arena(Store(store), Workers(workers, executor), progress)
    with arena.store.writing():
        yield arena


def _run(arena: Arena, plan: Plan, title: str, publish: bool = True) -> Runs:
    try:
        if publish:
            arena.publish(plan, finished=False)
        played = arena.play(plan, range(len(plan)))
        with bar(len(plan), title, arena.progress) as advance, suppress(KeyboardInterrupt), closing(played):
            for _ in played:
                advance()
        if publish:
            arena.publish(plan)
    except FileError as error:
        error.runs = Runs(plan, arena)
        error.add_note("The matches that finished are in this error's .runs. The same call resumes the run.")
        raise
    return Runs(plan, arena)


def _confirm(arena: Arena, plan: Plan, winner: str, least_games: int) -> Confirmation | None:
    """The best of many noisy scores is too high, so the winner plays again on other seeds."""
    pairings = [pairing for pairing in plan.pairings if pairing[0] == winner]
    games = max(plan.games, 2 * math.ceil(least_games / 2 / (len(pairings) * len(plan.maps))))
    fresh = replace(plan, pairings=pairings, games=games, seed=derive_seed(plan.seed, "fresh"))
    runs = _run(arena, fresh, "confirming", publish=False)
    if not runs.complete:
        return None
    row = statistics.scores(runs.results, ["ai"]).loc[winner]
    return Confirmation(float(row.score), (float(row.low), float(row.high)), len(runs), runs)
