"""The file that a map editor works on, and which files it may replace without asking."""

import json
from contextlib import suppress
from pathlib import Path

from powargrid_lab.engine.maps.map import Map
from powargrid_lab.util.files import writing_to


class MapFiles:
    """`path` is the file that was opened or last saved, if any, and `kept` is the map as it was then."""

    def __init__(self, map: Map, path: Path | None) -> None:
        self.kept = map
        self.path = None if path is None else path.resolve()
        self._known: dict[Path, bytes] = {} if self.path is None else {self.path: self.path.read_bytes()}
        self._commented: Path | None = None
        # A "#" that is neither rock nor part of a text starts a comment.
        if self.path and self._known[self.path].count(b"#") > json.dumps(map.to_dict()).count("#"):
            self._commented = self.path

    @property
    def name(self) -> str | None:
        """The `path`, as short as the current folder allows."""
        if self.path is None:
            return None
        with suppress(ValueError, OSError):
            return str(self.path.relative_to(Path.cwd()))
        return str(self.path)

    def objection(self, file: Path) -> str | None:
        """What would be lost by writing to a file, such as "exists already"; None if nothing would."""
        with writing_to(file):
            if not file.is_file():
                return None
            if file not in self._known:
                return "exists already"
            if file.read_bytes() != self._known[file]:
                return "exists already, and has been changed outside this editor"
        return "exists already, and has comments that saving would drop" if file == self._commented else None

    def write(self, map: Map, file: Path) -> None:
        map.save(file)
        self.path, self._known[file] = file, file.read_bytes()
        if file == self._commented:
            self._commented = None
