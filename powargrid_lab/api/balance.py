"""`balance`: is this a fair and decisive game?"""

import math
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from typing import TYPE_CHECKING

import pandas as pd

from powargrid_lab.api.runs import Runs
from powargrid_lab.engine.rules import Rules
from powargrid_lab.errors import ArgumentError
from powargrid_lab.experiments import balance_verdict, balancing
from powargrid_lab.experiments.arena import Arena
from powargrid_lab.experiments.plan_builder import Maps, load_maps, make_plan
from powargrid_lab.experiments.store import Store
from powargrid_lab.experiments.workers import Workers
from powargrid_lab.players.ai import AILike, as_ai
from powargrid_lab.players.budget import Budget
from powargrid_lab.util.copying import Independent
from powargrid_lab.util.progress import bar
from powargrid_lab.views.bundles import Bundle

if TYPE_CHECKING:
    from distributed import Client
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


class Balance(Independent):
    """What `balance` found: a `table` with 95% intervals, the `verdict` in words, and `plot()`.

    `by_map` has the first seat's score on each map. `self_play` holds the AI's matches against itself, and `runs`
    all the others.
    """

    def __init__(self, self_play: Runs, runs: Runs, ai: str, weaker: str) -> None:
        self.self_play, self.runs = self_play, runs
        self.table = pd.DataFrame(columns=[*balancing.COLUMNS, "note"])
        self.by_map = pd.DataFrame(columns=["score", "low", "high", "games", "distinct"])
        if len(self_play):
            self.table = balancing.course_of_games(self_play.results)
            self.by_map = balancing.seats_by_map(self_play.results)
        if len(runs):
            turns = balancing.idle_turns(runs.plan, runs.table("turns", columns=["player", "spent"]))
            self.table = pd.concat([self.table, balancing.contests(runs.results, turns)])
        self.table.index.name = "measure"

        lines = balance_verdict.sentences(self.table, self.by_map, ai, weaker)
        if not runs.complete:
            lines.append("It was interrupted, so not all the games were played.")
        self.verdict = "\n".join(lines + (self_play.commonest_errors() or runs.commonest_errors()))
        self._ai, self._weaker = ai, weaker

    def plot(self, ax: "Axes | None" = None) -> "Figure":
        """Every score and share of the table, with its interval."""
        from powargrid_lab.views.figures.balance_figure import balance_figure

        return balance_figure(self.table, list(self.runs.plan.maps), self._ai, self._weaker, ax)

    def __repr__(self) -> str:
        return f"{self.table.to_string(float_format='{:.3f}'.format)}\n\n{self.verdict}"

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        """The verdict above the figure."""
        from powargrid_lab.views.figures.balance_figure import report

        return report(self.verdict, self.plot(), repr(self))


def balance(
    maps: Maps = None,
    rules: Rules | Mapping[str, object] | None = None,
    *,
    ai: AILike = "skirmish",
    weaker: AILike = "daft_wullie",
    games: int | None = None,
    seed: int = 0,
    budget: Budget | None = None,
    workers: int | None = None,
    executor: "Client | None" = None,
    progress: bool = True,
    watch: Callable[[int, int], bool | None] | None = None,
) -> Balance:
    """Is this a fair and decisive game? `balance(["isle"], Rules(tower_range=3))`.

    `ai` plays itself, then `weaker`, and then itself with a piece or the routing taken away. Each of these
    questions takes `games` on each map, by default about 48 in all. `watch(played, planned)` is called after
    each match, and stops the run by returning True. The rest is as for `tournament`.
    """
    boards = load_maps(maps)
    for board in boards.values():
        balancing.check_map(board)
    if games is None:
        games = 2 * math.ceil(balancing.DEFAULT_GAMES / 2 / len(boards))
    strong, weak = as_ai(ai).frozen(), as_ai(weaker)
    entrants = balancing.entrants(strong, weak)
    plan = make_plan(entrants, {balancing.INTACT: strong}, boards, games, seed, None, rules, budget)
    if len(plan.variants) > 1:
        raise ArgumentError("balance takes one set of rules. To judge several, call it for each.")
    mirror, mirror_ids = balancing.self_play(plan)

    arena, played, planned = Arena(Store(None), Workers(workers, executor), False), 0, len(mirror_ids) + len(plan)
    with bar(planned, "balance", progress) as advance, suppress(KeyboardInterrupt):
        for part, ids in ((mirror, mirror_ids), (plan, range(len(plan)))):
            with closing(arena.play(part, ids)) as matches:
                for _ in matches:
                    played += 1
                    advance()
                    if watch and watch(played, planned):
                        raise KeyboardInterrupt
    # Only matches up to the interruption count, since those that finish early are the short ones.
    whole_pairs = max(0, played - len(mirror_ids)) // 2
    self_play = Runs(mirror, arena, list(mirror_ids[:played]))
    runs = Runs(plan, arena, list(range(2 * whole_pairs)))
    self_play.planned, runs.planned = len(mirror_ids), len(plan)
    return Balance(self_play, runs, strong.label, weak.label)
