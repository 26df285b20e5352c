"""An AI: a script, and values for its parameters."""

from copy import copy
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from powargrid_lab import bundled
from powargrid_lab.errors import AIError, unknown
from powargrid_lab.players.lua.seat import declared_parameters
from powargrid_lab.players.parameters import Parameter, Value, plain
from powargrid_lab.players.scripts import Script, read_script

AILike: TypeAlias = "AI | str | PathLike[str]"


def bundled_ais() -> list[str]:
    """The names of the AIs that come with the workbench."""
    return sorted(_bundled())


class AI:
    """An AI with chosen parameters: `AI("skirmish", enemy_cost=8)`.

    `source` is a bundled name, a `.lua` file, a folder with `main.lua`, or another AI to vary.
    The script is read now, so later edits do not change this object. `name` replaces the label
    that tables and pictures show. See `.parameters` for what can be set.
    """

    def __init__(self, source: AILike, /, *, name: str | None = None, **params: Any) -> None:
        self.name: str
        self.script: Script
        self.params: dict[str, Value] = {}
        if isinstance(source, AI):
            self.name, self.script, self.params = source.name, source.script, copy(source.params)
        else:
            path = _locate(source)
            self.name = path.parent.name if path.name == "main.lua" else path.name.removesuffix(".lua")
            self.script = read_script(path)
        self.params.update(self.checked(params))
        settings = ", ".join(f"{key}={value}" for key, value in sorted(self.params.items()))
        self.label = str(name) if name else f"{self.name}({settings})" if settings else self.name
        if isinstance(source, AI) and not (name or params):
            self.label = source.label

    @classmethod
    def from_script(cls, name: str, script: Script, params: dict[str, Value], label: str) -> "AI":
        """An AI whose parameters were checked before. This runs no Lua."""
        ai = cls.__new__(cls)
        ai.name, ai.script, ai.params, ai.label = name, script, params, label
        return ai

    @property
    def parameters(self) -> dict[str, Parameter]:
        """What the script declares: each parameter's default, range and description."""
        return dict(declared_parameters(self.script) or {})

    @property
    def identity(self) -> str:
        """Two AIs with one identity play the same games."""
        return f"{self.script.digest} {sorted(self.params.items())}"

    def checked(self, params: dict[str, Any]) -> dict[str, Value]:
        """`params` as plain values, if the script accepts them."""
        values = {name: plain(name, value) for name, value in params.items()}
        declared = declared_parameters(self.script) if values else None
        if declared is not None:  # a script that does not load reports that in its match
            for name, value in values.items():
                if name not in declared:
                    raise AIError(unknown(f"parameter of {self.name}:", name, declared))
                declared[name].check(value, self.name)
        return values

    def __repr__(self) -> str:
        return f"<AI {self.label}>"


def as_ai(source: AILike) -> AI:
    return source if isinstance(source, AI) else AI(source)


def _bundled() -> dict[str, Path]:
    return {path.stem: path for path in bundled.AI_SCRIPTS.iterdir() if path.suffix == ".lua"}


def _locate(source: object) -> Path:
    if not isinstance(source, str | PathLike) or source == "":
        raise AIError(f"An AI is a bundled name, a path or an AI(...), not {source!r}.")
    known = _bundled()
    if isinstance(source, str) and source in known:
        return known[source]
    path = Path(source).expanduser()
    if not path.exists():
        beside = [str(other) for other in path.parent.glob("*.lua")][:20]
        raise AIError(f"There is no such file or folder. {unknown('AI', str(source), [*known, *beside])}")
    return path.absolute() if path.name not in ("", "..") else path.resolve()
