"""`Review`: why a player lost, as a numbered list of things to look at."""

import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING

from powargrid_lab.analysis import review
from powargrid_lab.analysis.chances.model import ChanceModel
from powargrid_lab.analysis.review import Finding
from powargrid_lab.api.debugger import Debugger
from powargrid_lab.errors import ArgumentError
from powargrid_lab.play.columns import Columns
from powargrid_lab.play.frames import frame
from powargrid_lab.play.listing import Excerpt, clipped, excerpt, printable
from powargrid_lab.play.record import Record
from powargrid_lab.play.timeline import Moment, Timeline
from powargrid_lab.players.ai import AILike
from powargrid_lab.util.arguments import whole_number
from powargrid_lab.util.copying import Independent
from powargrid_lab.views.scenes import scene

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from powargrid_lab.api.better_move import BetterMove
    from powargrid_lab.views.bundles import Bundle
    from powargrid_lab.views.widgets.code_widgets import ReviewWidget

COLUMNS: Columns = (
    {"finding": "int64", "kind": review.KINDS, "text": "string"}
    | dict.fromkeys(("times", "round", "turn", "step"), "int64")
    | {"x": "Int64", "y": "Int64", "source": "string", "code": "string"}
)
LISTED, WIDTH = 20, 104


class Review(Independent):
    """What went wrong for one player. Get one from `Match.review(player)`.

    As a cell's value it is a widget, in which a click opens a finding; `print` gives the text, and
    `table` has a row for each. Findings are numbered from 1, with the surest signs of a bug first.
    """

    def __init__(self, record: Record, until: Moment, player: int, model: ChanceModel) -> None:
        self._model = model
        self.player, self._timeline, self._until = player, Timeline(record), until
        self._findings = review.findings(self._timeline, until, player, model)
        self._widget: ReviewWidget | None = None
        label = clipped(record.setup.ai_at(player, *until).label, 60)
        self._title = f"{label} (player {player}): {scene.result(self._timeline, until) or 'the game is not over'}"
        rows = [
            (number, kind, text, times, round, *moment, x, y, origin.source, code.code if code else None)
            for number, finding in enumerate(self._findings, start=1)
            for (kind, text, origin, round, moment, x, y, times, _), code in [(finding, self._code(finding))]
        ]
        self.table = frame(COLUMNS, rows).set_index("finding")

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_widget": None}

    def show(self, finding: int) -> "Figure":
        """The board at a finding's moment beside its Lua line, as a matplotlib figure. The widget goes there too."""
        from powargrid_lab.views.figures.code_figure import board_and_code

        found = self._finding(finding)
        if self._widget:
            self._widget.open_finding(int(finding))
        state, drawings = self._timeline.position(found.moment), scene.drawings_at(self._timeline, found.moment)
        title, tile = f"Finding {finding}: {_when(found)}", _tile(found)
        tiles = [tile] if tile else []
        return board_and_code(state, title, found.text, _where(found), self._code(found, 8), (), tiles, drawings)

    def debug(self, finding: int) -> Debugger:
        """A debugger that has run to the finding's Lua line, at the moment when that line acted."""
        found = self._finding(finding)
        debugger, code = Debugger(self._timeline.record, found.origin.moment.turn), self._code(found)
        if found.kind == "fault":
            return debugger.resume()
        if code:
            # Only by going too far can it tell which visit to the line was the last before the action.
            visits, step = 0, found.origin.moment.step
            debugger.break_at(code.file, code.line)
            while debugger.resume().status == "breakpoint" and len(debugger.actions) <= step:
                visits += 1
            debugger.restart()
            for _ in range(visits):
                debugger.resume()
        return debugger

    def better_move(
        self,
        finding: int | None = None,
        *,
        advisers: "AILike | Sequence[AILike]" = ("champion", "skirmish"),
        players: AILike = "skirmish",
        games: int = 40,
        progress: bool = True,
    ) -> "BetterMove":
        """Another way to play a turning point, by default the worst, checked by playing the game out.

        The `advisers` propose turns, and the win chances choose one. Then the game is finished `games` times after
        that turn and after the real one, with `players` in every seat.
        """
        from powargrid_lab.api.better_move import BetterMove

        if finding is not None and (kind := self._finding(finding).kind) != "turning_point":
            raise ArgumentError(f"Finding {finding} is of the kind {kind}, and not a turning_point.")
        number = finding or self._worst_turning_point()
        if number is None:
            raise ArgumentError(self._model.why_not(self._timeline.record.start) or "This review has no turning point.")
        turn = self._finding(number).moment.turn
        return BetterMove(self._timeline, turn, self._model, advisers, players, games, progress)

    def _worst_turning_point(self) -> int | None:
        numbered = enumerate(self._findings, start=1)
        return next((number for number, found in numbered if found.kind == "turning_point"), None)

    def _note(self) -> str:
        """What comes under the findings: the offer of a better move, or why there are no turning points."""
        if reason := self._model.why_not(self._timeline.record.start):
            return f"No turning points were looked for. {reason}"
        if number := self._worst_turning_point():
            return f"The worst turning point is finding {number}. For a better move there, call .better_move()."
        return ""

    def close(self) -> None:
        """Close the widget, which until then keeps the match in memory."""
        if self._widget:
            self._widget.close()
            self._widget = None

    def _finding(self, number: object) -> Finding:
        if not self._findings:
            raise ArgumentError("This review has no findings.")
        return self._findings[whole_number("finding", number, 1, len(self._findings)) - 1]

    def _code(self, finding: Finding, context: int = 0) -> Excerpt | None:
        ai = self._timeline.record.setup.ai_at(self.player, *finding.origin.moment)
        return excerpt(ai.script, finding.origin.source, context)

    def _repr_mimebundle_(self, **kwargs: object) -> "Bundle":
        from powargrid_lab.views.bundles import with_still
        from powargrid_lab.views.widgets.code_widgets import ReviewWidget
        from powargrid_lab.views.widgets.controller import Branch

        if not self._widget:
            findings = [
                {"kind": found.kind, "text": found.text, "when": _when(found), "where": _where(found)}
                | {"moment": found.moment, "tile": _tile(found), "code": self._code(found, 12)}
                for found in self._findings
            ]
            branch = Branch(self._timeline, lambda: self._until, self._model)
            self._widget = ReviewWidget(branch, self._title, findings, self._note())
            if findings:
                self._widget.open_finding(1)
        return with_still(self, self._widget._repr_mimebundle_(**kwargs))

    def __len__(self) -> int:
        return len(self._findings)

    def __repr__(self) -> str:
        lines = [f"Review of {printable(self._title)}"] + ["Nothing was found."] * (not self._findings)
        for number, found in enumerate(self._findings[:LISTED], start=1):
            words = printable(f"{_when(found)}: {found.text}")
            lines += ["", *textwrap.wrap(words, WIDTH, initial_indent=f"{number:2}. ", subsequent_indent=" " * 4)]
            if code := self._code(found):
                lines.append(clipped(f"    {_where(found)}   {code.code}", WIDTH + 16))
        if len(self) > LISTED:
            lines += ["", f"and {len(self) - LISTED} more in .table"]
        if note := self._note():
            lines += ["", *textwrap.wrap(note, WIDTH)]
        return "\n".join(lines)


def _tile(finding: Finding) -> tuple[int, int] | None:
    return None if finding.x is None or finding.y is None else (finding.x, finding.y)


def _when(finding: Finding) -> str:
    return f"round {finding.round}" + (f", at {tile}" if (tile := _tile(finding)) else "")


def _where(finding: Finding) -> str:
    origin = finding.origin
    return f"{origin.role} at {origin.source}" if origin.source else "No line of Lua is involved."
