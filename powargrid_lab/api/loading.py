"""`load`: opening what was saved."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from powargrid_lab.api.match import Match
from powargrid_lab.errors import FileError
from powargrid_lab.play import saving
from powargrid_lab.play.cursor import Cursor
from powargrid_lab.util.arguments import file_path

if TYPE_CHECKING:
    from powargrid_lab.api.runs import Runs


def load(path: str | PathLike[str]) -> "Match | Runs":
    """Open a saved match, or the latest run in a store's folder. Opening runs none of its scripts."""
    path = file_path(path, "game.pgr")
    if Path(path).expanduser().is_dir():
        from powargrid_lab.api.runs import Runs

        return Runs.from_store(path)
    if Path(path).suffix == ".parquet":
        raise FileError(f"{path} is a table: read it with pandas.read_parquet. To open a store, give its folder.")
    return Match.from_cursor(Cursor(*saving.load(path)))
