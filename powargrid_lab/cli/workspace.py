"""A folder of the user's own, with copies of the notebooks, example AIs and maps."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from powargrid_lab.errors import FileError
from powargrid_lab.players.ai import HUMAN, bundled_ais
from powargrid_lab.util import bundled
from powargrid_lab.util.files import replace_all, replacing, writing_to

TOUR = "notebooks/01_tour.ipynb"


def fill(folder: Path) -> list[Path]:
    """Copy the bundled files that `folder` lacks, and list them. No file is ever overwritten."""
    copied = []
    for top in (bundled.NOTEBOOKS, bundled.AI_SCRIPTS, bundled.MAPS):
        for source in sorted(top.rglob("*")):
            name = source.relative_to(bundled.ROOT)
            target = folder.expanduser() / name
            wanted = source.is_file() and not any(part.startswith((".", "__")) for part in name.parts[:-1])
            if wanted and not os.path.lexists(target):
                with replacing(target) as file:
                    file.write(source.read_bytes())
                copied.append(target)
    return copied


def new_ai(folder: Path) -> Path:
    """Make a folder with the example AI, and with what an editor needs for completion. Returns its main file."""
    folder = folder.expanduser()
    with writing_to(folder):
        if os.path.lexists(folder) and (not folder.is_dir() or any(folder.iterdir())):
            raise FileError(f"{folder} exists already. Choose another name.")
    if folder.suffix == ".lua":
        raise FileError(f"This makes a folder with main.lua in it. Give only its name: {folder.with_suffix('')}")
    if str(folder) in (*bundled_ais(), HUMAN):
        raise FileError(f"{folder} is a bundled AI. Choose another name, such as my_{folder}.")
    settings = {"runtime.version": "Lua 5.2", "workspace.library": [".library"], "diagnostics.globals": ["turn"]}
    shared = bundled.AI_SCRIPTS / "shared"
    files = {"main.lua": (bundled.AI_SCRIPTS / "daft_wullie.lua").read_bytes()}
    files[".luarc.json"] = json.dumps(settings, indent=2).encode()
    for source in (bundled.AI_SCRIPTS / "definitions/powargrid.lua", *shared.glob("*.lua")):
        files[f".library/{source.name}"] = source.read_bytes()
    try:
        replace_all({folder / name: data for name, data in files.items()})
    except FileError:
        with suppress(OSError):
            (folder / ".library").rmdir()  # an empty folder lets the same command be run again
        raise
    return folder / "main.lua"


def open_in_jupyter(folder: Path, arguments: Sequence[str]) -> int:
    """Run JupyterLab on the tour until it is shut down, and return its exit status."""
    command = [sys.executable, "-P", "-m", "jupyterlab", "--ServerApp.root_dir=.", *arguments, TOUR]
    with subprocess.Popen(command, cwd=folder.expanduser()) as server:
        while True:
            try:
                return server.wait()
            except KeyboardInterrupt:
                continue  # JupyterLab gets it too, and asks whether to shut down
