"""Each field, against a slow reference and against what the engine then does."""

import math
from pathlib import Path

import numpy as np
import pytest
from search.field_references import WEAPONS, Reference, random_position
from support import do, position

import powargrid_lab as pl
from powargrid_lab.engine import calls
from powargrid_lab.engine import names as n
from powargrid_lab.search.fields.table import FIELDS

SEEDS = range(30)


def field(state, name, player=None):
    return pl.Position(state).field(name, player=player)


@pytest.mark.parametrize("name", FIELDS)
def test_a_field_agrees_with_its_reference(name):
    values = set()
    for seed in SEEDS:
        state = random_position(seed)
        for player in range(len(state.each_player("team"))):
            grid = field(state, name, player)
            np.testing.assert_allclose(grid, Reference(state, player).grid(name), atol=1e-12, err_msg=f"seed {seed}")
            values |= set(grid.ravel())
    assert len(values) > 3


def hits_of(state, phase):
    events = state.events_of(state.end_action)
    return events[(events["event"] == n.HIT) & (events["phase"] == phase)]


@pytest.mark.parametrize("seed", SEEDS)
def test_threat_is_the_damage_of_the_second_volley(seed):
    state = random_position(seed)
    ours = state.tiles["owner"] == 0
    state.tiles["charges"][ours] = 0
    hits = hits_of(state, n.SECOND_VOLLEY)
    pieces = ours & (state.tiles["kind"] != n.STRUCTURE)
    damage = np.bincount(hits["tile"], hits["amount"], len(state.tiles))
    assert field(state, "threat").ravel()[pieces].tolist() == damage[pieces].tolist()


@pytest.mark.parametrize("seed", SEEDS[:10])
def test_targets_are_what_a_new_weapon_hits(seed):
    state = random_position(seed)
    state.games["power"][0, 0] = 10_000
    for y, x in np.argwhere(pl.Position(state).empty & (field(state, "reach") == 0)).tolist():
        counts = []
        for kind, direction in WEAPONS:
            trial = state.copy()
            do(trial, "build", x, y, kind, direction)
            if isinstance(do(trial, "charge", x, y), int):
                counts.append((hits_of(trial, n.FIRST_VOLLEY)["source"] == y * state.width + x).sum())
        if counts:  # it was not behind a cut-off piece
            assert counts[0] == field(state, "tower_targets")[y, x]
            assert sum(counts[1:]) == field(state, "cannon_targets")[y, x]


@pytest.mark.parametrize("rules", [{}, {"line_cost": 7, "surcharge_percent": 300}, {"surcharge_percent": 0}])
def test_reach_is_the_least_that_the_engine_charges(rules):
    """Every order of building up to four lines is tried."""
    diagram = """
        P0 L0 L0 L0 L0 #
        .  ~  ~  ~  .  #
        .  .  .  .  .  P1
    """
    start = position(diagram, power=10_000, **rules)
    least, states = np.full(len(start.tiles), math.inf), [start]
    for _ in range(5):
        earlier, states = states, []
        for state in earlier:
            for at in range(len(state.tiles)):
                if calls.site(state.games, state.tiles, at) >= 0:
                    least[at] = min(least[at], 10_000 - state.each_player("power")[0])
                    if (onward := state.copy()).apply(pl.Move("build", at % 6, at // 6, "line")) >= 0:
                        states.append(onward)
    assert field(start, "reach").ravel()[1:].tolist() == least[1:].tolist()


@pytest.mark.parametrize(("income", "damage"), [(85, 0), (86, 3)])
def test_threat_next_begins_where_the_enemy_can_pay(income, damage):
    state = position("P0 ~ . . . P1", plant_output=income, cannon_range=2, cannon_damage=3, tower_range=1, line_cost=7)
    assert field(state, "threat_next")[0, 0] == damage
    do(state, "end")
    moves = [("build", 4, 0, "line"), ("build", 3, 0, "line"), ("build", 2, 0, "cannon", "west"), ("charge", 2, 0)]
    for move in [*moves, ("end",)]:
        do(state, *move)
    assert state.pieces()[0].hp == 4 - damage


def test_a_bottleneck_is_scored_by_its_width():
    diagram = """
        .  . . . . . # . . # . . .
        P0 . . . . . . . . . . . P1
        .  . . . . . # . . . . . .
    """
    grid = field(position(diagram), "bottleneck")
    assert [grid[1, 6], grid[1, 9], grid[2, 9], grid[1, 8]] == pytest.approx([1, 1 / 2, 1 / 2, 1 / 3])


def test_the_longest_supply_line_on_the_largest_board():
    side = n.MAX_SIDE
    rows = [["L0"] * side if y % 2 == 0 else ["."] * side for y in range(side)]
    for y in range(1, side - 1, 2):
        rows[y][-1 if y % 4 == 1 else 0] = "L0"
    rows[0][0], rows[-1][-1] = "P0", "P1"
    state = position("\n".join(map(" ".join, rows)), tower_range=256, cannon_range=256)
    grids = {name: field(state, name) for name in FIELDS}
    assert grids["cut_off"][0, 0] == len(state.pieces()) - 2
    assert not any(np.isnan(grid).any() for grid in grids.values())


def test_an_agents_fields_follow_its_actions():
    seen = []

    def agent(game):
        seen.append(game.field("reach")[3, 2])
        game.build("line", 2, 2)
        seen.append(game.field("reach")[3, 2])

    pl.Match("isle", [agent, "random"], seed=1).step_turn()
    assert seen == [10, 0]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (("treat",), "Did you mean 'threat'"),
        (([],), "Unknown field"),
        (("reach", 2), "player"),
        (("reach", -1), "player"),
    ],
)
def test_a_wrong_name_or_seat_is_refused(arguments, complaint):
    with pytest.raises(pl.ArgumentError, match=complaint):
        field(position("P0 . P1"), *arguments)


def test_the_manual_lists_the_fields_as_the_table_does():
    manual = (Path(__file__).parents[2] / "docs/lua.md").read_text(encoding="utf-8")
    assert [name for name, unit, text in FIELDS.values() if f"| `{name}` | {unit} | {text} |" not in manual] == []
