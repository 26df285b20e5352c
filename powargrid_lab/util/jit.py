"""The decorator that compiles the rules and the search, and caches the result."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from typing import TypeVar, cast

import numba

from powargrid_lab.errors import FileError
from powargrid_lab.util import code_cache
from powargrid_lab.util.bundled import source_files

F = TypeVar("F", bound=Callable[..., object])

# Compiled code depends on its own file, which the cache checks, and on the files that it calls into, which are these.
# A cache folder named after them cannot go stale.
_COMPILED = ("engine/**/*.py", "search/**/*.py", "util/jit.py", "util/code_cache.py")
_DIGEST = sha256(b"".join(path.read_bytes() for path in source_files(*_COMPILED))).hexdigest()[:16]
FOLDERS = code_cache.folders(_DIGEST)


def _announce_first_use() -> None:
    """Making the folder now keeps sandboxes and workers from saying this too."""
    for folder in FOLDERS:
        if os.path.isdir(folder.path):
            return
        with suppress(FileError):
            folder.make()
            console = sys.stdout if type(sys.stdout).__module__.startswith("ipykernel") else sys.stderr
            message = "Compiling the rules. This happens once, and slows the first match by some seconds."
            print(message, file=console, flush=True)
            return


_announce_first_use()


def compiled(function: F) -> F:
    """Compile a function that Python calls, or one too big to copy into each caller. It may not allocate arrays."""
    # Without numba's runtime no references are counted, which would cost more than the rules do.
    dispatcher = numba.njit(_nrt=False, error_model="numpy")(function)
    dispatcher._cache = code_cache.FunctionCache(function, FOLDERS)
    # Called from compiled code with a constant, it would be compiled once more for each value of that constant.
    template = dispatcher.get_call_template
    dispatcher.get_call_template = lambda types, named: template(tuple(map(numba.types.unliteral, types)), named)
    return cast(F, dispatcher)


def helper(function: F) -> F:
    """Compile a function that only other compiled functions call."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "forceinline": True}
    return cast(F, numba.njit(_nrt=False, error_model="numpy", **options)(function))
