"""What a colleague needs to know about a run a year later: when it was made, by what call, and with what software."""

import inspect
import platform
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache, wraps
from importlib import metadata
from os import PathLike, fspath
from typing import ParamSpec, TypeVar

import numpy as np
import pandas as pd

from powargrid_lab.engine.maps.map import Map
from powargrid_lab.engine.rules import Rules
from powargrid_lab.experiments.plan import engine_version
from powargrid_lab.players.ai import AI
from powargrid_lab.players.budget import Budget
from powargrid_lab.util.arguments import native
from powargrid_lab.util.version import __version__

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

PACKAGE = "powargrid_lab"
MAX_ITEMS = 50  # of one list or dict in a call
# These say where and how fast a run is played. They change no result, and may name somebody's machines.
LEFT_OUT = ("store", "workers", "executor", "progress", "watch")

_CALL = ContextVar("call", default="")


@dataclass(frozen=True)
class Provenance:
    """One run into a store. `date` is in UTC, and `call` is empty if a widget made the run."""

    date: str
    call: str
    system: str
    versions: dict[str, str]


def recorded(experiment: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Have an experiment's stores record the call that it was given."""

    @wraps(experiment)
    def record_and_run(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        named = dict(zip(inspect.signature(experiment).parameters, args, strict=False)) | kwargs
        given = [f"{name}={_as_typed(value)}" for name, value in named.items() if name not in LEFT_OUT]
        token = _CALL.set(f"pl.{experiment.__name__}({', '.join(given)})")
        try:
            return experiment(*args, **kwargs)
        finally:
            _CALL.reset(token)

    return record_and_run


def now() -> Provenance:
    """The record of the `recorded` call that is under way."""
    return Provenance(
        date=datetime.now(UTC).isoformat(timespec="seconds"),
        call=_CALL.get(),
        system=f"{platform.system()} {platform.machine()}",
        versions=dict(versions()),
    )


@cache
def versions() -> Mapping[str, str]:
    """The software in use. `engine` is a digest of the code that plays matches, which changes between releases too."""
    found = {PACKAGE: __version__, "engine": engine_version(), "python": platform.python_version()}
    required: list[str] = []
    with suppress(metadata.PackageNotFoundError):  # it may be run from a folder, without being installed
        required = [line for line in metadata.requires(PACKAGE) or [] if "extra ==" not in line]
    for name in [*(re.split(r"[^\w.-]", line)[0] for line in required), "optuna"]:
        with suppress(metadata.PackageNotFoundError):
            found[name] = metadata.version(name)
    return found


def _as_typed(value: object) -> str:
    """An argument as its user might have typed it. What has no such form is named between angle brackets."""
    value = native(value)
    if isinstance(value, PathLike):
        return repr(fspath(value))
    if isinstance(value, AI):
        source = f"<{value.name}>" if value.python else repr(value.name)
        options = value.params | ({} if value.version is None else {"version": value.version})
        return f"pl.AI({', '.join([source, *(f'{name}={each!r}' for name, each in options.items())])})"
    if isinstance(value, Map):
        return f"<map {value.name}>"
    if isinstance(value, Mapping):
        return "{" + _joined([f"{_as_typed(key)}: {_as_typed(each)}" for key, each in value.items()]) + "}"
    if isinstance(value, list | tuple):
        return f"[{_joined([_as_typed(each) for each in value])}]"
    if isinstance(value, np.ndarray | pd.Series | pd.Index):
        return _as_typed(value.tolist())
    if isinstance(value, set | frozenset):
        return "{" + _joined(sorted(map(_as_typed, value))) + "}"
    if isinstance(value, Rules | Budget):
        return f"pl.{value!r}"
    if isinstance(value, str | int | float | range | None):
        return repr(value)
    return f"<{getattr(value, '__name__', type(value).__name__).strip('<>')}>"


def _joined(items: list[str]) -> str:
    more = [f"<{len(items) - MAX_ITEMS:,} more>"] if len(items) > MAX_ITEMS else []
    return ", ".join(items[:MAX_ITEMS] + more)
