"""A seat played by a Lua script in a sandbox process."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from powargrid_lab.engine.state import State
from powargrid_lab.errors import ScriptError
from powargrid_lab.players.brain import Brain
from powargrid_lab.players.log import LogWriter
from powargrid_lab.players.lua.grids import warm_up as warm_up_grids
from powargrid_lab.players.lua.messages import (
    Compiling,
    FirstJob,
    Job,
    NewSeat,
    PlayTurn,
    ScriptSource,
    TurnReply,
    Watch,
)
from powargrid_lab.players.lua.process import POOL, Sandbox, SandboxLostError
from powargrid_lab.players.protocol import Place, Turn
from powargrid_lab.players.search_changer import SearchChanger
from powargrid_lab.players.searches import AskedSearch

MAX_REMEMBERED_SCRIPTS = 32
SECONDS_TO_COMPILE = 600  # a sandbox finds the code in the cache, unless no folder can be written

Reply = TypeVar("Reply")


class LuaSeat:
    """A script in one seat of one match.

    A Lua state cannot be copied, but the seed fixes it. So a seat without a live process, whatever
    the cause, gets a new one and plays its earlier turns again.
    """

    def __init__(self, ai: Brain, place: Place) -> None:
        self._ai, self._place, self.player, self._budget = ai, place, place.player, place.budget
        self._changer = SearchChanger(ai.thawed(), place.budget)
        self.box: Sandbox | None = None
        self._needs_new_seat = True  # the process has yet to hear of this seat
        self._turns_sent = 0
        self._next = 0  # the first turn that it has not played or seen played

    def turn(self, history: Sequence[Turn], state: State) -> Turn:
        for _ in range(2):
            try:
                differed = self.catch_up(history)
                turn = self.turn_of(self.ask(self.turn_job(history), TurnReply))
            except SandboxLostError:
                continue
            finally:
                self.rest()
            reason = "a script played an earlier turn differently" if differed else self._ai.unrepeatable_reason
            return replace(turn, unrepeatable=reason) if reason else turn
        writer = LogWriter(state)
        what = f"used over {self._budget.cpu_seconds:g} s of processor time in one turn"
        if not (self.box and self.box.timed_out):
            what = "ended its process"
        codes = writer.finish("timeout", f"{self._ai.script.main} {what}, twice. The turn's actions are void.")
        return Turn(self.player, codes, writer.pack(), fault="timeout", unrepeatable="a script ran out of time")

    def searches(self, history: Sequence[Turn], state: State) -> tuple[Turn, list[AskedSearch]]:
        try:
            self.catch_up(history)
            seen = self._changer.seen = []
            return self.turn_of(self.ask(self.turn_job(history, "searches"), TurnReply)), seen
        except SandboxLostError:
            raise ScriptError(f"{self._ai.script.main} ran out of time.") from None
        finally:
            self._changer.seen = None
            self.rest()

    def catch_up(self, history: Sequence[Turn]) -> bool:
        """Get a process that has played this seat's turns of `history`; keep it until `rest`.

        Returns whether any of those turns went differently.
        """
        self.box, kept = POOL.borrow(self, self.box)
        if not kept or self._next > len(history):
            if not self._needs_new_seat:  # its Python starts again too
                self._changer = SearchChanger(self._ai.thawed(), self._budget)
            self._needs_new_seat, self._turns_sent, self._next = True, 0, self._place.first_turn
        differed = False
        for index in range(self._next, len(history)):
            if history[index].player == self.player:
                reply = self.ask(self.turn_job(history[:index]), TurnReply)
                differed |= reply.codes != history[index].codes
        return differed

    def turn_job(
        self, history: Sequence[Turn], watch: Watch | None = None, sample_every: int | None = None
    ) -> PlayTurn:
        """The job of playing the turn after `history`. The seat counts it as done, so pass it to `ask`."""
        now = len(history)
        new_actions = [code for turn in history[self._turns_sent :] for code in turn.codes]
        orders = self._place.orders(self._next, now)
        self._turns_sent, self._next = now, now + 1
        return PlayTurn(new_actions, orders, watch, sample_every, self._changer.purposes)

    def turn_of(self, reply: TurnReply) -> Turn:
        return Turn(self.player, reply.codes, reply.packed_log, reply.instructions, reply.fault, reply.unrepeatable)

    def ask(self, job: Job, expected: type[Reply], slower: float = 1) -> Reply:
        """Have the seat's Runtime do a job. It may take `slower` times the budget's seconds."""
        message = FirstJob(self._new_seat(), job) if self._needs_new_seat else job
        self._needs_new_seat = False
        return self.exchange(message, expected, slower)

    def exchange(self, message: object, expected: type[Reply], slower: float = 1) -> Reply:
        """Send a message, and answer questions for Python until the script finishes or pauses."""
        assert self.box
        try:
            seconds = self._budget.cpu_seconds * slower
            reply = self.box.ask(message, seconds)
            while isinstance(reply, AskedSearch | Compiling):
                if isinstance(reply, Compiling):
                    warm_up_grids()
                    reply = self.box.ask(None, seconds if reply.finished else SECONDS_TO_COMPILE)
                else:
                    reply = self.box.ask(self._changed(reply), seconds)
        except BaseException:
            self.box.stop()  # it may be waiting for an answer that will not come
            raise
        assert isinstance(reply, expected)
        return reply

    def _changed(self, search: AskedSearch) -> AskedSearch | str:
        try:
            return self._changer.changed(search)
        except ScriptError as error:
            return str(error)

    def rest(self) -> None:
        if self.box:
            self.box.in_use = False

    def close(self) -> None:
        if self.box:
            self.rest()
            POOL.release(self, self.box)

    def _new_seat(self) -> NewSeat:
        assert self.box
        script, known = self._ai.script, self.box.scripts
        forget = len(known) >= MAX_REMEMBERED_SCRIPTS
        if forget:
            known.clear()
        source = None if script.digest in known else ScriptSource(script.main, dict(script.files), script.edition)
        known.add(script.digest)
        return NewSeat(
            forget_scripts=forget,
            digest=script.digest,
            source=source,
            params=self._ai.params,
            memory=bytes(self._place.start.memory),
            player=self.player,
            seed=self._place.seed,
            budget=self._budget,
            opening=[(round, move) for round, move in self._place.opening],
        )
