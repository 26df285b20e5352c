"""Seeded positions, and each field worked out slowly and plainly, where possible by asking the engine."""

import math
import random
from collections import Counter
from functools import cache

import numpy as np

import powargrid_lab as pl
from powargrid_lab.engine import calls, missions
from powargrid_lab.engine import names as n
from powargrid_lab.engine.missions import Objectives, Structure
from powargrid_lab.engine.state import Piece, State

STEPS = dict(zip(n.DIRECTIONS, [(0, -1), (1, 0), (0, 1), (-1, 0)], strict=True))
WEAPONS = [("tower", None), *(("cannon", direction) for direction in n.DIRECTIONS)]


def random_position(seed):
    """A small board with networks, cut-off pieces, teams, structures, forbidden tiles and odd rules."""
    rng = random.Random(seed)
    width, height = rng.choice([(9, 7), (6, 10), (8, 8), (24, 1), (2, 14)])
    teams = rng.choice([(0, 1), (0, 1), (0, 1, 2), (0, 1, 0)])
    rules = pl.Rules(
        tower_range=rng.choice([0, 1, 2, 3, 30]),
        cannon_range=rng.choice([0, 2, 4, 30]),
        tower_damage=rng.randint(1, 3),
        cannon_damage=rng.randint(1, 3),
        line_cost=rng.choice([0, 7, 10, 10]),
        surcharge_percent=rng.choice([0, 10, 60]),
        plant_output=rng.choice([30, 50, 90]),
    )
    grid = ["".join(rng.choices(".~#", [12, 1, 1], k=width)) for _ in range(height)]
    free = {(x, y) for y in range(height) for x in range(width) if grid[y][x] == "."}

    def take(among):
        tile = rng.choice(sorted(among))
        free.remove(tile)
        return tile

    pieces = [Piece(*take(free), seat, "plant") for seat in range(len(teams)) for _ in range(rng.randint(1, 2))]
    for _ in range(len(free) // rng.choice([2, 3, 6])):
        parent, kind = rng.choice(pieces[-6:]), rng.choice(["line", "line", "line", "tower", "cannon", "substation"])
        near = free & {(parent.x + dx, parent.y + dy) for dx, dy in STEPS.values()}
        charges = rng.randint(0, 2) if kind in ("tower", "cannon") else 0
        pieces.append(Piece(*take(near or free), parent.player, kind, None, charges, rng.choice(n.DIRECTIONS)))
    state = State.new(grid, teams, pieces, rules)
    if seed % 2:
        missions.place(state, [Structure(name, rng.randrange(2), 9, (take(free), take(free))) for name in "ab"])
        for seat in range(len(teams)):
            missions.assign(state, seat, Objectives(), rng.sample(sorted(free), min(3, len(free))))
    return state


class Reference:
    """One method for each field, which gives its value on a land tile."""

    def __init__(self, state, player):
        self.state, self.player, self.rules = state, player, state.rules
        self.teams = state.each_player("team")
        self.seats = range(len(self.teams))
        self.enemies = [seat for seat in self.seats if self.hostile(player, seat)]
        self.terrain = {(x, y): symbol for y, row in enumerate(state.grid) for x, symbol in enumerate(row)}
        self.pieces = {(piece.x, piece.y): piece for piece in state.pieces()}
        self.forbidden = [set(missions.forbidden_to(state, seat)) for seat in self.seats]
        self.runs, self.covered, self.routes = cache(self.runs), cache(self.covered), cache(self.routes)

    def grid(self, name):
        values = np.full((self.state.height, self.state.width), math.inf if name == "reach" else 0.0)
        for (x, y), symbol in self.terrain.items():
            if symbol == ".":
                values[y, x] = getattr(self, name)((x, y))
        return values

    def hostile(self, seat, other):
        return self.teams[seat] != self.teams[other]

    def beside(self, tile):
        return [(tile[0] + dx, tile[1] + dy) for dx, dy in STEPS.values()]

    def is_target(self, seat, tile):
        return tile in self.pieces and self.hostile(seat, self.pieces[tile].player)

    def is_open(self, seat, tile):
        return self.terrain.get(tile) == "." and tile not in self.pieces and tile not in self.forbidden[seat]

    def covered(self, seat, spot, kind, direction):
        """The tiles on which a weapon would hit an enemy's piece, if one were there."""
        if kind == "tower":
            return {t for t in self.terrain if abs(t[0] - spot[0]) + abs(t[1] - spot[1]) <= self.rules["tower_range"]}
        tiles, (dx, dy) = set(), STEPS[direction]
        for step in range(1, self.rules["cannon_range"] + 1):
            tile = (spot[0] + step * dx, spot[1] + step * dy)
            if self.terrain.get(tile, "#") == "#":
                break
            tiles.add(tile)
            if self.is_target(seat, tile):
                break
        return tiles

    def price(self, base, distance):
        return calls.surcharged(self.state.games, base, distance)

    def runs(self, seat):
        """For each tile, every (price of lines, distance) that no other run of lines beats on both counts."""
        own = {tile: p for tile, p in self.pieces.items() if p.player == seat and p.piece != "structure"}
        found = {tile: set() for tile in self.terrain}
        waiting = [(tile, 0, piece.distance) for tile, piece in own.items() if piece.distance is not None]
        for tile, paid, distance in waiting:
            if any(other[0] <= paid and other[1] <= distance for other in found[tile]):
                continue
            found[tile].add((paid, distance))
            line = 0 if tile in own else self.price(self.rules["line_cost"], distance)
            for onward in self.beside(tile):
                if self.is_open(seat, onward) or (onward in own and own[onward].distance is None):
                    waiting.append((onward, paid + line, distance + 1))
        return found

    def cheapest(self, seat, tile, *bases):
        totals = [paid + sum(self.price(base, far) for base in bases) for paid, far in self.runs(seat)[tile]]
        return min(totals, default=math.inf)

    def reach(self, tile):
        return self.cheapest(self.player, tile)

    def fire(self, tile, can_fire):
        return sum(
            self.rules[f"{p.piece}_damage"]
            for spot, p in self.pieces.items()
            if p.piece in ("tower", "cannon") and p.player in self.enemies and can_fire(spot, p)
            if tile in self.covered(p.player, spot, p.piece, p.direction)
        )

    def threat(self, tile):
        return self.fire(tile, lambda _, weapon: weapon.charges and weapon.distance is not None)

    def power(self, seat):
        return self.state.each_player("power")[seat] + (0 if seat == self.state.mover else self.state.next_income(seat))

    def threat_next(self, tile):
        charge = self.rules["charge_costs"][0]

        def can_fire(spot, weapon):
            charged = weapon.charges and weapon.distance is not None
            return charged or self.cheapest(weapon.player, spot, charge) <= self.power(weapon.player)

        def new_shots(seat):
            lines = [t for t, p in self.pieces.items() if p.piece == "line" and t not in self.forbidden[seat]]
            for spot in [t for t in self.terrain if self.is_open(seat, t)] + lines:
                for kind, direction in WEAPONS:
                    if tile in self.covered(seat, spot, kind, direction):
                        price = self.cheapest(seat, spot, self.rules[f"{kind}_cost"], charge)
                        yield self.rules[f"{kind}_damage"] if price <= self.power(seat) else 0

        return self.fire(tile, can_fire) + sum(max(new_shots(seat), default=0) for seat in self.enemies)

    def targets(self, spot, kind, direction):
        hit = [t for t in self.covered(self.player, spot, kind, direction) if self.is_target(self.player, t)]
        return {self.state.tiles["piece"][y * self.state.width + x] for x, y in hit}

    def tower_targets(self, tile):
        return len(self.targets(tile, "tower", None))

    def cannon_targets(self, tile):
        return sum(len(self.targets(tile, "cannon", direction)) for direction in n.DIRECTIONS)

    def territory(self, tile):
        def price(seats):
            if tile in self.pieces and self.pieces[tile].player in seats:
                return 0
            return min(self.cheapest(seat, tile, self.rules["line_cost"]) for seat in seats)

        ours, theirs = price([seat for seat in self.seats if seat not in self.enemies]), price(self.enemies)
        if ours == theirs:
            return 0
        return np.sign(theirs - ours) if math.inf in (ours, theirs) else (theirs - ours) / (theirs + ours)

    def cut_off(self, tile):
        """Take the piece away, and let the engine power the board again."""
        if tile not in self.pieces or self.pieces[tile].player != self.player:
            return 0
        trial = self.state.copy()
        trial.tiles[["kind", "owner"]][tile[1] * trial.width + tile[0]] = (n.EMPTY, n.NOBODY)
        calls.begin(trial.games, trial.tiles)
        return sum(p.distance is None and self.pieces[p.x, p.y].distance is not None for p in trial.pieces())

    def is_passable(self, tile):
        if tile in self.pieces:
            return self.pieces[tile].player in self.enemies and self.pieces[tile].piece != "structure"
        return any(self.is_open(seat, tile) for seat in self.enemies)

    def routes(self):
        """The enemies' steps to each tile, and the goals that they can reach."""
        steps = {t: 0 for t, p in self.pieces.items() if p.player in self.enemies and p.distance is not None}
        for tile in (queue := list(steps)):
            for onward in self.beside(tile):
                if onward not in steps and self.is_passable(onward):
                    steps[onward] = steps[tile] + 1
                    queue.append(onward)
        plants = {tile for tile, p in self.pieces.items() if p.player == self.player and p.piece == "plant"}
        shots = [(seat, *weapon) for seat in self.enemies for weapon in WEAPONS]
        return steps, [t for t in steps if steps[t] and any(plants & self.covered(s, t, k, d) for s, k, d in shots)]

    def bottleneck(self, tile):
        steps, goals = self.routes()

        def score(dx, dy):
            gap = {tile}
            for sign in (1, -1):
                onward = tile
                while self.is_passable(onward := (onward[0] + sign * dx, onward[1] + sign * dy)):
                    gap.add(onward)
            if not all(self.is_open(self.player, each) for each in gap):
                return 0
            shares = Counter()  # of the routes to each tile, how many have met the gap
            for each in steps:
                before = [other for other in self.beside(each) if steps.get(other) == steps[each] - 1]
                shares[each] = 1 if each in gap else sum(shares[other] / len(before) for other in before)
            return sum(shares[goal] for goal in goals) / len(goals) / len(gap)

        return max(score(1, 0), score(0, 1)) if goals and self.is_passable(tile) else 0
