"""What a Python agent is handed each turn: queries, actions, scored decisions and the search."""

import math
import random
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import PurePath
from traceback import walk_tb
from types import FrameType
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from powargrid_lab.engine.moves import Move
from powargrid_lab.engine.names import Tile
from powargrid_lab.errors import ArgumentError
from powargrid_lab.players import log
from powargrid_lab.players.columns import Columns, Option, find_option
from powargrid_lab.players.log import LogWriter
from powargrid_lab.players.python.grids import checked_grid
from powargrid_lab.players.python.queries import Queries
from powargrid_lab.players.search_changer import SearchChanger
from powargrid_lab.players.searches import AskedSearch
from powargrid_lab.search.astar import Floats
from powargrid_lab.search.fields.gathering import LARGEST_TERM
from powargrid_lab.search.grids import as_numbers
from powargrid_lab.search.paths import Path, Tiles, searcher_for, tile_numbers
from powargrid_lab.util.arguments import is_number

LONGEST_STATE = 200
_HERE = str(PurePath(__file__).parent)


class Answer(NamedTuple):
    """True if the action was done; if not, `reason` says why."""

    ok: bool
    reason: str | None = None

    def __bool__(self) -> bool:
        return self.ok


def _do_nothing() -> None:
    pass


class Game(Queries):
    """The game as the mover sees it. Queries and grids reflect each action at once.

    `state` is a copy to search on. Draw your random numbers from `random`, so that the seed fixes the match.
    """

    def __init__(
        self,
        writer: LogWriter,
        seed: Callable[[], int],
        turn: int,
        forced: Mapping[int, int],
        before: Callable[[], None],
        changer: SearchChanger | None = None,
    ) -> None:
        super().__init__(writer.state)
        self._writer, self._seed, self._forced, self._before_action = writer, seed, forced, before
        self._changer = changer
        self._decisions: list[Decision] = []
        self._origin: tuple[int | None, int | None] = (None, None)
        self.random = random.Random(f"{seed()} {turn}")

    def __getstate__(self) -> dict[str, Any]:
        """A copy is cut loose from the seat, so acting on it does nothing to the match."""
        return vars(self) | {"_seed": partial(int, self._seed()), "_before_action": _do_nothing, "_changer": None}

    def build(self, piece: str, x: int, y: int, direction: str | None = None) -> Answer:
        return self.play(Move("build", x, y, piece, direction))

    def charge(self, x: int, y: int) -> Answer:
        return self.play(Move("charge", x, y))

    def overcharge(self, x: int, y: int) -> Answer:
        return self.play(Move("overcharge", x, y))

    def play(self, move: Move | int) -> Answer:
        """Make a `Move`, or one of `state.legal_actions()`. To end the turn, return."""
        move = move if isinstance(move, tuple) else self._state.decode(move)
        if move[0] == "end":
            raise ArgumentError("An agent ends its turn by returning.")
        self._before_action()
        action, x, y, piece, direction = map(_plain, Move(*move))
        reason = self._writer.act(action, x, y, piece, direction, *self._origin, _source())
        return Answer(reason is None, reason)

    def decision(self, kind: str) -> "Decision":
        """Start a choice among scored candidates. It is logged, and has a heatmap."""
        self._decisions.append(Decision(self, len(self._decisions), str(kind)))
        return self._decisions[-1]

    def find_path(
        self,
        cost: ArrayLike,
        goals: Sequence[Any],
        starts: Sequence[Any] | None = None,
        *,
        jitter: float = 0,
        purpose: str = "path",
    ) -> Path:
        """The cheapest route, by default from all your powered pieces. It keeps to land, and is logged."""
        if not (is_number(jitter) and 0 <= jitter < math.inf):
            raise ArgumentError(f"jitter must be a finite number that is 0 or more, not {jitter!r}.")
        state, grid = self._state, checked_grid("cost", cost, self.shape)
        starts = np.argwhere((self.own & (self.distance >= 0)).T).tolist() if starts is None else starts
        ends = {"starts": starts, "goals": goals}
        sources, targets = (tile_numbers(name, tiles, state.width, state.height) for name, tiles in ends.items())
        search = AskedSearch(
            purpose=str(purpose),
            player=self.me,
            step=len(self._writer.actions),
            memory=bytes(state.memory),
            seed=self._seed(),
            cost=grid.tobytes(),
            owner_costs=None,
            starts=np.array(sources, np.int64).tobytes(),
            goals=np.array(targets, np.int64).tobytes(),
            jitter=float(jitter),
        )
        request = (self._changer.changed(search) if self._changer else search).request()
        searcher = searcher_for(state.width, state.height)
        route = searcher.run(request.cost, request.starts, request.goals, **request.options)
        path = Path(Tiles(route.copy(), state.width), searcher.cost, searcher.expanded)
        tiles = route.tolist()
        self._writer.searched(str(purpose), path.cost if tiles else None, path.expanded, tiles, failed=not tiles)
        return path

    def print(self, *values: object, level: str = "info") -> None:
        """Write to the match's console, at the level `info`, `warning` or `error`."""
        if level not in ("info", "warning", "error"):
            raise ArgumentError(f"level must be info, warning or error, not {level!r}.")
        self._writer.say(level, " ".join(map(str, values)), _source())

    def show_state(self, name: object) -> None:
        """Name the state or branch that you are in, for the controller and `match.states`, as `Debug.state` does."""
        self._writer.draw("state", str(name)[:LONGEST_STATE], [], [len(self._decisions)])

    def _decision_rows(self) -> list[Any]:
        return [decision._row() for decision in self._decisions]


