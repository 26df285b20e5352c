"""One Lua interpreter, playing one seat of one match."""

import sys
from collections.abc import Callable, Mapping
from typing import Any

from lupa.lua52 import LuaRuntime

from powargrid_lab.engine import names as n
from powargrid_lab.engine.state import State
from powargrid_lab.players.budget import Budget
from powargrid_lab.players.log import LogWriter
from powargrid_lab.players.lua import services
from powargrid_lab.players.lua.compiler import host_module
from powargrid_lab.players.lua.services import Services, text
from powargrid_lab.players.parameters import Value
from powargrid_lab.players.scripts import Script

MEGABYTE = 2**20


class Runtime:
    def __init__(
        self, script: Script, params: Mapping[str, Value], state: State, player: int, seed: int, budget: Budget
    ) -> None:
        self._state, self._budget, self._logged = state, budget, 0
        self._services = Services(script, state.copy(), player, seed)
        self._lua = LuaRuntime(
            encoding=None,
            register_eval=False,
            register_builtins=False,
            attribute_handlers=(_deny, _deny),
            unpack_returned_tuples=True,
            max_memory=0,
        )
        python = {name: self._unlocking(getattr(self._services, name)) for name in services.NAMES}
        python |= {"lock": self._lock, "unlock": self._unlock}
        setup = {
            "python": python,
            "params": params,
            "rules": state.rules,
            "teams": state.each_player("team"),
            "terrain": state.tiles["terrain"].tobytes(),
            "width": state.width,
            "me": player,
            "seed": seed % 2**52,
            "budget": budget.instructions,
            "megabytes": budget.megabytes,
            "pieces": n.PIECES,
            "directions": n.DIRECTIONS,
            "terrains": n.TERRAINS,
            "littleEndian": sys.byteorder == "little",
        }
        boot = self._lua.globals()[b"load"](host_module(b"main"))
        table = self._lua.table_from(_encoded(setup), recursive=True)
        self._turn, self._describe = boot(host_module, table)

    def turn(self, news: list[int]) -> tuple[Any, ...]:
        """Apply everyone's actions since the last request, then play a turn on a copy of the position."""
        self._state.apply_all(news)
        trial = self._services.writer.state
        trial.become(self._state)
        writer = self._services.writer = LogWriter(trial)
        fault, explanation, source, instructions, unrepeatable, decisions = self._turn()
        codes = writer.finish(text(fault), text(explanation), text(source))
        log = writer.pack(decisions)
        self._logged += len(log)
        if self._logged > self._budget.log_megabytes * MEGABYTE and not fault:
            fault = "memory"
            writer.actions.pop()
            codes = writer.finish(fault, f"The script's log has passed its limit of {self._budget.log_megabytes} MB.")
            log = writer.pack(decisions)
        return codes, log, instructions, text(fault), text(unrepeatable)

    def describe(self) -> list[tuple[Any, ...]] | None:
        """Load the script and list its parameters; None if it does not load."""
        return self._services.declared if self._describe() else None

    def close(self) -> None:
        """Lua refers to this object, and a cycle across the boundary would never be collected."""
        vars(self).clear()

    def _lock(self) -> None:
        self._lua.set_max_memory(self._budget.megabytes * MEGABYTE)

    def _unlock(self) -> None:
        self._lua.set_max_memory(0)

    def _unlocking(self, service: Callable[..., Any]) -> Callable[..., Any]:
        """lupa aborts if a value that Python pushes crosses the memory limit.

        So a service lifts the limit, and the Lua that called it puts it back with `lock`.
        """

        def call(*arguments: Any) -> Any:
            self._lua.set_max_memory(0)
            return service(*arguments)

        return call


def _deny(*_: object) -> None:
    raise AttributeError


def _encoded(value: Any) -> Any:
    if isinstance(value, str):
        return value.encode(errors="replace")
    if isinstance(value, Mapping):
        return {_encoded(key): _encoded(item) for key, item in value.items()}
    return [_encoded(item) for item in value] if isinstance(value, list | tuple) else value
