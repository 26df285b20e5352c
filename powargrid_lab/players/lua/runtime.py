"""One Lua interpreter, playing one seat of one match."""

import sys
from collections.abc import Callable, Mapping
from typing import Any

from lupa.lua52 import LuaRuntime

from powargrid_lab.engine import missions
from powargrid_lab.engine import names as n
from powargrid_lab.players.log import WHAT_IF, LogWriter
from powargrid_lab.players.lua import bytecode, outline, services
from powargrid_lab.players.lua.compiler import compile_lua, host_module
from powargrid_lab.players.lua.services import Ask, Services, text
from powargrid_lab.players.parameters import Value
from powargrid_lab.players.protocol import Place
from powargrid_lab.players.scripts import Script

MEGABYTE = 2**20


class Runtime:
    def __init__(self, script: Script, params: Mapping[str, Value], place: Place, ask: Ask) -> None:
        state, player, seed, budget, self._opening = *place[:4], place.opening
        self._state, self._budget, self._ask, self._logged = state, budget, ask, 0
        self._services = Services(script, state.copy(), player, seed, ask)
        self._orders: list[tuple[int, str, Any]] = []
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
        python |= {"obey": self._unlocking(self._obey), "pause": self._unlocking(self._pause)}
        setup = {
            "python": python,
            "edition": script.edition,
            "params": params,
            "rules": state.rules,
            "teams": state.each_player("team"),
            "terrain": state.tiles["terrain"].tobytes(),
            "width": state.width,
            "me": player,
            "seed": seed % 2**52,
            "budget": budget.instructions,
            "megabytes": budget.megabytes,
            "kinds": n.KINDS,
            "structures": [structure._asdict() for structure in missions.structures_of(state)],
            "objectives": [objectives._asdict() for objectives in missions.objectives_of(state)],
            "forbidden": state.tiles["forbidden"].tobytes(),
            "directions": n.DIRECTIONS,
            "terrains": n.TERRAINS,
            "littleEndian": sys.byteorder == "little",
        }
        boot = self._lua.globals()[b"load"](host_module(b"main"))
        self._host = {text(name): function for name, function in boot(host_module, self._table(setup)).items()}

    def turn(self, news: list[int], orders: list[tuple[int, str, Any]], mode: tuple[Any, ...] | None) -> Any:
        """Apply everyone's actions since the last request, then play a turn on a copy of the position.

        `orders` are the step, kind and value of interventions. A `mode` watches the turn: it is
        `("searches",)`, `("profile", step)` or `("debug",)`.
        """
        self._state.apply_all(news)
        trial = self._services.writer.state
        trial.become(self._state)
        writer = self._services.writer = LogWriter(trial)
        writer.open_with(self._opening)
        self._services.found, self._services.keep_searches = [], mode == ("searches",)
        if self._orders:  # the last turn ended before these were due
            orders = [(0, kind, value) for _, kind, value in self._orders if kind in ("params", "seed")] + orders
        self._orders = sorted(orders, key=lambda order: (order[1] != "force", order[0]))
        fault, explanation, source, instructions, unrepeatable, decisions = self._host["turn"](
            len(writer.actions), bool(orders), *_encoded(mode) if mode else ()
        )
        codes = writer.finish(text(fault), text(explanation), text(source))
        log = writer.pack(decisions)
        self._logged += len(log)
        if self._logged > self._budget.log_megabytes * MEGABYTE and not fault:
            fault = "memory"
            writer.actions.pop()
            codes = writer.finish(fault, f"The script's log has passed its limit of {self._budget.log_megabytes} MB.")
            log = writer.pack(decisions)
        return (codes, log, instructions, text(fault), text(unrepeatable)), self._services.found

    def describe(self) -> tuple[str | None, list[tuple[Any, ...]]]:
        """Load the script. Returns what is wrong with it, if anything is, and its parameters."""
        complaint = text(self._host["describe"]())
        return complaint, [(*row[:6], row[6:]) for row in self._services.found]

    def prepare_debugging(self) -> tuple[dict[str, list[tuple[int, int, list[int]]]], list[str]]:
        """Keep the file-level locals of whatever loads from now on.

        Returns each file's spans, and the names that the script has as locals and never sets as globals.
        """
        self._services.keep_file_locals = True
        chunks = {file: compile_lua(source, b"@")[0] for file, source in self._services.script.files.items()}
        files = {file: bytecode.read(chunk) for file, chunk in chunks.items() if chunk}
        names = {name for main in files.values() for name in outline.local_names(main)}
        names -= {name for main in files.values() for name in outline.assigned_globals(main)}
        spans = {file: [(span.first, span.last, span.stops) for span in outline.spans(files[file])] for file in files}
        return spans, sorted(name.decode() for name in names)

    def close(self) -> None:
        """Lua refers to this object, and a cycle across the boundary would never be collected."""
        vars(self).clear()

    def _obey(self, interrupted: bool) -> tuple[Any, ...]:
        """Carry out the interventions that are due; a move only once the script has been `interrupted`.

        Returns the number of actions so far, whether a move is waiting, and whether one has ended the turn.
        """
        writer = self._services.writer
        while self._orders and (self._orders[0][0] <= len(writer.actions) or self._orders[0][1] == "force"):
            _, kind, value = self._orders[0]
            if kind == "move" and not interrupted:
                return len(writer.actions), True, False
            del self._orders[0]
            if kind == "params":
                self._host["setParameters"](self._table(value))
            elif kind == "seed":
                self._services.seed = value
                self._host["reseed"](value % 2**52)
            elif kind == "force":
                self._host["force"](*value)
            elif value[0] == "end":
                return len(writer.actions), False, True
            else:
                writer.act(*value, None, None, WHAT_IF)
        return len(writer.actions), False, False

    def _pause(self, reason: bytes, *details: Any) -> tuple[Any, ...]:
        """Tell the debugger where the script stands, or an expression's value, and wait for a command."""
        writer, found = self._services.writer, self._services.found
        if reason == b"value":
            command, arguments = self._ask("pause", text(details[0]))
        else:
            decisions, fault, explanation, source = details
            frames: list[Any] = []
            for kind, *row in found:
                if kind == "frame":
                    frames.append((*row, {}, {}))
                else:
                    frames[-1][3 if kind == "local" else 4][row[0]] = row[1]
            found.clear()
            if fault:
                writer.console.append((len(writer.actions), "error", text(explanation), text(source)))
            turn = (writer.codes, writer.pack(decisions), 0, text(fault))
            command, arguments = self._ask("pause", (text(reason), frames, bytes(writer.state.memory), turn))
        return command.encode(), *_encoded(arguments)

    def _table(self, value: Any) -> Any:
        return self._lua.table_from(_encoded(value), recursive=True)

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
    if type(value) is int:  # by far the commonest
        return value
    if isinstance(value, str):
        return value.encode(errors="replace")
    if isinstance(value, dict):
        return {_encoded(key): _encoded(item) for key, item in value.items()}
    return [_encoded(item) for item in value] if isinstance(value, list | tuple) else value
