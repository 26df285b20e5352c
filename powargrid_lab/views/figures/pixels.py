"""A position as an array of pixels, for videos."""

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from numpy.typing import NDArray

from powargrid_lab.engine.state import State
from powargrid_lab.views.figures.axes_board import AxesBoard
from powargrid_lab.views.figures.picture import SCREEN_DPI, sheet
from powargrid_lab.views.scenes import scene

LARGEST_TILE, LARGEST_BOARD, MARGIN = 32, 1024, 32  # in pixels


def pixels(state: State) -> NDArray[np.uint8]:
    """The board as red, green and blue, of shape (height, width, 3). The size depends on the map alone."""
    tile = min(LARGEST_TILE, LARGEST_BOARD // max(state.width, state.height))
    tile -= tile % 2  # video encoders need an even width and height
    board_width, board_height = tile * state.width, tile * state.height
    width, height = board_width + 2 * MARGIN, board_height + 2 * MARGIN
    figure = sheet((width + 0.5) / SCREEN_DPI, (height + 0.5) / SCREEN_DPI)  # matplotlib rounds down
    canvas = FigureCanvasAgg(figure)
    ax = figure.add_axes((MARGIN / width, MARGIN / height, board_width / width, board_height / height))
    AxesBoard(ax, scene.ground(state)).draw(scene.pieces(state))
    status = "game over" if state.result else f"player {state.mover} to move"
    figure.text(MARGIN / width, MARGIN / 3 / height, f"round {state.round}, {status}", size=8.5)
    canvas.draw()
    return np.asarray(canvas.buffer_rgba())[:, :, :3].copy()
