"""The decorator that compiles the rules and the search, and caches the result."""

import sys
from collections.abc import Callable
from hashlib import sha256
from typing import Any, TypeVar, cast

import numba
from platformdirs import user_cache_path

from powargrid_lab.bundled import PACKAGE

F = TypeVar("F", bound=Callable[..., Any])

# numba notices a change only in a function's own file, not in the files that it calls into.
# A cache folder named after all the compiled source cannot go stale.
_COMPILED = ("engine/*.py", "search/*.py", "players/lua/snapshot.py", "jit.py")
_SOURCES = [path for pattern in _COMPILED for path in PACKAGE.glob(pattern)]
_DIGEST = sha256(b"".join(path.read_bytes() for path in sorted(_SOURCES))).hexdigest()[:16]
CACHE = user_cache_path("powargrid_lab") / _DIGEST

if not CACHE.exists():
    _console = sys.stdout if type(sys.stdout).__module__.startswith("ipykernel") else sys.stderr
    print(
        "Compiling the rules. This happens once, and slows the first match by some seconds.", file=_console, flush=True
    )


def compiled(function: F) -> F:
    """Compile a function that Python calls. It may not allocate arrays."""
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(CACHE)
    try:
        # Without numba's runtime no references are counted, which would cost more than the rules do.
        return cast(F, numba.njit(cache=True, _nrt=False, error_model="numpy")(function))
    finally:
        numba.config.CACHE_DIR = usual


def helper(function: F) -> F:
    """Compile a function that only other compiled functions call."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "forceinline": True}
    return cast(F, numba.njit(_nrt=False, error_model="numpy", **options)(function))
