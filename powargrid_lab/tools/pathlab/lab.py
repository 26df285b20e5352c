"""`PathLab`: change how the AI searches, and see what follows."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from threading import RLock
from typing import TYPE_CHECKING, Any, Self

from powargrid_lab.engine.names import Tile
from powargrid_lab.engine.state import State
from powargrid_lab.errors import ArgumentError, unknown
from powargrid_lab.players.ai import AI, AILike
from powargrid_lab.tools.pathlab import scenes
from powargrid_lab.tools.pathlab.board import tiles_of, without
from powargrid_lab.tools.pathlab.board_sources import open_board
from powargrid_lab.tools.pathlab.contest import Contest
from powargrid_lab.tools.pathlab.experiment import NAMES, Experiment
from powargrid_lab.tools.pathlab.finished_search import FinishedSearch
from powargrid_lab.tools.pathlab.game_board import GameBoard, Reach
from powargrid_lab.tools.pathlab.student_search import StudentSearch
from powargrid_lab.tools.pathlab.trial import Trial, TuningTrial
from powargrid_lab.util.arguments import flag
from powargrid_lab.util.copying import Independent
from powargrid_lab.views.scenes.lab_records import LabScene

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from powargrid_lab.api.study_results import Comparison, Tuning
    from powargrid_lab.views.widgets.lab_widget import LabWidget


def _setting(part: str, name: str, doc: str) -> Any:
    """A property for one setting. `part` is the field of `Experiment` that holds it, or "" for its own fields."""

    def get(lab: "PathLab") -> object:
        experiment = lab._experiment
        if name in ("starts", "goals"):
            return list(dict.fromkeys(tiles_of(getattr(lab.search.request, name), lab.search.width)))
        value = getattr(getattr(experiment, part) if part else experiment, name)
        if isinstance(value, tuple):
            return list(value)
        return dict(value) if isinstance(value, dict) else value

    def put(lab: "PathLab", value: object) -> None:
        lab.set(**{name: value})

    return property(get, put, doc=doc)


class PathLab(Independent):
    """An AI's search, to watch and change: `PathLab(match, search=12)` or `PathLab("pass", enemy_cost=8)`.

    `source` is a match, a map, a Moving AI `.map` file, or an array of costs indexed `[y, x]`. `search` is a row of
    `match.searches`, or its number. Without it, the lab takes the main search of the mover, or of `player`, at the
    moment `at`, as in `Match.fork`. On a map it takes the first plan of `skirmish`. Every setting can be given
    here, assigned later, or moved in the widget. A change that fails raises, and changes nothing.
    """

    own_cost = _setting("settings", "own_cost", "What it costs to enter a tile of its own.")
    empty_cost = _setting("settings", "empty_cost", "What it costs to enter an empty tile.")
    enemy_cost = _setting("settings", "enemy_cost", "What it costs to enter an enemy's tile.")
    avoid_fire = _setting("settings", "avoid_fire", "The cost of each point of damage from charged enemy weapons.")
    avoid_threat = _setting("settings", "avoid_threat", "The cost of each point of damage that could come next turn.")
    keep_to_territory = _setting("settings", "keep_to_territory", "The cost of a tile that only enemies can reach.")
    seek_targets = _setting("settings", "seek_targets", "The cost of a tile from which a tower would hit nothing.")
    seek_bottlenecks = _setting("settings", "seek_bottlenecks", "The cost of a tile that blocks no enemy route.")
    jitter = _setting("settings", "jitter", "The most noise that is added to a tile's cost.")
    heuristic_weight = _setting("settings", "heuristic_weight", "0 is Dijkstra, 1 is A*, and infinity is greedy.")
    cost_function = _setting("settings", "cost_function", "Lua source, a Python `f(position)` giving a grid, or None.")
    heuristic = _setting("settings", "heuristic", "Lua source, a Python `f(position, goals)` giving a grid, or None.")
    starts = _setting("board", "starts", "Where the search starts. In a game, None leaves that to the AI.")
    goals = _setting("board", "goals", "Where the search may end. In a game, None leaves that to the AI.")
    forbidden = _setting("board", "forbidden", "Tiles that the path never enters.")
    seed = _setting("board", "seed", "The seed of the jitter, as a match with this seed would have it.")
    diagonal = _setting("board", "diagonal", "Whether a path on a plain grid may step diagonally.")
    versus = _setting("", "versus", 'A second search: "dijkstra", "astar", "weighted", "greedy", "unchanged", a dict.')
    layer = _setting("look", "layer", 'What colours the tiles: "search", "cost", "g", "h", "f" or "none".')
    step = _setting("look", "step", "How many expansions are on show; None for all of them.")
    arrows = _setting("look", "arrows", "Whether each tile points to its parent.")
    mark_overestimates = _setting("look", "mark_overestimates", "Whether the heuristic's overestimates are marked.")
    defender = _setting("look", "defender", "Whether the enemy's reach is on show.")

    def __init__(
        self, source: object, at: Any = None, *, player: int | None = None, search: Any = None, **settings: object
    ) -> None:
        board = open_board(source, at, player, search)
        self._experiment = Experiment(board, board.usual).changed(settings)
        self._first_board = self._experiment.board
        self._lock = RLock()  # JupyterLab hands a widget's messages to another thread
        self._widget: LabWidget | None = None
        self._trial: Trial | TuningTrial | None = None

    def __getstate__(self) -> dict[str, object]:
        """The widget and any trial stay with this lab."""
        return vars(self) | {"_lock": None, "_widget": None, "_trial": None}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state, _lock=RLock())

    def __setattr__(self, name: str, value: object) -> None:
        if not name.startswith("_") and name not in NAMES:
            raise ArgumentError(unknown("setting", name, NAMES))
        super().__setattr__(name, value)

    def set(self, **settings: object) -> Self:
        """Change several settings at once, and return the lab."""
        with self._changing() as now:
            self._experiment = now.changed(settings)
        return self

    def paint(self, brush: str, tiles: object) -> Self:
        """Cover tiles with `rock`, `water`, `enemy` or `own` lines, mark them `forbidden`, or `erase` them."""
        with self._changing() as now:
            self._experiment = now.on(now.board.painted(brush, now.board.checked_tiles("tiles", tiles)))
        return self

    def move(self, old: tuple[int, int], new: tuple[int, int]) -> Self:
        """Move a piece, a start or a goal. One of the AI's own goals, once moved, is the only goal."""
        with self._changing() as now:
            (here,), (there,) = (now.board.checked_tiles("move", [tile]) for tile in (old, new))
            board = now.board.moved(here, there)
            is_bare = not any(piece[:2] == here for piece in now.board.pieces)
            if board is None and is_bare and now.board.goals is None and here in self.goals:
                board = replace(now.board, goals=now.board.checked_ends("goals", there))
            if board is None:
                raise ArgumentError(f"Nothing on {tuple(here)} can be moved to {tuple(there)}.")
            self._experiment = now.on(board)
        return self

    def reset(self) -> Self:
        """Undo all painting and moving since the lab opened. The other settings stay."""
        with self._changing() as now:
            kept = {"diagonal": self.diagonal} | ({} if self.seed == self._first_board.seed else {"seed": self.seed})
            self._experiment = replace(now, board=self._first_board).changed(kept)
        return self

    def show_search(self, function: Callable[..., object], seconds: float = 3) -> Self:
        """Animate a search of your own beside the lab's, and check its path. The result is `lab.other`.

        `function(cost, start, goal, visit)` calls `visit((x, y))` for each tile that it expands, and returns the
        tiles from `start` to `goal`, or None. `cost[y, x]` is the cost of entering a tile, and `inf` blocks it.
        It is stopped after `seconds`. Its mistakes are shown, and kept in `lab.other.problem`.
        """
        return self.set(versus=StudentSearch(function, seconds))

    @contextmanager
    def _changing(self) -> Iterator[Experiment]:
        with self._lock:
            before = self._experiment
            yield before
            if self._trial and not self._experiment.searches_like(before):
                self._trial.outdated = True
            if self._widget is not None:
                self._widget.show(self._scene(panes=self._experiment.searches is not before.searches))

    @property
    def search(self) -> FinishedSearch:
        """The lab's search: its `path`, `cost`, `expanded`, `gap`, `g`, `h`, `f`, `overestimates` and more."""
        return self._experiment.searches[0]

    @property
    def other(self) -> FinishedSearch | None:
        """The search beside it, if there is one."""
        searches = self._experiment.searches
        return searches[1] if len(searches) > 1 else None

    @property
    def path(self) -> list[Tile]:
        """The `(x, y)` of the path, from start to goal; empty if there is no route."""
        return self.search.path

    @property
    def state(self) -> State:
        """A copy of the position, as painted."""
        return self._game("state").state.copy()

    @property
    def reach(self) -> Reach:
        """Where the enemy can build next turn, as the defence of `skirmish` works it out: `.steps` and `.danger`."""
        return self._game("reach").reach

    @property
    def ai(self) -> AI:
        """The AI, with the lab's settings in all its searches of this purpose, for matches and tournaments."""
        return self._game("ai").ai(self._experiment.settings)

    def _game(self, what: str) -> GameBoard:
        board = self._experiment.board
        if not isinstance(board, GameBoard):
            raise ArgumentError(f"lab.{what} needs a lab on a match or a map; a plain grid has no game.")
        return board

    def does_it_win(
        self, opponent: "AILike | None" = None, *, background: bool = False, **options: Any
    ) -> "Comparison | Trial":
        """Compare `lab.ai` with the unchanged AI, or another `opponent`, and return the `Comparison`.

        They play whole games on the lab's map, without what was painted on it, and on the skirmish maps. `options`
        are those of `compare`, such as `maps` and `games`. With `background=True` this returns a `Trial` at once.
        """
        background = flag("background", background)
        contest = self._contest("does_it_win", opponent, options)
        return self._run(contest.trial(self._show_trial), background)

    def tune(
        self,
        sliders: Sequence[str] | None = None,
        opponent: "AILike | None" = None,
        *,
        trials: int = 30,
        background: bool = False,
        **options: Any,
    ) -> "Tuning | TuningTrial":
        """Search for the sliders that win most, and confirm the best on fresh seeds and generated maps.

        `sliders` names those to vary, by default all the costs. The games are as in `does_it_win`, and `options` are
        those of `pl.tune`, and `fresh_maps` and `fresh_games`. The lab stays as it is: use `lab.set(**tuning.best)`.
        """
        background = flag("background", background)
        contest = self._contest("tune", opponent, options)
        return self._run(contest.tuning(sliders, trials, self._show_trial), background)

    def _contest(self, what: str, opponent: "AILike | None", options: dict[str, Any]) -> Contest:
        self._game(what)
        self._rerun_python_functions()
        return Contest(self._experiment, self._game(what), self._first_board, opponent, options)

    def _run(self, trial: Trial | TuningTrial, background: bool) -> Any:
        self._cancel()
        self._trial = trial
        if background:
            trial.start()
            return trial
        trial.run()
        return trial.wait()

    def _use_tuned(self) -> None:
        """Move the sliders to the best of the latest tuning, whose verdict then still holds."""
        with self._lock:
            if isinstance(trial := self._trial, TuningTrial) and trial.result and not trial.outdated:
                self.set(**trial.result.best)
                trial.outdated = False
                self._show_trial()

    def _rerun_python_functions(self) -> None:
        """Search again, because a function's globals may have changed since the last search."""
        with self._changing() as now:
            if now.settings.uses_python and not (fresh := now.on(now.board)).searches_like(now):
                self._experiment = fresh

    @property
    def trial(self) -> Trial | TuningTrial | None:
        """The latest "Does it win?" or "Tune", from the button or from Python."""
        return self._trial

    def _cancel(self) -> None:
        if self._trial:
            self._trial.cancel()

    def _show_trial(self) -> None:
        with self._lock:
            if self._widget is not None and self._trial:
                self._widget.show({"trial": self._trial.scene()})

    @property
    def widget(self) -> "LabWidget":
        """The live lab, which is also what a cell shows for the lab itself."""
        from powargrid_lab.views.widgets.lab_widget import LabWidget

        if self._widget is None or self._widget.comm is None:
            actions: dict[str, Callable[..., object]] = {
                "set": self.set,
                "paint": self.paint,
                "move": self.move,
                "place": self._place,
                "reset": self.reset,
                "reseed": lambda: self.set(seed=(self.seed + 1) % 10**9),
                "pin": lambda: self.set(versus=vars(self._experiment.settings)),
                "compare": lambda: self.does_it_win(background=True),
                "tune": lambda: self.tune(background=True),
                "use_tuned": self._use_tuned,
                "cancel": self._cancel,
            }
            self._widget = LabWidget(lambda: self._scene(panes=True), actions)
        return self._widget

    def _place(self, kind: str, tile: tuple[int, int]) -> None:
        """Add a start or a goal, or take away one that is there."""
        board = self._experiment.board
        placed, tiles = getattr(board, kind) or (), board.checked_tiles(kind, tile)
        ends = without(placed, tiles) if tiles[0] in placed else placed + tiles
        self.set(**{kind: ends or (None if isinstance(board, GameBoard) else ())})

    def _scene(self, panes: bool) -> LabScene:
        experiment = self._experiment
        scene = scenes.live(experiment)
        scene["trial"] = self._trial.scene() if self._trial else None
        scene["variable"] = self._variable()
        if panes:
            scene["panes"] = scenes.panes(experiment)
        return scene

    def _variable(self) -> str:
        """What the notebook calls this lab, for the code that the widget offers to copy."""
        names = [name for name, value in vars(sys.modules["__main__"]).copy().items() if value is self]
        return next((name for name in names if name.isidentifier() and not name.startswith("_")), "lab")

    def draw(self, ax: "Axes | Sequence[Axes] | None" = None) -> "Figure":
        """The lab as a matplotlib figure. `ax` is one Axes for the first search, or two for both."""
        from powargrid_lab.views.figures import lab_figure

        return lab_figure.still(scenes.still(self._experiment), ax)

    def close(self) -> None:
        """Stop any comparison, and remove the widget."""
        self._cancel()
        if self._widget is not None:
            self._widget.close()

    def _repr_mimebundle_(self, **options: object) -> tuple[dict[str, Any], dict[str, Any]]:
        from powargrid_lab.views.bundles import with_still
        from powargrid_lab.views.figures import lab_figure

        still = lab_figure.bundle(scenes.still(self._experiment))
        return with_still(self, self.widget._repr_mimebundle_(**options), still)

    def __repr__(self) -> str:
        searches = "; ".join(search.description for search in self._experiment.searches)
        return f"<PathLab on {self._experiment.board.name}. {searches}>"
