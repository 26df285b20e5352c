"""An experiment as the plain data that the lab's widget and still picture draw."""

import math
from dataclasses import asdict

import numpy as np

from powargrid_lab.engine.layout import Ints
from powargrid_lab.search.astar import EXPANDED
from powargrid_lab.tools.pathlab import scripts
from powargrid_lab.tools.pathlab.board import Board
from powargrid_lab.tools.pathlab.experiment import Experiment, Look
from powargrid_lab.tools.pathlab.game_board import GameBoard
from powargrid_lab.tools.pathlab.searches import SMALL_GAP, Search
from powargrid_lab.tools.pathlab.settings import language, origin
from powargrid_lab.tools.pathlab.students import StudentSearch
from powargrid_lab.views.scenes.scene import Data


def live(experiment: Experiment) -> Data:
    """The parts of the widget. `views/web/lab/scene.js` lists their fields."""
    return {
        "ground": experiment.board.ground,
        "board": _board(experiment),
        "controls": _controls(experiment),
        "look": asdict(experiment.look),
    }


def panes(experiment: Experiment) -> list[Data]:
    """Each search with its whole trace, for the browser to replay."""
    return [_caption(search) | _arrays(search, experiment.board) for search in experiment.searches]


def still(experiment: Experiment) -> Data:
    """Each search as it stood at the step on show."""
    look = experiment.look
    moments = [_caption(search) | _moment(search, experiment.board, look) for search in experiment.searches]
    return {"ground": experiment.board.ground, "board": _board(experiment), "look": asdict(look), "panes": moments}


def _board(experiment: Experiment) -> Data:
    board, reach = experiment.board, None
    if experiment.look.defender and isinstance(board, GameBoard):
        reach = [(*tile, steps, tile in board.reach.danger) for tile, steps in board.reach.steps.items()]
    return {
        "name": board.name,
        "game": isinstance(board, GameBoard),
        "pieces": board.pieces,
        "forbidden": board.forbidden,
        "placed": {"starts": board.starts is not None, "goals": board.goals is not None},
        "reach": reach,
    }


def _controls(experiment: Experiment) -> Data:
    board, settings, versus = experiment.board, experiment.settings, experiment.versus
    starters = {"cost": "cost" if isinstance(board, GameBoard) else "grid_cost", "heuristic": "heuristic"}
    return {
        "brushes": board.BRUSHES,
        "sliders": {name: value if (value := getattr(settings, name)) < math.inf else None for name in board.SLIDERS},
        "diagonal": board.diagonal,
        "versus": "student" if isinstance(versus, StudentSearch) else "pinned" if isinstance(versus, dict) else versus,
        "functions": {
            job: {
                "language": language(function),
                "origin": origin(function),
                "source": function if isinstance(function, str) else None,
                "starter": scripts.source(f"starter_{starters[job]}"),
            }
            for job, function in settings.functions.items()
        },
    }


def _caption(search: Search) -> Data:
    return {
        "label": search.label,
        "summary": search.summary,
        "optimal": search.gap < SMALL_GAP and not search.problem,
        "problem": search.problem,
        "warning": search.warning,
        "printed": search.printed,
        "expanded": search.expanded,
        "weight": search.weight if search.weight < math.inf else None,
    }


def _blocked(search: Search, board: Board) -> Ints:
    """The tiles that the search cannot enter, though they look open: those that a cost function blocks, mostly."""
    looks_open = np.frombuffer("".join(board.ground["grid"]).encode(), np.uint8) == ord(".")
    looks_open[board.numbers(board.forbidden)] = False
    return np.flatnonzero(looks_open & np.isinf(search.request.cost))


def _arrays(search: Search, board: Board) -> Data:
    request, trace = search.request, search.trace
    whole = {"starts": request.starts, "goals": request.goals, "path": search.route, "over": search.overestimated}
    whole |= {"tile": trace["tile"], "parent": trace["parent"], "blocked": _blocked(search, board)}
    real = {"cost": request.cost, "g": trace["g"], "h": trace["h"]}
    real["remaining"] = search.remaining.ravel() if len(search.overestimated) else np.empty(0)
    with np.errstate(over="ignore"):
        arrays: Data = {name: values.astype(np.float32) for name, values in real.items()}
    return arrays | {name: values.astype(np.int32) for name, values in whole.items()}


def _moment(search: Search, board: Board, look: Look) -> Data:
    now, costs = search.after(look.step), search.costs
    order = np.full(costs.shape, np.nan)
    visited = now.trace["tile"][now.trace["parent"] == EXPANDED]
    order.flat[visited] = np.arange(len(visited)) / max(1, search.expanded)
    values = costs if look.layer == "cost" else getattr(now, look.layer) if look.layer in ("g", "h", "f") else None
    return {
        "cost": costs,
        "blocked": _blocked(search, board),
        "order": order,
        "values": values,
        "frontier": now.frontier,
        "parents": now.parents if look.arrows else {},
        "path": now.path,
        "starts": search.request.starts,
        "goals": search.request.goals,
        "over": search.overestimates if look.mark_overestimates else [],
        "step": None if now is search else now.expanded,
    }
