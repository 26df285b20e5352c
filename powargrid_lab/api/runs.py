"""`Runs`: the results of many matches."""

from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from powargrid_lab.analysis.chances import fitting
from powargrid_lab.analysis.chances.model import ChanceModel, bundled_model, checked_model
from powargrid_lab.api.match import Match
from powargrid_lab.errors import ArgumentError, unknown
from powargrid_lab.experiments import outcomes, paired, selecting, statistics, tables
from powargrid_lab.experiments.arena import Arena
from powargrid_lab.experiments.plan import Plan
from powargrid_lab.experiments.provenance import Provenance
from powargrid_lab.experiments.reproducing import Reproduction, reproduce
from powargrid_lab.experiments.store import Store
from powargrid_lab.experiments.workers import Workers
from powargrid_lab.play.cursor import Cursor
from powargrid_lab.play.given_rows import Row
from powargrid_lab.play.listing import printable
from powargrid_lab.play.saving import reading
from powargrid_lab.players.ai import AILike
from powargrid_lab.util.arguments import file_path, flag, listed, whole_number
from powargrid_lab.util.files import replacing

if TYPE_CHECKING:
    from powargrid_lab.api.explaining import Explanation
    from powargrid_lab.api.plotting import Plots

MOST = 100_000  # games that `explain` reads


def _table(name: str) -> Any:
    doc = f"`Match.{name}` for all the matches, with `match_id` and `ai`. See `table` to ask for less."
    return property(lambda runs: runs.cached_table(name), doc=doc)


