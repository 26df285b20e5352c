"""Scores and ratings with their intervals: as a grid of cells, or as one row for each.

A table of results has a `_variant` column, whose labels keep a run's rules and handicaps apart.
"""

from collections.abc import Sequence
from itertools import accumulate

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import Colormap, LinearSegmentedColormap, Normalize
from matplotlib.figure import Figure

from powargrid_lab.experiments import evidence, paired, statistics
from powargrid_lab.views.figures.axes_board import Style
from powargrid_lab.views.figures.chart import BLUE, FAINT, INK, MUTED, ORANGE, Chart, blank, labels_for, row_height
from powargrid_lab.views.figures.picture import PLAIN_TEXT

LOSS_TO_WIN = LinearSegmentedColormap.from_list("score", [ORANGE, "#f4f4f2", BLUE])
CELL_NOTE = "Ranges are 95% intervals. Bold is clearly not 50%, allowing for the number of cells."
MAX_INCHES = 12


def with_variant(values: pd.Series, variants: pd.Series) -> pd.Series:
    """Each value with its variant's label after it, in the order of the values and then of the variants."""
    if not any(variants.unique()):
        return values
    groups = pd.DataFrame({"value": values, "variant": variants}).groupby(
        ["value", "variant"], observed=True, dropna=False
    )
    labels = [_named(value, variant) for value, variant in groups.size().index]
    return pd.Series(pd.Categorical.from_codes(groups.ngroup(), labels), values.index)


def _named(value: object, variant: str) -> str:
    return f"{value} · {variant}" if variant else str(value)


def _rows_of(results: pd.DataFrame, ais: Sequence[str]) -> tuple[pd.DataFrame, list[str]]:
    """The results of some AIs with a `_row` for each AI in each variant, and those rows in the order of `ais`."""
    rows = evidence.marked(results)
    rows = rows[rows.ai.isin(ais)]
    rows = rows.assign(_row=with_variant(rows.ai, rows._variant))
    present = set(rows._row.unique())
    names = (_named(ai, variant) for ai in ais for variant in rows._variant.cat.categories)
    return rows, [name for name in names if name in present]


def win_matrix(results: pd.DataFrame, field: Sequence[str], ax: Axes | None) -> Figure:
    """With a `field`, the entrants are the rows and the field is the columns."""
    title = "Who beats whom"
    if results.empty:
        return blank(ax, title)
    order = list(statistics.ratings(results).index)
    ais = [ai for ai in order if ai not in field]
    opponents = [ai for ai in order if ai in field] or ais
    shown, names = _rows_of(results, ais)
    rows, columns = labels_for(names), labels_for(opponents, 24)
    if names == opponents and max(map(len, rows)) > 12:
        columns = [str(number + 1) for number in range(len(rows))]
        rows = [f"{row}  {number}" for row, number in zip(rows, columns, strict=True)]
    claims = len(results[["ai", "opponent", "_variant"]].drop_duplicates()) // 2  # a cell and its mirror image are one
    table = _cell_scores(shown, ["_row", "opponent"], claims)
    chart = _score_grid(ax, table, names, opponents, rows, columns)
    chart.name_axes(x="opponent")
    return chart.finish(title, f"Each row's score against each column, with a draw as ½. {CELL_NOTE}")


def map_bias(results: pd.DataFrame, field: Sequence[str], ax: Axes | None) -> Figure:
    """A `field` is left out, since it met other opponents than the entrants did."""
    title = "Which maps suit whom"
    if results.empty:
        return blank(ax, title)
    ais = [ai for ai in statistics.ratings(results).index if ai not in field]
    shown, names = _rows_of(results, ais)
    table = _cell_scores(shown, ["_row", "map"])
    maps = list(table.index.unique("map").sort_values())
    chart = _score_grid(ax, table, names, maps, labels_for(names), labels_for(maps, 24))
    against = " against the field" if field else ""
    return chart.finish(title, f"Each AI's score{against} on each map, with a draw as ½. {CELL_NOTE}")


def ratings(results: pd.DataFrame, ax: Axes | None) -> Figure:
    if results.empty:
        return blank(ax, "Ratings")
    fits = {variant: statistics.ratings(rows) for variant, rows in results.groupby("_variant", observed=True)}
    table = pd.concat([fit.set_axis([_named(ai, variant) for ai in fit.index]) for variant, fit in fits.items()])
    notes = [
        f"{round(row.elo):+,}".replace("-", "−") + (f"  (faulted in {row.faults:,})" if row.faults else "")
        for row in table.itertuples()
    ]
    chart = _intervals(ax, table.assign(score=table.elo), notes, 0)
    chart.name_axes(x="Elo points from the middle of the field")
    for end in list(accumulate(map(len, fits.values())))[:-1]:
        chart.ax.axhline(end - 0.5, color=FAINT, linewidth=1.6)
    fitted = "One fit" if len(fits) == 1 else f"A fit for each of {len(fits)} variants,"
    return chart.finish("Ratings", f"{fitted} over {len(results) // 2:,} matches, with 95% intervals.")


