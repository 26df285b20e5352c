"""What `compare`, `sweep` and `tune` found."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import pandas as pd

from powargrid_lab.api.runs import Runs
from powargrid_lab.errors import ArgumentError, unknown
from powargrid_lab.experiments.sequential import SequentialTest, elo
from powargrid_lab.experiments.sweeping import Grid
from powargrid_lab.players.ai import AI
from powargrid_lab.players.parameters import Value
from powargrid_lab.util.copying import Independent

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from optuna import Study


class Comparison(Independent):
    """The first AI's `score` (a draw is ½), its 95% `interval`, `elo`, `games`, and the `verdict`.

    The verdict is `better`, `worse`, `undecided` or, given a margin, `equivalent`. `runs` has the matches.
    """

    def __init__(self, test: SequentialTest, runs: Runs) -> None:
        self.score, self.interval, self.verdict, self.games = test.score, test.interval, test.verdict, 2 * test.pairs
        self.elo, self.elo_interval = elo(self.score, self.games), (elo(self.interval[0]), elo(self.interval[1]))
        self.distinct_games = len(runs.matches[["map", "game"]].drop_duplicates())
        self.runs, self._test = runs, test

    def __repr__(self) -> str:
        first, second = self.runs.plan.pairings[0]
        claim = {
            "better": f"{first} is better than {second}",
            "worse": f"{first} is worse than {second}",
            "equivalent": f"{first} is equivalent to {second}, to within {100 * (self._test.margin or 0):g} points",
            "undecided": f"Undecided whether {first} is better than {second}",
        }[self.verdict]
        maps = self.runs.matches["map"].unique().tolist() or list(self.runs.plan.maps)
        lines = [f"{claim}, on {maps[0] if len(maps) == 1 else f'{len(maps)} maps'}."]
        lines.append(f"It {_scored(self.score, *self.interval, self.games)}, or {self.elo:+.0f} Elo.")
        if self.games and (self.runs.matches.groupby("pair").game.nunique() == 1).all():
            lines.append("The two made the same moves in every game.")
        if self._test.evidence < self._test.pairs / 2:
            lines.append(f"Only {self.distinct_games:,} of the games differ. Add jitter or maps for more evidence.")
        faults = self.runs.results.dropna(subset="fault").ai.value_counts()
        lines += [f"{ai} faulted in {count:,} games." for ai, count in faults.items() if count]
        return "\n".join(lines + self.runs.commonest_errors())


@dataclass(frozen=True, repr=False)
class Confirmation(Independent):
    """A winner's score on seeds that played no part in choosing it."""

    score: float
    interval: tuple[float, float]
    games: int
    runs: Runs

    def __repr__(self) -> str:
        return f"On fresh seeds it {_scored(self.score, *self.interval, self.games)}."


@dataclass(frozen=True, repr=False)
class _Search(Independent):
    table: pd.DataFrame
    best: dict[str, Value]
    ai: AI
    confirmation: Confirmation | None
    runs: Runs

    @property
    def _fresh(self) -> tuple[float, float, float] | None:
        return (self.confirmation.score, *self.confirmation.interval) if self.confirmation else None

    def _column(self, name: str) -> str:
        """A setting's column in `table`. One that is named like a result, such as `low`, is under `param_low`."""
        renamed = f"param_{name}"
        return renamed if renamed in self.table and renamed not in self.best else name

    def _verdict(self) -> str:
        best = ", ".join(f"{name}={value}" for name, value in self.best.items()) or "the AI as it was"
        confirmed = self.confirmation or "It was interrupted, so this is not confirmed."
        return f"Best: {best}.\n{confirmed}"


@dataclass(frozen=True, repr=False)
class Sweep(_Search):
    """The result of `sweep`. `table` has the score at each value, and `by_map` the same for each map.

    `best` holds the winning values, `ai` plays with them, and `confirmation` is its score on fresh seeds.
    """

    by_map: pd.DataFrame
    _grid: Grid
    _mirror: bool = False  # an AI played itself, so every score is a half

    def plot(self, ax: "Axes | None" = None, *, measure: str | None = None, map: str | None = None) -> "Figure":
        """For one setting, a curve for each map with 95% bands. For two, a surface.

        `measure` is `score`, `rounds`, `draws` or `first_seat`. By default it is the score, or the rounds
        if an AI played itself under changing rules. `map` keeps only that map.
        """
        from powargrid_lab.views.figures import search_plots

        measure = ("rounds" if self._mirror else "score") if measure is None else measure
        if measure not in list(search_plots.MEASURES):
            raise ArgumentError(unknown("measure", measure, search_plots.MEASURES))
        names, table, by_map, results = list(self.best), self.table, self.by_map, self.runs.results
        title = f"{self.ai.name} by {' and '.join(names)}"
        opponents = {self.runs.plan.entrants[label].name for _, label in self.runs.plan.pairings}
        title += f", against {' and '.join(sorted(opponents))}" if opponents != {self.ai.name} else ""
        if map is not None:
            if map not in list(self.runs.plan.maps):
                raise ArgumentError(unknown("map", map, self.runs.plan.maps))
            table = by_map = by_map[by_map["map"] == map]
            results = results[results["map"] == map]
            title += f", on {map}"
        fresh = self._fresh if measure == "score" and map is None else None
        columns = [self._column(name) for name in names]
        if len(columns) == 1:
            return search_plots.curves(table, by_map, columns[0], measure, fresh, title, ax)
        table = table.join(self._grid.uneven(results).rename("_uneven"))
        return search_plots.surface(table, columns, measure, fresh, title, ax)

    def __repr__(self) -> str:
        even = "An AI scores 50% against itself under any rules, so no value is best. See the last three columns."
        return f"{_shown(self.table)}\n{even if self._mirror else self._verdict()}"


@dataclass(frozen=True, repr=False)
class Tuning(_Search):
    """The result of `tune`. `table` has the score of each trial, and `study` is the Optuna study.

    `best` holds the winning values, `ai` plays with them, and `confirmation` is its score on fresh seeds.
    """

    study: "Study"

    def plot(self, ax: "Axes | None" = None, *, parameter: str | None = None) -> "Figure":
        """Each trial's score with its 95% interval, in order or by one `parameter`, and the best on fresh seeds."""
        from powargrid_lab.views.figures import search_plots

        if parameter is not None and self.best and parameter not in list(self.best):
            raise ArgumentError(unknown("tuned parameter", parameter, self.best))
        column = None if parameter is None else self._column(parameter)
        return search_plots.trials(self.table, column, self._fresh, f"Tuning {self.ai.name}", ax)

    def __repr__(self) -> str:
        return f"{_shown(self.table.nlargest(5, 'score'))}\n{self._verdict()}"


def _shown(table: pd.DataFrame) -> str:
    return table.to_string(float_format="{:.3f}".format, index=False)


def _scored(score: float, low: float, high: float, games: int) -> str:
    return f"scored {score:.1%} (95% interval {low:.1%} to {high:.1%}) over {games:,} games"
