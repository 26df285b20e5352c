"""A position as NumPy grids, for cost functions and agents written in Python."""

import numpy as np
from numpy.typing import NDArray

from powargrid_lab.engine import names as n
from powargrid_lab.engine.state import State
from powargrid_lab.errors import ArgumentError
from powargrid_lab.search.fields import compute
from powargrid_lab.util.copying import Independent


class Position(Independent):
    """The board as the mover sees it. Every grid is a new array, indexed `[y, x]`."""

    def __init__(self, state: State) -> None:
        if not isinstance(state, State):
            raise ArgumentError(f"A Position is made from a state, such as match.state, not {state!r}.")
        self._state = state

    @property
    def state(self) -> State:
        """A copy of the position, to try actions on."""
        return self._state.copy()

    def _grid(self, field: str) -> NDArray[np.int64]:
        return self._state.tiles[field].astype(np.int64).reshape(self.shape)

    @property
    def me(self) -> int:
        """The mover's seat."""
        return self._state.mover

    @property
    def shape(self) -> tuple[int, int]:
        """`(height, width)`."""
        return self._state.height, self._state.width

    @property
    def x(self) -> NDArray[np.int64]:
        """Each tile's column."""
        return self._grid("x")

    @property
    def y(self) -> NDArray[np.int64]:
        """Each tile's row."""
        return self._grid("y")

    @property
    def terrain(self) -> NDArray[np.str_]:
        """`"land"`, `"water"` or `"rock"`."""
        return np.array(n.TERRAINS)[self._grid("terrain")]

    @property
    def piece(self) -> NDArray[np.str_]:
        """`"line"`, `"plant"` and so on; `""` where there is none."""
        return np.array([*n.KINDS, ""])[self._grid("kind")]

    @property
    def owner(self) -> NDArray[np.int64]:
        """The seat that owns the piece; −1 where there is none."""
        return self._grid("owner")

    @property
    def hp(self) -> NDArray[np.int64]:
        """The piece's hit points; 0 where there is none."""
        return self._grid("hp")

    @property
    def charges(self) -> NDArray[np.int64]:
        """The charges that a weapon holds."""
        return self._grid("charges")

    @property
    def distance(self) -> NDArray[np.int64]:
        """The piece's steps from its owner's nearest plant; −1 if it is cut off, or there is none."""
        return self._grid("distance")

    @property
    def own(self) -> NDArray[np.bool_]:
        """Where the mover has a piece."""
        return np.equal(self.owner, self.me)

    @property
    def enemy(self) -> NDArray[np.bool_]:
        """Where an enemy has a piece."""
        teams = self._state.each_player("team")
        return np.array([team != teams[self.me] for team in teams] + [False])[self.owner]

    @property
    def empty(self) -> NDArray[np.bool_]:
        """Where there is land with nothing on it."""
        return np.equal(self.owner, n.NOBODY) & np.equal(self._grid("terrain"), n.LAND)

    def field(self, name: str, player: int | None = None) -> NDArray[np.float64]:
        """An influence map, such as `"threat"` or `"reach"`, for a player: by default the mover."""
        return compute.field(self._state, name, player)

    def __repr__(self) -> str:
        return f"<Position in round {self._state.round}, player {self.me} to move>"
