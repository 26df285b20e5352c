"""The map editor's still picture."""

from matplotlib.figure import Figure
from matplotlib.patches import Patch

from powargrid_lab.views import figures
from powargrid_lab.views.axes_board import THEME, AxesBoard
from powargrid_lab.views.scene import Data


def editor_figure(scene: Data) -> Figure:
    """A map with all its plant sites, and its problems framed on the board and listed under it."""
    board = AxesBoard(figures._axes(None, scene["ground"]), scene["ground"])
    board.draw(scene["pieces"])
    board.outline([tile for problem in scene["problems"] for tile in problem["tiles"]], "problem", THEME["blast"])
    figures._titles(board, figures._clip(scene["name"]), f"{board.width}×{board.height}; spare plant sites are pale")
    key = [
        Patch(color=THEME["sides"][number], label=f"{number} {seat['ai'] or 'skirmish'} (team {seat['team']})")
        for number, seat in enumerate(scene["seats"])
    ]
    figures._key(board, key)
    figures._notes(board, scene, [problem["text"] for problem in scene["problems"]])
    return figures._figure_of(board.ax)
