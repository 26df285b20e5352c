"""What the environments share: their spaces, and their ways to show an episode."""

import numpy as np
from numpy.typing import NDArray

from powargrid_lab.api.match import Match
from powargrid_lab.engine import diagrams
from powargrid_lab.engine.planes import PLANES, Encoding
from powargrid_lab.engine.state import State
from powargrid_lab.errors import ArgumentError, PowargridError, unknown
from powargrid_lab.play.cursor import Cursor
from powargrid_lab.play.record import Record

try:
    from gymnasium import spaces
except ImportError:
    raise PowargridError("The environments need Gymnasium: pip install gymnasium pettingzoo") from None

RENDER_MODES = ("ansi", "human", "rgb_array")


def observation_space(encoding: Encoding) -> spaces.Dict:
    board = spaces.Box(0, np.finfo(np.float32).max, (*encoding, len(PLANES)), np.float32)
    return spaces.Dict(observation=board, action_mask=spaces.Box(0, 1, (encoding.action_count,), np.int8))


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise ArgumentError(unknown("render_mode", mode, RENDER_MODES))
    return mode


def render(state: State, mode: str | None) -> str | NDArray[np.uint8] | None:
    """A board: pixels for "rgb_array", printed for "human", and otherwise text."""
    if mode == "rgb_array":
        from powargrid_lab.views.figures.pixels import pixels

        return pixels(state)
    if mode == "human":
        print(diagrams.draw(state), end="\n\n")
        return None
    return diagrams.draw(state)


def finished_turns(record: Record) -> Match:
    """An episode so far, as a match that does not change when the episode goes on."""
    return Match.from_cursor(Cursor(record.branch(len(record.turns), ())))
