"""Lua's fields module: its grids against NumPy and the references, and its limits."""

import numpy as np
import pytest
from search.field_references import Reference, random_position
from support import assert_same_tables, run_python, think

import powargrid_lab as pl
from powargrid_lab.engine.names import DIRECTIONS
from powargrid_lab.search.fields.table import FIELDS

HEAD = 'local fields = require "fields"\nlocal x, y = fields.get("x"), fields.get("y")\n'


@pytest.fixture
def grids(write):
    """The values of some Lua expressions in a position, as arrays."""

    def grids(state, expressions):
        body = "\n".join(f'print(table.concat(flat({each}), " "))' for each in expressions)
        source = f"""{HEAD}
            local function flat(grid)
              local list = {{}}
              for _, value in pairs(grid:values()) do list[#list + 1] = value end
              return list
            end
            function turn()\n{body}\nend"""
        log, _ = think(write("grids.lua", source), state)
        shaped = [np.array(message.text.split(), float).reshape(state.height, state.width) for message in log.console]
        return dict(zip(expressions, shaped, strict=True))

    return grids


def check(grids, state, expected):
    for expression, grid in grids(state, expected).items():
        np.testing.assert_allclose(grid, expected[expression], atol=1e-9, err_msg=expression)


@pytest.mark.parametrize("seed", range(4))
def test_lua_has_the_fields_and_facts_that_python_has(grids, seed):
    state = random_position(seed)
    later = state.copy()
    later.apply(later.end_action)
    now = pl.Position(state)
    expected = {f'fields.get("{name}", {seat})': now.field(name, seat) for name in FIELDS for seat in (0, 1)}
    expected |= {f'fields.later.get("{name}")': pl.Position(later).field(name, 0) for name in FIELDS}
    expected |= {f'fields.get("{name}")': getattr(now, name) for name in ("own", "enemy", "hp", "charges", "x", "y")}
    expected |= {f'fields.get("{kind}")': now.piece == kind for kind in ("line", "plant", "cannon", "structure")}
    expected['fields.get("distance")'] = np.where(now.distance < 0, np.inf, now.distance)
    expected[" + ".join(f'fields.get("{way}")' for way in DIRECTIONS)] = now.piece == "cannon"
    check(grids, state, expected)


