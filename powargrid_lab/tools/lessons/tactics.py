"""Exercises on the game's own choices: towers, scored decisions, and when to shoot through."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import product

import numpy as np

from powargrid_lab.engine.rules import Rules
from powargrid_lab.engine.state import State
from powargrid_lab.tools.lessons.calling import Answer
from powargrid_lab.tools.lessons.feedback import Wrong
from powargrid_lab.tools.lessons.puzzles import manhattan
from powargrid_lab.tools.lessons.results import Tile, as_number, as_tile, as_truth
from powargrid_lab.tools.lessons.sketch import Sketch

TOWER_RANGE = Rules().tower_range

_WALL_MISTAKES = {
    "An enemy's tile is entered instead of an empty one, not as well.": lambda extra, thickness, empty, enemy: (
        extra * empty < thickness * enemy
    ),
}


@contextmanager
def _shown_on(sketch: Sketch, answer: Answer, hint: str = "") -> Iterator[None]:
    try:
        yield
    except Wrong as fault:
        fault.picture, fault.details = sketch.draw, answer.latest_call()
        fault.hint = hint
        raise


@cache
def _in_range(tower: Tile) -> set[Tile]:
    """The tiles that the engine says a tower covers, on open ground."""
    side = max(tower) + TOWER_RANGE + 1
    state = State.new(["." * side] * side, teams=[0, 1], pieces=[], rules=Rules())
    return {(tile.x, tile.y) for tile in state.covered(0, "tower", *tower)}


def tower_hits(function: object) -> str:
    answer, side = Answer(function, "tower, target"), range(TOWER_RANGE + 3)
    pairs = [((x, y), (to_x, to_y)) for x, y, to_x, to_y in product(side, repeat=4) if (x, y) != (to_x, to_y)]
    for tower, target in sorted(pairs, key=lambda pair: sum(pair[0] + pair[1])):
        columns, rows = np.maximum(tower, target) + 1
        sketch = Sketch(np.ones((rows, columns)), pieces={tower: (0, "tower"), target: (1, "line")})
        with _shown_on(sketch, answer):
            if (given := as_truth(answer(tower, target))) != (target in _in_range(tower)):
                raise Wrong(
                    f"It says {given} for a tower on {tower} and a target on {target}. Counted along rows and "
                    f"columns, they are {manhattan(tower, target)} apart, and a tower reaches {TOWER_RANGE}."
                )
    return f"It was right about all {len(pairs)} pairs of tiles."


def best_site(function: object) -> str:
    answer, chance, count = Answer(function, "sites, worth"), random.Random(0), 0
    for side, _ in product(range(2, 8), range(30)):
        tiles = chance.sample([(x, y) for x in range(side + 1) for y in range(side)], 2 * side)
        sites, worth = tiles[:side], {tile: chance.choice((5, 5, 10, 150, 200)) for tile in tiles[side:]}
        _judge_site(answer, sites, worth)
        count += 1
    return f"It chose a best site on all {count} boards."


def _judge_site(answer: Answer, sites: list[Tile], worth: dict[Tile, int]) -> None:
    score = {site: sum(worth[tile] for tile in worth if tile in _in_range(site)) for site in sites}
    best, (columns, rows) = max(sites, key=score.__getitem__), np.max([*sites, *worth], axis=0) + 1
    pieces = dict.fromkeys(sites, (0, "line")) | dict.fromkeys(worth, (1, "line"))
    sketch = Sketch(np.ones((rows, columns)), rings={"a best site": [best]}, pieces=pieces, notes=worth)
    with _shown_on(sketch, answer):
        site = as_tile(answer(sites, worth))
        sketch.rings["your site"] = [site]
        if site not in sites:
            raise Wrong(f"It chose {site}, which is not one of the sites.")
        if score[site] < score[best]:
            raise Wrong(f"The hits of a tower on {site} are worth {score[site]} in all, but on {best}, {score[best]}.")


def surprise(function: object) -> str:
    answer, chance = Answer(function, "scores, chosen"), random.Random(0)
    cases = list(product((0, 1000, -1000), range(2, 6), range(5)))
    for base, count, _ in cases:
        scores = {(x, 0): base + chance.randint(-3, 3) for x in range(count)}
        chosen = chance.choice(list(scores))
        right = float(np.logaddexp.reduce(list(scores.values()))) - scores[chosen]
        # The small scores come first, so whatever goes wrong later is due to size alone.
        hint = "Only the differences between scores matter: subtract the highest from each." if base else ""
        with _shown_on(Sketch(np.ones((1, count)), rings={"chosen": [chosen]}, notes=scores), answer, hint):
            if abs((given := as_number(answer(scores, chosen))) - right) > 1e-6:
                raise Wrong(
                    f"It gives {given:g}, but {chosen} has a chance of {np.exp(-right):.3g}, and minus the natural "
                    f"logarithm of that is {right:g}."
                )
    return f"It measured all {len(cases)} decisions, those with very large scores included."


def goes_around(function: object) -> str:
    answer = Answer(function, "extra_steps, thickness, empty_cost, enemy_cost")
    prices = [(3, 20), (3, 8), (3, 4), (2, 15)]
    walls = [(extra, thickness, *pair) for extra, thickness, pair in product(range(2, 16, 2), (1, 2, 3), prices)]
    try:
        for wall in walls:
            _judge_wall(answer, *wall)
    except Wrong as fault:
        untied = [
            (extra, thick, empty, enemy) for extra, thick, empty, enemy in walls if extra * empty != thick * enemy
        ]
        answer.name_mistake(fault, _WALL_MISTAKES, untied)
        raise
    return f"It foresaw the route at all {len(walls)} walls."


def _judge_wall(answer: Answer, extra: int, thickness: int, empty: int, enemy: int) -> None:
    around = (thickness + 1 + extra) * empty
    through = thickness * enemy + empty
    with _shown_on(_wall(extra // 2, thickness, empty, enemy, around, through), answer):
        given = as_truth(answer(extra, thickness, empty, enemy))
        if around != through and given != (around < through):
            raise Wrong(f"It says {given}, but going around costs {around} and going through costs {through}.")


def _wall(height: int, thickness: int, empty: int, enemy: int, around: int, through: int) -> Sketch:
    """A wall that hangs from the top edge, with the start and the goal on either side of it."""
    cost, right = np.full((height + 1, thickness + 2), float(empty)), thickness + 1
    cost[:height, 1:right] = enemy
    sketch = Sketch(
        cost, (0, 0), (right, 0), pieces={(x, y): (1, "line") for x in range(1, right) for y in range(height)}
    )
    routes = [
        (around, "around", [(0, 0), (0, height), (right, height), (right, 0)]),
        (through, "through", [(0, 0), (right, 0)]),
    ]
    (low, cheaper, best), (high, dearer, other) = sorted(routes)
    sketch.paths = {f"{cheaper}, cost {low}": best, f"your way: {dearer}, cost {high}": other}
    return sketch
