"""Tuning the lab's sliders for winning."""

import math
from collections.abc import Sequence

import numpy as np

from powargrid_lab.engine.maps.map import Map
from powargrid_lab.engine.maps.map_generator import generate_map
from powargrid_lab.errors import ArgumentError, unknown
from powargrid_lab.experiments.tuning import Tunable
from powargrid_lab.play.setup import derive_seed
from powargrid_lab.players.parameters import Parameter, Value
from powargrid_lab.players.search_change import FIELD_COSTS, OWNER_COSTS
from powargrid_lab.tools.pathlab.experiment import Experiment
from powargrid_lab.tools.pathlab.game_board import GameBoard
from powargrid_lab.tools.pathlab.settings import HIGHEST
from powargrid_lab.util.arguments import listed

FRESH_MAPS = 8
SPAN = 5  # a slider is tried at up to this many times its value or a tile's usual cost


def sliders_of(experiment: Experiment, board: GameBoard, names: Sequence[str] | None) -> Tunable:
    """Sliders to tune: by default all that set the cost, other than jitter and those that block tiles."""
    settings = experiment.settings
    finite = {name: value for name, value in settings.numbers.items() if value < math.inf}
    if names is None:
        in_use = (*(() if callable(settings.cost_function) else OWNER_COSTS), *FIELD_COSTS)
        names = [name for name in in_use if name in finite]
    if not (chosen := listed(names)):
        raise ArgumentError("sliders is empty.")
    costs = experiment.searches[0].request.cost
    costs = costs[np.isfinite(costs) & (costs > 0)]
    usual = float(f"{np.median(costs):.2g}") if len(costs) else 1.0
    declared = {}
    for name in chosen:
        if not isinstance(name, str) or name not in finite:
            raise ArgumentError(unknown("slider to tune", name, finite))
        highest = min(HIGHEST[name], SPAN * max(finite[name], usual))
        lowest = min(usual, highest) / (2 * SPAN) if name in OWNER_COSTS else 0
        declared[name] = Parameter(name, finite[name], min=lowest, max=highest)
    ranges = {name: [slider.min, slider.max] for name, slider in declared.items()}
    values: dict[str, Value] = {name: finite[name] for name in declared}
    return Tunable(board.ai(settings), declared, ranges, values, lambda values: board.ai(settings.changed(values)))


def fresh_maps(seed: int) -> dict[str, Map]:
    """Generated maps, which played no part in the tuning."""
    seeds = [derive_seed(seed, "fresh map", number) % 10**6 for number in range(FRESH_MAPS)]
    return {f"generated {each}": generate_map(each) for each in seeds}
