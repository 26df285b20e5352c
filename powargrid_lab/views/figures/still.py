"""The still picture of a match at one moment."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from powargrid_lab.play.timeline import Moment, Timeline
from powargrid_lab.views.bundles import Bundle
from powargrid_lab.views.figures.axes_board import AxesBoard
from powargrid_lab.views.figures.board_layout import (
    add_key,
    add_notes,
    add_titles,
    board_axes,
    seat_name,
    shorten,
    side_swatch,
    standings,
)
from powargrid_lab.views.figures.picture import bundle, figure_of
from powargrid_lab.views.scenes import scene


def still(timeline: Timeline, moment: Moment, ax: Axes | None = None) -> Figure:
    """The position at a moment, with each player's power and income."""
    setting, position = scene.setting(timeline), scene.position(timeline.position(moment))
    board = AxesBoard(board_axes(ax, setting["ground"]), setting["ground"])
    board.draw(position["pieces"])
    board.sketch(scene.drawings_at(timeline, moment))
    status = scene.result(timeline, moment)
    if position["mover"] is not None and not status:
        status = f"round {position['round']}, {seat_name(setting, position['mover'])} to move"
    add_titles(board, f"{shorten(setting['map'])}, seed {setting['seed']}", status or "")
    add_key(board, [side_swatch(setting, seat, standing) for seat, standing in enumerate(standings(position))])
    add_notes(board, setting, timeline.record.describe_faults(moment.turn))
    return figure_of(board.ax)


def still_bundle(timeline: Timeline, moment: Moment) -> Bundle:
    """The still picture as a notebook's output: its data and its metadata, by MIME type."""
    return bundle(still(timeline, moment))
