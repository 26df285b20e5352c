"""Python's half of a script's grids: the rows that hold them, and the answers to `host/edition_2/grids.lua`.

Lua writes down the operations that a script asks for, as the steps of a program. They are run, all in one call,
only when a value is wanted. So most services here take the `pending` steps first.
"""

import json
import struct
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from powargrid_lab.engine.layout import GAME, TILE
from powargrid_lab.engine.rules import Rules
from powargrid_lab.engine.state import Piece, State
from powargrid_lab.players import columns
from powargrid_lab.search.astar import Floats
from powargrid_lab.search.fields import gathering, program
from powargrid_lab.search.fields.compute import Scratch
from powargrid_lab.search.fields.facts import FACTS
from powargrid_lab.search.fields.table import FIELDS
from powargrid_lab.search.fields.weapons import WEAPONS

SERVICES = ("operation", "operand", "grow", "look", "run", "load", "read", "gather")
NUMBER_SERVICES = ("at", "candidate")  # a few numbers take none of Lua's memory, so its limit can stay on
CHOICES = {"field": tuple(FIELDS), "fact": FACTS, "weapon": WEAPONS, "firstRow": program.FIRST_FREE_ROW}
QUICK = {*program.BY_TILE, "route_part"} - {"power", "price", "noise"}
BYTES_FOR_A_TERM = 8
_UNUSED = bytes(program.OPERAND.itemsize)  # the first row


class Listed(NamedTuple):
    """What a decision took from grids, kept until the turn ends so that the script can work down it."""

    tiles: NDArray[np.uint16]
    scores: Floats
    counts: list[int]
    ranking: list[int]  # filled only if the best is not enough


