"""Finding and reading map files."""

import os
import tomllib
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from powargrid_lab.engine.maps.map import Map
from powargrid_lab.engine.state import State
from powargrid_lab.errors import MapError, PowargridError, unknown
from powargrid_lab.util import bundled

MapLike: TypeAlias = Map | State | str | PathLike[str]

SKIRMISH_MAPS = ("isle", "pit", "marsh", "pass")
MAX_FILE_BYTES = 1_000_000
_PASTED = {"\u201c\u201d": "curly quotes", "\xa0": "non-breaking spaces"}


def bundled_maps() -> list[str]:
    """The names of the maps that come with the workbench."""
    return sorted(name.removesuffix(".toml") for name in os.listdir(bundled.MAPS) if name.endswith(".toml"))


def users_file(map: MapLike) -> Path | None:
    """The file that `map` names; None for a bundled name, a `Map` or a `State`."""
    if isinstance(map, Map | State) or (isinstance(map, str) and map.lower() in bundled_maps()):
        return None
    return Path(map).expanduser()


def load_map(map: MapLike) -> Map:
    """Read a map, given its bundled name or the path of a TOML file. A state gives a map that starts there."""
    if isinstance(map, State):
        return Map.from_state(map)
    if isinstance(map, Map):
        return map
    if not isinstance(map, str | PathLike):
        raise MapError(f"A map is a bundled name or a path, not {map!r}.")
    path = users_file(map) or bundled.MAPS / f"{str(map).lower()}.toml"
    try:
        if not path.is_file() and str(path) in bundled_maps():
            raise MapError(f'There is no such file. For the bundled map, give its name as text: "{path}".')
        if not path.is_file():
            raise MapError(f"There is no such file. {unknown('map', path.stem, bundled_maps())}")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise MapError(f"A map file may have at most {MAX_FILE_BYTES:,} bytes.")
        return _parse(path.read_text(encoding="utf-8-sig"), path.stem)
    except UnicodeDecodeError as error:
        raise MapError(f"{path}: Save this file as UTF-8 ({error}).") from None
    except (PowargridError, OSError) as error:
        raise MapError(f"{path}: {error}") from None


@lru_cache(maxsize=64)
def _parse(text: str, default_name: str) -> Map:
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        pasted = " and ".join(what for letters, what in _PASTED.items() if set(letters) & set(text))
        raise MapError(f"{error}. The file has {pasted}; type plain ones." if pasted else str(error)) from None
    return Map.from_dict({"name": default_name, **table})
