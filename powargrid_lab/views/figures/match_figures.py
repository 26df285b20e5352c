"""The still picture and the heatmap, as matplotlib figures."""

import textwrap
from base64 import b64encode
from collections.abc import Mapping, Sequence
from io import BytesIO
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.transforms import offset_copy

from powargrid_lab.analysis.weighting import candidate_name, format_score, reweighted, score_of
from powargrid_lab.errors import ArgumentError
from powargrid_lab.play.listing import printable
from powargrid_lab.play.locating import FoundDecision
from powargrid_lab.play.timeline import Moment, PlayedTurn, Timeline
from powargrid_lab.players.log import Candidate, Drawing
from powargrid_lab.views.figures.axes_board import THEME, AxesBoard, path_style
from powargrid_lab.views.scenes import scene
from powargrid_lab.views.scenes.heat import heat
from powargrid_lab.views.scenes.scene import Data

SCREEN_DPI = 100
# Names come from scripts and maps, so a `$` in one must not start a formula.
PLAIN_TEXT: Data = {"parse_math": False, "usetex": False}


class Picture(Figure):
    """A figure that a notebook can show without pyplot, and that pyplot never holds on to."""

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        """Twice as many pixels as it is shown with, for projectors and dense screens."""
        file = BytesIO()
        self.savefig(file, format="png", dpi=2 * SCREEN_DPI, bbox_inches="tight", metadata={"Software": None})
        png = file.getvalue()
        return png, {"width": int.from_bytes(png[16:20]) // 2}


def still(timeline: Timeline, moment: Moment, ax: Axes | None = None) -> Figure:
    """The position at a moment, with each player's power and income."""
    setting, position = scene.setting(timeline), scene.position(timeline.position(moment))
    board = AxesBoard(_axes(ax, setting["ground"]), setting["ground"])
    board.draw(position["pieces"])
    board.sketch(scene.drawings_at(timeline, moment))
    status = scene.result(timeline, moment)
    status = status or f"round {position['round']}, {_name(setting, position['mover'])} to move"
    _titles(board, f"{_clip(setting['map'])}, seed {setting['seed']}", status)
    _key(board, [_side(setting, seat, standing) for seat, standing in enumerate(standings(position))])
    _notes(board, setting, timeline.record.describe_faults(moment.turn))
    return _figure_of(board.ax)


def still_bundle(timeline: Timeline, moment: Moment) -> tuple[Data, Data]:
    """The still picture as a notebook's output: its data and its metadata, by MIME type."""
    return bundle(still(timeline, moment))


def bundle(picture: Figure) -> tuple[Data, Data]:
    """A figure of ours as a notebook's output."""
    assert isinstance(picture, Picture)
    png, size = picture._repr_png_()
    return {"image/png": b64encode(png).decode()}, {"image/png": size}


def heatmap(
    timeline: Timeline,
    found: FoundDecision,
    term: str | None = None,
    ax: Axes | None = None,
    weights: Mapping[str, float] | None = None,
) -> Figure:
    """A decision's scores, or one term of them, on the position in which it was made."""
    number, played, made = found.number, found.played, reweighted(found.made, weights or {})
    setting, state = scene.setting(timeline), timeline.position(Moment(played.number, made.step))
    decision = scene.decision(played, made, number, state.width, term)
    board = AxesBoard(_axes(ax, setting["ground"]), setting["ground"])
    board.draw(scene.pieces(state), decision["heat"], decision["paths"], decision["chosen"])
    board.sketch(scene.drawings(played.log, made.step, state.width))

    count, unplaced = len(made.candidates), sum(candidate.tile is None for candidate in made.candidates)
    details = f"round {played.round}, decision {number}: {count or 'no'} candidate{'s' * (count != 1)}"
    details += f", {unplaced} with no tile" if unplaced else ""
    details += "".join(f", {_clip(name)} × {weight:g}" for name, weight in (weights or {}).items())
    _titles(board, f"{_name(setting, played.player)}: {_clip(made.kind)}", details)
    if decision["heat"]:
        shown = "score" if term is None else f"term: {_clip(term)}"
        _colour_bar(board.ax, decision["heat"]["legend"], "re-weighted " * bool(weights) + shown)
    key = [_side(setting, seat) for seat in range(len(setting["labels"]))]
    if decision["chosen"]:
        key.append(Patch(facecolor="none", edgecolor=THEME["ink"], linewidth=1.6, label="chosen"))
    ranked = [made.candidates[index] for index in made.ranking()]
    if chosen_off_board := [candidate for candidate in ranked if candidate.chosen and candidate.tile is None]:
        key.append(_off_board("chosen", chosen_off_board))
    if weights and ranked[0].tile is None:
        key.append(_off_board("would lead", ranked[:1]))
    elif weights:
        place, option, *_ = decision["candidates"][0]
        board.outline([place], "leader", size=1.24 if place in decision["chosen"] else 1.04)
        label = _clip(candidate_name(place, option))
        key.append(Patch(facecolor="none", edgecolor=THEME["chalk"], linewidth=1.6, label=f"would lead: {label}"))
    for index, path in enumerate(decision["paths"]):
        key.append(Line2D([], [], label=f"path: {_clip(path['purpose'])}", **path_style(index, 18)))
    _key(board, key)
    return _figure_of(board.ax)


def grid(timeline: Timeline, played: PlayedTurn, drawing: Drawing, ax: Axes | None = None) -> Figure:
    """A script's own numbers, on the position in which it drew them."""
    setting, state = scene.setting(timeline), timeline.position(Moment(played.number, drawing.step))
    overlay = heat({(x, y): value for x, y, value in scene.grid(drawing, state.width)["values"]})
    board = AxesBoard(_axes(ax, setting["ground"]), setting["ground"])
    board.draw(scene.pieces(state), overlay)
    board.sketch(scene.drawings(played.log, drawing.step, state.width))
    details = f"round {played.round}: a grid drawn by the script" + ("" if overlay else ", with no numbers")
    _titles(board, f"{_name(setting, played.player)}: {_clip(drawing.name)}", details)
    if overlay:
        _colour_bar(board.ax, overlay["legend"], _clip(drawing.name))
    _key(board, [_side(setting, seat) for seat in range(len(setting["labels"]))])
    return _figure_of(board.ax)


def sheet(width: float, height: float) -> Figure:
    """An empty figure, in inches, on which axes are placed by hand."""
    figure = Picture(figsize=(width, height), dpi=SCREEN_DPI, facecolor="white")
    figure.set_layout_engine("none")  # whatever the user's matplotlib settings say
    return figure


def _axes(ax: Axes | None, ground: Data) -> Axes:
    if ax is None:
        columns, rows = len(ground["grid"][0]), len(ground["grid"])
        tile = min(0.38, 7.2 / columns, 6.4 / rows)  # inches, like the margins below
        left, right, top, bottom = 0.4, 1.0, 0.8, 0.6 + 0.1 * ground["seats"]
        width, height = left + columns * tile + right, top + rows * tile + bottom
        box = (left / width, bottom / height, columns * tile / width, rows * tile / height)
        return sheet(width, height).add_axes(box)
    if not isinstance(ax, Axes):
        raise ArgumentError(f"ax must be one matplotlib Axes, such as plt.subplots()[1], not {type(ax).__name__}.")
    return ax


def _figure_of(ax: Axes) -> Figure:
    figure: Any = ax.figure
    return figure.figure  # the whole figure, also where `ax` is in a subfigure


def _titles(board: AxesBoard, title: str, subtitle: str) -> None:
    ax = board.ax
    ax.set_title(title, loc="left", size=10.5, weight="bold", y=1, pad=30, **PLAIN_TEXT)
    above = offset_copy(ax.transAxes, _figure_of(ax), y=17, units="points")
    ax.text(0, 1, _clip(subtitle, 100), transform=above, size=8.5, color=THEME["muted"], gid="subtitle", **PLAIN_TEXT)


def _colour_bar(ax: Axes, legend: Data, label: str) -> None:
    colours = ScalarMappable(Normalize(0, 1), ListedColormap(legend["colours"]))
    bar = ax.figure.colorbar(colours, cax=ax.inset_axes((1.025, 0, 0.035, 1)))
    places, labels = zip(*legend["ticks"], strict=True)
    bar.set_ticks(places, labels=labels, size=8, **PLAIN_TEXT)
    bar.set_label(label + " (log scale)" * legend["log"], size=8.5, **PLAIN_TEXT)
    bar.ax.spines["outline"].set(color=THEME["muted"], linewidth=0.6)


def _key(board: AxesBoard, handles: Sequence[Artist]) -> None:
    entry = 40 + 4.4 * max(len(str(handle.get_label())) for handle in handles)  # roughly, in points
    columns = max(1, int(board.tile * board.width / entry))
    style: Data = {"frameon": False, "fontsize": 8, "borderpad": 0, "columnspacing": 1.4, "handlelength": 1.8}
    legend = board.ax.legend(handles=handles, loc="upper left", bbox_to_anchor=(0, 0), ncols=columns, **style)
    for text in legend.get_texts():
        text.set(**PLAIN_TEXT)


def _notes(board: AxesBoard, orders: Data, more: Sequence[str] = ()) -> None:
    """A mission's briefing and objectives, under the key."""
    goals = [f"Player {seat}: {words}." for seat, words in orders["objectives"]]
    letters = max(50, int(board.tile * board.width / 4.5))  # roughly, to a line
    above: Any = board.ax.get_legend()
    for texts, colour in (([*goals, *more], THEME["ink"]), ([orders["briefing"]], THEME["muted"])):
        if lines := [line for text in texts for line in textwrap.wrap(_clip(" ".join(text.split()), 600), letters)]:
            place: Data = {"xycoords": above, "xytext": (0, -7), "textcoords": "offset points", "va": "top"}
            style: Data = {"size": 8, "color": colour, "linespacing": 1.4, "gid": "orders", **PLAIN_TEXT}
            above = board.ax.annotate("\n".join(lines), (0, 0), **place, **style)


def standings(position: Data) -> list[str]:
    """For each seat, the words that follow its name in the key."""
    return [
        f": power {power}, income {income}" if alive else ": out"
        for power, income, alive in zip(position["power"], position["income"], position["alive"], strict=True)
    ]


def side_label(setting: Data, seat: int, standing: str = "") -> str:
    """A seat's entry in the key."""
    teams = setting["teams"]
    team = f" (team {teams[seat]})" if len(set(teams)) < len(teams) else ""
    return f"{seat} {_clip(setting['labels'][seat])}{team}{standing}"


def _off_board(role: str, candidates: Sequence[Candidate]) -> Artist:
    """An entry of the key for what has no tile to be framed on, such as "chosen: wait (no tile), score 5"."""
    best, *others = candidates
    name = f"{_clip(best.label)} (no tile)" if best.label else candidate_name(None, None)
    score = format_score(score_of(best)).replace("-", "−")
    more = f", and {len(others)} more" if others else ""
    return Patch(facecolor="none", edgecolor="none", label=f"{role}: {name}, score {score}{more}")


def _side(setting: Data, seat: int, standing: str = "") -> Artist:
    return Patch(color=THEME["sides"][seat], label=side_label(setting, seat, standing))


def _name(setting: Data, seat: int) -> str:
    return f"{_clip(setting['labels'][seat])} (player {seat})"


def _clip(text: str, limit: int = 36) -> str:
    """Text on one line, short enough to leave room for the board."""
    text = printable(text)
    return text if len(text) <= limit else text[: limit - 1] + "…"
