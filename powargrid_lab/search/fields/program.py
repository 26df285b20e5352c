"""Running many operations on grids in one call, since a call from Lua costs more than most operations do.

The grids are the rows of one array. A program is a list of steps, each of which writes one row. Nothing here
checks a step: `players/lua/grids.py` makes only sound ones.
"""

from typing import Any, TypeAlias

import numpy as np

from powargrid_lab.engine.actions import surcharged
from powargrid_lab.engine.layout import Game, Ints, Records
from powargrid_lab.engine.noise import noise
from powargrid_lab.search.astar import Floats
from powargrid_lab.search.fields.compute import compute
from powargrid_lab.search.fields.facts import fact
from powargrid_lab.search.fields.spreading import around, distance_to, fill
from powargrid_lab.search.fields.supply import dependents, routes
from powargrid_lab.search.fields.weapons import hits, shots
from powargrid_lab.util.jit import compiled, helper

ARITHMETIC = ("add", "subtract", "multiply", "divide", "modulo", "power", "min", "max", "below", "at_most", "equals")
ADD, SUBTRACT, MULTIPLY, DIVIDE, MODULO, POWER, MIN, MAX, BELOW, AT_MOST, EQUALS = range(len(ARITHMETIC))
BY_TILE = (*ARITHMETIC, "choose", "floor", "round", "abs", "price", "noise")
CHOOSE, FLOOR, ROUND, ABS, PRICE, NOISE = range(len(ARITHMETIC), len(BY_TILE))
SPREADING = ("sum_around", "max_around", "distance", "route_part")
SUM_AROUND, MAX_AROUND, DISTANCE, ROUTE_PART = range(len(BY_TILE), len(BY_TILE) + len(SPREADING))
ON_THE_BOARD = ("field", "fact", "hits", "shots", "best_shot", "dependents", "routes")
OPERATIONS = (*BY_TILE, *SPREADING, *ON_THE_BOARD)
FIELD, FACT, HITS, SHOTS, BEST_SHOT, DEPENDENTS, ROUTES = map(OPERATIONS.index, ON_THE_BOARD)

CONSTANT = -1
Operand: TypeAlias = Any  # one OPERAND record
OPERAND = np.dtype([("row", "i4"), ("value", "f8")])  # a row, or else CONSTANT and a value for every tile
# `which` is a field, a fact, a weapon, a radius or a base cost. `later` picks the second of the two boards.
HEAD = np.dtype([("operation", "i2"), ("player", "i1"), ("later", "i1"), ("which", "i4")])
STEP = np.dtype([*HEAD.descr, ("out", OPERAND), ("a", OPERAND), ("b", OPERAND), ("c", OPERAND)])

# The first rows hold a step's constants, and what the latest `routes` found.
ROUTE_ROWS, FIRST_FREE_ROW = 3, 7
MAX_DISTANCE, MAX_BASE_COST = 1e5, 1e7


@helper
def row_of(rows: Floats, operand: Operand, spare: int) -> int:
    """The row that holds an operand. A constant is first written out in the row `spare`."""
    if operand.row != CONSTANT:
        return int(operand.row)
    fill(rows[spare], operand.value)
    return spare


@compiled
def run(steps: Records, rows: Floats, games: Records, boards: Records, work: Floats, lists: Ints) -> None:
    """Carry out the steps. `games` and `boards` hold two positions: the present one, and a later one."""
    for step in steps:
        operation, which, player = int(step.operation), int(step.which), int(step.player)
        game, tiles = games[step.later], boards[step.later]
        out, a = rows[step.out.row], rows[row_of(rows, step.a, 0)]
        if operation < CHOOSE:
            _arithmetic(operation, a, rows[row_of(rows, step.b, 1)], out)
        elif operation < SUM_AROUND:
            _by_tile(game, operation, a, rows[row_of(rows, step.b, 1)], rows[row_of(rows, step.c, 2)], out)
        elif operation <= MAX_AROUND:
            around(game, a, which, operation == MAX_AROUND, out, work[0])
        elif operation == DISTANCE:
            distance_to(game, a, out)
        elif operation == FIELD:
            compute(games[step.later :], tiles, which, player, out, work, lists)
        elif operation == FACT:
            fact(game, tiles, which, player, out)
        elif operation == HITS:
            hits(game, tiles, a, which, player, out, work)
        elif operation in (SHOTS, BEST_SHOT):
            shots(game, tiles, a, which, player, operation == BEST_SHOT, out, work)
        elif operation == DEPENDENTS:
            dependents(game, tiles, a, out, work[0], lists)
        else:
            if operation == ROUTES:
                routes(game, tiles, player, which, 0, rows[ROUTE_ROWS:FIRST_FREE_ROW], lists)
            part = rows[ROUTE_ROWS + (which if operation == ROUTE_PART else 0)]
            for at in range(len(out)):
                out[at] = part[at]


@helper
def _arithmetic(operation: int, a: Floats, b: Floats, out: Floats) -> None:
    """Each operation has a loop of its own, which the compiler can turn into vector instructions."""
    tiles = range(len(out))
    if operation == ADD:
        for at in tiles:
            out[at] = a[at] + b[at]
    elif operation == SUBTRACT:
        for at in tiles:
            out[at] = a[at] - b[at]
    elif operation == MULTIPLY:
        for at in tiles:
            out[at] = 0.0 if (a[at] == 0) | (b[at] == 0) else a[at] * b[at]  # so that a mask can blank out infinity
    elif operation == DIVIDE:
        for at in tiles:
            out[at] = a[at] / b[at]
    elif operation == MODULO:
        for at in tiles:
            out[at] = a[at] - np.floor(a[at] / b[at]) * b[at]
    elif operation == POWER:
        for at in tiles:
            out[at] = 0.0 if a[at] == 0 and b[at] > 0 else a[at] ** b[at]
    elif operation == MIN:
        for at in tiles:
            out[at] = min(a[at], b[at])
    elif operation == MAX:
        for at in tiles:
            out[at] = max(a[at], b[at])
    elif operation == BELOW:
        for at in tiles:
            out[at] = a[at] < b[at]
    elif operation == AT_MOST:
        for at in tiles:
            out[at] = a[at] <= b[at]
    else:
        for at in tiles:
            out[at] = a[at] == b[at]


@helper
def _by_tile(game: Game, operation: int, a: Floats, b: Floats, c: Floats, out: Floats) -> None:
    tiles = range(len(out))
    if operation == CHOOSE:
        for at in tiles:
            yes, no = b[at], c[at]
            out[at] = yes if a[at] else no
    elif operation in (FLOOR, ROUND):
        nudge = 0.5 if operation == ROUND else 0.0
        for at in tiles:
            out[at] = np.floor(a[at] + nudge)
    elif operation == ABS:
        for at in tiles:
            out[at] = abs(a[at])
    elif operation == PRICE:
        for at in tiles:
            is_sound = 0 <= a[at] <= MAX_BASE_COST and 0 <= b[at] <= MAX_DISTANCE
            out[at] = surcharged(game, int(a[at]), int(b[at])) if is_sound else np.inf
    else:
        seed = int(a[0]) if 0 <= a[0] <= 2**53 else 0
        for at in tiles:
            out[at] = noise(seed, at)
