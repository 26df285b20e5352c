"""Two finished branches of a match, on one playhead."""

from collections.abc import Sequence

from matplotlib.figure import Figure
from matplotlib.patches import Patch

from powargrid_lab.analysis.parting import nearest, parting
from powargrid_lab.play.timeline import Timeline
from powargrid_lab.views.bundles import Bundle
from powargrid_lab.views.figures.axes_board import TINT, AxesBoard
from powargrid_lab.views.figures.board_layout import add_key, add_titles, shorten, side_swatch
from powargrid_lab.views.figures.picture import bundle, sheet
from powargrid_lab.views.scenes import scene
from powargrid_lab.views.widgets.controller import Branch, Controller


class SideBySide(Controller):
    """Two matches that step together. Get one from `side_by_side`.

    `parting` is the moment just before their first differing action, or None if they are the same
    game. `moment` is the one on show, as in a controller.
    """

    def __init__(self, first: Timeline, second: Timeline, names: Sequence[str]) -> None:
        self._timelines, self._names, self.parting = (first, second), names, parting(first, second)
        super().__init__([Branch(first, lambda: first.end), Branch(second, lambda: second.end)])
        self._settings = [
            {**setting, "name": name, "outcome": timeline.record.describe_result(), "parting": self.parting}
            for setting, name, timeline in zip(self._settings, names, self._timelines, strict=True)
        ]
        if self.parting is not None:
            self.moment = max((timeline.after(self.parting) for timeline in self._timelines), key=lambda at: at.step)

    def draw(self, moment: object = None) -> Figure:
        """Both boards at a moment, by default the one on show. Tiles that differ are yellow."""
        at = self.moment if moment is None else self._check_moment({"value": moment})
        states = [timeline.position(nearest(timeline, at)) for timeline in self._timelines]
        pieces = [scene.pieces(state) for state in states]
        differing = {piece[:2] for piece in set(pieces[0]) ^ set(pieces[1])}
        ground = scene.ground(states[0])
        columns, rows = len(ground["grid"][0]), len(ground["grid"])
        tile = min(0.36, 4.3 / columns, 5 / rows)  # inches, like the margins below
        panel, height = max(columns * tile, 3.9) + 0.6, rows * tile + 1.4
        figure = sheet(2 * panel, height)
        for side, state in enumerate(states):
            box = ((side + 0.4 / panel) / 2, 0.6 / height, columns * tile / panel / 2, rows * tile / height)
            board, setting = AxesBoard(figure.add_axes(box), scene.ground(state)), self._settings[side]
            board.tint(differing)
            board.draw(pieces[side])
            title = f"{shorten(self._names[side], 24)}, round {state.round}"
            add_titles(board, title, shorten(f"in the end: {setting['outcome']}", 64))
            key = [side_swatch(setting, seat) for seat in range(ground["seats"])]
            add_key(board, [*key, Patch(color=TINT, label="differs")] if differing else key)
        return figure

    def _still(self) -> Bundle:
        return bundle(self.draw())

    def __repr__(self) -> str:
        where = self.parting
        parts = "the same game" if where is None else f"parting at turn {where.turn}, step {where.step}"
        return f"<SideBySide {' and '.join(self._names)}: {parts}>"
