"""One Lua interpreter, playing one seat of one match."""

import sys
from collections.abc import Callable, Mapping
from typing import Any

from lupa.lua52 import LuaRuntime

from powargrid_lab.engine import missions
from powargrid_lab.engine import names as n
from powargrid_lab.engine.stored_rules import FORMAT_1
from powargrid_lab.players.interventions import NewSeed
from powargrid_lab.players.log import WHAT_IF, LogWriter
from powargrid_lab.players.lua import bytecode, grids, outline, services
from powargrid_lab.players.lua.compiler import compile_lua, host_module
from powargrid_lab.players.lua.messages import (
    Compiling,
    Describe,
    Description,
    Frame,
    Job,
    Outline,
    Paused,
    PlayTurn,
    ProfileRow,
    TurnReply,
)
from powargrid_lab.players.lua.services import Ask, Services, text
from powargrid_lab.players.orders import OrderQueue
from powargrid_lab.players.parameters import Parameter, Value
from powargrid_lab.players.protocol import Place
from powargrid_lab.players.scripts import Script

MEGABYTE = 2**20


class Runtime:
    def __init__(self, script: Script, params: Mapping[str, Value], place: Place, ask: Ask) -> None:
        state, budget = place.start, place.budget
        self._state = state
        self._budget = budget
        self._opening = place.opening
        self._ask = ask
        self._logged_bytes = 0
        self._services = Services(script, state.copy(), place.player, place.seed, ask)
        self._grids = grids.Grids(self._services.writer.state, budget.log_megabytes * MEGABYTE, self._load_grids)
        self._orders = OrderQueue()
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
        grid_services = {name: self._unlocking(getattr(self._grids, name)) for name in grids.SERVICES}
        grid_services |= {name: getattr(self._grids, name) for name in grids.NUMBER_SERVICES}
        rules = state.rules
        if script.edition == 1:  # copying later rules would cost it instructions
            rules = {name: rules[name] for name in FORMAT_1.named()}
        setup = {
            "python": python | {"grids": grid_services},
            "gridChoices": grids.CHOICES,
            "edition": script.edition,
            "params": params,
            "rules": rules,
            "teams": state.each_player("team"),
            "terrain": state.tiles["terrain"].tobytes(),
            "width": state.width,
            "me": place.player,
            "seed": place.seed % 2**52,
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

    def do(self, job: Job) -> TurnReply | Description | Outline:
        if isinstance(job, PlayTurn):
            return self._turn(job)
        return self._describe() if isinstance(job, Describe) else self._prepare_debugging()

    def _turn(self, job: PlayTurn) -> TurnReply:
        """Play a turn on a copy of the position."""
        self._state.apply_all(job.new_actions)
        trial = self._services.writer.state
        trial.become(self._state)
        writer = self._services.writer = LogWriter(trial)
        writer.open_with(self._opening)
        self._grids.start_turn()
        self._services.reported = []
        self._services.purposes_to_send = None if job.watch == "searches" else job.changed_purposes
        self._orders.start_turn(job.orders)
        fault, explanation, source, instructions, unrepeatable, decisions = self._host["turn"](
            len(writer.actions), bool(self._orders), job.watch and job.watch.encode(), job.sample_every
        )
        codes = writer.finish(text(fault), text(explanation), text(source))
        log = writer.pack((decisions, self._grids.columns))
        self._logged_bytes += len(log)
        if self._logged_bytes > self._budget.log_megabytes * MEGABYTE and not fault:
            fault = "memory"
            writer.actions.pop()
            codes = writer.finish(fault, f"The script's log has passed its limit of {self._budget.log_megabytes} MB.")
            log = writer.pack((decisions, self._grids.columns))
        profile = [ProfileRow(*row) for row in self._services.reported] if job.watch == "profile" else None
        return TurnReply(codes, log, instructions, text(fault), text(unrepeatable), profile)

    def _describe(self) -> Description:
        complaint = text(self._host["describe"]())
        parameters = [
            Parameter(name, default, description, low, high, whole, tuple(choices))
            for name, default, description, low, high, whole, *choices in self._services.reported
        ]
        return Description(complaint, parameters)

    def _prepare_debugging(self) -> Outline:
        self._services.keep_file_locals = True
        chunks = {file: compile_lua(source, b"@")[0] for file, source in self._services.script.files.items()}
        files = {file: bytecode.read(chunk) for file, chunk in chunks.items() if chunk}
        names = {name for main in files.values() for name in outline.local_names(main)}
        names -= {name for main in files.values() for name in outline.assigned_globals(main)}
        spans = {file: outline.spans(main) for file, main in files.items()}
        return Outline(spans, sorted(name.decode() for name in names))

    def close(self) -> None:
        """Lua refers to this object, and a cycle across the boundary would never be collected."""
        vars(self).clear()

    def _load_grids(self) -> None:
        if not grids.warm_up.cache_info().currsize:
            self._ask(Compiling(finished=False))
            grids.warm_up()
            self._ask(Compiling(finished=True))

    def _obey(self, interrupted: bool) -> tuple[int, bool, bool]:
        """Carry out the interventions that are due; a move only once the script has been `interrupted`.

        Returns the number of actions so far, whether a move is waiting, and whether one has ended the turn.
        """
        writer = self._services.writer
        for choice in self._orders.take_forced():
            self._host["force"](choice.decision, choice.candidate)
        while True:
            step = len(writer.actions)
            while setting := self._orders.take_setting(step):
                if isinstance(setting, NewSeed):
                    self._services.seed = setting.seed
                    self._host["reseed"](setting.seed % 2**52)
                else:
                    self._host["setParameters"](self._table(setting.params))
            move = self._orders.take_move(step) if interrupted else None
            if move is None:
                return step, self._orders.move_is_due(step), False
            if move.action == "end":
                return step, False, True
            writer.act(*move, source=WHAT_IF)

    def _pause(self, reason: bytes, *details: Any) -> tuple[object, ...]:
        """Tell the debugger where the script stands, or an expression's value, and wait for a command."""
        writer = self._services.writer
        if reason == b"value":
            command = self._ask(text(details[0]))
        else:
            decisions, fault, explanation, source = details
            if fault:
                writer.console.append((len(writer.actions), "error", text(explanation), text(source)))
            so_far = TurnReply(writer.codes, writer.pack((decisions, self._grids.columns)), 0, text(fault))
            command = self._ask(Paused(text(reason), self._take_stack(), bytes(writer.state.memory), so_far))
        return command.name.encode(), *_encoded(command.arguments)

    def _take_stack(self) -> list[Frame]:
        """The stack that `host/debugger.lua` has reported: a row for each frame, followed by one for each variable."""
        stack: list[Frame] = []
        for kind, *fields in self._services.reported:
            if kind == "frame":
                file, line, function = fields
                stack.append(Frame(file, line, function, locals={}, upvalues={}))
            else:
                name, value = fields
                variables = stack[-1].locals if kind == "local" else stack[-1].upvalues
                variables[name] = value
        self._services.reported.clear()
        return stack

    def _table(self, value: object) -> object:
        return self._lua.table_from(_encoded(value), recursive=True)

    def _lock(self) -> None:
        self._lua.set_max_memory(self._budget.megabytes * MEGABYTE)

    def _unlock(self) -> None:
        self._lua.set_max_memory(0)

    def _unlocking(self, service: Callable[..., object]) -> Callable[..., object]:
        """lupa aborts if a value that Python pushes crosses the memory limit.

        So a service lifts the limit, and the Lua that called it puts it back with `lock`.
        """

        def call(*arguments: object) -> object:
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