class Runs:
    """What `tournament` returns: `matches`, `results`, `standings()`, `ratings()`, `plot`, and every match's log."""

    def __init__(self, plan: Plan, arena: Arena, only: list[int] | None = None) -> None:
        self.plan, self.arena = plan, arena
        self._matches = tables.matches(plan, arena.store, only)
        self.planned = len(plan if only is None else only)
        self._built: dict[str, pd.DataFrame] = {}
        self._chance_model = bundled_model()

    @classmethod
    def from_store(cls, path: str | PathLike[str]) -> Self:
        """The latest run in a store's folder."""
        store = Store(path)
        head = store.read_head()
        store.scan()
        with reading(path, "store"):
            return cls(Plan.from_json(head["plan"]), Arena(store, Workers(), progress=True), head["only"])

    @property
    def matches(self) -> pd.DataFrame:
        """One row for each match. `winner` is 0 or 1, as in `ai_0` and `ai_1`, or missing for a draw."""
        return self._matches.copy()

    @property
    def results(self) -> pd.DataFrame:
        """One row for each AI in each match, with its `score` and all that was varied: ready for `groupby`."""
        return self._results.copy()

    @cached_property
    def _results(self) -> pd.DataFrame:
        return tables.results(self.plan, self._matches)

    @property
    def complete(self) -> bool:
        """False if the run was interrupted."""
        return len(self._matches) == self.planned

    def where(self, **values: object) -> "Runs":
        """Only some matches, by columns of `results`: `runs.where(cannon_cost=60, map=["isle", "pit"])`.

        A value may also be a `range`, or None for one that is missing.
        """
        rows = self._results
        for column, wanted in values.items():
            self._check_column(column)
            rows = rows[selecting.having(self._results[column], wanted).loc[rows.index]]
        some = Runs(self.plan, self.arena, rows.match_id.unique().tolist())
        some.chance_model = self.chance_model
        return some

    def standings(self) -> pd.DataFrame:
        """Each AI's score with its 95% interval, its wins, draws and losses, and its faults.

        After `against=`, the field is ranked apart, below the entrants, and `role` says which each AI is.
        """
        return statistics.standings(self._results, tables.field(self.plan))

    def scores(self, by: str | Sequence[str] = ("ai", "opponent")) -> pd.DataFrame:
        """The score, with its 95% interval, for each group of `results`: `runs.scores(["ai", "map"])`."""
        columns = listed(by)
        if not columns:
            raise ArgumentError("by needs at least one column of results.")
        for column in columns:
            self._check_column(column)
        return statistics.scores(self._results, list(dict.fromkeys(columns)))

    def ratings(self) -> pd.DataFrame:
        """Elo ratings with 95% intervals, from one fit over all the results. The middle of the field is 0."""
        return statistics.ratings(self._results)

    def difference(self, a: object, b: object, by: str | Sequence[str] = ()) -> pd.DataFrame:
        """`a`'s score less `b`'s against their common opponents, paired by seed, with its 95% interval.

        `a` may be several AIs, and `by` names columns of `results` to split by. There is a row for each,
        and the intervals allow for their number. `plot.differences(baseline=b)` draws them.
        """
        columns = listed(by)
        for column in columns:
            self._check_column(column)
        return paired.differences(paired.chosen_twins(self._results, a, b), list(dict.fromkeys(["ai", *columns])))

    def explain(self, ai: object, *, sample: int = 400, rerun: int = 40) -> "Explanation":
        """Why does this AI lose? When its games slip away, what it buys, and what recurs, ranked by win chance lost.

        It reads the moves of up to `sample` games. For `rerun` of those it runs the AIs again, which gives the lines
        of Lua, the refusals and the searches.
        """
        from powargrid_lab.api.explaining import Explanation

        labels = self._results.ai[selecting.having(self._results.ai, ai)].unique()
        if len(labels) != 1:
            raise ArgumentError(f"explain takes one AI that has finished a match, not {ai!r}.")
        return Explanation(
            self, labels[0], whole_number("sample", sample, 1, MOST), whole_number("rerun", rerun, 0, MOST)
        )

    @property
    def plot(self) -> "Plots":
        """Figures, such as `runs.plot.ratings()`. Each takes `ax`.

        `win_matrix`, `ratings`, `differences`, `seat_bias`, `map_bias`, `lengths`, `economy`, `territory`,
        `built`, `destroyed` and `terms`.
        """
        from powargrid_lab.api.plotting import Plots

        return Plots(self.plan, self._results, self.table)

    actions, events, decisions, terms = _table("actions"), _table("events"), _table("decisions"), _table("terms")
    searches, turns, pieces, console = _table("searches"), _table("turns"), _table("pieces"), _table("console")
    drawings, states = _table("drawings"), _table("states")

    def cached_table(self, name: str) -> pd.DataFrame:
        """A copy of the whole `table(name)`, which is built only the first time."""
        if name not in self._built:
            self._built[name] = self.table(name)
        return self._built[name].copy()

    def table(
        self, name: str, matches: int | Iterable[int | Row] | None = None, columns: Sequence[str] | None = None
    ) -> pd.DataFrame:
        """One of a match's tables, for some matches and columns: `runs.table("decisions", [0, 1], ["score"])`.

        `matches` is ids, rows with a `match_id`, or a mask such as `runs.matches.rounds > 20`.
        `turns`, `events` and `pieces` are quick. The others are rebuilt by playing the matches again.
        """
        return self.arena.table(self.plan, name, self._chosen(matches), None if columns is None else listed(columns))

    def to_arrays(
        self, matches: int | Iterable[int | Row] | None = None, *, shape: tuple[int, int] | None = None
    ) -> dict[str, NDArray[np.generic]]:
        """Arrays to learn from, with a row for each accepted action, as the environments would show it.

        They are `observation`, `action_mask`, `action`, `outcome`, `match_id`, `turn`, `player` and `ai`. `matches`
        is as for `table`, and `shape` as for an environment. No AI plays again.
        """
        from powargrid_lab.experiments.arrays import arrays

        return arrays(self.plan, self.arena.store, self._chosen(matches), shape)

    def _chosen(self, matches: int | Iterable[int | Row] | None) -> list[int]:
        return self._matches.match_id.tolist() if matches is None else selecting.match_ids(self._matches, matches)

    def match(self, match_id: int | Row) -> Match:
        """Any row of `matches`, or its id, as a whole match, with its controller and heatmaps."""
        fixture = self.plan.fixture(selecting.match_id(self._matches, match_id))
        _, moves = next(self.arena.store.moves([self.plan.key(fixture)]))
        match = Match.from_cursor(Cursor(outcomes.rebuild(self.plan.setup(fixture), moves)))
        match.chance_model = self.chance_model
        return match

    @property
    def chance_model(self) -> ChanceModel:
        """The model of win chances that this run's matches use. It can be set, as `Match.chance_model` can."""
        return self._chance_model

    @chance_model.setter
    def chance_model(self, model: ChanceModel | str | PathLike[str]) -> None:
        self._chance_model = checked_model(model)

    def fit_chances(self) -> ChanceModel:
        """Fit win chances to these games, for other rules, a mission or more sides. It becomes `chance_model`.

        The AIs should be about equally strong. The model is tested on games that are left out, and this raises if it
        forecasts them no better than calling every game even. Games with a fault, and repeats, are not used.
        """
        distinct = self._matches[self._matches.error.isna()].drop_duplicates(["map", "game"])
        ids = distinct.match_id.sample(min(len(distinct), fitting.MOST_GAMES), random_state=0).tolist()
        fixtures = {self.plan.key(fixture): fixture for fixture in map(self.plan.fixture, ids)}
        games = {
            key: fitting.Game.of(self.plan.setup(fixtures[key]).start(), moves.codes)
            for key, moves in self.arena.store.moves(fixtures)
        }
        self.chance_model = fitting.fit_and_test([games[key] for key in fixtures])
        return self.chance_model

    @property
    def provenance(self) -> list[Provenance]:
        """The `date`, `call`, `system` and `versions` of each run that was made in this store, oldest first."""
        return deepcopy(self.arena.store.history)

    def reproduce(
        self, agents: Mapping[str, AILike] | None = None, *, workers: int | None = None, progress: bool = True
    ) -> Reproduction:
        """Play the matches again from what is stored, and say whether they go the same way. The store is only read.

        Python code is not stored, so a loaded run needs it back: `agents={"label": agent}`.
        """
        if not isinstance(agents, Mapping | None):
            raise ArgumentError(f'agents must be a dict, such as {{"label": agent}}, not {agents!r}.')
        arena = Arena(self.arena.store, Workers(workers), progress)
        return reproduce(arena, self.plan, self._matches.match_id.tolist(), agents or {})

    def report(
        self,
        path: str | PathLike[str],
        *,
        title: str = "Tournament",
        replays: int | Iterable[int | Row] | None = None,
        private: bool = False,
    ) -> None:
        """Write one web page that works offline: standings, figures, replays, and how the run was made.

        `replays` chooses matches as for `table`; by default there are up to three. A `private` page has
        names, results and moves, but nothing from the AIs' code: no errors, decisions, lines or messages.
        """
        from powargrid_lab.api import reporting

        target = file_path(path, "report.html")
        page = reporting.html(self, str(title), replays, flag("private", private))
        with replacing(target) as file:
            file.write(page)

    def _check_column(self, name: str) -> None:
        if not isinstance(name, str) or name not in self._results:
            raise ArgumentError(unknown("column of results:", name, self._results.columns))

    def __len__(self) -> int:
        return len(self._matches)

    def __repr__(self) -> str:
        done = f"{len(self):,} matches" if self.complete else f"{len(self):,} of {self.planned:,} matches (unfinished)"
        lines = [done, self.standings().to_string(float_format="{:.3f}".format)]
        if pooled := tables.mixed(self.plan, self._results):
            lines.append(f"This pools several values of {' and '.join(pooled)}. See .scores(...) and .where(...).")
        return "\n".join(lines + self.commonest_errors())

    def commonest_errors(self) -> list[str]:
        """The commonest errors, a line for each."""
        faults = self._matches.dropna(subset="error").error.str.split("\n").str[0].value_counts()
        return [f"{count:,} × {printable(str(error))}" for error, count in faults.head(5).items()]
