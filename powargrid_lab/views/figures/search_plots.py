"""What a sweep or a tuner found: curves, surfaces and trials."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import LogFormatter, MaxNLocator, PercentFormatter

from powargrid_lab.views.art import ART
from powargrid_lab.views.figures.axes_board import THEME, Style
from powargrid_lab.views.figures.chart import BLUE, COLOURS, FAINT, INK, MUTED, Chart, blank, labels_for
from powargrid_lab.views.figures.picture import PLAIN_TEXT
from powargrid_lab.views.figures.score_plots import CELL_NOTE, LOSS_TO_WIN, cells, grid_chart

Fresh: TypeAlias = tuple[float, float, float] | None  # the winner's score on fresh seeds, and its interval
Key: TypeAlias = list[tuple[Artist, str]]

MEASURES = {
    "score": "score",
    "first_seat": "score of the side that moves first",
    "draws": "share of games drawn",
    "rounds": "mean length in rounds",
}
LOG_FROM_RATIO = 20
MAX_TICKS = 12
KEY_ROOM = ["the best, on fresh seeds     "]


def curves(
    table: pd.DataFrame, by_map: pd.DataFrame, name: str, measure: str, fresh: Fresh, title: str, ax: Axes | None
) -> Figure:
    """A sweep of one setting. The two frames share an index, which numbers its values."""
    if table.empty:
        return blank(ax, title)
    maps = list(by_map.groupby("map", observed=True)) if by_map["map"].nunique() > 1 else []
    crowded, labels = len(maps) > len(COLOURS), labels_for(board for board, _ in maps)
    chart = Chart(ax, 5.6, 3.1, KEY_ROOM + ([] if crowded else labels))
    places, ordered = _setting_axis(chart, table[name]), _is_number(table[name]) and len(table) > 1

    def draw(rows: pd.DataFrame, shift: float, shade: float, **style: Any) -> Artist:
        rows = rows.assign(place=places + (0 if ordered else shift)).sort_values("place")
        if measure == "score" and shade and ordered:
            chart.ax.fill_between(rows.place, rows.low, rows.high, color=style["color"], alpha=shade, linewidth=0)
        elif measure == "score" and shade:
            chart.ax.vlines(rows.place, rows.low, rows.high, color=style["color"], linewidth=style["linewidth"])
        return chart.ax.plot(rows.place, rows[measure], "o-" if ordered else "o", clip_on=False, **style)[0]

    key: Key = []
    for number, (_, rows) in enumerate(maps):
        colour, shade = ("#b8bec8", 0.0) if crowded else (COLOURS[number], 0.07)
        line = draw(rows, -0.35 * (1 - number / len(maps)), shade, color=colour, linewidth=1.1, markersize=3, gid="map")
        key = [(line, f"each of {len(maps)} maps")] if crowded else [*key, (line, labels[number])]
    whole = draw(table, 0, 0.16, color=INK, linewidth=2.2, markersize=5, gid="all")
    key.insert(0, (whole, "all maps" if maps else labels_for(by_map["map"])[0]))
    if fresh:
        key.append(_confirmation(chart, places[table.score.idxmax()] + (0 if ordered else 0.12), fresh))
    _measure_axis(chart, name, measure)
    chart.legend(key)
    return chart.finish(title, ("With 95% intervals. " if measure == "score" else "") + _games(table, "value"))


def surface(
    table: pd.DataFrame, names: Sequence[str], measure: str, fresh: Fresh, title: str, ax: Axes | None
) -> Figure:
    """A sweep of two settings, with the first along the bottom. Scores that are `_uneven` are bold."""
    if table.empty:
        return blank(ax, title)
    across, up = (_values(table[name]) for name in names)
    chart = grid_chart(ax, labels_for(up[::-1]), labels_for(across, 24), spare=0.9)
    placed = pd.DataFrame({"score": table[measure], "column": table[names[0]].astype(object).map(across.index)})
    placed["row"] = table[names[1]].astype(object).map(up[::-1].index)
    if measure in ("score", "first_seat"):
        reach = max(0.1, (placed.score - 0.5).abs().max())
        colours, scale = LOSS_TO_WIN, Normalize(0.5 - reach, 0.5 + reach)
    else:
        colours = LinearSegmentedColormap.from_list("amount", ART["heat"]["positive"])
        scale = Normalize(placed.score.min(), max(placed.score.max(), placed.score.min() + 0.05))
    note = _games(table, "cell")
    if measure == "score":
        placed, best = (
            placed.assign(low=table.low, high=table.high, bold=table._uneven),
            placed.loc[placed.score.idxmax()],
        )
        frame: Style = {"fill": False, "edgecolor": INK, "linewidth": 1.8, "clip_on": False, "zorder": 3, "gid": "best"}
        chart.ax.add_patch(Rectangle((best.column - 0.5, best.row - 0.5), 1, 1, **frame))
        note += f" {CELL_NOTE} The best is framed"
        note += "; on fresh seeds it scored {:.0%} ({:.0%} to {:.0%}).".format(*fresh) if fresh else "."
    cells(chart, placed, colours, scale, ".1f" if measure == "rounds" else ".0%")
    ticks = None if measure == "rounds" else PercentFormatter(1, decimals=0)
    bar = chart.ax.figure.colorbar(
        ScalarMappable(scale, colours), cax=chart.ax.inset_axes((1.025, 0, 0.035, 1)), format=ticks
    )
    bar.set_label(MEASURES[measure], size=8.5)
    bar.ax.tick_params(labelsize=8)
    bar.ax.spines["outline"].set_visible(False)
    chart.name_axes(*names)
    return chart.finish(title, note)


def trials(table: pd.DataFrame, column: str | None, fresh: Fresh, title: str, ax: Axes | None) -> Figure:
    """A tuner's trials, in order or by their values in one column."""
    if table.empty:
        return blank(ax, title, "No trial has finished.")
    chart = Chart(ax, 5.6, 3.1, KEY_ROOM)
    key: Key = []
    places = table.trial if column is None else _setting_axis(chart, table[column])
    if column and not _is_number(table[column]):  # side by side, as many share a value
        places = places + 0.5 * (table.trial / len(table) - 0.5)
    for rows, colour, label in ((table[:1], INK, "the AI as it was"), (table[1:], BLUE, "a trial")):
        chart.ax.vlines(places[rows.index], rows.low, rows.high, color=colour, alpha=0.3, linewidth=1.2)
        (dots,) = chart.ax.plot(places[rows.index], rows.score, "o", color=colour, ms=4.5, clip_on=False, gid="trials")
        key.append((dots, label))
    if column is None:
        (best,) = chart.ax.step(places, table.score.cummax(), where="post", color=MUTED, linewidth=1, zorder=1)
        key.append((best, "the best so far"))
        chart.ax.set_xticks(
            [tick for tick in MaxNLocator(integer=True).tick_values(0, len(table)) if tick < len(table)]
        )
    if fresh:
        place = len(table) * 1.04 if column is None else places[table.score.idxmax()]
        key.append(_confirmation(chart, place, fresh))
    _measure_axis(chart, column or "trial", "score")
    chart.legend(key)
    return chart.finish(title, f"With 95% intervals. {_games(table, 'trial')}")


