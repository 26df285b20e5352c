"""An experiment as the plain data that the lab's widget and still picture draw."""

import math
from dataclasses import asdict
from typing import cast

import numpy as np

from powargrid_lab.engine.layout import Ints
from powargrid_lab.search.astar import EXPANDED
from powargrid_lab.tools.pathlab import scripts
from powargrid_lab.tools.pathlab.board import Board
from powargrid_lab.tools.pathlab.experiment import Experiment, Look
from powargrid_lab.tools.pathlab.finished_search import SMALL_GAP, FinishedSearch
from powargrid_lab.tools.pathlab.game_board import GameBoard
from powargrid_lab.tools.pathlab.settings import language, origin
from powargrid_lab.tools.pathlab.student_search import StudentSearch
from powargrid_lab.views.scenes import lab_records
from powargrid_lab.views.scenes.lab_records import Controls, LabBoard, LabScene, LabStill, Pane, PaneCaption, StillPane


def live(experiment: Experiment) -> LabScene:
    """The parts of the widget that are quick to make: all but the panes and the trial."""
    return {
        "ground": experiment.board.ground,
        "board": _board(experiment),
        "controls": _controls(experiment),
        "look": _look(experiment.look),
    }


def panes(experiment: Experiment) -> list[Pane]:
    """Each search with its whole trace, for the browser to replay."""
    return [_pane(search, experiment.board) for search in experiment.searches]


def still(experiment: Experiment) -> LabStill:
    """Each search as it stood at the step on show."""
    look = experiment.look
    moments = [_still_pane(search, experiment.board, look) for search in experiment.searches]
    return {"ground": experiment.board.ground, "board": _board(experiment), "look": _look(look), "panes": moments}


def _look(look: Look) -> lab_records.Look:
    return cast(lab_records.Look, asdict(look))


def _board(experiment: Experiment) -> LabBoard:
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


def _controls(experiment: Experiment) -> Controls:
    board, settings, versus = experiment.board, experiment.settings, experiment.versus
    starters = {"cost": "cost" if isinstance(board, GameBoard) else "grid_cost", "heuristic": "heuristic"}
    return {
        "brushes": board.BRUSHES,
        "sliders": {name: value if (value := getattr(settings, name)) < math.inf else None for name in board.sliders},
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


def _caption(search: FinishedSearch) -> PaneCaption:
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


def _blocked(search: FinishedSearch, board: Board) -> Ints:
    """The tiles that the search cannot enter, though they look open: those that a cost function blocks, mostly."""
    looks_open = np.frombuffer("".join(board.ground["grid"]).encode(), np.uint8) == ord(".")
    looks_open[board.numbers(board.forbidden)] = False
    return np.flatnonzero(looks_open & np.isinf(search.request.cost))


def _pane(search: FinishedSearch, board: Board) -> Pane:
    request, trace = search.request, search.trace
    remaining = search.remaining.ravel() if len(search.overestimated) else np.empty(0)
    blocked = _blocked(search, board)
    with np.errstate(over="ignore"):
        return {
            **_caption(search),
            "cost": request.cost.astype(np.float32),
            "g": trace["g"].astype(np.float32),
            "h": trace["h"].astype(np.float32),
            "remaining": remaining.astype(np.float32),
            "starts": request.starts.astype(np.int32),
            "goals": request.goals.astype(np.int32),
            "path": search.route.astype(np.int32),
            "over": search.overestimated.astype(np.int32),
            "tile": trace["tile"].astype(np.int32),
            "parent": trace["parent"].astype(np.int32),
            "blocked": blocked.astype(np.int32),
        }


def _still_pane(search: FinishedSearch, board: Board, look: Look) -> StillPane:
    now, costs = search.after(look.step), search.costs
    order = np.full(costs.shape, np.nan)
    visited = now.trace["tile"][now.trace["parent"] == EXPANDED]
    order.flat[visited] = np.arange(len(visited)) / max(1, search.expanded)
    values = costs if look.layer == "cost" else getattr(now, look.layer) if look.layer in ("g", "h", "f") else None
    return {
        **_caption(search),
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