def test_arithmetic_is_numpys(grids):
    state = random_position(1)
    x, y = pl.Position(state).x, pl.Position(state).y
    apart = abs(x[..., None, None] - x) + abs(y[..., None, None] - y)
    expected = {
        "(2 - x) * y / 4 + -y": (2 - x) * y / 4 - y,
        "(x - 5) % 3 + 2 ^ y + x ^ 0.5": (x - 5) % 3 + 2**y + x**0.5,
        "x:min(y) + 10 * x:max(3)": np.minimum(x, y) + 10 * np.maximum(x, 3),
        "x:below(y) + 2 * x:above(1) + 4 * x:equals(y)": (x < y) + 2 * (x > 1) + 4 * (x == y),
        "x:atMost(y) + 2 * y:atLeast(2)": (x <= y) + 2 * (y >= 2),
        "x:choose(y, 7)": np.where(x, y, 7),
        "(x / 2 - 2):round() + 10 * (y / 3 - 1):floor():abs()": np.floor(x / 2 - 1.5) + 10 * abs(y // 3 - 1),
        "x:above(1) * math.huge": np.where(x > 1, np.inf, 0),
        "(x - y):sumAround(3)": ((apart <= 3) * (x - y)).sum((2, 3)),
        "(-x - y):maxAround(2)": np.where(apart <= 2, -x - y, -99).max((2, 3)),
        "(x * y):equals(4):distance()": np.where(x * y == 4, apart, 99).min((2, 3)),
        "fields.price(40, x)": 40 * (100 + state.rules["surcharge_percent"] * np.maximum(0, x - 1)) // 100,
        "fields.of(function(tile) return tile.x > 0 and tile.y / 3 end)": (x > 0) * y / 3,
        "fields.of({ { x = 1, y = 0 } }) + fields.of({ [Game.GetTile(0, 1)] = 5 }) + fields.of({}) + fields.of(2)": (
            ((x == 1) & (y == 0)) + 5 * ((x == 0) & (y == 1)) + 2
        ),
    }
    check(grids, state, expected)


@pytest.mark.parametrize("seed", range(6))
def test_values_travel_along_lines_of_fire(grids, seed):
    state = random_position(seed)
    reference, expected = Reference(state, 1), {}
    for weapon in (*DIRECTIONS, "tower", "standing"):
        hits, shots, best = np.zeros((3, state.height, state.width))
        for spot, symbol in reference.terrain.items():
            seat, kind, direction = 1, "tower" if weapon == "tower" else "cannon", weapon
            if weapon == "standing":
                if (piece := reference.pieces.get(spot)) is None or piece.piece not in ("tower", "cannon"):
                    continue
                seat, kind, direction = piece.player, piece.piece, piece.direction
            for x, y in reference.covered(seat, spot, kind, direction) if symbol == "." else ():
                hits[spot[::-1]] += (x + y) * reference.is_target(seat, (x, y))
                shots[y, x] += sum(spot)
                best[y, x] = max(best[y, x], sum(spot))
        expected[f'fields.hits(x + y, "{weapon}", 1) * fields.get("land")'] = hits
        expected[f'fields.shots((x + y) * fields.get("land"), "{weapon}", 1)'] = shots
        expected[f'fields.bestShot((x + y) * fields.get("land"), "{weapon}", 1)'] = best
    expected['fields.dependents(3 * fields.get("own"))'] = 3 * pl.Position(state).field("cut_off")
    expected["(fields.routes(0, 1))"] = pl.Position(state).field("reach", 1)
    check(grids, state, expected)


def test_a_grid_is_read_and_keeps_its_values_after_an_action(printed):
    assert printed(f"""{HEAD}
        local before, far = fields.get("reach") + 0, Game.GetTile(2, 3)
        Game.Build("line", 2, 2)
        print(before:at(far), fields.get("reach"):at(far), fields.get("own"):sum())
        print((-y):best(fields.get("own")))
        print(y:best(fields.of(0)), #fields.get("plant"):tiles(), x)
        local lines, distance, from = fields.routes()
        print(lines:at {{ x = 2, y = 4 }}, distance:at {{ x = 2, y = 4 }}, from:at {{ x = 2, y = 4 }})
    """) == ["10\t0\t3", "(2, 1)\t-1", "nil\t4\tgrid", "11\t3\t35"]


def test_grids_that_are_kept_survive_those_that_are_dropped(write):
    source = f"""{HEAD}
        local kept, total = {{}}, fields.of(0)
        function turn()
          kept[#kept + 1] = x + Game.GetRound()
          for i = 1, 3000 do total = total + fields.random():above(-i % 7 - 9) end
          for round, grid in ipairs(kept) do assert(grid:at {{ x = 1, y = 0 }} == 1 + round) end
          print(total:sum(), fields.random():sum())
        end"""
    first, second = (pl.Match("isle", [write("a.lua", source)] * 2, 1, rules={"round_limit": 3}).play() for _ in "ab")
    assert first.console.text.iloc[-1].startswith(f"{9000 * 121}\t")
    assert not first.unrepeatable
    assert_same_tables(first, second)


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("local all = {} while true do all[#all + 1] = x + 1 end", "memory"),
        ("local all = {} while true do pcall(function() all[#all + 1] = x + 1 end) end", "memory"),
        ("local all = {} while true do all[#all + 1] = x:values() end", "memory"),
        ("while true do x = x + 1 end", "budget"),
        ("while true do x:sumAround(256):sum() end", "budget"),
    ],
)
def test_grids_count_against_the_limits(first_turn, body, fault):
    match = first_turn(f"{HEAD}function turn() {body} end", budget=pl.Budget(2_000_000, megabytes=2))
    assert match.result.reason == fault


