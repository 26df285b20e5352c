"""`Debugger`: one turn of a script, played again a line at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from threading import RLock
from typing import TYPE_CHECKING, Self

from powargrid_lab.analysis.breakpoints import Breakpoint, find_file, moved, placed
from powargrid_lab.engine.state import State
from powargrid_lab.errors import ArgumentError, ScriptError, unknown
from powargrid_lab.play import forking
from powargrid_lab.play.record import Record
from powargrid_lab.play.timeline import Moment, Timeline
from powargrid_lab.players.ai import AILike
from powargrid_lab.players.log import Action
from powargrid_lab.players.lua.debugging import PausedTurn
from powargrid_lab.players.lua.messages import Frame
from powargrid_lab.util.arguments import whole_number
from powargrid_lab.util.copying import Live
from powargrid_lab.views.scenes import scene
from powargrid_lab.views.scenes.pause_scene import PauseScene

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from powargrid_lab.views.bundles import Bundle
    from powargrid_lab.views.widgets.code_widgets import DebuggerWidget

_WIDGET_COMMANDS = (
    *("step_in", "step_over", "step_out", "resume", "restart", "reload"),
    *("break_at", "clear_break", "watch", "unwatch", "select", "evaluate"),
)


class Debugger(Live):
    """A paused turn. Get one from `Match.debug()`.

    As a cell's value it is a widget, and `print` gives the same as text. Commands return the
    debugger, so they chain. Lua values are given as text. Nothing done here changes the match.
    """

    _instead = "Copy the match, and call debug() on the copy."

    def __init__(self, record: Record, turn: int) -> None:
        state = record.branch(turn, ()).state
        self.turn, self.round, self.player = turn, state.round, state.mover
        self._breakpoints: set[Breakpoint] = set()
        self._watches: dict[str, str] = {}
        self._widget: DebuggerWidget | None = None
        self._lock, self._closed = RLock(), False  # a click can arrive while a cell is stepping
        self._start(record)
        self._arrive()

    def step_in(self) -> Self:
        """Run to the next line, entering any Lua function that this one calls."""
        return self._go("in")

    def step_over(self) -> Self:
        """Run to the next line of this function or its caller."""
        return self._go("over")

    def step_out(self) -> Self:
        """Run until this function has returned."""
        return self._go("out")

    def resume(self) -> Self:
        """Run to the next breakpoint, a fault, or the end of the turn."""
        return self._go("continue")

    def restart(self) -> Self:
        """Go back to the start of the turn. Breakpoints and watches stay."""
        with self._changing():
            self._paused.close()
            self._start(self._record)
            self._arrive()
        return self

    def reload(self, ai: "AILike | None" = None) -> Self:
        """Read the script again, or take another `ai`, and start the turn with fresh globals.

        If it does not load, this raises a ScriptError and stays where it was.
        """
        with self._changing():
            change = forking.reloaded(self._record, self.turn, self.player, ai)
            old = self._ai.script
            self._paused.close()
            self._start(forking.branch(self._record, Moment(self.turn), [change]))
            self._breakpoints = moved(self._breakpoints, old, self._ai.script, self._paused.spans)
            self._arrive()
        return self

    def break_at(self, file: str | PathLike[str], line: int) -> Self:
        """Pause before a line runs. `file` is one of `files`, or a module's name.

        A breakpoint on a line that never runs, such as a comment or most `end`s, moves: see `breakpoints`.
        """
        with self._changing():
            self._breakpoints.add(placed(self._ai.script, self._paused.spans, file, line))
        return self

    def clear_break(self, file: str | PathLike[str] | None = None, line: int | None = None) -> Self:
        """Remove a breakpoint, all those in a file, or all."""
        with self._changing():
            name = None if file is None else find_file(self._ai.script, file)
            at = None if line is None else placed(self._ai.script, self._paused.spans, name, line)[1]
            self._breakpoints -= {
                each for each in self._breakpoints if name in (None, each[0]) and at in (None, each[1])
            }
        return self

    def watch(self, expression: str) -> Self:
        """Work out a Lua expression at every pause. Its value is in `watches`."""
        with self._changing():
            self._watches[expression] = self._paused.evaluate(_checked(expression), self._level)
            self._paused.look_again()
        return self

    def unwatch(self, expression: str) -> Self:
        with self._changing():
            if self._watches.pop(expression, None) is None:
                raise ArgumentError(unknown("watch", expression, self._watches))
        return self

    def select(self, frame: int) -> Self:
        """Look at `stack[frame]` until the next step: `locals`, `upvalues`, watches and `evaluate` then use it."""
        with self._changing():
            self._arrive(whole_number("frame", frame, 0, max(0, len(self.stack) - 1)))
        return self

    def evaluate(self, expression: str) -> str:
        """A Lua expression's value here, or its error. It can query the game, but not act.

        A statement such as `x = 5` changes a variable for the rest of the paused turn.
        """
        with self._changing():
            value = self._paused.evaluate(_checked(expression), self._level, may_assign=True)
            self._work_out_watches()
            self._paused.look_again()
            return value

    def close(self) -> None:
        """End the paused script's process, and the widget."""
        with self._lock:
            self._closed = True
            self._paused.close()
            if self._widget:
                self._widget.close()
                self._widget = None

    @property
    def status(self) -> str:
        """Why it is paused: `start`, `step`, `breakpoint`, `fault` or `finished`."""
        return self._paused.pause.reason

    @property
    def stack(self) -> list[Frame]:
        """The open calls, innermost first. Each has a `file`, `line`, `function`, `locals` and `upvalues`."""
        return list(self._paused.pause.stack)

    @property
    def locals(self) -> dict[str, str]:
        return dict(frame.locals) if (frame := self._scene.frame) else {}

    @property
    def upvalues(self) -> dict[str, str]:
        """The variables that this function uses from around it."""
        return dict(frame.upvalues) if (frame := self._scene.frame) else {}

    @property
    def watches(self) -> dict[str, str]:
        return dict(self._watches)

    @property
    def breakpoints(self) -> list[tuple[str, int]]:
        return sorted(self._breakpoints)

    @property
    def files(self) -> list[str]:
        return sorted(self._ai.script.files)

    @property
    def state(self) -> State:
        """A copy of the position as it stands in mid-turn."""
        return self._paused.pause.state.copy()

    @property
    def actions(self) -> list[Action]:
        """What the script has attempted so far in this turn."""
        return self._paused.pause.turn.log().actions

    @property
    def console(self) -> list[str]:
        """What it has printed so far in this turn, and any fault."""
        return [message.text for message in self._paused.pause.turn.log().console]

    def draw(self) -> "Figure":
        """The board beside the source and the variables, as a matplotlib figure."""
        from powargrid_lab.views.figures.code_figure import pause_figure

        return pause_figure(self._scene)

    @property
    def _scene(self) -> PauseScene:
        return PauseScene(self._ai, self.turn, self.round, self._paused.pause, self._level, self._watches)

    def _start(self, record: Record) -> None:
        self._paused = PausedTurn(record.lua_seat(self.player, self.turn), record.turns[: self.turn])
        self._record, self._ai = record, record.setup.ai_at(self.player, self.turn)
        self._file, self._setting = self._ai.script.main, scene.setting(Timeline(record))
        self._setting["labels"] = [record.setup.ai_at(seat, self.turn).label for seat in range(len(record.setup.ais))]

    def _go(self, how: str) -> Self:
        with self._changing():
            had_faulted = self.status == "fault"
            self._paused.go(how, self._breakpoints)
            if self.status == "fault" and not had_faulted:
                pause = self._paused.pause
                self._paused.pause = pause._replace(turn=self._record.explained(pause.turn, self.turn))
            places = [f"{frame.file}:{frame.line}" for frame in self.stack]
            blamed = self._paused.pause.turn.error().source if self.status == "fault" else None
            self._arrive(places.index(blamed) if blamed in places else 0)
        return self

    def _arrive(self, level: int = 0) -> None:
        self._level = level
        if (frame := self._scene.frame) and frame.file in self._ai.script.files:
            self._file = frame.file
        if self._watches:
            self._work_out_watches()
            self._paused.look_again()

    def _work_out_watches(self) -> None:
        for expression in self._watches:
            try:
                self._watches[expression] = self._paused.evaluate(expression, self._level)
            except ScriptError as error:
                self._watches[expression] = f"error: {error}"

    def _open_file(self, file: str) -> None:
        with self._changing():
            self._file = find_file(self._ai.script, file)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            if self._closed:
                raise ArgumentError("This debugger is closed. Get another from match.debug().")
            yield
            if self._widget:
                self._widget.show(self._setting, self._scene.source(self._file, self._breakpoints), self._scene.data())

    def _repr_mimebundle_(self, **kwargs: object) -> "Bundle":
        from powargrid_lab.views.bundles import with_still
        from powargrid_lab.views.figures.picture import bundle
        from powargrid_lab.views.widgets.code_widgets import DebuggerWidget

        if not self._widget and not self._closed:
            with self._changing():
                commands = {name: getattr(self, name) for name in _WIDGET_COMMANDS}
                self._widget = DebuggerWidget(commands | {"open_file": self._open_file})
        live = self._widget._repr_mimebundle_(**kwargs) if self._widget else ({}, {})
        return with_still(self, live, bundle(self.draw()))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return self._scene.text()


def _checked(expression: object) -> str:
    if not isinstance(expression, str):
        raise ArgumentError(f'The expression must be Lua in a string, such as "tile.x", not {expression!r}.')
    return expression