class Grids:
    """One seat's grids. The script acts on `state`. `prepare` loads the compiled code off the script's clock."""

    def __init__(self, state: State, log_bytes: int, prepare: Callable[[], None]) -> None:
        self._state, self._log_bytes, self._prepare = state, log_bytes, prepare
        self._size = len(state.tiles)
        self._rows = np.zeros((0, self._size))
        self.start_turn()

    def start_turn(self) -> None:
        self.columns: dict[int, tuple[Any, ...]] = {}  # the fields of Columns, by the decision's place in the turn
        self._listed: dict[int, Listed] = {}
        self._room = self._log_bytes

    def _open(self) -> None:
        """Most scripts use no grids, so none of this is done until one does."""
        self._prepare()
        self._later = self._state.copy()
        self._games, self._boards = np.zeros(2, GAME), np.zeros((2, self._size), TILE)
        self._game_bytes, self._board_bytes = self._games.view(np.uint8).reshape(2, -1), self._boards.view(np.uint8)
        self._scratch = Scratch.for_tiles(self._size)
        self._tiles, self._scores, self._terms = np.empty(0, np.uint16), np.empty(0), np.empty(0)
        self.look(b"")

    def operation(self, name: bytes, which: int, player: int, later: bool) -> tuple[bytes, int, bytes]:
        """The head of a step, what it costs in instructions, and an operand for the places that it does not use."""
        return _head(name.decode(), which, player, later), self._cost(name.decode(), which), _UNUSED

    def _cost(self, name: str, which: int) -> int:
        game = self._state.games[0]
        if name in QUICK:
            return self._size // 32
        if name in ("field", "routes", "dependents"):
            return self._size * (2 * int(game["players"]) if name == "field" else 1)
        if name in ("hits", "shots", "best_shot"):
            which = int(game["range"].max())
        elif name not in ("sum_around", "max_around"):
            which = 0
        return self._size * (4 + which) // 16

    def operand(self, row: int, value: float) -> bytes:
        return struct.pack("=id", row, value)  # as `program.OPERAND`

    def grow(self, rows: int) -> None:
        if not len(self._rows):
            self._open()
        old, self._rows = self._rows, np.zeros((rows, self._size))
        self._rows[: len(old)] = old

    def run(self, pending: bytes) -> None:
        if pending:
            steps = np.frombuffer(pending, program.STEP)
            program.run(steps, self._rows, self._games, self._boards, *self._scratch)

    def look(self, pending: bytes) -> None:
        """Later steps are to see the position as it is now, and as it would be if the turn ended."""
        self.run(pending)
        now, later = self._state, self._later
        later.become(now)
        later.apply(later.end_action)
        for index, state in enumerate((now, later)):
            memory = np.frombuffer(state.memory, np.uint8)
            self._game_bytes[index], self._board_bytes[index] = memory[: GAME.itemsize], memory[GAME.itemsize :]

    def load(self, pending: bytes, row: int, tiles: bytes, values: bytes) -> None:
        """Fill a row with a script's own numbers."""
        self.run(pending)
        self._rows[row] = 0
        self._rows[row, np.frombuffer(tiles, np.int64)] = np.array(values.split(), float) if values else 1

    def at(self, pending: bytes, row: int, tile: int) -> float:
        self.run(pending)
        return float(self._rows.item(row, tile))

    def read(self, pending: bytes, what: bytes, row: int, mask: int | None) -> Any:
        """Read the tiles at which the row `mask` is not 0, or else the whole board."""
        self.run(pending)
        grid = self._rows[row]
        tiles = np.arange(self._size) if mask is None else self._rows[mask].nonzero()[0]
        if what == b"tiles":
            return (len(tiles), *tiles.tolist())
        if what == b"values":
            return (len(tiles), *tiles.tolist(), *grid[tiles].tolist())
        if what == b"sum":
            with np.errstate(all="ignore"):
                return grid.cumsum().item(-1)  # one by one, which gives the same on any processor
        tiles = tiles[~np.isnan(grid[tiles])]
        return (best := tiles.item(grid[tiles].argmax()), grid.item(best)) if len(tiles) else None

    def gather(self, pending: bytes, decision: int, headings: bytes, widths: bytes, operands: bytes) -> tuple[int, ...]:
        """Log a decision's candidates. Answer with a verdict of `gathering`, and its two numbers."""
        self.run(pending)
        counts = np.empty(len(widths), np.int64)
        given = self._rows, np.frombuffer(operands, program.OPERAND), np.frombuffer(widths, np.uint8), counts
        while True:
            verdict, listed, written = gathering.gather(*given, self._tiles, self._scores, self._terms)
            if (listed + written) * BYTES_FOR_A_TERM > self._room and verdict != gathering.NOT_FINITE:
                return gathering.NO_ROOM, 0, 0
            if verdict != gathering.NO_ROOM:
                break
            self._tiles = np.empty(2 * (listed + self._size), np.uint16)
            self._scores = np.empty(len(self._tiles))
            self._terms = np.empty(2 * written + max(widths) * self._size)
        if verdict != gathering.NOT_FINITE:
            self._room -= (listed + written) * BYTES_FOR_A_TERM
            found = Listed(self._tiles[:listed].astype(columns.TILE), self._scores[:listed].copy(), counts.tolist(), [])
            term_type = columns.SHORT if verdict == gathering.SHORT else columns.LONG
            terms = self._terms[:written].astype(term_type).tobytes()
            self.columns[decision] = (_headings(headings), found.counts, found.tiles.tobytes(), terms, term_type)
            self._listed[decision] = found
        return verdict, listed, written

    def candidate(self, decision: int, index: int, by_rank: bool) -> tuple[int, int, float, int]:
        """The index, tile, score and option of a candidate, given its rank or its index. All count from 0."""
        tiles, scores, counts, ranking = self._listed[decision]
        if by_rank:
            if index and not ranking:
                ranking += np.argsort(-scores, kind="stable").tolist()
            index = ranking[index] if index else int(scores.argmax())
        return index, tiles.item(index), scores.item(index), columns.find_option(counts, index)[0]


@lru_cache(maxsize=1024)
def _head(name: str, which: int, player: int, later: bool) -> bytes:
    return np.array((program.OPERATIONS.index(name), player, later, which), program.HEAD).tobytes()


@lru_cache(maxsize=256)
def _headings(text: bytes) -> tuple[tuple[str | None, tuple[str, ...]], ...]:
    """Read JSON in which every list ends with a spare 0, as in the rest of Lua's log."""
    return tuple((label, tuple(names)) for label, *names, _ in json.loads(f"[{text.decode(errors='replace')}0]")[:-1])


@cache
def warm_up() -> None:
    """Compile all that grids use, or load it from the cache."""
    state = State.new(["..."], [0, 1], [Piece(0, 0, 0, "plant"), Piece(2, 0, 1, "plant")], Rules())
    grids = Grids(state, 2**20, lambda: None)
    grids.grow(program.FIRST_FREE_ROW + 1)
    row = grids.operand(program.FIRST_FREE_ROW, 0)
    grids.gather(_head("add", 0, 0, False) + 4 * row, 0, b"[null,0],", b"\0", 2 * row)
