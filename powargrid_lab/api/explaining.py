"""`Explanation`: why an AI loses, across a run."""

import textwrap
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from powargrid_lab.analysis.explaining import habits, summary
from powargrid_lab.analysis.explaining.habits import Habit
from powargrid_lab.analysis.explaining.suspects import Suspect, suspect
from powargrid_lab.api.match import Match
from powargrid_lab.errors import ArgumentError, PowargridError
from powargrid_lab.experiments import studying
from powargrid_lab.play.columns import Columns
from powargrid_lab.play.cursor import Cursor
from powargrid_lab.play.frames import frame
from powargrid_lab.play.listing import clipped, excerpt, printable
from powargrid_lab.players.ai import AI
from powargrid_lab.util.arguments import whole_number
from powargrid_lab.util.copying import Independent

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from powargrid_lab.api.runs import Runs
    from powargrid_lab.views.bundles import Bundle
    from powargrid_lab.views.report import Html, Point

COLUMNS: Columns = (
    {"finding": "int64", "kind": habits.KINDS, "text": "string", "cost": "float64", "source": "string"}
    | dict.fromkeys(("match_id", "turn", "round"), "int64")
    | {"rate": "float64", "opponents_rate": "float64", "confident": "bool", "association": "bool"}
    | {"code": "string", "parameter": "string"}
)
LISTED, WIDTH = 4, 116
KEY = (
    "A cost is the win chance that a game loses in rounds with the finding, scaled down as far as opponents share it. "
    "Costs overlap, and an association may not be a cause."
)


