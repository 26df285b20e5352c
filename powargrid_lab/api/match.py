"""`Match`: one game, to step through, look at and question."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any, Self

from powargrid_lab.analysis.advice import advise_human
from powargrid_lab.engine.maps.map import Map
from powargrid_lab.engine.maps.map_files import MapLike
from powargrid_lab.engine.moves import Move
from powargrid_lab.engine.rules import Rules
from powargrid_lab.engine.state import Result, State
from powargrid_lab.errors import ArgumentError
from powargrid_lab.play import fork_arguments, locating, rows, saving
from powargrid_lab.play.cursor import Cursor
from powargrid_lab.play.forking import as_move
from powargrid_lab.play.given_rows import Row, or_row, value_of
from powargrid_lab.play.human_seat import HumanSeat
from powargrid_lab.play.listing import clipped
from powargrid_lab.play.record import Record
from powargrid_lab.play.setup import Setup
from powargrid_lab.play.timeline import Moment
from powargrid_lab.players.ai import AI, AILike
from powargrid_lab.players.budget import Budget
from powargrid_lab.players.python.game import Answer
from powargrid_lab.util.arguments import file_path
from powargrid_lab.util.copying import Independent
from powargrid_lab.util.files import replacing

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from powargrid_lab.analysis.chances.model import ChanceModel
    from powargrid_lab.analysis.profile import Profile
    from powargrid_lab.analysis.why_not import WhyNot
    from powargrid_lab.api.debugger import Debugger
    from powargrid_lab.api.hinting import Hint
    from powargrid_lab.api.reviewing import Review
    from powargrid_lab.views.bundles import Bundle
    from powargrid_lab.views.widgets.controller import Controller


def _table(name: str, doc: str) -> Any:
    """A property that builds one of the match's tables."""

    def build(match: "Match") -> "pd.DataFrame":
        from powargrid_lab.play.frames import frame

        return frame(rows.COLUMNS[name], rows.ROWS[name](match.cursor.timeline, match.cursor.moment))

    return property(build, doc=f"{doc}\n\nColumns: {', '.join(rows.COLUMNS[name])}.")


