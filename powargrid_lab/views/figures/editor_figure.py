"""The map editor's still picture."""

from matplotlib.figure import Figure
from matplotlib.patches import Patch

from powargrid_lab.views.figures.axes_board import THEME, AxesBoard
from powargrid_lab.views.figures.board_layout import add_key, add_notes, add_titles, board_axes, shorten
from powargrid_lab.views.figures.picture import figure_of
from powargrid_lab.views.scenes.editor_records import MapScene


def editor_figure(scene: MapScene) -> Figure:
    """A map with all its plant sites, and its problems framed on the board and listed under it."""
    board = AxesBoard(board_axes(None, scene["ground"]), scene["ground"])
    board.draw(scene["pieces"])
    board.outline([tile for problem in scene["problems"] for tile in problem["tiles"]], "problem", THEME["blast"])
    add_titles(board, shorten(scene["name"]), f"{board.width}×{board.height}; spare plant sites are pale")
    key = [
        Patch(color=THEME["sides"][number], label=f"{number} {seat['ai'] or 'skirmish'} (team {seat['team']})")
        for number, seat in enumerate(scene["seats"])
    ]
    add_key(board, key)
    add_notes(board, scene, [problem["text"] for problem in scene["problems"]])
    return figure_of(board.ax)
