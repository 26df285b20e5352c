"""AIs that were defined in notebook cells."""

from pathlib import Path
from typing import NamedTuple

from powargrid_lab.errors import AIError
from powargrid_lab.players.scripts import Script, gather


class Cell(NamedTuple):
    """A cell's Lua as it was when it was run. The modules in `shared` are read whenever the script is."""

    name: str
    source: bytes
    shared: Path | None

    def script(self) -> Script:
        return gather(f"{self.name}.lua", self.source, shared=self.shared)

    def latest_script(self, shared: Path | None = None) -> Script:
        """The script of the last cell with this name. In a process where none has been run, that is this one."""
        if shared:
            raise AIError(f"For a cell, name the folder in the cell itself: %%lua_ai {self.name} --shared FOLDER")
        try:
            return DEFINED.get(self.name, self).script()
        except OSError as error:
            raise AIError(f"Cannot read the modules of {self.name}: {error}") from None


DEFINED: dict[str, Cell] = {}
