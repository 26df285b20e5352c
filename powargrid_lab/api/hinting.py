"""`Hint`: what an AI would do in a human's place."""

from typing import TYPE_CHECKING

from powargrid_lab.analysis.advice import advise, telling_decision
from powargrid_lab.engine.moves import Move
from powargrid_lab.engine.state import State
from powargrid_lab.errors import ArgumentError
from powargrid_lab.play import rows
from powargrid_lab.play.frames import frame
from powargrid_lab.play.listing import printable
from powargrid_lab.play.record import Record
from powargrid_lab.play.setup import Setup
from powargrid_lab.play.timeline import Moment, Timeline
from powargrid_lab.players.ai import HUMAN, AILike
from powargrid_lab.players.budget import Budget
from powargrid_lab.util.copying import Independent

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from powargrid_lab.views.bundles import Bundle


class Hint(Independent):
    """How an AI would finish a turn. Get one from `Match.hint()` or `hint(state)`.

    `moves` are ready for `Match.act`, and leave out the end of the turn. `actions`, `decisions` and
    `terms` are tables like a match's, of this one turn. As a cell's value it is a heatmap.
    """

    def __init__(self, advice: Timeline) -> None:
        self._advice, played = advice, advice.turns[0]
        self.ai = advice.record.setup.ais[played.player]
        self.moves: list[Move] = [advice.record.start.decode(code) for code in played.turn.codes[:-1]]
        self.actions, self.decisions, self.terms = (
            frame(rows.COLUMNS[name], rows.ROWS[name](advice, Moment(1))) for name in ("actions", "decisions", "terms")
        )

    def heatmap(
        self, decision: int | None = None, *, kind: str | None = None, term: str | None = None, ax: "Axes | None" = None
    ) -> "Figure":
        """A decision's scores, as in `Match.heatmap`. By default, the earliest that is worth looking at."""
        from powargrid_lab.views.figures import heatmap
        from powargrid_lab.views.scenes import heatmap_source

        if self.decisions.empty:
            raise ArgumentError(f"{self.ai.label} scored nothing here, so there is no heatmap. See .moves.")
        if decision is None and kind is None and term is None:
            decision = telling_decision(self._advice)
        found = heatmap_source.choose(self._advice, Moment(1), decision, kind, terms=[] if term is None else [term])
        return heatmap.heatmap(self._advice, found, term, ax)

    def _repr_mimebundle_(self, **_: object) -> "Bundle":
        from powargrid_lab.views.figures.picture import bundle

        return ({}, {}) if self.decisions.empty else bundle(self.heatmap())

    def __repr__(self) -> str:
        steps = [action.words for action in self._advice.turns[0].log.actions[:-1] if not action.reason]
        return f"<Hint: {printable(self.ai.label)} would {', '.join(steps) or 'end the turn'}>"


def hint(state: State, ai: AILike = "skirmish", seed: int = 0, *, budget: Budget | None = None) -> Hint:
    """What an AI, new to the game, would do with the rest of the mover's turn. The state does not change."""
    if not isinstance(state, State):
        raise ArgumentError(f"state must be a position, such as match.state, not {state!r}.")
    ais = [ai if seat == state.mover else HUMAN for seat in range(len(state.each_player("team")))]
    setup = Setup.checked(state, ais, seed, budget=budget)
    return Hint(advise(Record(setup), setup.ais[state.mover]))
