"""Pickling a user's own functions, classes and modules whole, where pickle would write only their names.

A name means whatever the process that reads it has imported, which may be older code, with globals that earlier
matches have changed. Installed libraries do go by name.
"""

import builtins
import dis
import random
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from glob import escape
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name
from types import CellType, CodeType, FunctionType, ModuleType
from typing import IO, Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from cloudpickle import cloudpickle

from powargrid_lab.util.bundled import PACKAGE

PROTOCOL = 4  # arrays are plain bytes in this one
_CACHED_FUNCTION = type(cache(len))
_USES_A_GLOBAL = ("LOAD_GLOBAL", "STORE_GLOBAL", "DELETE_GLOBAL", "LOAD_NAME")
_FUNCTION_ATTRIBUTES = ("__name__", "__qualname__", "__module__", "__defaults__", "__kwdefaults__", "__dict__")
_IMPORT_MACHINERY = ("__builtins__", "__loader__", "__spec__", "__cached__", "__warningregistry__")
_SHARED_GENERATORS = {
    "random:_inst": vars(random)["_inst"],
    "numpy.random.mtrand:_rand": vars(np.random.mtrand)["_rand"],
}


def is_users(module_name: str | None) -> bool:
    """Whether a module is the user's own: a notebook, or Python source that is not part of an installed library."""
    module = sys.modules.get(module_name or "")
    if module is None or module_name in ("__main__", "__mp_main__"):
        return True
    names = vars(module)
    if file := names.get("__file__"):
        return file.endswith(".py") and _is_users_path(file)
    return any(map(_is_users_path, names.get("__path__", ())))


@cache
def _is_users_path(path: str) -> bool:
    place = Path(path).resolve()
    libraries = (PACKAGE.resolve(), Path(sysconfig.get_path("stdlib")).resolve())
    if {"site-packages", "dist-packages"} & set(place.parts) or any(map(place.is_relative_to, libraries)):
        return False
    return not any(map(_was_installed, (place, *place.parents)))


@cache
def _was_installed(path: Path) -> bool:
    """`pip install --target` puts a library in any folder, with its description beside it."""
    return any(path.parent.glob(f"{escape(path.stem)}-*.dist-info"))


class Call:
    """Stands for `function(*arguments)`, which is called once, on unpickling."""

    def __init__(self, function: Any, *arguments: Any) -> None:
        self.function, self.arguments = function, arguments

    def __reduce__(self) -> tuple[Any, ...]:
        return self.function, self.arguments


class Submodules(list[ModuleType]):
    """Parts of libraries, such as `scipy.ndimage`, that must have been imported for a function to find them."""


class _Surroundings(NamedTuple):
    """What a function needs besides its code."""

    attributes: dict[str, Any]
    globals: dict[str, Any]
    imports: dict[tuple[Any, ...], ModuleType]  # the user's modules that it imports as it runs
    submodules: Submodules


class OwnCodePickler(cloudpickle.Pickler):
    """What cannot be pickled, such as a lock, is left out, and listed in `uncopied`."""

    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file, PROTOCOL)
        self.uncopied: list[object] = []
        self._modules: dict[int, tuple[dict[str, Any], Call]] = {}  # by the id of the globals that each replaces

    def reducer_override(self, obj: Any) -> Any:
        if isinstance(obj, type):
            return self._reduce_class(obj)
        if isinstance(obj, FunctionType):
            own = is_users(obj.__module__) or not _library_of(obj)
            return self._reduce_function(obj) if own else super().reducer_override(obj)
        if isinstance(obj, ModuleType) and (is_users(obj.__name__) or sys.modules[obj.__name__] is not obj):
            return _same, (self._new_module(vars(obj)),), _contents(vars(obj)), None, None, _fill_module
        if isinstance(obj, CellType):  # made empty and then filled, since a function may be in its own closure
            with suppress(ValueError):
                return _new_cell, (), [obj.cell_contents], None, None, _fill_cell
            return _new_cell, ()
        if isinstance(obj, _CACHED_FUNCTION) and is_users(obj.__module__):
            return _cached, (obj.__wrapped__, obj.cache_parameters())
        if isinstance(obj, cached_property):
            return type(obj), (obj.func,), {"attrname": obj.attrname}
        if isinstance(obj, WeakKeyDictionary):
            return type(obj), (dict(obj),)
        for name, generator in _SHARED_GENERATORS.items():
            if obj is generator:
                return resolve_name, (name,)
        try:
            reduce = self.dispatch_table.get(type(obj))
            return reduce(obj) if reduce else obj.__reduce_ex__(PROTOCOL)
        except Exception:
            return self._leave_out(obj)

    def _reduce_class(self, cls: type) -> Any:
        own = is_users(cls.__module__)
        reduced = cloudpickle._dynamic_class_reduce(cls) if own else super().reducer_override(cls)
        if reduced is NotImplemented or len(reduced) == 2:
            return reduced
        # With its tracking id, cloudpickle would overwrite the user's class instead of making another.
        make, (*arguments, _tracking_id, extra), *rest = reduced
        return make, (*arguments, None, extra), *rest

    def _reduce_function(self, function: FunctionType) -> tuple[Any, ...]:
        attributes = {name: getattr(function, name) for name in _FUNCTION_ATTRIBUTES}
        if library := _library_of(function):  # a library's decorator, around a function of the user's
            home: object = library
            surroundings = _Surroundings(attributes, {}, {}, Submodules())
        else:
            home = self._new_module(function.__globals__)
            used = _globals_used(function)
            surroundings = _Surroundings(attributes, used, _own_imports(function), _submodules(function, used))
        arguments = (function.__code__, home, function.__closure__)
        return _new_function, arguments, surroundings, None, None, _fill_function

    def _new_module(self, names: dict[str, Any]) -> Call:
        """Functions that share their globals go on sharing them, with each other and with their module."""
        if id(names) not in self._modules:
            self._modules[id(names)] = names, Call(_empty_module, names.get("__name__", ""), names.get("__package__"))
        return self._modules[id(names)][1]

    def _leave_out(self, obj: object) -> tuple[Any, ...]:
        """A module's own global can be had anywhere by importing the module. Anything else stays in this process."""
        for names, _ in self._modules.values():
            module = names.get("__name__", "")
            if module != "__main__" and module in sys.modules and names.get("__spec__"):
                for name, value in names.items():
                    if value is obj:
                        return resolve_name, (f"{module}:{name}",)
        self.uncopied.append(obj)
        return uncopied_object, (len(self.uncopied) - 1,)


