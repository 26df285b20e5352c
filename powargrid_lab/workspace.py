"""A folder of the user's own, with copies of the notebooks, example AIs and maps."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from powargrid_lab import bundled
from powargrid_lab.files import replacing

TOUR = "notebooks/01_tour.ipynb"


def fill(folder: Path) -> list[Path]:
    """Copy the bundled files that `folder` lacks, and list them. No file is ever overwritten."""
    copied = []
    for top in (bundled.NOTEBOOKS, bundled.AI_SCRIPTS, bundled.MAPS):
        for source in sorted(top.rglob("*")):
            name = source.relative_to(bundled.ROOT)
            target = folder.expanduser() / name
            wanted = source.is_file() and not any(part.startswith((".", "__")) for part in name.parts)
            if wanted and not os.path.lexists(target):
                with replacing(target) as file:
                    file.write(source.read_bytes())
                copied.append(target)
    return copied


def open_in_jupyter(folder: Path, arguments: Sequence[str]) -> int:
    """Run JupyterLab on the tour until it is shut down, and return its exit status."""
    command = [sys.executable, "-P", "-m", "jupyterlab", "--ServerApp.root_dir=.", *arguments, TOUR]
    with subprocess.Popen(command, cwd=folder.expanduser()) as server:
        while True:
            try:
                return server.wait()
            except KeyboardInterrupt:
                continue  # JupyterLab gets it too, and asks whether to shut down
