"""`load`: opening what was saved."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from powargrid_lab.match import Match
from powargrid_lab.play import saving

if TYPE_CHECKING:
    from powargrid_lab.runs import Runs


def load(path: str | PathLike[str]) -> "Match | Runs":
    """Open a saved match, or the latest run in a store's folder. Opening runs none of its scripts."""
    if Path(path).expanduser().is_dir():
        from powargrid_lab.runs import Runs

        return Runs._open(path)
    return Match._of(*saving.load(path))