class Match(Independent):
    """One game: `Match("isle", ["skirmish", "daft_wullie"], seed=1)`.

    `map` and each of `ais` is a bundled name or a path; an AI can also be an `AI(...)`. The seed
    fixes the whole game; with none, one is drawn and kept in `.seed`. `plants=(2, 3)` sets how many
    plants each seat starts with. `rules` changes the fields that it names, and `budget` what a
    script may use. The tables show the match as far as it has been stepped or played.

    A seat that is `"human"` is played in `controller()`, or with `act` and `end_turn`.
    """

    _chance_model: "ChanceModel | None" = None

    def __init__(
        self,
        map: MapLike,
        ais: Sequence["AILike | None"] | None = None,
        seed: int | None = None,
        *,
        plants: int | Sequence[int] | None = None,
        rules: Rules | Mapping[str, object] | None = None,
        budget: Budget | None = None,
    ) -> None:
        self.cursor = Cursor(Record(Setup.checked(map, ais, seed, plants, rules, budget)), Moment(0))
        self.cursor.follow_human()

    @classmethod
    def from_cursor(cls, cursor: Cursor) -> Self:
        """The match at a cursor, for a game that already has a record."""
        match = cls.__new__(cls)
        match.cursor = cursor
        return match

    def step(self) -> Self:
        """Do one action, and return the match."""
        self.cursor.step()
        return self

    def step_turn(self) -> Self:
        """Finish the mover's turn, and return the match."""
        self.cursor.step_turn()
        return self

    def play(self, *, progress: bool = True) -> Self:
        """Play to the end, or until a human is to move, and return the match. A long match shows its progress."""
        self.cursor.play(progress)
        return self

    @property
    def result(self) -> Result | None:
        """None until the game ends; then its `winner` (a team, or None for a draw), `reason` and `rounds`."""
        return self.cursor.result

    @property
    def state(self) -> State:
        """A copy of the current position."""
        return self.cursor.timeline.position(self.cursor.moment)

    @property
    def map(self) -> Map:
        return self.cursor.record.setup.map

    @property
    def ais(self) -> tuple[AI, ...]:
        """Who sits in each seat now."""
        setup = self.cursor.record.setup
        return tuple(setup.ai_at(seat, *self.cursor.moment) for seat in range(len(setup.ais)))

    @property
    def seed(self) -> int:
        return self.cursor.record.setup.seed

    @property
    def rules(self) -> Rules:
        """The rules in force, with every field named: the defaults, changed by the map and then by the match."""
        return Rules(**self.map.rules.changed_by(self.cursor.record.setup.rules).to_dict())

    @property
    def unrepeatable(self) -> str | None:
        """Why the same seed might give another game; None if it cannot."""
        return self.cursor.record.unrepeatable

    actions = _table("actions", "Every attempted action, in order.")
    events = _table("events", "Every hit, destruction, cut-off, wasted charge, discard of power and fault.")
    decisions = _table("decisions", "Every candidate of every scored decision, with why it was passed over.")
    terms = _table("terms", "The named parts of each candidate's score.")
    searches = _table("searches", "Every path search.")
    turns = _table("turns", "Every finished turn.")
    pieces = _table("pieces", "The pieces in the current position.")
    console = _table("console", "Every message from a script, tracebacks included.")
    drawings = _table("drawings", "Every tile of the marks, paths and grids that scripts drew.")
    states = _table("states", "Every state or branch that a script named, with what it did there.")

    @property
    def chances(self) -> "pd.DataFrame":
        """Each team's expected score after every turn, between equal and competent players. A draw is half a win.

        Columns: turn, round, team, chance. If `chance_model` does not apply to this game, this raises and says why.
        """
        from powargrid_lab.analysis.chances.table import chances_table

        return chances_table(self.chance_model, self.cursor.record, self.cursor.moment.turn)

    @property
    def chance_model(self) -> "ChanceModel":
        """The model behind `chances`, the controller's graph and `review`. Set it to one from `Runs.fit_chances`."""
        from powargrid_lab.analysis.chances.model import bundled_model

        return self._chance_model or bundled_model()

    @chance_model.setter
    def chance_model(self, model: "ChanceModel | str | PathLike[str]") -> None:
        from powargrid_lab.analysis.chances.model import checked_model

        self._chance_model = checked_model(model)

    def reload(self, player: int | None = None, ai: "AILike | None" = None) -> Self:
        """Read a player's script again, by default everyone's that has changed, or put another `ai` in its seat.

        It plays from the next turn, with fresh globals. If it does not load, this raises a ScriptError
        and the old version plays on.
        """
        self.cursor.reload(player, ai)
        return self

    def retry(self, ai: "AILike | None" = None) -> Self:
        """Go back to the latest fault, reload that script and any other that has changed, and play the turn again.

        Another `ai` takes every seat of the one that faulted. If a seat that gets new code had faulted
        earlier, the match goes back to that fault instead.
        """
        self.cursor.retry(ai)
        return self

    @property
    def waiting(self) -> bool:
        """Whether it is a human's move: that of `state.mover`."""
        return HumanSeat(self.cursor).waiting

    def act(self, move: Move | tuple[object, ...] | str) -> Answer:
        """Make the human's move, such as `Move("build", 3, 4, "tower")`. `Move("end")` is `end_turn()`.

        The answer is true if it was made. If not, its `reason` says why, and nothing has changed.
        """
        return HumanSeat(self.cursor).act(as_move(move))

    def undo(self) -> bool:
        """Take back the human's last move of this turn. Returns whether there was one."""
        return HumanSeat(self.cursor).undo()

    def end_turn(self) -> Self:
        """End the human's turn, play on to the next human's turn or the end of the game, and return the match."""
        HumanSeat(self.cursor).end_turn()
        return self

    def hint(self, ai: AILike = "skirmish") -> "Hint":
        """What an AI would do with the rest of the human's turn, and why. The match does not change."""
        from powargrid_lab.api.hinting import Hint

        return Hint(advise_human(self.cursor, ai))

    def fork(
        self,
        at: int | tuple[int, int] | Row | None = None,
        *,
        move: Move | tuple[object, ...] | str | Row | None = None,
        decision: int | Row | None = None,
        candidate: int | Row | None = None,
        params: Mapping[str, object] | None = None,
        ai: "AILike | None" = None,
        player: int | None = None,
        seed: int | None = None,
    ) -> "Match":
        """A new match that is the same up to a moment, and stands there ready to play on.

        `at` is a row of `actions`, `events` or `decisions`, to branch just before it, an action's number,
        or a controller's `moment`; by default it is now. Then: `move=Move("build", 3, 4, "tower")` is made
        instead; or `decision=12, candidate=3` is taken, which sets the moment too, as does `decision=` a row
        of `decisions`. If the move or candidate is refused, this raises. `params` or another `ai` take
        over for `player`, by default the mover. `seed` gives everyone new random numbers.
        """
        branch = fork_arguments.fork(
            self.cursor,
            at,
            move=move,
            decision=decision,
            candidate=candidate,
            params=params,
            ai=ai,
            player=player,
            seed=seed,
        )
        match = Match.from_cursor(branch)
        match._chance_model = self._chance_model
        return match

    def why_not(self, decision: int | Row, where: int | tuple[int, int] | Row | None = None) -> "WhyNot":
        """Why a decision passed over a tile `(x, y)`, or a candidate's number: its terms beside the chosen one's.

        A row of `decisions` gives both the decision and the candidate.
        """
        from powargrid_lab.analysis.why_not import why_not

        found = locating.find_decision(self.cursor.timeline, self.cursor.moment, decision)
        return why_not(found, self.cursor.record.start, or_row(where, decision))

    def debug(
        self, turn: int | Row | None = None, *, round: int | None = None, player: int | None = None
    ) -> "Debugger":
        """Play a turn again, paused at the first line of `turn()`. The match itself does not change.

        Give the `turn` as the tables number it, a row of one of them, or a `round` and a `player`. By
        default it is the latest turn that faulted, or else the next to be played, or else the last.
        """
        from powargrid_lab.analysis.debugged_turn import find_turn
        from powargrid_lab.api.debugger import Debugger

        return Debugger(*find_turn(self.cursor.timeline, self.cursor.moment, value_of(turn, "turn"), round, player))

    def review(self, player: int) -> "Review":
        """What went wrong for a player: faults, refusals, waste, cut-offs and turning points, with their Lua lines."""
        from powargrid_lab.api.reviewing import Review

        until = min(self.cursor.moment, self.cursor.timeline.end)  # a human's unfinished turn may yet be undone
        return Review(self.cursor.record, until, self.cursor.checked_seat(player), self.chance_model)

    def profile(self, player: int, turn: int | Row | None = None) -> "Profile":
        """Where a script's instructions went in one turn, by function and by line. By default, its busiest turn."""
        from powargrid_lab.analysis.profile import profile

        return profile(
            self.cursor.timeline, self.cursor.moment, self.cursor.checked_seat(player), value_of(turn, "turn")
        )

    def save(self, path: str | PathLike[str]) -> None:
        """Write the match, with its scripts and its whole log, for `load` to read."""
        saving.save(file_path(path, "game.pgr"), self.cursor.record, self.cursor.moment)

    def draw(self, ax: "Axes | None" = None) -> "Figure":
        """The current position as a matplotlib figure: a new one, or the one that `ax` is in."""
        from powargrid_lab.views.figures.still import still

        return still(self.cursor.timeline, self.cursor.moment, ax)

    def heatmap(
        self,
        decision: int | Row | None = None,
        *,
        kind: str | None = None,
        round: int | None = None,
        player: int | None = None,
        term: str | None = None,
        weights: Mapping[str, float] | None = None,
        option: str | None = None,
        grid: str | None = None,
        field: str | None = None,
        ax: "Axes | None" = None,
    ) -> "Figure":
        """A decision's scores on the position in which it was made, as a matplotlib figure.

        `decision` is a number or a row of `match.decisions`. Without one, this shows the latest decision worth
        looking at, among those of the `kind`, `round` and `player` given. A tile shows its best
        candidate's score, or with `term` that one part of it. `weights={"danger": 2}` multiplies terms,
        and marks what would then lead. `option="plant"` keeps only the candidates of that option.

        `grid` shows instead what a script last drew with `Debug.grid`. `field`, such as `"threat"`, shows an
        influence map for `player`: now, or as its turn in `round` began.
        """
        from powargrid_lab.analysis.weighting import checked_weights
        from powargrid_lab.views.figures import heatmap
        from powargrid_lab.views.scenes import heatmap_source

        timeline, factors = self.cursor.timeline, checked_weights(weights)
        if field is not None:
            if any(other is not None for other in (decision, kind, term, weights, option, grid)):
                raise ArgumentError("field= goes only with round= and player=: a field is not a scored decision.")
            seat = None if player is None else self.cursor.checked_seat(player)
            moment = heatmap_source.choose_moment(timeline, self.cursor.moment, round, seat)
            return heatmap.field(timeline, moment, field, seat, ax)
        if grid is not None:
            if any(other is not None for other in (decision, kind, term, weights, option)):
                raise ArgumentError("grid= goes only with round= and player=: a grid is not a scored decision.")
            return heatmap.grid(
                timeline, *heatmap_source.choose_grid(timeline, self.cursor.moment, grid, round, player), ax
            )
        terms = [*factors] if term is None else [term, *factors]
        found = heatmap_source.choose(timeline, self.cursor.moment, decision, kind, round, player, terms, option)
        return heatmap.heatmap(timeline, found, term, ax, factors, option)

    def controller(self) -> "Controller":
        """The live board. Stepping past its end advances the match; rewinding moves only the view.

        With a human in the match it also takes moves, and every call gives the same controller.
        """
        from powargrid_lab.api.controllers import controller_for

        return controller_for(self.cursor, self.chance_model)

    def to_html(self, path: str | PathLike[str] | None = None) -> str | None:
        """Write the match so far as one web page that works offline. With no `path`, return its text."""
        from powargrid_lab.views.page import page

        text = page(self.cursor.timeline, self.cursor.moment, self.chance_model)
        if path is None:
            return text
        with replacing(file_path(path, "game.html")) as file:
            file.write(text.encode(errors="replace"))
        return None

    def to_gif(self, path: str | PathLike[str], *, every: str = "turn", seconds: float = 0.4) -> None:
        """Write the match so far as a looping GIF, with a frame of `seconds` for every `"turn"` or `"action"`."""
        from powargrid_lab.views.figures import gif

        gif.save(file_path(path, "game.gif"), self.cursor.timeline, self.cursor.moment, every, seconds)

    def _repr_mimebundle_(self, **_: object) -> "Bundle":
        from powargrid_lab.views.figures.still import still_bundle

        return still_bundle(self.cursor.timeline, self.cursor.moment)

    def __repr__(self) -> str:
        players = " v ".join(ai.label for ai in self.ais)
        status = self.cursor.record.describe_result() if self.result else f"round {self.state.round}"
        caution = f"; unrepeatable, because {self.unrepeatable}" if self.unrepeatable else ""
        faults = "".join(
            f". {clipped(fault, 200)}" for fault in self.cursor.record.describe_faults(self.cursor.moment.turn)
        )
        return f"<Match {players} on {self.map.name}, seed {self.seed}: {status}{caution}{faults}>"
