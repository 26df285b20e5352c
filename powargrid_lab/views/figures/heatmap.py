"""Heatmaps: a decision's scores, or a script's own grid, on the board."""

from collections.abc import Mapping, Sequence

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from powargrid_lab.analysis.weighting import candidate_name, format_score, reweighted, score_of
from powargrid_lab.play.locating import FoundDecision
from powargrid_lab.play.timeline import Moment, PlayedTurn, Timeline
from powargrid_lab.players.log import Candidate, Drawing
from powargrid_lab.views.figures.axes_board import THEME, AxesBoard, path_style
from powargrid_lab.views.figures.board_layout import (
    add_colour_bar,
    add_key,
    add_titles,
    board_axes,
    seat_name,
    shorten,
    side_swatch,
)
from powargrid_lab.views.figures.picture import figure_of
from powargrid_lab.views.scenes import scene
from powargrid_lab.views.scenes.heat import heat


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
    board = AxesBoard(board_axes(ax, setting["ground"]), setting["ground"])
    board.draw(scene.pieces(state), decision["heat"], decision["paths"], decision["chosen"])
    board.sketch(scene.drawings(played.log, made.step, state.width))

    count, unplaced = len(made.candidates), sum(candidate.tile is None for candidate in made.candidates)
    details = f"round {played.round}, decision {number}: {count or 'no'} candidate{'s' * (count != 1)}"
    details += f", {unplaced} with no tile" if unplaced else ""
    details += "".join(f", {shorten(name)} × {weight:g}" for name, weight in (weights or {}).items())
    add_titles(board, f"{seat_name(setting, played.player)}: {shorten(made.kind)}", details)
    if decision["heat"]:
        shown = "score" if term is None else f"term: {shorten(term)}"
        add_colour_bar(board.ax, decision["heat"]["legend"], "re-weighted " * bool(weights) + shown)
    key = [side_swatch(setting, seat) for seat in range(len(setting["labels"]))]
    if decision["chosen"]:
        key.append(Patch(facecolor="none", edgecolor=THEME["ink"], linewidth=1.6, label="chosen"))
    ranked = [made.candidates[index] for index in made.ranking()]
    if chosen_off_board := [candidate for candidate in ranked if candidate.chosen and candidate.tile is None]:
        key.append(_off_board_entry("chosen", chosen_off_board))
    if weights and ranked[0].tile is None:
        key.append(_off_board_entry("would lead", ranked[:1]))
    elif weights:
        place, option, *_ = decision["candidates"][0]
        assert place
        board.outline([place], "leader", size=1.24 if place in decision["chosen"] else 1.04)
        label = shorten(candidate_name(place, option))
        key.append(Patch(facecolor="none", edgecolor=THEME["chalk"], linewidth=1.6, label=f"would lead: {label}"))
    for index, path in enumerate(decision["paths"]):
        key.append(Line2D([], [], label=f"path: {shorten(path['purpose'])}", **path_style(index, 18)))
    add_key(board, key)
    return figure_of(board.ax)


def grid(timeline: Timeline, played: PlayedTurn, drawing: Drawing, ax: Axes | None = None) -> Figure:
    """A script's own numbers, on the position in which it drew them."""
    setting, state = scene.setting(timeline), timeline.position(Moment(played.number, drawing.step))
    overlay = heat({(x, y): value for x, y, value in scene.grid(drawing, state.width)["values"]})
    board = AxesBoard(board_axes(ax, setting["ground"]), setting["ground"])
    board.draw(scene.pieces(state), overlay)
    board.sketch(scene.drawings(played.log, drawing.step, state.width))
    details = f"round {played.round}: a grid drawn by the script" + ("" if overlay else ", with no numbers")
    add_titles(board, f"{seat_name(setting, played.player)}: {shorten(drawing.name)}", details)
    if overlay:
        add_colour_bar(board.ax, overlay["legend"], shorten(drawing.name))
    add_key(board, [side_swatch(setting, seat) for seat in range(len(setting["labels"]))])
    return figure_of(board.ax)


def _off_board_entry(role: str, candidates: Sequence[Candidate]) -> Artist:
    """An entry of the key for candidates that have no tile, such as "chosen: wait (no tile), score 5"."""
    best, *others = candidates
    name = f"{shorten(best.label)} (no tile)" if best.label else candidate_name(None, None)
    score = format_score(score_of(best)).replace("-", "−")
    more = f", and {len(others)} more" if others else ""
    return Patch(facecolor="none", edgecolor="none", label=f"{role}: {name}, score {score}{more}")
