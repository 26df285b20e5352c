"""A seat played by a Lua script in a sandbox process."""

from collections.abc import Sequence
from dataclasses import astuple, replace
from typing import Any

from powargrid_lab.engine.state import State
from powargrid_lab.players.brain import Brain
from powargrid_lab.players.log import LogWriter
from powargrid_lab.players.lua.process import POOL, Sandbox, SandboxLostError
from powargrid_lab.players.protocol import Place, Turn
from powargrid_lab.players.python import grids

MAX_REMEMBERED_SCRIPTS = 32


class LuaSeat:
    """A script in one seat of one match.

    A Lua state cannot be copied, but the seed fixes it. So a seat without a live process, whatever
    the cause, gets a new one and plays its earlier turns again.
    """

    def __init__(self, ai: Brain, place: Place) -> None:
        self._ai, self._place, self.player, self._budget = ai, place, place.player, place.budget
        self._thawed = ai.thawed()
        self.box: Sandbox | None = None
        self._unopened = True  # the process has yet to hear of this seat
        self._told = 0  # how many turns of the history it knows
        self._next = 0  # the first turn that it has not played or seen played

    def turn(self, history: Sequence[Turn], state: State) -> Turn:
        for _ in range(2):
            try:
                differed = self.catch_up(history)
                turn = Turn(self.player, *self.play(history)[0])
            except SandboxLostError:
                continue
            finally:
                self.rest()
            doubt = "a script played an earlier turn differently" if differed else self._ai.doubt
            return replace(turn, unrepeatable=doubt) if doubt else turn
        writer = LogWriter(state)
        what = f"used over {self._budget.cpu_seconds:g} s of processor time in one turn"
        if not (self.box and self.box.timed_out):
            what = "ended its process"
        codes = writer.finish("timeout", f"{self._ai.script.main} {what}, twice. The turn's actions are void.")
        return Turn(self.player, codes, writer.pack(), fault="timeout", unrepeatable="a script ran out of time")

    def catch_up(self, history: Sequence[Turn]) -> bool:
        """Get a process that has played this seat's turns of `history`; keep it until `rest`.

        Returns whether any of those turns went differently.
        """
        self.box, kept = POOL.borrow(self, self.box)
        if not kept or self._next > len(history):
            self._thawed = self._thawed if self._unopened else self._ai.thawed()  # its Python starts again too
            self._unopened, self._told, self._next = True, 0, self._place.first_turn
        differed = False
        for index in range(self._next, len(history)):
            if history[index].player == self.player:
                differed |= self.play(history[:index])[0][0] != history[index].codes
        return differed

    def play(self, history: Sequence[Turn], mode: tuple[Any, ...] | None = None, slower: float = 1) -> Any:
        """Play the turn after `history`. Returns the fields of a Turn, and whatever a `mode` finds."""
        now = len(history)
        news = [code for turn in history[self._told :] for code in turn.codes]
        orders = self._place.orders(self._next, now)
        self._told, self._next = now, now + 1
        return self.ask("turn", news, orders, mode, slower=slower)

    def ask(self, *request: object, slower: float = 1) -> Any:
        """Call a method of the seat's Runtime."""
        opening = self._opening() if self._unopened else None
        self._unopened = False
        return self.answer((opening, *request), slower)

    def answer(self, message: object, slower: float = 1) -> Any:
        """Send a message, and answer questions for Python until the script finishes or pauses."""
        assert self.box
        try:
            question, reply = self.box.ask(message, self._budget.cpu_seconds * slower)
            while question == "grid":
                grid = grids.evaluate(self._thawed.function(reply[0]), *reply)
                question, reply = self.box.ask(grid, self._budget.cpu_seconds * slower)
        except BaseException:
            self.box.stop()  # it may be waiting for an answer that will not come
            raise
        return reply

    def rest(self) -> None:
        if self.box:
            self.box.in_use = False

    def close(self) -> None:
        if self.box:
            self.rest()
            POOL.release(self, self.box)

    def _opening(self) -> tuple[Any, ...]:
        assert self.box
        script, known = self._ai.script, self.box.scripts
        forget = len(known) >= MAX_REMEMBERED_SCRIPTS
        if forget:
            known.clear()
        source = None if script.digest in known else (script.main, dict(script.files), script.edition)
        known.add(script.digest)
        place = self._place
        moves = [(round, tuple(move)) for round, move in place.opening]
        match = (bytes(place.start.memory), self.player, place.seed, astuple(self._budget), moves)
        return (forget, script.digest, source, self._ai.params, *match)
