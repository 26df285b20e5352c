"""A board beside some lines of Lua: the still picture of the debugger, and of a review's finding."""

import textwrap
from collections.abc import Sequence

from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.transforms import Affine2D

from powargrid_lab.engine.state import State
from powargrid_lab.play.listing import Excerpt, clipped, printable
from powargrid_lab.views.art import mix
from powargrid_lab.views.figures.axes_board import THEME, AxesBoard, Style
from powargrid_lab.views.figures.picture import PLAIN_TEXT, sheet
from powargrid_lab.views.scenes import scene
from powargrid_lab.views.scenes.pause_scene import PauseScene
from powargrid_lab.views.scenes.records import Drawing

COLUMNS = 88
LINE, CHARACTER = 0.17, 0.0669  # inches, for 8-point monospace


def board_and_code(
    state: State,
    title: str,
    subtitle: str,
    heading: str,
    code: Excerpt | None,
    notes: Sequence[str] = (),
    tiles: Sequence[tuple[int, int]] = (),
    drawings: Sequence[Drawing] = (),
) -> Figure:
    """`heading` goes above the code and `notes` below it. `tiles` are framed."""
    ground = scene.ground(state)
    columns, rows = len(ground["grid"][0]), len(ground["grid"])
    listing = [clipped(line, COLUMNS) for line in str(code or "").splitlines()]
    text = [clipped(heading, COLUMNS), *listing, "", *(clipped(note, COLUMNS) for note in notes)]
    above = textwrap.wrap(printable(subtitle), 140, max_lines=3, placeholder="…")
    tile = min(0.32, 4 / columns, 4.4 / rows)  # inches, like the margins below
    left, top = 0.3 + columns * tile + 0.3, 0.6 + LINE * len(above)
    width, height = left + COLUMNS * CHARACTER + 0.1, top + max(rows * tile, len(text) * LINE) + 0.1
    figure = sheet(width, height)
    inches: Style = {"transform": Affine2D().scale(1 / width, 1 / height) + figure.transFigure}
    style: Style = inches | PLAIN_TEXT | {"va": "center"}

    box = (0.3 / width, (height - top - rows * tile) / height, columns * tile / width, rows * tile / height)
    board = AxesBoard(figure.add_axes(box), ground)
    board.draw(scene.pieces(state))
    board.sketch(drawings)
    board.outline(tiles, "place")
    figure.text(0.3, height - 0.15, clipped(title, 110), size=10.5, weight="bold", gid="title", **style)
    for number, line in enumerate(above):
        figure.text(0.3, height - 0.37 - number * LINE, line, size=8.5, color=THEME["ink"], **style)
    for number, line in enumerate(text):
        y, weight = height - top - (number + 0.5) * LINE, "normal" if number else "bold"
        figure.text(left, y, line, size=8, family="monospace", weight=weight, color=THEME["ink"], **style)
        if code and number == code.line - code.first + 1:
            wash: Style = {"color": mix(THEME["paper"], THEME["spark"], 0.45), "linewidth": 0, "zorder": 0}
            figure.add_artist(
                Rectangle((left - 0.04, y - LINE / 2), COLUMNS * CHARACTER + 0.08, LINE, **wash, **inches)
            )
    return figure


def pause_figure(paused: PauseScene) -> Figure:
    """The debugger's still picture."""
    data = paused.data()
    action, power = data["action"], data["position"]["power"][data["player"]]
    subtitle = f"{paused.status}. Power: {power}." + (f" Last action: {action['text']}." if action else "")
    tiles = [action["tile"]] if action and action["tile"] else []
    return board_and_code(
        paused.pause.state,
        paused.title,
        subtitle,
        paused.place(),
        paused.code(5),
        paused.notes(),
        tiles,
        data["drawings"],
    )
