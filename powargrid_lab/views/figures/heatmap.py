"""Heatmaps: a decision's scores, a field, or a script's own grid, on the board."""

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
    add_paragraphs,
    add_titles,
    board_axes,
    seat_name,
    shorten,
    side_swatch,
)
from powargrid_lab.views.figures.picture import figure_of
from powargrid_lab.views.scenes import field_scene, options, scene
from powargrid_lab.views.scenes.heat import heat
from powargrid_lab.views.scenes.records import Tile

CORNER_MARKER = [(-1, 1), (1, 1), (-1, -1), (-1, 1)]


def heatmap(
    timeline: Timeline,
    found: FoundDecision,
    term: str | None = None,
    ax: Axes | None = None,
    weights: Mapping[str, float] | None = None,
    option: str | None = None,
) -> Figure:
    """A decision's scores, or one term of them, on the position in which it was made. An `option` narrows it."""
    played, made = found.played, reweighted(found.made, weights or {})
    setting, state = scene.setting(timeline), timeline.position(Moment(played.number, made.step))
    ranked = [made.candidates[index] for index in made.ranking()]
    shown = [candidate for candidate in ranked if options.is_of(candidate, option)]
    placed = [(tile, candidate) for candidate in shown if (tile := _tile_of(candidate, state.width))]
    best: dict[Tile, Candidate] = {}
    for tile, candidate in placed:
        best.setdefault(tile, candidate)
    values = {tile: score_of(each) if term is None else each.terms.get(term, 0) for tile, each in best.items()}
    overlay = heat(values, scores=term is None)
    leaders = options.leaders({tile: each.label for tile, each in best.items()}, (each.label for _, each in placed))
    chosen = list(dict.fromkeys(tile for tile, candidate in placed if candidate.chosen))
    paths = scene.paths_of_decision(played, made, state.width)
    board = AxesBoard(board_axes(ax, setting["ground"]), setting["ground"])
    board.draw(scene.pieces(state), overlay, paths, chosen, leaders.corners)
    board.sketch(scene.drawings(played.log, made.step, state.width))

    details = f"round {played.round}, decision {found.number}: {_counted(shown, len(ranked), option)}"
    details += "".join(f", {shorten(name)} × {weight:g}" for name, weight in (weights or {}).items())
    add_titles(board, f"{seat_name(setting, played.player)}: {shorten(made.kind)}", details)
    if overlay:
        quantity = "score" if term is None else f"term: {shorten(term)}"
        add_colour_bar(board.ax, overlay["legend"], "re-weighted " * bool(weights) + quantity)
    key = [side_swatch(setting, seat) for seat in range(len(setting["labels"]))]
    if chosen:
        key.append(Patch(facecolor="none", edgecolor=THEME["ink"], linewidth=1.6, label="chosen"))
    if unframed := [each for each in ranked if each.chosen and (each.tile is None or not options.is_of(each, option))]:
        key.append(_named_entry("chosen", unframed, state.width))
    if weights and (place := _tile_of(ranked[0], state.width)):
        board.outline([place], "leader", size=1.24 if place in chosen else 1.04)
        label = shorten(candidate_name(place, ranked[0].label))
        key.append(Patch(facecolor="none", edgecolor=THEME["chalk"], linewidth=1.6, label=f"would lead: {label}"))
    elif weights:
        key.append(_named_entry("would lead", ranked[:1], state.width))
    for index, path in enumerate(paths):
        key.append(Line2D([], [], label=f"path: {shorten(path['purpose'])}", **path_style(index, 18)))
    add_key(board, key + [_corner_entry(name, colour) for name, colour in leaders.key])
    return figure_of(board.ax)


def field(timeline: Timeline, moment: Moment, name: str, player: int | None, ax: Axes | None = None) -> Figure:
    """A field for a player, by default the mover, on the position at a moment."""
    setting, state = scene.setting(timeline), timeline.position(moment)
    seat = state.mover if player is None else player
    values, key = field_scene.by_tile(state, name, seat), field_scene.key(name)
    overlay = heat(values, key)
    board = AxesBoard(board_axes(ax, setting["ground"]), setting["ground"])
    board.draw(scene.pieces(state), overlay)
    details = f"round {state.round}, " + ("at the end" if state.result else f"player {state.mover} to move")
    add_titles(board, f"{name} for {seat_name(setting, seat)}", details + ("" if overlay else ": no tile is coloured"))
    if overlay:
        add_colour_bar(board.ax, overlay["legend"], key["unit"])
    add_key(board, [side_swatch(setting, each) for each in range(len(setting["labels"]))])
    add_paragraphs(board, [key["words"]])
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


def _tile_of(candidate: Candidate, width: int) -> Tile | None:
    return None if candidate.tile is None else (candidate.tile % width, candidate.tile // width)


def _counted(shown: Sequence[Candidate], total: int, option: str | None) -> str:
    """Such as "40 of 300 candidates, those for plant"."""
    words = f"{total or 'no'} candidate{'s' * (total != 1)}"
    if option is not None:
        words = f"{len(shown)} of {words}, those for {shorten(option)}"
    unplaced = sum(candidate.tile is None for candidate in shown)
    return f"{words}, {unplaced} with no tile" if unplaced else words


def _corner_entry(option: str, colour: str) -> Artist:
    corner = Line2D([], [], linestyle="none", marker=CORNER_MARKER, markersize=7, label=f"best: {shorten(option)}")
    corner.set(markerfacecolor=colour, markeredgecolor=THEME["outline"], markeredgewidth=0.6)
    return corner


def _named_entry(role: str, candidates: Sequence[Candidate], width: int) -> Artist:
    """An entry of the key for candidates that are not framed, such as "chosen: wait (no tile), score 5"."""
    best, *others = candidates
    name = candidate_name(_tile_of(best, width), best.label and shorten(best.label))
    if best.label and best.tile is None:
        name += " (no tile)"
    score = format_score(score_of(best)).replace("-", "−")
    more = f", and {len(others)} more" if others else ""
    return Patch(facecolor="none", edgecolor="none", label=f"{role}: {name}, score {score}{more}")
