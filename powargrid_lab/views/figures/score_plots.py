"""Scores and ratings with their intervals: as a grid of cells, or as one row for each."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import Colormap, LinearSegmentedColormap, Normalize
from matplotlib.figure import Figure

from powargrid_lab.experiments import evidence, statistics
from powargrid_lab.views.figures.axes_board import Style
from powargrid_lab.views.figures.chart import BLUE, INK, MUTED, ORANGE, Chart, blank, labels_for, row_height
from powargrid_lab.views.figures.picture import PLAIN_TEXT

LOSS_TO_WIN = LinearSegmentedColormap.from_list("score", [ORANGE, "#f4f4f2", BLUE])
CELL_NOTE = "Ranges are 95% intervals. Bold is clearly not 50%, allowing for the number of cells."
MAX_INCHES = 12


def win_matrix(results: pd.DataFrame, field: Sequence[str], ax: Axes | None) -> Figure:
    """With a `field`, the entrants are the rows and the field is the columns."""
    title = "Who beats whom"
    if results.empty:
        return blank(ax, title)
    order = list(statistics.ratings(results).index)
    ais = [ai for ai in order if ai not in field]
    opponents = [ai for ai in order if ai in field] or ais
    rows, columns = labels_for(ais), labels_for(opponents, 24)
    if not field and max(map(len, rows)) > 12:
        columns = [str(number + 1) for number in range(len(rows))]
        rows = [f"{row}  {number}" for row, number in zip(rows, columns, strict=True)]
    pairings = len(results[["ai", "opponent"]].drop_duplicates()) // 2  # a cell and its mirror image are one claim
    table = _cell_scores(results[results.ai.isin(ais)], ["ai", "opponent"], pairings)
    chart = _score_grid(ax, table, ais, opponents, rows, columns)
    chart.name_axes(x="opponent")
    return chart.finish(title, f"Each row's score against each column, with a draw as ½. {CELL_NOTE}")


def map_bias(results: pd.DataFrame, field: Sequence[str], ax: Axes | None) -> Figure:
    """A `field` is left out, since it met other opponents than the entrants did."""
    title = "Which maps suit whom"
    if results.empty:
        return blank(ax, title)
    ais = [ai for ai in statistics.ratings(results).index if ai not in field]
    table = _cell_scores(results[results.ai.isin(ais)], ["ai", "map"])
    maps = list(table.index.unique("map").sort_values())
    chart = _score_grid(ax, table, ais, maps, labels_for(ais), labels_for(maps, 24))
    against = " against the field" if field else ""
    return chart.finish(title, f"Each AI's score{against} on each map, with a draw as ½. {CELL_NOTE}")


def ratings(results: pd.DataFrame, ax: Axes | None) -> Figure:
    if results.empty:
        return blank(ax, "Ratings")
    table = statistics.ratings(results)
    notes = [
        f"{round(row.elo):+,}".replace("-", "−") + (f"  (faulted in {row.faults:,})" if row.faults else "")
        for row in table.itertuples()
    ]
    chart = _intervals(ax, table.assign(score=table.elo), notes, 0)
    chart.name_axes(x="Elo points from the middle of the field")
    return chart.finish("Ratings", f"One fit over {len(results) // 2:,} matches, with 95% intervals.")


def seat_bias(results: pd.DataFrame, ax: Axes | None) -> Figure:
    title = "Does the seat matter?"
    if results.empty:
        return blank(ax, title)
    first = evidence.marked(results[results.player == 0])
    first = first.assign(ai="first seat")  # so that a seed's two games stay one pair
    table = statistics.scores(first, ["map"])
    if len(table) > 1:
        table = pd.concat([table, statistics.scores(first.assign(ai="all maps"), ["ai"])])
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