def differences(twins: pd.DataFrame, by: str | None, baseline: str, ax: Axes | None) -> Figure:
    """A forest plot, with a row for each AI in each variant, and for each value of the column `by`."""
    rows = twins.ai
    if by is not None:
        values = twins[by].astype(str)
        rows = with_variant(rows, values if by in ("map", "opponent") else f"{by}=" + values)
    table = paired.differences(twins.assign(_row=with_variant(rows, twins._variant)), ["_row"])
    if rows.nunique() == len(table) and by is None:
        table = table.sort_values("difference", ascending=False, kind="stable")
    notes = [
        f"{100 * row.difference:+.1f}".replace("-", "−") + ("" if row.verdict == "undecided" else f"  {row.verdict}")
        for row in table.itertuples()
    ]
    points = 100 * table[["difference", "low", "high"]].rename(columns={"difference": "score"})
    chart = _intervals(ax, points, notes, 0)
    chart.name_axes(x="difference in score, in percentage points")
    held = "The interval holds" if len(table) == 1 else f"All {len(table)} intervals hold at once"
    return chart.finish(
        f"Better than {baseline}?", f"Against common opponents, paired by seed. {held} 95 times in 100."
    )


def seat_bias(results: pd.DataFrame, ax: Axes | None) -> Figure:
    title = "Does the seat matter?"
    if results.empty:
        return blank(ax, title)
    first = evidence.marked(results[results.player == 0])
    first = first.assign(ai="first seat")  # so that a seed's two games stay one pair
    places = [first["map"]]
    if first["map"].nunique() > 1:
        places.append(pd.Series("all maps", first.index))
    table = pd.concat(
        [statistics.scores(first.assign(_row=with_variant(place, first._variant)), ["_row"]) for place in places]
    )
    chart = _intervals(ax, table, [f"{row.score:.0%} of {row.games:,}" for row in table.itertuples()], 0.5)
    chart.ax.set_xlim(0, 1)
    chart.percent("x")
    chart.name_axes(x="score of the side that moves first")
    return chart.finish(title, "With 95% intervals. Uneven pairings pull it towards 50%.")


def cells(chart: Chart, table: pd.DataFrame, colours: Colormap, scale: Normalize, form: str = ".0%") -> None:
    """Fill the cell at each `row` and `column` by its `score`, and write that, with any `low`, `high` and `bold`."""
    ax, rows, columns = chart.ax, len(chart.ax.get_yticks()), len(chart.ax.get_xticks())
    grid = table.pivot(index="row", columns="column", values="score").reindex(range(rows)).T.reindex(range(columns)).T
    edges = [[place - 0.5 for place in range(count + 1)] for count in (columns, rows)]
    ax.pcolormesh(*edges, grid.to_numpy(float), cmap=colours, norm=scale, edgecolors="white", linewidth=1, gid="cells")
    ax.grid(False)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    # On small cells the interval goes first, and then the score.
    room = min(chart.width / columns, 1.3 * ax.get_window_extent().height / ax.figure.dpi / rows)
    detailed = room >= 0.42 and "low" in table
    for cell in table.itertuples() if room >= 0.22 else ():
        red, green, blue, _ = colours(scale(cell.score))
        ink = "white" if 0.3 * red + 0.6 * green + 0.1 * blue < 0.53 else INK
        style: Style = {"ha": "center", "va": "center", "color": ink, "in_layout": False, **PLAIN_TEXT}
        weight = "bold" if "bold" in table and cell.bold else "normal"
        at = (cell.column, cell.row - 0.13 * detailed)
        ax.text(*at, format(cell.score, form), size=min(9, 21 * room), weight=weight, gid="score", **style)
        if detailed:
            ax.text(cell.column, cell.row + 0.21, f"{100 * cell.low:.0f}–{100 * cell.high:.0f}", size=7, **style)


def grid_chart(ax: Axes | None, rows: list[str], columns: list[str], spare: float = 0) -> Chart:
    """A chart with named rows and columns, and `spare` inches beside them."""
    width, height = min(max(0.62 * len(columns), 4.4), MAX_INCHES), min(0.48 * len(rows), MAX_INCHES)
    longest = max(len(line) for column in columns for line in column.split("\n"))
    slanted = longest * 0.075 > width / len(columns)
    chart = Chart(ax, width + spare, height + 0.3 + slanted * longest * 0.045, rows)
    chart.width -= spare if ax is None else 0
    chart.rows(rows)
    slanted = longest * 0.075 > chart.width / len(columns)
    slant: Style = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"} if slanted else {}
    chart.ax.set_xticks(range(len(columns)), columns, **slant, **PLAIN_TEXT)
    return chart


def _cell_scores(results: pd.DataFrame, by: list[str], claims: int | None = None) -> pd.DataFrame:
    results = evidence.marked(results)
    return statistics.scores(results, by).assign(bold=statistics.uneven(results, by, claims))


def _score_grid(
    ax: Axes | None, table: pd.DataFrame, rows: list[str], columns: list[str], left: list[str], below: list[str]
) -> Chart:
    chart = grid_chart(ax, left, below)
    placed = table.assign(
        row=[rows.index(row) for row, _ in table.index], column=[columns.index(column) for _, column in table.index]
    )
    cells(chart, placed, LOSS_TO_WIN, Normalize(0, 1))
    return chart


def _intervals(ax: Axes | None, table: pd.DataFrame, notes: list[str], even: float) -> Chart:
    labels = labels_for(table.index)
    chart = Chart(ax, 5, row_height(labels) * len(table), [max(labels, key=len) + max(notes, key=len)])
    chart.rows(labels)
    chart.ax.axvline(even, color=MUTED, linewidth=0.8)
    chart.ax.hlines(range(len(table)), table.low, table.high, color=BLUE, linewidth=2, gid="intervals")
    chart.ax.plot(table.score, range(len(table)), "o", color=BLUE, markersize=6, clip_on=False, gid="estimates")
    for row, note in enumerate(notes):
        chart.beside(row, note)
    return chart
