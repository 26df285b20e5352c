"""What a human can do in a position: each action on offer, with the engine's price."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from powargrid_lab.engine import calls
from powargrid_lab.engine import names as n
from powargrid_lab.engine.moves import Move
from powargrid_lab.engine.state import State


class Offer(NamedTuple):
    """An action and its price. `tool` is a piece, "charge" or "overcharge". `legal` is false if it costs too much."""

    tool: str
    x: int
    y: int
    price: int
    legal: bool


def offers(state: State) -> Iterator[Offer]:
    """All that the mover could do with enough power."""
    legal = set(state.legal_actions().tolist())
    own = np.pad(state.tiles["owner"].reshape(state.height, state.width) == state.mover, 1)
    near = own[1:-1, 1:-1] | own[:-2, 1:-1] | own[2:, 1:-1] | own[1:-1, :-2] | own[1:-1, 2:]
    for y, x in np.argwhere(near).tolist():
        for tool in (*n.PIECES, "charge", "overcharge"):
            code = state.encode(Move("build", x, y, tool, "north") if tool in n.PIECES else Move(tool, x, y))
            if (price := calls.price(state.games, state.tiles, code)) >= 0:
                yield Offer(tool, x, y, price, code in legal)
