"""`runs.plot`: choosing the rows that each plot needs. The drawing is in `views`."""

from collections.abc import Callable, Sequence

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from powargrid_lab.engine.names import PIECES
from powargrid_lab.errors import ArgumentError, unknown
from powargrid_lab.experiments import evidence, paired, tables
from powargrid_lab.experiments.plan import Plan
from powargrid_lab.experiments.plan_builder import MAX_MATCHES
from powargrid_lab.players.ai import AI
from powargrid_lab.util.arguments import is_number, listed, whole_number
from powargrid_lab.views.figures import game_plots, score_plots, term_plots
from powargrid_lab.views.figures.chart import blank

Names = str | Sequence[str] | None

MAX_NAMED_VARIANTS = 3
OUTCOMES = {1.0: "won", 0.0: "lost", 0.5: "drew"}
ECONOMY = {
    "income": "power gained in a turn",
    "spent": "power spent in a turn",
    "plants": "plants",
    "damage": "damage dealt in a turn",
}


class Plots:
    """Plots of a run. Each returns a matplotlib figure: a new one, or the one that `ax` is in.

    Who is strong: `win_matrix`, `ratings`, `differences`. What else sways results: `seat_bias`, `map_bias`.
    How games go: `lengths`, `economy`, `territory`, `built`, `destroyed`. Why: `terms`.
    Where a run has several rules or handicaps, a plot shows each apart, or else says that it pools them.
    """

    def __init__(self, plan: Plan, results: pd.DataFrame, table: Callable[..., pd.DataFrame]) -> None:
        self._plan, self._table = plan, table
        outcomes = pd.Categorical(results.score.map(OUTCOMES), list(OUTCOMES.values()))
        self._results = results.assign(outcome=outcomes, _variant=tables.variant_labels(plan, results))

    def __repr__(self) -> str:
        return f"<Plots: {', '.join(name for name in vars(Plots) if not name.startswith('_'))}>"

    def __call__(self, ax: Axes | None = None) -> Figure:
        """The same as `ratings`."""
        return self.ratings(ax)

    def win_matrix(self, ax: Axes | None = None) -> Figure:
        """Each AI's score against each other one, with 95% intervals. The strongest is at the top.

        After `against=`, the entrants are the rows and the field is the columns.
        """
        return score_plots.win_matrix(self._results, tables.field(self._plan), ax)

    def ratings(self, ax: Axes | None = None) -> Figure:
        """Elo ratings with 95% intervals, and how often each AI faulted."""
        return score_plots.ratings(self._results, ax)

    def differences(
        self, ax: Axes | None = None, *, baseline: str | None = None, ai: Names = None, by: str | None = None
    ) -> Figure:
        """A forest plot of each AI's score less that of a `baseline`, by default the first, as in `runs.difference`.

        `ai` keeps only those named, and `by` splits each by a column of `runs.results`, such as `"map"`.
        """
        named = next(iter(self._plan.entrants)) if baseline is None else baseline
        base = _check("AI", named.label if isinstance(named, AI) else named, list(self._plan.entrants))
        if by is not None:
            self._column(self._results, by)
        if self._results.empty:
            return blank(ax, f"Better than {base}?")
        if ai is None and paired.twins(self._results, set(self._plan.entrants) - {base}, base).empty:
            return blank(ax, f"Better than {base}?", "No other AI met the same opponents.")
        rows = self._results.assign(_variant=tables.variant_labels(self._plan, self._results, by or ""))
        return score_plots.differences(paired.chosen_twins(rows, ai, base), by, base, ax)

    def seat_bias(self, ax: Axes | None = None, *, ai: Names = None) -> Figure:
        """The score of whoever moves first on each map, with 95% intervals.

        A far stronger AI wins from both seats, which hides the bias. `ai` keeps only the matches
        of one AI, or those between several.
        """
        names = None if ai is None else listed(ai)
        rows = self._where(ai=names, opponent=names if names and len(names) > 1 else None)
        return score_plots.seat_bias(self._results[self._results.match_id.isin(rows.match_id)], ax)

    def map_bias(self, ax: Axes | None = None) -> Figure:
        """Each AI's score on each map, with 95% intervals. After `against=`, only the entrants'."""
        return score_plots.map_bias(self._results, tables.field(self._plan), ax)

    def lengths(self, ax: Axes | None = None, *, by: str = "map", ai: Names = None, map: Names = None) -> Figure:
        """Histograms of the rounds that games took, coloured by how they ended.

        There is one for each value of `by`, a column of `runs.results` or `"outcome"`. `ai` and `map`
        keep only those named.
        """
        rows = self._where(ai=ai, map=map)
        ending = pd.Series("decisive", rows.index).mask(rows.score == 0.5, "drawn")
        ending = ending.mask(~rows.reason.isin(["plants", "round_limit"]), "ended by a fault")
        games = rows.assign(group=self._groups(rows, by), ending=ending).drop_duplicates(["match_id", "group"])
        return game_plots.lengths(games, by, ax)

    def economy(
        self,
        ax: Axes | None = None,
        *,
        measure: str = "income",
        by: str = "ai",
        ai: Names = None,
        map: Names = None,
        sample: int | None = 1000,
    ) -> Figure:
        """Mean `income`, `spent`, `plants` or `damage` in each round, with 95% bands.

        There is a line for each value of `by`, a column of `runs.results`; `by="outcome"` sets winners
        against losers. `ai` and `map` keep only those named. It reads at most `sample` matches, or all if None.
        """
        _check("measure", measure, list(ECONOMY))
        return self._over_time("Economy", measure, ECONOMY[measure], by, self._where(ai=ai, map=map), sample, ax)

    def territory(
        self, ax: Axes | None = None, *, by: str = "ai", ai: Names = None, map: Names = None, sample: int | None = 1000
    ) -> Figure:
        """The mean number of tiles held in each round, with 95% bands.

        There is a line for each value of `by`, a column of `runs.results`; `by="outcome"` sets winners
        against losers. `ai` and `map` keep only those named. It reads at most `sample` matches, or all if None.
        """
        return self._over_time("Territory", "tiles", "tiles held", by, self._where(ai=ai, map=map), sample, ax)

    def built(
        self,
        ax: Axes | None = None,
        *,
        map: str | None = None,
        piece: Names = None,
        ai: Names = None,
        player: int | None = None,
        sample: int | None = 100,
    ) -> Figure:
        """Where pieces get built on one `map`, by default the first.

        `piece`, `ai` and `player` (0 moves first) keep only those pieces and builders. It plays at most
        `sample` matches again, or all if None.
        """
        query = "action == 'build' and ok"
        return self._places("built", "actions", ["action", "ok"], query, map, piece, ai, player, sample, ax)

    def destroyed(
        self,
        ax: Axes | None = None,
        *,
        map: str | None = None,
        piece: Names = None,
        ai: Names = None,
        player: int | None = None,
        sample: int | None = 500,
    ) -> Figure:
        """Where pieces get destroyed on one `map`, by default the first. Those that go with a beaten owner don't count.

        `piece`, `ai` and `player` (0 moves first) keep only those pieces and owners. It reads at most
        `sample` matches, or all if None.
        """
        query = "event == 'destroyed' and cause == 'damage'"
        return self._places("destroyed", "events", ["event", "cause"], query, map, piece, ai, player, sample, ax)

    def terms(
        self,
        ax: Axes | None = None,
        *,
        ai: str | None = None,
        opponent: Names = None,
        kind: Names = None,
        map: Names = None,
        sample: int | None = 80,
    ) -> Figure:
        """Which score terms decide the choices of one `ai`, by default the first, in its wins and in its losses.

        A choice is decided by the term that gave the chosen candidate most of its lead over the next
        best. `opponent`, `kind` (of decision) and `map` keep only those named. It plays at most `sample`
        matches again, up to half of them wins and half losses, or all if None.
        """
        ai = _check("AI", next(iter(self._plan.entrants)) if ai is None else ai, list(self._plan.entrants))
        rows = self._where(ai=ai, map=map, opponent=opponent).query("score != 0.5")
        title = f"What decides the choices of {ai}"
        if rows.empty:
            return blank(ax, title, "It has won or lost no match.")
        used = pd.concat([_sample(group, sample, share=0.5) for _, group in rows.groupby("score")])
        decisions = self._log("decisions", used, ["decision", "kind", "candidate", "x", "y", "score", "rank", "chosen"])
        if kind is not None:
            kinds = list(decisions.kind.unique())
            decisions = decisions[decisions.kind.isin([_check("kind", name, kinds) for name in listed(kind)])]
        terms = self._table("terms", decisions.match_id.unique().tolist())
        source = _source(used, rows, "won or lost matches") + _pooled(used)
        return term_plots.deciders(term_plots.deciding_terms(decisions, terms), used, title, source, ax)

    def _over_time(
        self, title: str, measure: str, unit: str, by: str, rows: pd.DataFrame, sample: int | None, ax: Axes | None
    ) -> Figure:
        used = _sample(evidence.marked(rows).assign(group=self._groups(rows, by)), sample)
        turns = self._log("turns", used, ["round", measure]).rename(columns={measure: "value"})
        sides = turns.groupby(["match_id", "player", "round"], as_index=False).value.sum()
        sides = sides.merge(used[["match_id", "player", "pair", "group"]].assign(moves=used._witness))
        return game_plots.over_time(sides, title, unit, by, _source(used, rows), ax)

    def _places(
        self,
        verb: str,
        table: str,
        columns: list[str],
        query: str,
        map: str | None,
        piece: Names,
        ai: Names,
        player: int | None,
        sample: int | None,
        ax: Axes | None,
    ) -> Figure:
        map = _check("map", next(iter(self._plan.maps)) if map is None else map, list(self._plan.maps))
        pieces = PIECES if piece is None else [_check("piece", name, PIECES) for name in listed(piece)]
        title = (
            f"Where {'pieces' if piece is None else ' and '.join(f'{name}s' for name in pieces)} get {verb} on {map}"
        )
        rows, whose = self._where(ai=ai, map=map), [] if ai is None else [str(name) for name in listed(ai)]
        if player is not None:
            rows, whose = rows[rows.player == whole_number("player", player, 0, 1)], [*whose, f"player {player}"]
        used = _sample(rows, sample)
        if used.empty:
            return blank(ax, title)
        tiles = self._log(table, used, ["x", "y", "piece", *columns]).query(query)
        setup = self._plan.setup(self._plan.fixture(int(used.match_id.iloc[0])))
        source = _source(used, rows) + _pooled(used) + (f" Only {', '.join(whose)}." if whose else "")
        start = setup.map.start(setup.plants)
        return game_plots.places(tiles[tiles.piece.isin(pieces)], used.match_id.nunique(), start, title, source, ax)

    def _where(self, ai: Names = None, map: Names = None, opponent: Names = None) -> pd.DataFrame:
        rows = self._results
        for column, what, names in (("ai", "AI", ai), ("map", "map", map), ("opponent", "AI", opponent)):
            if names is not None:
                valid = list(rows[column].cat.categories)
                rows = rows[rows[column].isin([_check(what, name, valid) for name in listed(names)])]
        return rows

    def _column(self, rows: pd.DataFrame, name: str) -> pd.Series:
        return rows[_check("column of results:", name, [column for column in rows if column != "_variant"])]

    def _groups(self, rows: pd.DataFrame, by: str) -> pd.Series:
        """A column's values, each with the variant that the column itself does not tell."""
        return score_plots.with_variant(self._column(rows, by), tables.variant_labels(self._plan, rows, by))

    def _log(self, name: str, rows: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
        """What the sides in `rows` have in a table. Its `player` becomes the side, as in the results."""
        log = self._table(name, rows.match_id.unique().tolist(), ["player", *columns])
        seats = [
            (row.match_id, seat, side)
            for row in rows.itertuples()
            for seat, side in enumerate(self._plan.fixture(row.match_id).sides)
            if side == row.player
        ]
        log = log.merge(pd.DataFrame(seats, columns=["match_id", "player", "side"], dtype="int64"))
        return log.drop(columns="player").rename(columns={"side": "player"})


def _check(what: str, name: object, valid: Sequence[str]) -> str:
    name = str(name) if is_number(name) else name  # an entrant or a map may be named 0
    if not isinstance(name, str) or name not in valid:
        raise ArgumentError(unknown(what, name, valid))
    return name


def _sample(rows: pd.DataFrame, sample: int | None, share: float = 1) -> pd.DataFrame:
    """The rows of whole pairs, up to a `share` of `sample` matches. A hash picks them, so plots are repeatable."""
    if sample is None:
        return rows
    matches = share * whole_number("sample", sample, 4, MAX_MATCHES)
    sizes = rows.groupby("pair").match_id.nunique()
    shuffled = sizes.iloc[pd.util.hash_array(sizes.index.to_numpy()).argsort()]
    return rows[rows.pair.isin(shuffled.index[shuffled.cumsum() <= matches])]


def _pooled(rows: pd.DataFrame) -> str:
    """A sentence that names the variants among some rows, for a plot that has no room to show them apart."""
    labels = [label for label in rows._variant.unique().sort_values() if label]
    if len(labels) > MAX_NAMED_VARIANTS:
        return f" Pools {len(labels)} variants, such as {labels[0]}."
    return f" {'Pools' if len(labels) > 1 else 'With'} {'; '.join(labels)}." if labels else ""


def _source(used: pd.DataFrame, rows: pd.DataFrame, what: str = "matches") -> str:
    some, every = used.match_id.nunique(), rows.match_id.nunique()
    return f"From all {every:,} {what}." if some == every else f"From a sample of {some:,} of {every:,} {what}."
