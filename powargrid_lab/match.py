"""`Match`: one game, to step through, look at and question."""

from collections.abc import Mapping, Sequence
from os import PathLike
from threading import RLock
from typing import TYPE_CHECKING, Any, Self
from weakref import WeakSet

from powargrid_lab.engine.map_files import MapLike
from powargrid_lab.engine.maps import Map
from powargrid_lab.engine.moves import Move
from powargrid_lab.engine.rules import Rules
from powargrid_lab.engine.state import Result, State
from powargrid_lab.errors import ArgumentError, whole_number
from powargrid_lab.files import replacing
from powargrid_lab.play import forking, rows, saving
from powargrid_lab.play.record import Record
from powargrid_lab.play.setup import Setup
from powargrid_lab.play.timeline import Moment, Timeline
from powargrid_lab.players.ai import AI, AILike
from powargrid_lab.players.budget import Budget

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from powargrid_lab.play.why_not import WhyNot
    from powargrid_lab.views.controller import Controller

# JupyterLab hands a widget's messages to another thread, so a click can arrive while a cell is playing.
_STEPPING = RLock()


def _table(name: str, doc: str) -> Any:
    def build(match: "Match") -> "pd.DataFrame":
        from powargrid_lab.play.frames import frame

        return frame(rows.COLUMNS[name], rows.ROWS[name](match._timeline, match._moment))

    return property(build, doc=f"{doc}\n\nColumns: {', '.join(rows.COLUMNS[name])}.")


