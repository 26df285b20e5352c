"""A seat played by a Lua script in a sandbox process."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, replace
from functools import lru_cache
from typing import Any

from powargrid_lab.engine.map_files import load_map
from powargrid_lab.engine.state import State
from powargrid_lab.players.budget import Budget
from powargrid_lab.players.log import LogWriter
from powargrid_lab.players.lua.process import POOL, Sandbox, SandboxLostError
from powargrid_lab.players.parameters import Parameter, Value
from powargrid_lab.players.protocol import Turn
from powargrid_lab.players.scripts import Script

MAX_REMEMBERED_SCRIPTS = 32


class LuaSeat:
    """A script in one seat of one match.

    A Lua state cannot be copied, but the seed fixes it. So a seat without a live process, whatever
    the cause, gets a new one and plays its earlier turns again.
    """

    def __init__(
        self, script: Script, params: Mapping[str, Value], start: State, player: int, seed: int, budget: Budget
    ) -> None:
        self._script, self._player, self._budget = script, player, budget
        self._opening = (dict(params), bytes(start.memory), player, seed, astuple(budget))
        self._box: Sandbox | None = None
        self._told = 0  # how many turns of the history the process knows
        self._next = 0  # the first turn that it has not played or seen played

    def turn(self, history: Sequence[Turn], state: State) -> Turn:
        for _ in range(2):
            try:
                return self._turn(history)
            except SandboxLostError:
                continue
        writer = LogWriter(state)
        what = f"used over {self._budget.cpu_seconds:g} s of processor time in one turn"
        if not (self._box and self._box.timed_out):
            what = "ended its process"
        codes = writer.finish("timeout", f"{self._script.main} {what}, twice. The turn's actions are void.")
        return Turn(self._player, codes, writer.pack(), fault="timeout", unrepeatable="a script ran out of time")

    def close(self) -> None:
        if self._box:
            POOL.release(self, self._box)

    def describe(self) -> list[tuple[Any, ...]] | None:
        """Load the script and list its parameters; None if it does not load."""
        self._box, _ = POOL.borrow(self, None)
        try:
            rows: list[tuple[Any, ...]] | None = self._ask(self._box, True, "describe")
        except SandboxLostError:
            rows = None
        finally:
            self._box.in_use = False
            self.close()
        return rows

    def _turn(self, history: Sequence[Turn]) -> Turn:
        self._box, kept = POOL.borrow(self, self._box)
        try:
            fresh, differed = not kept or self._next > len(history), False
            if fresh:
                self._told = self._next = 0
            for index in range(self._next, len(history)):
                if history[index].player == self._player:
                    differed |= self._play(self._box, fresh, history, index).codes != history[index].codes
                    fresh = False
            turn = self._play(self._box, fresh, history, len(history))
            return replace(turn, unrepeatable="a script played an earlier turn differently") if differed else turn
        finally:
            self._box.in_use = False

    def _play(self, box: Sandbox, fresh: bool, history: Sequence[Turn], index: int) -> Turn:
        news = [code for turn in history[self._told : index] for code in turn.codes]
        self._told, self._next = index, index + 1
        return Turn(self._player, *self._ask(box, fresh, "turn", news))

    def _ask(self, box: Sandbox, fresh: bool, *request: object) -> Any:
        opening = None
        if fresh:
            script = self._script
            forget = len(box.scripts) >= MAX_REMEMBERED_SCRIPTS
            if forget:
                box.scripts.clear()
            source = None if script.digest in box.scripts else (script.main, dict(script.files))
            box.scripts.add(script.digest)
            opening = (forget, script.digest, source, *self._opening)
        return box.ask((opening, *request), self._budget.cpu_seconds)


@lru_cache(maxsize=256)
def declared_parameters(script: Script) -> Mapping[str, Parameter] | None:
    """What a script declares when it loads; None if it does not load."""
    rows = LuaSeat(script, {}, load_map("isle").start(), 0, 0, Budget()).describe()
    return None if rows is None else {row[0]: Parameter(*row) for row in rows}