def uncopied_object(number: int) -> object:
    """Marks the place of an object that was left out. The unpickler puts its own look-up in place of this."""
    raise LookupError(number)


def _library_of(function: FunctionType) -> ModuleType | None:
    name = function.__globals__.get("__name__", "")
    return sys.modules[name] if not is_users(name) and vars(sys.modules[name]) is function.__globals__ else None


def _contents(names: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in names.items() if name not in _IMPORT_MACHINERY}


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """Those of some code, and of the functions that are defined inside it."""
    yield from (step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG")
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


def _globals_used(function: FunctionType) -> dict[str, Any]:
    names = function.__globals__
    used = [step.argval for step in _instructions(function.__code__) if step.opname in _USES_A_GLOBAL]
    if "globals" in used or "eval" in used:  # it may use any. A notebook's also hold its history and its kernel.
        used += [name for name in names if not name.startswith("_") and name not in ("In", "Out", "exit", "quit")]
    return {name: names[name] for name in used if name in names and name not in ("__builtins__", "get_ipython")}


def _own_imports(function: FunctionType) -> dict[tuple[Any, ...], ModuleType]:
    steps, found = list(_instructions(function.__code__)), {}
    for at, step in enumerate(steps):
        if step.opname == "IMPORT_NAME":
            name, level, members = step.argval, steps[at - 2].argval, steps[at - 1].argval
            with suppress(Exception):  # the function will meet the same error, if it comes to that line
                if level or _would_be_users(name.partition(".")[0]):
                    found[name, members, level] = __import__(name, function.__globals__, None, members, level)
    return found


def _would_be_users(name: str) -> bool:
    if name in sys.modules:
        return is_users(name)
    spec = find_spec(name)
    places = [] if spec is None else [spec.origin] if spec.has_location else spec.submodule_search_locations or []
    return any(map(_is_users_path, places))


def _submodules(function: FunctionType, used: dict[str, Any]) -> Submodules:
    attributes = {step.argval for step in _instructions(function.__code__) if step.opcode in dis.hasname}
    found = Submodules(value for value in used.values() if isinstance(value, ModuleType))
    for module in found:  # the list grows as it is read
        names = (f"{module.__name__}.{attribute}" for attribute in attributes)
        found += [sys.modules[name] for name in names if sys.modules.get(name) and sys.modules[name] not in found]
    return found


# The rest runs on unpickling.


class _Importer:
    """The `__import__` of a copied module, which gives copies of the user's other modules."""

    def __init__(self) -> None:
        self.copies: dict[tuple[Any, ...], ModuleType] = {}

    def __call__(self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        members = tuple(fromlist) if fromlist else None
        return self.copies.get((name, members, level)) or __import__(name, globals, locals, fromlist, level)


def _empty_module(name: str, package: str | None) -> ModuleType:
    module = ModuleType(name)
    vars(module).update(__package__=package, __builtins__=vars(builtins) | {"__import__": _Importer()})
    return module


def _same(module: ModuleType) -> ModuleType:
    return module


def _fill_module(module: ModuleType, contents: dict[str, Any]) -> None:
    vars(module).update(contents)


def _new_function(code: CodeType, home: ModuleType, closure: tuple[CellType, ...] | None) -> FunctionType:
    return FunctionType(code, vars(home), closure=closure)


def _fill_function(function: FunctionType, surroundings: _Surroundings) -> None:
    for name, value in surroundings.attributes.items():
        setattr(function, name, value)
    function.__globals__.update(surroundings.globals)
    if surroundings.imports:
        function.__globals__["__builtins__"]["__import__"].copies.update(surroundings.imports)


def _new_cell() -> CellType:
    return CellType()


def _fill_cell(cell: CellType, contents: list[object]) -> None:
    [cell.cell_contents] = contents


def _cached(function: FunctionType, options: dict[str, Any]) -> object:
    return lru_cache(**options)(function)
