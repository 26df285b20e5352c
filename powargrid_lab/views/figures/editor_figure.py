"""The map editor's still picture."""

from matplotlib.figure import Figure
from matplotlib.patches import Patch

from powargrid_lab.views.figures import match_figures
from powargrid_lab.views.figures.axes_board import THEME, AxesBoard
from powargrid_lab.views.scenes.scene import Data


def editor_figure(scene: Data) -> Figure:
    """A map with all its plant sites, and its problems framed on the board and listed under it."""
    board = AxesBoard(match_figures._axes(None, scene["ground"]), scene["ground"])
    board.draw(scene["pieces"])
    board.outline([tile for problem in scene["problems"] for tile in problem["tiles"]], "problem", THEME["blast"])
    match_figures._titles(
        board, match_figures._clip(scene["name"]), f"{board.width}×{board.height}; spare plant sites are pale"
    )
    key = [
        Patch(color=THEME["sides"][number], label=f"{number} {seat['ai'] or 'skirmish'} (team {seat['team']})")
        for number, seat in enumerate(scene["seats"])
    ]
    match_figures._key(board, key)
    match_figures._notes(board, scene, [problem["text"] for problem in scene["problems"]])
    return match_figures._figure_of(board.ax)