class Match:
    """One game: `Match("isle", ["skirmish", "daft_wullie"], seed=1)`.

    `map` and each of `ais` is a bundled name or a path; an AI can also be an `AI(...)`. The seed
    fixes the whole game; with none, one is drawn and kept in `.seed`. `plants=(2, 3)` sets how many
    plants each seat starts with. `rules` changes the fields that it names, and `budget` what a
    script may use. The tables show the match as far as it has been stepped or played.
    """

    def __init__(
        self,
        map: MapLike,
        ais: Sequence[AILike],
        seed: int | None = None,
        *,
        plants: int | Sequence[int] | None = None,
        rules: Rules | Mapping[str, Any] | None = None,
        budget: Budget | None = None,
    ) -> None:
        self._open(Record(Setup.checked(map, ais, seed, plants, rules, budget)), Moment(0))

    def _open(self, record: Record, moment: Moment) -> None:
        self._record, self._timeline, self._moment = record, Timeline(record), moment
        self._controllers: WeakSet[Controller] = WeakSet()

    @classmethod
    def _of(cls, record: Record, moment: Moment | None = None) -> Self:
        match = cls.__new__(cls)
        match._open(record, Moment(len(record.turns)) if moment is None else moment)
        return match

    def step(self) -> Self:
        """Do one action, and return the match."""
        with _STEPPING:
            if self._has_turn():
                self._moment = self._timeline.after(self._moment)
        return self._announce()

    def step_turn(self) -> Self:
        """Finish the mover's turn, and return the match."""
        self._finish_turn()
        return self._announce()

    def play(self) -> Self:
        """Play to the end, and return the match."""
        try:
            while self._finish_turn():
                pass
        finally:
            self._announce()
        return self

    def _finish_turn(self) -> bool:
        with _STEPPING:
            if has_turn := self._has_turn():
                self._moment = Moment(self._moment.turn + 1)
        return has_turn

    def _announce(self) -> Self:
        with _STEPPING:
            for controller in list(self._controllers):
                controller.refresh()
        return self

    def _has_turn(self) -> bool:
        """Whether there is a turn to step through, asking the mover for one if need be."""
        if self._moment.turn == len(self._record.turns) and self._record.result is None:
            self._record.play_turn()
        return self._moment.turn < len(self._record.turns)

    @property
    def result(self) -> Result | None:
        """None until the game ends; then its `winner` (a team, or None for a draw), `reason` and `rounds`."""
        return self._record.result if self._moment == self._timeline.end else None

    @property
    def state(self) -> State:
        """A copy of the current position."""
        return self._timeline.position(self._moment)

    @property
    def map(self) -> Map:
        return self._record.setup.map

    @property
    def ais(self) -> tuple[AI, ...]:
        """Who sits in each seat now."""
        setup = self._record.setup
        return tuple(setup.ai_at(seat, *self._moment) for seat in range(len(setup.ais)))

    @property
    def seed(self) -> int:
        return self._record.setup.seed

    @property
    def rules(self) -> Rules:
        """The rules in force: the defaults, changed by the map and then by the match."""
        return self.map.rules.changed_by(self._record.setup.rules)

    @property
    def unrepeatable(self) -> str | None:
        """Why the same seed might give another game; None if it cannot."""
        return self._record.unrepeatable

    actions = _table("actions", "Every attempted action, in order.")
    events = _table("events", "Every hit, destruction, cut-off, wasted charge, discard of power and fault.")
    decisions = _table("decisions", "Every candidate of every scored decision, with why it was passed over.")
    terms = _table("terms", "The named parts of each candidate's score.")
    searches = _table("searches", "Every path search.")
    turns = _table("turns", "Every finished turn.")
    pieces = _table("pieces", "The pieces in the current position.")
    console = _table("console", "Every message from a script, tracebacks included.")
    drawings = _table("drawings", "Every tile of the marks, paths and grids that scripts drew.")

    def fork(
        self,
        at: int | tuple[int, int] | None = None,
        *,
        move: Move | tuple[Any, ...] | str | None = None,
        decision: int | None = None,
        candidate: int | None = None,
        params: Mapping[str, Any] | None = None,
        ai: "AILike | None" = None,
        player: int | None = None,
        seed: int | None = None,
    ) -> "Match":
        """A new match that is the same up to a moment, and stands there ready to play on.

        `at` is a row of `actions`, to branch just before it, or a controller's `moment`; by default
        it is now. Then: `move=Move("build", 3, 4, "tower")` is made instead; or `decision=12,
        candidate=3` is tried first, which sets the moment too. `params` or another `ai` take over for
        `player`, by default the mover. `seed` gives everyone new random numbers.
        """
        timeline, setup, changes = self._timeline, self._record.setup, []
        if decision is not None or candidate is not None:
            if at is not None or move is not None or decision is None or candidate is None:
                raise ArgumentError("decision= and candidate= go together, and without at= or move=.")
            played, place, _ = forking.find_decision(timeline, self._moment, decision)
            changes.append(forking.force(played, place, candidate))
            at = changes[0][:2]
        moment = forking.moment_of(timeline, self._moment, at)
        state = timeline.position(moment)
        if state.result and any(change is not None for change in (move, params, ai, seed)):
            raise ArgumentError("The game is over by then. Say where to branch: fork(at=a row of match.actions).")
        # Changes wait until a forced decision has been scored, or its candidates might be others.
        later = Moment(moment.turn, moment.step + 1) if changes else moment
        if params is not None or ai is not None:
            seat = state.mover if player is None else whole_number("player", player, 0, len(setup.ais) - 1)
            changes.append(forking.change_ai(setup, later, seat, ai, params))
        changes += [] if seed is None else forking.reseed(setup, later, seed)
        changes += [] if move is None else [forking.make_move(timeline, moment, move)]
        branch = forking.branch(self._record, moment, changes)
        if moment.step:
            branch.play_turn()
        return Match._of(branch, moment)

    def why_not(self, decision: int, where: int | tuple[int, int]) -> "WhyNot":
        """Why a decision passed over a tile `(x, y)`, or a candidate's number: its terms beside the chosen one's."""
        from powargrid_lab.play.why_not import why_not

        _, _, made = forking.find_decision(self._timeline, self._moment, decision)
        return why_not(made, self._record.start.width, where)

    def reload(self, player: int | None = None, ai: "AILike | None" = None) -> Self:
        """Read a player's script again, by default everyone's that has changed, or put another `ai` in its seat.

        It plays from the next turn, with fresh globals. If it does not load, this raises a ScriptError
        and the old version plays on.
        """
        with _STEPPING:
            if self.result:
                raise ArgumentError("The game is over. After a fault, retry() reloads and plays that turn again.")
            self._reload(self._moment.turn + (self._moment.step > 0), player, ai)
        return self._announce()

    def retry(self, ai: "AILike | None" = None) -> Self:
        """Go back to the latest fault, reload that player's script, and play the turn again."""
        with _STEPPING:
            faults = [number for number, turn in enumerate(self._record.turns[: self._moment.turn]) if turn.fault]
            if not faults:
                raise ArgumentError("No script has faulted. To change one in mid-game, use reload().")
            self._reload(faults[-1], self._record.turns[faults[-1]].player, ai)
        return self.step_turn()

    def _reload(self, turn: int, player: int | None, ai: "AILike | None") -> None:
        record, setup = self._record, self._record.setup
        if player is None and ai is not None:
            raise ArgumentError("Say whose seat it is to take: reload(player, ai).")
        if player is None:
            sitting = enumerate(setup.ai_at(seat, turn) for seat in range(len(setup.ais)))
            seats = [seat for seat, old in sitting if old.reread and old.reread().digest != old.script.digest]
        else:
            seats = [whole_number("player", player, 0, len(setup.ais) - 1)]
        if changes := [forking.reloaded(record, turn, seat, ai) for seat in seats]:
            record.close()
            self._record = forking.branch(record, Moment(turn), changes)
            self._timeline.follow(self._record)
            self._moment = min(self._moment, Moment(turn))

    def save(self, path: str | PathLike[str]) -> None:
        """Write the match, with its scripts and its whole log, for `load` to read."""
        saving.save(path, self._record, self._moment)

    def draw(self, ax: "Axes | None" = None) -> "Figure":
        """The current position as a matplotlib figure: a new one, or the one that `ax` is in."""
        from powargrid_lab.views import figures

        return figures.still(self._timeline, self._moment, ax)

    def heatmap(
        self,
        decision: int | None = None,
        *,
        kind: str | None = None,
        round: int | None = None,
        player: int | None = None,
        term: str | None = None,
        ax: "Axes | None" = None,
    ) -> "Figure":
        """A decision's scores on the position in which it was made, as a matplotlib figure.

        `decision` is a number from `match.decisions`. Without one, this shows the latest decision worth
        looking at, among those of the `kind`, `round` and `player` given. A tile shows its best
        candidate's score, or with `term` that one part of it.
        """
        from powargrid_lab.views import choosing, figures

        found = choosing.choose(self._timeline, self._moment, decision, kind, round, player, term)
        return figures.heatmap(self._timeline, found, term, ax)

    def controller(self) -> "Controller":
        """The live board. Stepping past its end advances the match; rewinding moves only the view."""
        from powargrid_lab.views.controller import Controller

        controller = Controller(self._timeline, lambda: self._moment, {"action": self.step, "turn": self.step_turn})
        self._controllers.add(controller)
        return controller

    def to_html(self, path: str | PathLike[str] | None = None) -> str | None:
        """Write the match so far as one web page that works offline. With no `path`, return its text."""
        from powargrid_lab.views.page import page

        if not isinstance(path, str | PathLike | None):
            raise ArgumentError(f'path must be a file name, such as "game.html", not {path!r}.')
        text = page(self._timeline, self._moment)
        if path is None:
            return text
        with replacing(path) as file:
            file.write(text.encode(errors="replace"))
        return None

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        from powargrid_lab.views import figures

        return figures.still_bundle(self._timeline, self._moment)

    def __repr__(self) -> str:
        players = " v ".join(ai.label for ai in self.ais)
        status = self._record.describe_result() if self.result else f"round {self.state.round}"
        caution = f"; unrepeatable, because {self.unrepeatable}" if self.unrepeatable else ""
        return f"<Match {players} on {self.map.name}, seed {self.seed}: {status}{caution}>"
