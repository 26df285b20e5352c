"""Maps in the format of the Moving AI Lab's pathfinding benchmarks."""

from os import PathLike
from pathlib import Path

import numpy as np

from powargrid_lab.errors import MapError
from powargrid_lab.search.astar import Floats

MAX_FILE_BYTES = 2**24
PASSABLE, BLOCKED = b".GS", b"@OTW"  # swamp can be entered from ordinary ground; water cannot


def read_map(path: str | PathLike[str]) -> Floats:
    """A `.map` file as a grid of costs for `find_path`: 1 where it is passable, and `inf` elsewhere."""
    file = Path(path).expanduser()
    try:
        if file.stat().st_size > MAX_FILE_BYTES:
            raise MapError(f"{path} is over the limit of {MAX_FILE_BYTES:,} bytes.")
        lines = [line.strip() for line in file.read_text(encoding="utf-8-sig").splitlines() if line.strip()]
    except (OSError, UnicodeDecodeError) as error:
        raise MapError(f"Cannot read {path}: {error}") from None
    header, rows = dict(line.split()[:2] for line in lines[:3] if len(line.split()) > 1), lines[4:]
    if lines[3:4] != ["map"] or not (header.get("height", "").isdecimal() and header.get("width", "").isdecimal()):
        raise MapError(f"{path} must start with four lines: type, height, width and map.")
    height, width = int(header["height"]), int(header["width"])
    if len(rows) != height or not rows:
        raise MapError(f"{path} has {len(rows)} rows, but its height is {height}.")
    for y, row in enumerate(rows):
        if len(row) != width:
            raise MapError(f"{path}: row y={y} has {len(row)} tiles, but the width is {width}.")
    symbols = np.frombuffer("".join(rows).encode("ascii", "replace"), np.uint8).reshape(height, width)
    for y, x in np.argwhere(~np.isin(symbols, list(PASSABLE + BLOCKED)))[:1]:
        raise MapError(f"{path} has an unknown tile {rows[y][x]!r} at ({x}, {y}).")
    return np.where(np.isin(symbols, list(PASSABLE)), 1.0, np.inf)
