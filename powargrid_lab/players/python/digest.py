"""A digest of Python code and of all that it refers to, which is the same in every process.

A pickle's bytes will not do: they hold file names, line numbers, and sets in an order that differs between processes.
"""

import sys
from collections.abc import Iterator
from contextlib import suppress
from hashlib import blake2b
from io import BytesIO
from pathlib import Path
from secrets import token_hex
from types import CodeType, FunctionType, ModuleType
from typing import Any, TypeVar

from powargrid_lab.players.python.pickler import OwnCodePickler, Submodules, is_users

# Where a class or a module was written, and what Python notes on it later.
_INCIDENTAL = {"__doc__", "__file__", "__path__", "__firstlineno__", "__slotnames__"}
_CODE_PARTS = (
    *("co_code", "co_consts", "co_names", "co_varnames", "co_freevars", "co_cellvars", "co_exceptiontable"),
    *("co_argcount", "co_posonlyargcount", "co_kwonlyargcount", "co_flags"),
)


def digest_of(code: object) -> str:
    """Code that cannot be taken apart gets a digest that nothing else has."""
    try:
        return _Digest(OwnCodePickler(BytesIO()), {}).of(code)
    except Exception:
        return token_hex()


class _Digest:
    """Takes objects apart as the pickler does."""

    def __init__(self, pickler: OwnCodePickler, seen: dict[int, tuple[int, object]]) -> None:
        self._pickler, self._seen = pickler, seen  # keeping an object keeps its id from being used again
        self._hash = blake2b(digest_size=16)

    def of(self, thing: object) -> str:
        self._add(thing)
        return self._hash.hexdigest()

    def _add(self, thing: Any) -> None:
        kind = type(thing)
        if thing is None or kind in (bool, int, float, complex, str):
            self._hash.update(f"{thing!a},".encode())
        elif kind in (bytes, bytearray):
            self._hash.update(b"%d bytes" % len(thing) + thing)
        elif id(thing) in self._seen:
            self._hash.update(b"as %d," % self._seen[id(thing)][0])
        else:
            if kind not in (tuple, frozenset, CodeType):  # whether equal constants are one object is chance
                self._seen[id(thing)] = len(self._seen), thing
            self._hash.update(f"{kind.__name__}(".encode())
            for part in self._parts(thing):
                self._add(part)
            self._hash.update(b")")

    def _parts(self, thing: Any) -> Any:
        kind = type(thing)
        if kind in (tuple, list):
            return thing
        if kind is dict:
            return [item for item in thing.items() if item[0] not in _INCIDENTAL]
        if isinstance(thing, set | frozenset):
            members = sorted(_Digest(self._pickler, dict(self._seen)).of(member) for member in thing)
            return [kind, getattr(thing, "__dict__", None), *members]
        if kind is CodeType:
            return [getattr(thing, part) for part in _CODE_PARTS]
        if kind is Submodules:
            return []
        if kind is TypeVar:
            return [thing.__name__]
        if kind.__module__.startswith("numba.") and hasattr(thing, "py_func"):  # its pickle holds a random id
            return [thing.py_func]
        reduced = self._pickler.reducer_override(thing)
        if reduced is NotImplemented or isinstance(reduced, str):  # it goes by name
            name = reduced if isinstance(reduced, str) else thing.__qualname__
            return [name, self._library(getattr(thing, "__module__", None))]
        if isinstance(thing, ModuleType) and not is_users(thing.__name__):
            return [self._library(thing.__name__)]
        parts = [list(part) if isinstance(part, Iterator) else part for part in reduced]
        if isinstance(thing, FunctionType) and "__file__" in thing.__code__.co_names:  # it reads what lies beside it
            parts.append(thing.__globals__.get("__file__"))
        return parts

    def _library(self, name: str | None) -> tuple[str | None, str | None, bytes]:
        """A library's module is known by its release and its source, so that an installed agent can change too."""
        package = (name or "").partition(".")[0]
        if package in ("", "powargrid_lab", *sys.stdlib_module_names):
            return name, None, b""
        source = b""
        with suppress(OSError, KeyError, TypeError):
            if (file := Path(vars(sys.modules[name or ""])["__file__"])).suffix == ".py":
                source = file.read_bytes()
        return name, str(getattr(sys.modules.get(package), "__dict__", {}).get("__version__")), source
