"""`doctor`: does this installation work, and what to do if not."""

import errno
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

import powargrid_lab as pl
from powargrid_lab.errors import FileError
from powargrid_lab.util.files import writing_to

LIBRARIES = ("numpy", "numba", "pandas", "pyarrow", "matplotlib", "traitlets", "ipywidgets", "anywidget")
PLUMBING = ("loky", "filelock", "platformdirs", "psutil", "tqdm")
CACHE_BYTES = 2**21  # room for all the compiled code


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
    libraries = [_library(name) for name in (*LIBRARIES, *PLUMBING)]
    libraries.append(_attempt("lupa", _lupa, _upgrade("lupa")))
    if broken := [check for check in libraries if not check.ok]:
        return Checkup(broken)
    versions = Check("libraries", True, ", ".join(f"{check.name} {check.detail}" for check in libraries))
    return Checkup([versions, *(_attempt(*trial) for trial in _TRIALS)])


def _library(name: str) -> Check:
    return _attempt(name, lambda: str(import_module(name).__version__), _upgrade(name))


def _upgrade(name: str) -> str:
    return f"Run: {Path(sys.executable).name} -m pip install --upgrade {name}"


def _attempt(name: str, trial: Callable[[], str], advice: str) -> Check:
    try:
        return Check(name, True, trial())
    except Exception as error:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            advice = "Make room on the disk."
        return Check(name, False, f"{type(error).__name__}: {error}\n       {advice}")


def _lupa() -> str:
    """In a process of its own, since Lua is never loaded into this one."""
    code = "import lupa, lupa.lua52; print(lupa.__version__)"
    run = subprocess.run([sys.executable, "-P", "-c", code], capture_output=True, text=True, errors="replace")
    if run.returncode:
        raise ImportError(run.stderr.strip().rpartition("\n")[2] or f"Python ended with status {run.returncode}")
    return run.stdout.strip()


def _cache() -> str:
    from powargrid_lab.util.jit import FOLDERS

    refusals = []
    for folder in FOLDERS:
        try:
            folder.make()
            with writing_to(folder.path), TemporaryFile(dir=folder.path) as file:
                file.write(bytes(CACHE_BYTES))
        except FileError as refusal:
            refusals.append(str(refusal))
        else:
            return " ".join([f"compiled code is kept in {folder.path}.", *refusals])
    raise FileError(" ".join(refusals))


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
    controller = pl.Match("isle", ["random", "random"]).controller()
    try:
        controller._repr_mimebundle_()
    finally:
        controller.close()
    return "built a controller"


def _extensions() -> str:
    from jupyter_core.paths import jupyter_path

    if "google.colab" in sys.modules:
        return "Colab supplies them"
    folders = jupyter_path("labextensions")
    for extension in ("@jupyter-widgets/jupyterlab-manager", "anywidget"):
        if not any(Path(folder, extension).is_dir() for folder in folders):
            raise FileNotFoundError(f"JupyterLab has no extension {extension}")
    if not any(Path(folder, "powargrid_lab").is_dir() for folder in folders):
        return "widgets will work. For their stills in a reopened notebook, and Lua's colours, reinstall powargrid_lab"
    return "installed. If a widget shows as text, reload the page; JupyterLab's own environment needs anywidget too"


def _workers() -> str:
    return f"played {len(pl.tournament(['random', 'daft_wullie'], 'isle', 2, workers=2, progress=False))} matches"


_TRIALS = (
    ("cache", _cache, "All will work, but start slowly. Set NUMBA_CACHE_DIR to a folder that you can write to."),
    ("search", _search, _upgrade("numba numpy")),
    ("Lua sandbox", _sandbox, "Security software may be stopping Python from starting other processes."),
    ("pictures", _pictures, _upgrade("matplotlib")),
    ("widgets", _widgets, _upgrade("anywidget")),
    (
        "JupyterLab's extensions",
        _extensions,
        "Run: pip install --force-reinstall --no-deps jupyterlab_widgets anywidget; then restart JupyterLab.",
    ),
    ("workers", _workers, "Set POWARGRID_WORKERS=1. Experiments then run on one core."),
)
