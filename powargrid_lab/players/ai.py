"""An AI: a script, and values for its parameters."""

import os
import re
import warnings
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from powargrid_lab.engine.names import PIECES
from powargrid_lab.errors import AIError, unknown
from powargrid_lab.players.brain import Brain
from powargrid_lab.players.cells import DEFINED, Cell
from powargrid_lab.players.ladder import LEVELS
from powargrid_lab.players.lua.probes import declared_parameters, try_loading
from powargrid_lab.players.parameters import Parameter, Value, plain
from powargrid_lab.players.python.seat import agent_name, agent_parameters, check_agent, is_agent
from powargrid_lab.players.scripts import NO_SCRIPT, Script, read_script
from powargrid_lab.players.search_change import JOBS, SearchChange
from powargrid_lab.util import bundled

HUMAN = "human"


class Agent(Protocol):
    """A Python object that plays by a method `turn(game)`."""

    @property
    def turn(self) -> Callable[..., object]: ...


# The callable is a Python agent's function or class.
AILike: TypeAlias = "AI | str | PathLike[str] | Agent | Callable[..., object]"


def bundled_ais() -> list[str]:
    """The names of the AIs that come with the workbench."""
    return sorted(_bundled())


class AI(Brain):
    """An AI with chosen parameters: `AI("skirmish", enemy_cost=8)`.

    `source` is a bundled name, a level such as "level 3", a `.lua` file, a folder with `main.lua`,
    the name of a `%%lua_ai` cell, a Python function or class, or another AI to vary. A script is read
    now, so later edits do not change this object.
    `name` replaces the label that tables and pictures show. `shared` is a folder of your own modules
    for it to require. A store reuses results of Python code only if it has a `version`, and
    neither that nor the code has changed. See `.parameters` for what else can be set.
    """

    name: str
    label: str
    reread: Callable[[], Script] | None = None  # reads the script again, from wherever it came
    script_path: Path | None = None  # the file or folder that the script was read from, if any
    starting_plants: int | None = None  # a level's handicap, for matches that name no `plants`

    def __init__(
        self,
        source: AILike,
        /,
        *,
        name: str | None = None,
        shared: str | PathLike[str] | None = None,
        version: object = None,
        **params: Any,
    ) -> None:
        if isinstance(source, AI):
            vars(self).update(vars(source))
        elif isinstance(source, str) and source == HUMAN:
            super().__init__(NO_SCRIPT)
            self.name = self.label = HUMAN
        elif isinstance(source, str) and source in LEVELS:
            vars(self).update(vars(AI(bundled_ai(LEVELS[source].ai))))
            self.name = self.label = source
            self.starting_plants = LEVELS[source].head_start
        elif is_agent(source):
            check_agent(source)
            agent: Any = source
            super().__init__(NO_SCRIPT, python={"turn": agent})
            self.name = self.label = agent_name(source)
        else:
            if isinstance(source, str) and source in DEFINED:
                self.name, self.reread = source, DEFINED[source].latest_script
            else:
                self.script_path = _locate(source)
                self.name, self.reread = _name_of(self.script_path), partial(read_script, self.script_path)
            self.reread = partial(self.reread, _shared_folder(shared)) if shared else self.reread
            super().__init__(self.reread())
            self.label = self.name
            if isinstance(source, str) and source in _bundled():
                _warn_of_copies(source, self.script, shared)
        if shared and isinstance(source, AI):
            raise AIError("shared= goes with the path of a script, not with an AI that has been read already.")
        if shared and not self.script.files:
            raise AIError(f"shared= is a folder of Lua modules, and {self.name} is no Lua script.")
        if params:
            self.params = self.params | self.checked(params)
            self.label = f"{self.name}({', '.join(f'{key}={value}' for key, value in sorted(self.params.items()))})"
            self.label += self._changes_in_words()
        self.label = self.label if name is None or name == "" else str(name)
        self.version = self.version if version is None else str(version)

    @classmethod
    def of(cls, brain: Brain, name: str, label: str | None = None) -> "AI":
        """An AI from its parts, unchecked. This runs no Lua."""
        ai = cls.__new__(cls)
        vars(ai).update(vars(brain), name=name, label=label or name)
        return ai

    def with_change(self, change: SearchChange, python: Mapping[str, Callable[..., object]]) -> "AI":
        """This AI with a change to its searches, in place of any for that purpose. `python` has functions by job."""
        names = {change.python_name(job) for job in JOBS}
        ai = AI(self)
        if python or names & ai.python.keys():
            ai = AI(self.thawed())
            kept = {name: function for name, function in ai.python.items() if name not in names}
            ai.python = kept | {change.python_name(job): function for job, function in python.items()}
            ai.code_digest = None
        changes = [other for other in self.changes if other.purpose != change.purpose]
        if python or change != SearchChange(change.purpose):
            changes.append(change)
        ai.changes = tuple(sorted(changes, key=lambda each: each.purpose))
        ai.label = self.label.removesuffix(self._changes_in_words()) + ai._changes_in_words()
        return ai

    def without(self, piece: str) -> "AI":
        """This AI, in a seat that may not build a kind of piece."""
        if piece not in PIECES:
            raise AIError(unknown("piece", piece, PIECES))
        ai = AI(self)
        ai.banned = tuple(sorted({*self.banned, piece}))
        ai.label = self.label.removesuffix(self._changes_in_words()) + ai._changes_in_words()
        return ai

    def _changes_in_words(self) -> str:
        searches = [f" [{change.purpose}: {change.words}]" for change in self.changes]
        return "".join(searches + [f" [no {piece}s]" for piece in self.banned])

    @property
    def parameters(self) -> dict[str, Parameter]:
        """What the script declares: each parameter's default, range and description."""
        return dict(self._declared() or {})

    def _declared(self) -> Mapping[str, Parameter] | None:
        if self.script.files:
            return declared_parameters(self.script)
        return agent_parameters(self.thawed().python.get("turn"))

    def checked(self, params: dict[str, Any]) -> dict[str, Value]:
        """`params` as plain values, if the script accepts them."""
        values = {name: plain(name, value) for name, value in params.items()}
        declared = self._declared()
        if declared is not None:  # a script that does not load reports that in its match
            for name, value in values.items():
                if name not in declared:
                    raise AIError(unknown(f"parameter of {self.name}:", name, declared))
                declared[name].check(value, self.name)
        return values

    def __repr__(self) -> str:
        return f"<AI {self.label}>"