class Decision:
    """Candidates with named terms, worked down from the best, as in Lua's scoring module."""

    def __init__(self, game: Game, number: int, kind: str) -> None:
        self._game, self._number, self._head = game, number, (len(game._writer.actions), kind, _source())
        self._candidates: list[tuple[Tile | None, Any, float, dict[str, float]]] = []
        self._grids: list[tuple[Option, Any]] = []  # what each call of `add_grid` listed, and its `option`
        self._reasons: dict[int, str | None] = {}
        self._rest = "never tried"

    def add(self, tile: Sequence[int] | None, terms: Mapping[str, float], option: Any = None) -> float:
        """List a candidate, and return its score: the sum of its terms. `option` tells apart those on one tile."""
        self._check_open()
        values = {str(name): float(terms[name]) for name in sorted(terms)}
        if not math.isfinite(score := sum(values.values())):
            raise ArgumentError(f"A score's terms must be finite numbers, not {values}.")
        if tile is not None and self._game._at(*tile) is None:
            raise ArgumentError(f"{tile} is not a tile of the board.")
        self._candidates.append((None if tile is None else Tile(*map(int, tile)), option, score, values))
        return score

    def add_grid(self, where: ArrayLike, terms: Mapping[str, ArrayLike], option: Any = None) -> None:
        """List a candidate on each tile at which the grid `where` is true. Each term is a grid or a number.

        These candidates are numbered after those of `add`.
        """
        self._check_open()
        if not isinstance(terms, Mapping):
            raise ArgumentError(f'terms must be a dict, such as {{"safety": -threat}}, not {type(terms).__name__}.')
        tiles = np.flatnonzero(self._flat("`where`", where))
        columns = {str(name): self._flat(f"The term {name!r}", terms[name])[tiles] for name in sorted(terms)}
        for name, column in columns.items():
            for tile in tiles[~(abs(column) <= LARGEST_TERM)][:1].tolist():
                raise ArgumentError(
                    f"The term {name!r} is not a finite number at {tuple(self._tile(tile))}. "
                    "Leave such tiles out of `where`."
                )
        self._grids.append((Option.checked(_label(option), tiles, columns), option))

    def _flat(self, what: str, values: ArrayLike) -> Floats:
        is_mask = isinstance(values, bool | np.bool_) or getattr(values, "dtype", None) == np.dtype(bool)
        grid, shape = np.asarray(values, float) if is_mask else as_numbers(what, values), self._game.shape
        if grid.shape not in ((), shape):
            raise ArgumentError(f"{what} must be a number or a grid of shape {shape}, not of shape {grid.shape}.")
        return np.broadcast_to(grid, shape).ravel()

    def _tile(self, number: int) -> Tile:
        y, x = divmod(number, self._game.get_width())
        return Tile(x, y)

    def _check_open(self) -> None:
        """One more candidate would change the numbers of those that have been tried."""
        if self._grids and self._reasons:
            raise ArgumentError("A decision with grids takes no more candidates once it has been worked down.")

    def _choice(self, number: int) -> tuple[Tile | None, Any]:
        if number < len(self._candidates):
            return self._candidates[number][:2]
        index, place = find_option([len(each.tiles) for each, _ in self._grids], number - len(self._candidates))
        listed, option = self._grids[index]
        return self._tile(listed.tiles.item(place)), option

    def take_best(self, act: Callable[[Any, Any], Any] | None = None, minimum: float = -math.inf) -> Any:
        """Call `act(tile, option)` from the best down until it returns something true. Give that tile and option.

        If it returns None, an action that succeeded counts. With no `act`, the best is chosen. None if nothing is.
        """
        taken = self._work_down(act or (lambda *_: True), minimum, 1)
        return self._choice(taken[0]) if taken else None

    def take_all(self, act: Callable[[Any, Any], Any], minimum: float = -math.inf) -> int:
        """Call `act(tile, option)` for each candidate that scores at least `minimum`. Count those that it takes."""
        return len(self._work_down(act, minimum, None))

    def _work_down(self, act: Callable[[Any, Any], Any], minimum: float, wanted: int | None) -> list[int]:
        game, taken, forced = self._game, list[int](), self._game._forced.get(self._number)
        scores = [score for *_, score, _ in self._candidates]
        scores += [score for listed, _ in self._grids for score in listed.scores().tolist()]
        good = [number for number, score in enumerate(scores) if score >= minimum or number == forced]
        for number in sorted(good, key=lambda number: (number != forced, -scores[number])):
            outer, game._origin, accepted = game._origin, (self._number, number), len(game._writer.codes)
            try:
                answer = act(*self._choice(number))
            finally:
                game._origin = outer
            answer = len(game._writer.codes) > accepted if answer is None else answer
            self._reasons[number] = None if answer else getattr(answer, "reason", None) or "declined"
            taken += [number] * bool(answer)
            if len(taken) == wanted:
                self._rest = "a what-if chose another" if number == forced else "a better one was chosen"
                return taken
        self._rest = "below the minimum score"
        return taken

    def _row(self) -> tuple[Any, ...]:
        rows = []
        for number, (tile, option, score, terms) in enumerate(self._candidates):
            reason, label = self._reasons.get(number, self._rest), _label(option)
            rows.append(log.Candidate(tile and self._game._at(*tile), label, score, terms, reason is None, reason))
        if not self._grids:
            return log.decision_row(log.Decision(*self._head, rows))
        columns = Columns.of([listed for listed, _ in self._grids])
        return log.decision_row(log.Decision(*self._head, log.GridCandidates(rows, columns, self._reasons, self._rest)))


def _label(option: Any) -> str | None:
    if isinstance(option, Move):
        return " ".join(filter(None, (option.piece or option.action, option.direction)))
    return None if option is None else str(option)


def _plain(value: Any) -> Any:
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if isinstance(value, int | float | str | None) else repr(value)


def _source() -> str:
    """The agent's function and line. A notebook cell's file has a name that changes from run to run."""
    frame = sys._getframe(1)
    while frame.f_back and frame.f_code.co_filename.startswith(_HERE):
        frame = frame.f_back
    return _place(frame, frame.f_lineno)


def source_of(error: BaseException) -> str | None:
    """The last line in the agent's own file that an error passed through."""
    calls = [call for call in walk_tb(error.__traceback__) if not call[0].f_code.co_filename.startswith(_HERE)]
    own = [call for call in calls if call[0].f_code.co_filename == calls[0][0].f_code.co_filename]
    return _place(*own[-1]) if own else None


def _place(frame: FrameType, line: int) -> str:
    return f"{frame.f_code.co_qualname.partition('.<')[0]}:{line}"