class Explanation(Independent):
    """Why an AI loses. Get one from `Runs.explain(ai)`.

    `table` has the findings, dearest first and numbered from 1. `match(n)` opens an example of one, and `test(n)` plays
    the comparison for its parameter. `course` and `spending` are the numbers behind `plot()`.
    """

    def __init__(self, runs: "Runs", ai: str, sample: int, rerun: int) -> None:
        self.ai, self._runs = ai, runs
        results = runs.results[runs.results.ai == ai]
        games, notes = studying.study(runs.arena, runs.plan, results, runs.chance_model, sample, rerun)
        self._habits, self._has_costs = habits.habits(games), games[0].chances is not None
        self.course, self.spending = summary.course(games), summary.spending(games)
        self._opening = [f"{ai} scored {results.score.mean():.0%} in {len(results):,} games.", summary.when_lost(games)]
        read = f"This reads {len(games):,} games, {sum(game.has_log for game in games):,} of them with their logs."
        self._notes = [read, *notes]

        entrant, parameters = runs.plan.entrants[ai], {}
        with suppress(PowargridError):  # a loaded run has no Python code to ask
            parameters = entrant.parameters
        self._suspects = [suspect(habit, entrant, parameters) for habit in self._habits]
        self.table = frame(COLUMNS, map(self._row, range(1, len(self) + 1))).set_index("finding")

    def _row(self, number: int) -> tuple[object, ...]:
        habit, suspected = self._finding(number)
        example = habit.examples[0]
        return (
            *(number, habit.kind, habit.text, habit.cost if self._has_costs else np.nan, habit.source),
            *(example.match_id, example.moment.turn, example.round),
            *(habit.rate, habit.their_rate, habit.confident, habit.association),
            *(self._code(habit), suspected.parameter if suspected else None),
        )

    def match(self, finding: int, example: int = 1) -> Match:
        """One of a finding's example games, at the moment when it shows. There are up to three."""
        examples = self._finding(finding)[0].examples
        chosen = examples[whole_number("example", example, 1, len(examples)) - 1]
        ((_, setup, moves),) = self._runs.arena.stored(self._runs.plan, [chosen.match_id])
        match = Match.from_cursor(Cursor(studying.rebuilt(setup, moves, with_log=True)[0], chosen.moment))
        match.chance_model = self._runs.chance_model
        return match

    def test(
        self, finding: int, games: int | None = None, *, workers: int | None = None, progress: bool = True
    ) -> pd.DataFrame:
        """Play other values of a finding's parameter on fresh seeds, and give their `difference` from the AI's own.

        The opponents, maps and rules are the run's, and so is `games` by default.
        """
        from powargrid_lab.api.studies import tournament

        suspected = self._finding(finding)[1]
        if not suspected:
            raise ArgumentError(
                f"Finding {finding} points at no parameter. Change the AI, play both versions against=the same "
                "opponents, and ask for runs.difference(new, old)."
            )
        plan, results = self._runs.plan, self._runs.results
        results, name = results[results.ai == self.ai], suspected.parameter
        ai = plan.entrants[self.ai]
        settings: list[dict[str, Any]] = [{name: value} for value in (suspected.value, *suspected.others)]
        variants = {f"{name}={setting[name]}": AI(ai, **setting) for setting in settings}
        # A handicap is written for the first AI of a pairing.
        is_first = any(first == self.ai for first, _ in plan.pairings)
        handicaps = [plants if is_first else plants[::-1] for plants in plan.handicaps if plants]
        baseline, *others = variants
        return tournament(
            variants,
            {board: plan.maps[board] for board in results["map"].unique()},
            plan.games if games is None else games,
            plan.seed ^ 1,
            against={opponent: plan.entrants[opponent] for opponent in results.opponent.unique()},
            plants=handicaps or None,
            rules=plan.variants,
            budget=plan.budget,
            workers=workers,
            progress=progress,
        ).difference(others, baseline)

    def plot(self, ax: "Axes | None" = None) -> "Figure":
        """Its win chance by round, and its spending beside its opponents'."""
        from powargrid_lab.views.figures.explanation_figure import explanation_figure

        return explanation_figure(self.course, self.spending, ax)

    def html(self, most: int = LISTED, with_calls: bool = False) -> "Html":
        """The first findings in words, for a page. `with_calls` names the calls that follow them up."""
        from powargrid_lab.views import report

        parts = report.paragraph(" ".join(self._opening)), report.points(self._points(most, with_calls))
        return report.Html("\n".join([*parts, report.aside(self._closing(most, with_calls))]))

    def _finding(self, number: object) -> tuple[Habit, Suspect | None]:
        if not self._habits:
            raise ArgumentError("This explanation has no findings.")
        index = whole_number("finding", number, 1, len(self)) - 1
        return self._habits[index], self._suspects[index]

    def _code(self, habit: Habit) -> str | None:
        found = excerpt(self._runs.plan.entrants[self.ai].script, habit.source)
        return found.code if found else None

    def _points(self, most: int, with_calls: bool) -> list["Point"]:
        points = []
        for number in range(1, min(most, len(self)) + 1):
            habit, suspected = self._finding(number)
            facts = [f"Costs {habit.cost:.0%}"] if self._has_costs else []
            if habit.kind != "spending":
                facts.append(f"In {habit.rate:.0%} of its rounds, to its opponents' {habit.their_rate:.0%}")
            facts += ["Only an association"] * habit.association + ["May be chance"] * habit.doubtful
            facts.append(f".match({number}) opens an example" if with_calls else self._example(habit))
            if suspected:
                facts.append(f"{f'.test({number}) plays' if with_calls else 'To test it, play'} {suspected}")
            line = f"{habit.source}   {self._code(habit) or ''}" if habit.source else ""
            headline = clipped(habit.text[:1].upper() + habit.text[1:], 2 * WIDTH)
            points.append((headline, printable(". ".join(facts) + "."), clipped(line, WIDTH - 4)))
        return points

    def _example(self, habit: Habit) -> str:
        example = habit.examples[0]
        fixture = self._runs.plan.fixture(example.match_id)
        return f"See round {example.round} of match {example.match_id}, {' v '.join(fixture.ais)} on {fixture.map}"

    def _closing(self, most: int, with_calls: bool) -> str:
        sentences = ["No finding stands out from chance."] * all(habit.doubtful for habit in self._habits)
        sentences += [f"There are {len(self) - most} more in .table."] * (with_calls and len(self) > most)
        return " ".join([*sentences, *self._notes, *[KEY] * (self._has_costs and bool(self._habits))])

    def _repr_mimebundle_(self, **_: object) -> "Bundle":
        from powargrid_lab.views.figures.picture import with_words

        return with_words(self.html(with_calls=True), self.plot(), "When it loses, and its spending", repr(self))

    def __len__(self) -> int:
        return len(self._habits)

    def __repr__(self) -> str:
        def wrapped(text: str, start: str = "") -> list[str]:
            return textwrap.wrap(printable(text), WIDTH, initial_indent=start, subsequent_indent=" " * len(start))

        spending = self.spending.rename_axis([None, None]).to_string(float_format="{:,.0f}".format)
        lines = [*wrapped(" ".join(self._opening)), "", "Power for each game:", spending, ""]
        for number, (headline, facts, line) in enumerate(self._points(LISTED, with_calls=True), start=1):
            lines += [*wrapped(headline, f"{number}. "), *wrapped(facts, "   "), *[f"   {line}"] * bool(line)]
        return "\n".join([*lines, "", *wrapped(self._closing(LISTED, with_calls=True))])
