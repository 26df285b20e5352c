"""`Match`: one game, to step through, look at and question."""

from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any

from powargrid_lab.api.human import Playable
from powargrid_lab.engine.maps.map_files import MapLike
from powargrid_lab.engine.moves import Move
from powargrid_lab.engine.rules import Rules
from powargrid_lab.errors import ArgumentError
from powargrid_lab.play import forking, locating, saving
from powargrid_lab.play.given_rows import Row, fields_of, value_of
from powargrid_lab.play.listing import clipped
from powargrid_lab.play.record import Record
from powargrid_lab.play.setup import Setup
from powargrid_lab.play.timeline import Moment
from powargrid_lab.players.ai import AILike
from powargrid_lab.players.budget import Budget
from powargrid_lab.util.arguments import file_path
from powargrid_lab.util.files import replacing

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from powargrid_lab.analysis.profile import Profile
    from powargrid_lab.analysis.why_not import WhyNot
    from powargrid_lab.api.debugger import Debugger
    from powargrid_lab.api.reviewing import Review
    from powargrid_lab.views.widgets.controller import Controller


class Match(Playable):
    """One game: `Match("isle", ["skirmish", "daft_wullie"], seed=1)`.

    `map` and each of `ais` is a bundled name or a path; an AI can also be an `AI(...)`. The seed
    fixes the whole game; with none, one is drawn and kept in `.seed`. `plants=(2, 3)` sets how many
    plants each seat starts with. `rules` changes the fields that it names, and `budget` what a
    script may use. The tables show the match as far as it has been stepped or played.

    A seat that is `"human"` is played in `controller()`, or with `act` and `end_turn`.
    """

    def __init__(
        self,
        map: MapLike,
        ais: Sequence["AILike | None"] | None = None,
        seed: int | None = None,
        *,
        plants: int | Sequence[int] | None = None,
        rules: Rules | Mapping[str, Any] | None = None,
        budget: Budget | None = None,
    ) -> None:
        self._open(Record(Setup.checked(map, ais, seed, plants, rules, budget)), Moment(0))
        self._follow_hand()

    def fork(
        self,
        at: int | tuple[int, int] | Row | None = None,
        *,
        move: Move | tuple[Any, ...] | str | Row | None = None,
        decision: int | Row | None = None,
        candidate: int | Row | None = None,
        params: Mapping[str, Any] | None = None,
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
        timeline, setup, changes = self._timeline, self._record.setup, []
        if decision is not None or candidate is not None:
            decision, candidate = _or_row(decision, candidate), _or_row(candidate, decision)
            if at is not None or move is not None or decision is None or candidate is None:
                raise ArgumentError("decision= and candidate= go together, and without at= or move=.")
            found = locating.find_decision(timeline, self._moment, decision)
            number = locating.find_candidate(found, self._record.start.width, candidate)
            changes.append(forking.force(found.played, found.place, number))
            at = found.moment
        moment = locating.moment_of(timeline, self._moment, at)
        state = timeline.position(moment)
        if state.result and any(change is not None for change in (move, params, ai, seed)):
            raise ArgumentError("The game is over by then. Say where to branch: fork(at=a row of match.actions).")
        # Changes wait until a forced decision has been scored, or its candidates might be others.
        later = Moment(moment.turn, moment.step + 1) if changes else moment
        seat = state.mover if player is None else self._seat(player)
        if params is not None or ai is not None:
            changes.append(forking.change_ai(setup, later, seat, ai, params))
        elif player is not None and (seat != state.mover or (move is None and not changes)):
            raise ArgumentError(f"player= says whom params= or ai= is for. The mover there is player {state.mover}.")
        changes += [] if seed is None else forking.reseed(setup, later, seed)
        changes += [] if move is None else [forking.make_move(timeline, moment, move)]
        branch = forking.branch(self._record, moment, changes)
        forking.play_changed_turn(branch, moment, changes)
        return Match._of(branch, moment)

    def why_not(self, decision: int | Row, where: int | tuple[int, int] | Row | None = None) -> "WhyNot":
        """Why a decision passed over a tile `(x, y)`, or a candidate's number: its terms beside the chosen one's.

        A row of `decisions` gives both the decision and the candidate.
        """
        from powargrid_lab.analysis.why_not import why_not

        found = locating.find_decision(self._timeline, self._moment, decision)
        return why_not(found, self._record.start, _or_row(where, decision))

    def debug(
        self, turn: int | Row | None = None, *, round: int | None = None, player: int | None = None
    ) -> "Debugger":
        """Play a turn again, paused at the first line of `turn()`. The match itself does not change.

        Give the `turn` as the tables number it, a row of one of them, or a `round` and a `player`. By
        default it is the latest turn that faulted, or else the next to be played, or else the last.
        """
        from powargrid_lab.analysis.debugged_turn import find_turn
        from powargrid_lab.api.debugger import Debugger

        return Debugger(*find_turn(self._timeline, self._moment, value_of(turn, "turn"), round, player))

    def review(self, player: int) -> "Review":
        """What went wrong for a player: faults, refusals, waste, cut-offs and turning points, with their Lua lines."""
        from powargrid_lab.api.reviewing import Review

        until = min(self._moment, self._timeline.end)  # a human's turn in hand may yet be undone
        return Review(self._record, until, self._seat(player))

    def profile(self, player: int, turn: int | Row | None = None) -> "Profile":
        """Where a script's instructions went in one turn, by function and by line. By default, its busiest turn."""
        from powargrid_lab.analysis.profile import profile

        return profile(self._timeline, self._moment, self._seat(player), value_of(turn, "turn"))

    def save(self, path: str | PathLike[str]) -> None:
        """Write the match, with its scripts and its whole log, for `load` to read."""
        saving.save(file_path(path, "game.pgr"), self._record, self._moment)

    def draw(self, ax: "Axes | None" = None) -> "Figure":
        """The current position as a matplotlib figure: a new one, or the one that `ax` is in."""
        from powargrid_lab.views.figures.still import still

        return still(self._timeline, self._moment, ax)

    def heatmap(
        self,
        decision: int | Row | None = None,
        *,
        kind: str | None = None,
        round: int | None = None,
        player: int | None = None,
        term: str | None = None,
        weights: Mapping[str, float] | None = None,
        grid: str | None = None,
        ax: "Axes | None" = None,
    ) -> "Figure":
        """A decision's scores on the position in which it was made, as a matplotlib figure.

        `decision` is a number or a row of `match.decisions`. Without one, this shows the latest decision worth
        looking at, among those of the `kind`, `round` and `player` given. A tile shows its best
        candidate's score, or with `term` that one part of it. `weights={"danger": 2}` multiplies terms,
        and marks what would then lead. `grid` shows instead what a script last drew with `Debug.grid`.
        """
        from powargrid_lab.analysis.weighting import checked_weights
        from powargrid_lab.views.figures import heatmap
        from powargrid_lab.views.scenes import heatmap_source

        timeline, factors = self._timeline, checked_weights(weights)
        if grid is not None:
            if any(other is not None for other in (decision, kind, term, weights)):
                raise ArgumentError("grid= goes only with round= and player=: a grid is not a scored decision.")
            return heatmap.grid(timeline, *heatmap_source.choose_grid(timeline, self._moment, grid, round, player), ax)
        terms = [*factors] if term is None else [term, *factors]
        found = heatmap_source.choose(timeline, self._moment, decision, kind, round, player, terms)
        return heatmap.heatmap(timeline, found, term, ax, factors)

    def controller(self) -> "Controller":
        """The live board. Stepping past its end advances the match; rewinding moves only the view.

        With a human in the match it also takes moves, and every call gives the same controller.
        """
        from powargrid_lab.views.widgets.controller import Branch, Controller

        commands: dict[str, Callable[..., Any]] = {"action": self.step, "turn": self.step_turn}
        commands |= {"reload": self.reload, "retry": self.retry}
        branch = Branch(self._timeline, lambda: self._moment)
        if self._record.has_humans:
            return self._play_controller(branch, commands)
        controller = Controller([branch], commands)
        self._controllers.add(controller)
        return controller

    def to_html(self, path: str | PathLike[str] | None = None) -> str | None:
        """Write the match so far as one web page that works offline. With no `path`, return its text."""
        from powargrid_lab.views.page import page

        text = page(self._timeline, self._moment)
        if path is None:
            return text
        with replacing(file_path(path, "game.html")) as file:
            file.write(text.encode(errors="replace"))
        return None

    def to_gif(self, path: str | PathLike[str], *, every: str = "turn", seconds: float = 0.4) -> None:
        """Write the match so far as a looping GIF, with a frame of `seconds` for every `"turn"` or `"action"`."""
        from powargrid_lab.views.figures import gif

        gif.save(file_path(path, "game.gif"), self._timeline, self._moment, every, seconds)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        from powargrid_lab.views.figures.still import still_bundle

        return still_bundle(self._timeline, self._moment)

    def __repr__(self) -> str:
        players = " v ".join(ai.label for ai in self.ais)
        status = self._record.describe_result() if self.result else f"round {self.state.round}"
        caution = f"; unrepeatable, because {self.unrepeatable}" if self.unrepeatable else ""
        faults = "".join(f". {clipped(fault, 200)}" for fault in self._record.describe_faults(self._moment.turn))
        return f"<Match {players} on {self.map.name}, seed {self.seed}: {status}{caution}{faults}>"


def _or_row(given: Any, other: Any) -> Any:
    """A row of `decisions` names a decision and a candidate, so it stands for whichever of them was left out."""
    return other if given is None and fields_of(other) is not None else given