def bundled_ai(name: str) -> Path | str:
    """Where a bundled AI is, whatever else goes by its name. "human" stands for itself."""
    if name != HUMAN and name not in _bundled():
        raise AIError(unknown("bundled AI", name, _bundled()))
    return _bundled().get(name, name)


def as_ai(source: AILike) -> AI:
    return source if isinstance(source, AI) else AI(source)


def define(name: str, source: str, shared: str | PathLike[str] | None = None) -> None:
    """Make a name stand for some Lua. If that does not load, raise a ScriptError and change nothing."""
    if not re.fullmatch(r"\w[\w-]*", name):
        raise AIError(f"An AI's name is made of letters, digits, _ and -; not {name!r}.")
    if name in (*_bundled(), HUMAN):
        raise AIError(f"{name} is a bundled AI. Choose another name, such as my_{name}.")
    cell = Cell(name, source.encode(errors="replace"), _shared_folder(shared) if shared else None)
    try_loading(cell.script())
    DEFINED[name] = cell
    if os.path.isfile(f"{name}/main.lua"):
        warnings.warn(f'"{name}" now means this cell. For the folder, write "./{name}".', stacklevel=1)


def _bundled() -> dict[str, Path]:
    return {path.stem: path for path in bundled.AI_SCRIPTS.iterdir() if path.suffix == ".lua"}


def _locate(source: object) -> Path:
    """The absolute path of a script, from a bundled name or a path."""
    if not isinstance(source, str | PathLike) or not str(source):
        raise AIError(f"An AI is a bundled name, a path, a Python function or an AI(...), not {source!r}.")
    known = _bundled()
    path = known[source] if isinstance(source, str) and source in known else Path(source).expanduser()
    if not path.exists():
        if os.path.isfile(f"{path}.lua"):
            raise AIError(f"There is no file or folder {source}. Did you mean {f'{source}.lua'!r}?")
        beside = [str(other) for other in path.parent.glob("*.lua")][:20]
        raise AIError(
            f"There is no such file or folder. {unknown('AI', str(source), [*known, *LEVELS, *DEFINED, *beside])}"
        )
    return path.absolute() if path.name not in ("", "..") else path.resolve()


def _name_of(path: Path) -> str:
    return path.parent.name if path.name == "main.lua" else path.name.removesuffix(".lua")


def _warn_of_copies(name: str, script: Script, shared: str | PathLike[str] | None) -> None:
    """A name never means a file that happens to lie nearby, which surprises whoever has just edited that file."""
    original, modules = bundled.AI_SCRIPTS / script.main, _shared_folder(shared) if shared else None
    for copy in (folder + script.main for folder in ("./", "ai_scripts/", "../ai_scripts/")):
        with suppress(OSError, AIError):
            if not original.samefile(copy) and read_script(Path(copy), modules) != script:
                message = f'"{name}" is the bundled AI. Your copy differs; to play that, write "{copy}".'
                warnings.warn(message, stacklevel=1)


def _shared_folder(shared: str | PathLike[str]) -> Path:
    if not isinstance(shared, str | PathLike):
        raise AIError(f"shared must name a folder of Lua modules, not {shared!r}.")
    folder = Path(shared).expanduser().absolute()
    if not folder.is_dir():
        raise AIError(f"There is no folder {folder} to take shared modules from.")
    return folder