def _is_number(values: pd.Series) -> bool:
    return bool(pd.api.types.is_numeric_dtype(values) and not pd.api.types.is_bool_dtype(values))


def _values(column: pd.Series) -> list[Any]:
    values = list(dict.fromkeys(column.tolist()))
    return sorted(values) if _is_number(column) else values


def _setting_axis(chart: Chart, column: pd.Series) -> pd.Series:
    """Lay out the x axis for a setting, and return where each of its values lies."""
    ax, values = chart.ax, _values(column)
    if _is_number(column) and len(values) > 1:
        if values[0] > 0 and values[-1] >= LOG_FROM_RATIO * values[0]:
            ax.set_xscale("log")
            ax.xaxis.set_major_formatter("{x:g}")
            ax.xaxis.set_minor_formatter(LogFormatter(labelOnlyBase=True))
        elif values[0] == 0 and values[-1] >= LOG_FROM_RATIO * values[1]:
            ax.set_xscale("symlog", linthresh=values[1], linscale=0.3)
            ax.xaxis.set_major_formatter("{x:g}")
        gaps = np.diff(ax.xaxis.get_transform().transform(np.array(values, float)))
        if len(values) <= MAX_TICKS and gaps.min() > gaps.sum() / 25:
            ax.set_xticks(values, labels_for(values))
            ax.set_xticks([], minor=True)
        return column.astype(float)
    ax.set_xticks(range(len(values)), labels_for(values, max(8, 70 // len(values))), **PLAIN_TEXT)
    ax.set_xlim(-0.6, len(values) - 0.4)
    return column.astype(object).map(values.index).astype(float)


def _measure_axis(chart: Chart, setting: str, measure: str) -> None:
    if measure in ("score", "first_seat"):
        chart.ax.axhline(0.5, color=MUTED, linewidth=0.8, zorder=1)
    low, high = chart.ax.get_ylim()
    if measure == "rounds":
        chart.ax.set_ylim(bottom=0)
    else:
        chart.ax.set_ylim(max(0, low - 0.03), min(1, high + 0.03))
        chart.ax.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        chart.percent("y")
    chart.ax.grid(axis="y", color=FAINT)
    chart.name_axes(setting + " (log scale)" * (chart.ax.get_xscale() != "linear"), MEASURES[measure])


def _confirmation(chart: Chart, place: float, fresh: tuple[float, float, float]) -> tuple[Artist, str]:
    score, low, high = fresh
    chart.ax.vlines(place, low, high, color=INK, linewidth=1.2, zorder=4)
    style: Style = {
        "markersize": 12,
        "color": THEME["spark"],
        "markeredgecolor": INK,
        "markeredgewidth": 0.7,
        "zorder": 5,
    }
    return chart.ax.plot(place, score, "*", clip_on=False, gid="fresh", **style)[0], "the best, on fresh seeds"


def _games(table: pd.DataFrame, each: str) -> str:
    fewest, most = table.games.min(), table.games.max()
    return f"{fewest:,}{f' to {most:,}' * int(most > fewest)} games for each {each}."