def test_an_operation_costs_more_on_a_larger_board(write):
    ai = write("a.lua", f"{HEAD}function turn() for _ = 1, 1000 do x = x + y end end")
    small, large = (
        pl.Match(m, [ai, ai], 1).step_turn().turns.instructions[0] for m in ("isle", pl.generate_map(1, 64, 64))
    )
    assert large - small == pytest.approx(1000 * (64 * 64 - 121) / 32, rel=0.1)


@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [
        ('fields.get("treat")', "unknown grid 'treat'; choose from threat, "),
        ("fields.get()", "unknown grid nil"),
        ('fields.get("reach", 2)', "a player must be a whole number from 0 to 1, not 2"),
        ('fields.hits(x, "cannon")', "unknown weapon 'cannon'; choose from north, "),
        ("x + nothing", "expected a grid or a number, not nil"),
        ('x:min("1")', "expected a grid or a number, not a string"),
        ("x * (0 / 0)", "not nan"),
        ("x < 3", "a:below(b)"),
        ("x.sum()", "with a colon"),
        ("x[Game.GetTile(0, 0)]", "grid:at(tile)"),
        ("x:at(3, 4)", "expected a tile"),
        ("x:sumAround(-1)", "a radius must be"),
        ("fields.of(Game.GetTile(0, 0))", "a list of tiles"),
        ("fields.of(function() return {} end)", "a grid holds numbers"),
        ('require("paths").find { to = x }', "grid:tiles()"),
        ("setmetatable(x, {})", "protected metatable"),
        ('Host.grids.operation("field", 99)', "no such operation"),
    ],
)
def test_a_mistake_is_explained_at_its_line(first_turn, mistake, complaint):
    error = first_turn(f"{HEAD}function turn()\nlocal _ = {mistake}\nend").console.iloc[-1]
    assert complaint in error.text
    assert error.source == "mine.lua:4"


def test_the_debugger_reads_grids_and_leaves_the_turn_as_it_was():
    match = pl.Match("isle", ["champion", "random"], seed=1).step_turn()
    with match.debug(0) as debugger:
        for _ in range(40):
            debugger.step_in()
        assert debugger.evaluate('require("fields").get("own")') == "grid"
        assert debugger.evaluate('(require("fields").get("own") * 3):sum()') == "6"
        assert [action.action for action in debugger.resume().actions] == match.actions.action.tolist()[:-1]


def test_a_scripts_own_fields_file_comes_first(write, printed):
    write("fields.lua", 'return "my own"')
    assert printed('print((require "fields"))') == ["my own"]


def test_grids_are_compiled_only_when_used_and_off_the_clock(write):
    """Loading the code, even from the cache, is made to outlast the script's time."""
    slow = write("slow/sitecustomize.py", SLOW_LOADING)
    code = """
        import sys, powargrid_lab as pl
        from powargrid_lab.search.fields import compute, program
        pl.Match("isle", ["skirmish", "skirmish"], 1).step_turn()
        print(compute.compute.signatures, program.run.signatures)
        print(pl.Match("isle", [sys.argv[1], "random"], 1, budget=pl.Budget(seconds=0.1)).step_turn().console.text[0])
    """
    ai = write("a.lua", f"{HEAD}function turn() print(x:sum()) end")
    assert run_python(code, ai, PYTHONPATH=str(slow.parent)).splitlines()[-2:] == ["[] []", "605"]


SLOW_LOADING = """
    import sys, time

    def slow_down(event, details):
        if event == "open" and "fields.program.run" in str(details[0]) and "powargrid_lab.players.lua" in sys.orig_argv:
            until = time.process_time() + 0.7
            while time.process_time() < until:
                pass

    sys.addaudithook(slow_down)
"""
