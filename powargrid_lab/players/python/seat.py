"""A seat played by Python code in the caller's own process, or by a human."""

import inspect
from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import partial
from typing import Any

from powargrid_lab.engine.state import State
from powargrid_lab.errors import AIError
from powargrid_lab.players.brain import Brain
from powargrid_lab.players.interventions import NewSeed
from powargrid_lab.players.log import WHAT_IF, LogWriter
from powargrid_lab.players.orders import OrderQueue
from powargrid_lab.players.parameters import Parameter
from powargrid_lab.players.protocol import Place, Turn
from powargrid_lab.players.python.game import Game, source_of
from powargrid_lab.players.python.grids import describe_error
from powargrid_lab.players.python.pickler import is_users
from powargrid_lab.players.python.snapshot import Snapshot
from powargrid_lab.players.search_changer import SearchChanger
from powargrid_lab.players.searches import AskedSearch


def is_agent(source: object) -> bool:
    return callable(source) or callable(getattr(source, "turn", None))


def check_agent(source: object) -> None:
    if inspect.isclass(source) and not {"turn", "__call__"} & set(dir(source)):
        raise AIError(f"The class {source.__name__} needs a method turn(self, game).")
    turn = getattr(source, "turn", source)
    if inspect.isgeneratorfunction(turn) or inspect.iscoroutinefunction(turn):
        raise AIError(f"{agent_name(source)} uses yield or async, so calling it would not play. Use a plain function.")


def agent_name(agent: object) -> str:
    return agent_name(agent.func) if isinstance(agent, partial) else getattr(agent, "__name__", type(agent).__name__)


def agent_parameters(agent: object) -> dict[str, Parameter]:
    """A function's, or a class's constructor's, arguments that have plain defaults."""
    arguments = inspect.signature(agent).parameters.values() if callable(agent) else ()
    return {
        argument.name: Parameter(argument.name, argument.default)
        for argument in arguments
        if isinstance(argument.default, bool | int | float | str)
    }


def _copy_of(agent: object) -> object:
    try:
        return deepcopy(agent)
    except Exception:  # it holds something like a lock, which its copies must share
        return Snapshot(agent).copy()


class _Interrupted(BaseException):
    """Stops an agent where a what-if makes a move in its place. Its own `except Exception` lets this by."""


class PythonSeat:
    """A human's seat has no agent: all its moves are interventions."""

    def __init__(self, ai: Brain, place: Place) -> None:
        self._ai, self._place = ai, place
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._params, self._seed, self._next = self._ai.params, self._place.seed, self._place.first_turn
        self._instance: Any = None
        self._thawed = self._ai.thawed()
        self._changer = SearchChanger(self._thawed, self._place.budget)
        self._orders = OrderQueue()

    def turn(self, history: Sequence[Turn], state: State) -> Turn:
        self._catch_up(history)
        return self._play(len(history), state)

    def searches(self, history: Sequence[Turn], state: State) -> tuple[Turn, list[AskedSearch]]:
        self._catch_up(history)
        seen = self._changer.seen = []
        try:
            return self._play(len(history), state), seen
        finally:
            self._changer.seen = None

    def _catch_up(self, history: Sequence[Turn]) -> None:
        if self._next > len(history):  # its last turn was interrupted, so its memory cannot be trusted
            self._start_afresh()
        if self._has_memory() and any(turn.player == self._place.player for turn in history[self._next :]):
            earlier = self._place.start.copy()
            for number, turn in enumerate(history):
                if number >= self._next and turn.player == self._place.player:
                    self._play(number, earlier)
                earlier.apply_all(turn.codes)

    def close(self) -> None:
        """Do nothing, since a Python seat holds no process."""

    def _has_memory(self) -> bool:
        """Whether the agent must replay its earlier turns to rebuild what it remembers.

        A frozen function may remember things in its copy of the globals. A live function's globals are the user's,
        so replaying would change them twice.
        """
        agent = self._thawed.function("turn")
        if inspect.isfunction(agent):
            return self._ai.snapshot is not None and is_users(agent.__module__)
        return not self._ai.human

    def _play(self, number: int, state: State) -> Turn:
        agent = self._thawed.function("turn")
        self._orders.start_turn(self._place.orders(self._next, number))
        self._next = number + 1
        forced = {choice.decision: choice.candidate for choice in self._orders.take_forced()}
        writer = LogWriter(state.copy())
        writer.open_with(self._place.opening)
        self._obey(writer)
        game = Game(writer, lambda: self._seed, number, forced, partial(self._before_action, writer), self._changer)
        fault, explanation, source = None, "", None
        while not self._make_moves(writer) and agent:
            try:
                self._think(agent, game)
            except _Interrupted:
                continue
            except (Exception, SystemExit) as error:
                fault, explanation, source = "script_error", describe_error(error), source_of(error)
            if fault or not self._obey(writer):
                break
        codes = writer.finish(fault, explanation, source)
        return Turn(
            self._place.player, codes, writer.pack(game._decision_rows()), 0, fault, self._ai.unrepeatable_reason
        )

    def _think(self, agent: Callable[..., object], game: Game) -> None:
        """Call the agent. A class is instantiated, or an object copied, once for each match."""
        if inspect.isfunction(agent):
            agent(game, **self._params)
        elif inspect.isclass(agent):
            self._instance = agent(**self._params) if self._instance is None else self._instance
            getattr(self._instance, "turn", self._instance)(game)
        else:
            if self._instance is None:
                self._instance = agent if self._ai.snapshot else _copy_of(agent)
            self._instance.turn(game) if hasattr(agent, "turn") else self._instance(game, **self._params)

    def _before_action(self, writer: LogWriter) -> None:
        if self._obey(writer):
            raise _Interrupted

    def _obey(self, writer: LogWriter) -> bool:
        """Carry out the interventions that are due, up to the next move. Returns whether a move is due."""
        while setting := self._orders.take_setting(len(writer.actions)):
            if isinstance(setting, NewSeed):
                self._seed = setting.seed
            else:
                self._params = setting.params
                if self._instance is not None:
                    for name, value in setting.params.items():
                        setattr(self._instance, name, value)
        return self._orders.move_is_due(len(writer.actions))

    def _make_moves(self, writer: LogWriter) -> bool:
        """Make the moves that are due. Returns whether one ended the turn."""
        while self._obey(writer) and (move := self._orders.take_move(len(writer.actions))):
            if move.action == "end":
                return True
            writer.act(*move, source=None if self._ai.human else WHAT_IF)
        return False
