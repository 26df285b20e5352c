"""`doctor`: does this installation work, and what to do if not."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

import powargrid_lab as pl

LIBRARIES = ("numpy", "numba", "pandas", "pyarrow", "matplotlib", "ipywidgets", "anywidget", "loky")


class Check(NamedTuple):
    name: str
    ok: bool
    detail: str


@dataclass(frozen=True, repr=False)
class Checkup:
    """True if every check passed."""

    checks: list[Check]

    def __bool__(self) -> bool:
        return all(check.ok for check in self.checks)

    def __repr__(self) -> str:
        lines = [f"{'ok    ' if check.ok else 'FAILED'} {check.name}: {check.detail}" for check in self.checks]
        verdict = "Everything works." if self else "Mend the first failure, restart the kernel, and run this again."
        return "\n".join([f"powargrid_lab {pl.__version__} on Python {sys.version.split()[0]}", *lines, verdict])


def doctor() -> Checkup:
    """Try each part of the workbench, and say what to do about any that fails. It takes some seconds."""
    libraries = [_library(name) for name in LIBRARIES]
    if broken := [check for check in libraries if not check.ok]:
        return Checkup(broken)
    versions = Check("libraries", True, ", ".join(f"{check.name} {check.detail}" for check in libraries))
    return Checkup([versions, *(_attempt(*trial) for trial in _TRIALS)])


def _library(name: str) -> Check:
    advice = f"Run: {Path(sys.executable).name} -m pip install --upgrade {name}"
    return _attempt(name, lambda: str(import_module(name).__version__), advice)


def _attempt(name: str, trial: Callable[[], str], advice: str) -> Check:
    try:
        return Check(name, True, trial())
    except Exception as error:
        return Check(name, False, f"{type(error).__name__}: {error}\n       {advice}")


def _cache() -> str:
    from powargrid_lab.jit import CACHE

    CACHE.mkdir(parents=True, exist_ok=True)
    TemporaryFile(dir=CACHE).close()
    return "compiled code can be kept"


def _search() -> str:
    return f"found a path of cost {pl.find_path([[1, 1, 1]], [(0, 0)], [(2, 0)]).cost:g}"


def _sandbox() -> str:
    match = pl.Match("isle", ["daft_wullie", "random"], seed=1).play()
    if not match.result or match.result.reason != "plants":
        raise RuntimeError(match.console.text.iloc[-1])
    return f"played a match of {match.result.rounds} rounds"


def _pictures() -> str:
    pl.Match("isle", ["random", "random"]).draw().savefig(BytesIO(), format="png")
    return "drew the board"


def _widgets() -> str:
    from jupyter_core.paths import jupyter_path

    if "google.colab" in sys.modules:
        return "Colab supplies them"
    for extension in ("@jupyter-widgets/jupyterlab-manager", "anywidget"):
        if not any(Path(folder, extension).is_dir() for folder in jupyter_path("labextensions")):
            raise FileNotFoundError(f"JupyterLab has no extension {extension}")
    return "installed. If one shows as text, reload the page; JupyterLab's own environment needs anywidget too"


def _workers() -> str:
    return f"played {len(pl.tournament(['random', 'daft_wullie'], 'isle', 2, workers=2, progress=False))} matches"


_TRIALS = (
    ("cache", _cache, "Every start will be slow. On Linux, set XDG_CACHE_HOME to a folder that you can write to."),
    ("search", _search, "Run: pip install --upgrade numba numpy"),
    ("Lua sandbox", _sandbox, 'Run: pip install --upgrade "lupa>=2.9". Security software may be stopping Python.'),
    ("pictures", _pictures, "Run: pip install --upgrade matplotlib"),
    ("widgets", _widgets, "Run: pip install --force-reinstall jupyterlab_widgets anywidget; then restart JupyterLab."),
    ("workers", _workers, "Set POWARGRID_WORKERS=1. Experiments then run on one core."),
)
