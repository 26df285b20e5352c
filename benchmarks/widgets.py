"""Kernel time from a widget's request to its packed reply, beside one frame of a 60 Hz screen."""

import json
from collections.abc import Callable, Iterator
from itertools import cycle

import numpy as np

import powargrid_lab as pl
from benchmarks.timing import Row, rates
from powargrid_lab.players.search_change import FIELD_COSTS
from powargrid_lab.search.fields.table import FIELDS
from powargrid_lab.tools.pathlab import scripts

FRAME_MS = 16
MAP = "pass"  # the largest that is bundled


def run() -> Iterator[Row]:
    match = pl.Match(MAP, ["skirmish", "skirmish"], seed=1)
    for _ in range(8):
        match.step_turn()
    labs = {
        "default costs": {},
        "all five fields mixed in": dict.fromkeys(FIELD_COSTS, 1),
        "Lua cost function": {"cost_function": scripts.source("starter_cost")},
        "Python cost function": {
            "cost_function": lambda position: np.select([position.own, position.enemy], [1, 20], 3)
        },
        "Lua cost and heuristic, beside greedy search": {
            "cost_function": scripts.source("starter_cost"),
            "heuristic": scripts.source("starter_heuristic"),
            "versus": "greedy",
        },
    }
    for what, settings in labs.items():
        yield _row(f"a slider of `PathLab` on `{MAP}`, {what}", _slider(pl.PathLab(match, **settings)))
    yield _row(f"a step of the controller on `{MAP}`, by one action", _stepper("action"))
    yield _row("the same, by one turn", _stepper("turn"))
    yield _row("the same, by one turn of `champion`", _stepper("turn", "champion"))
    yield _row("a field's overlay there, averaged over the fields", _overlay(match))


def _row(what: str, work: Callable[[], int]) -> Row:
    (rate,) = rates(work, seconds=0.5)
    return what, f"{1000 / rate:.1f} ms", f"one frame, {FRAME_MS} ms", f"{FRAME_MS * rate / 1000:.1f}×"


def _connected(widget):
    """Messages are serialised, as for a browser, and any error is raised."""

    def send(content: dict, buffers: object = None) -> None:
        json.dumps(content)
        assert not content.get("error"), content["error"]

    widget.send = send
    return lambda request: widget._handle_custom_msg(request, [])


def _slider(lab: pl.PathLab) -> Callable[[], int]:
    ask, values = _connected(lab.widget), cycle(range(1, 50))

    def work() -> int:
        ask({"action": "set", "arguments": {"enemy_cost": next(values)}})
        return 1

    return work


def _overlay(match: pl.Match) -> Callable[[], int]:
    ask, names = _connected(match.controller()), cycle(FIELDS)

    def work() -> int:
        ask({"type": "field", "branch": 0, "name": next(names), "seat": 0, "moment": [7, 1]})
        return 1

    return work


def _stepper(unit: str, ai: str = "skirmish") -> Callable[[], int]:
    """A whole match, stepped as the browser does it: it asks for each turn once."""
    seeds = cycle(range(10))

    def work() -> int:
        match, steps = pl.Match(MAP, [ai, ai], next(seeds)), 0
        controller = match.controller()
        ask = _connected(controller)
        while match.result is None:
            ask({"type": "command", "name": unit})
            steps += 1
        controller.close()
        return steps

    return work
