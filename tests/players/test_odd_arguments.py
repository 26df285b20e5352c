"""An odd argument is refused as plain Lua refuses it, and Python agents get the answers that scripts do."""

import re

import pytest
from lupa.lua52 import LuaRuntime

import powargrid_lab as pl

WRAPPED = """
    math.random math.randomseed math.pow tostring tonumber next pairs setmetatable pcall xpcall
    table.insert table.remove table.concat table.sort table.unpack
    string.format string.rep string.sub string.byte string.upper string.lower string.reverse
    string.find string.match string.gmatch string.gsub
"""
# Calls a function with every list of up to three odd values, and gives a line for each outcome.
TRY_ALL = """
    local function odd()
      return table.pack(nil, true, 0, 2, -1, 2.5, "", "2", "%d", "%s %q", ("a b"):rep(9), {7, 5, 6}, type)
    end
    local function outcome(ok, ...)
      if not ok then return "error " .. tostring(...):gsub("^[^ ]*:%d+: ", ""):gsub(" to '.-'", "") end
      local values = table.pack(...)
      for i = 1, values.n do
        local value = values[i]
        local plain = type(value) == "string" and value:gsub(": %w+", ""):gsub(" to '.-'", "")
        values[i] = (RANDOM or value ~= value) and "number" or plain or type(value) == "number" and value or type(value)
      end
      return table.concat(values, ",", 1, values.n)
    end
    local lines = {}
    for count = 0, 3 do
      for code = 0, 13 ^ count - 1 do
        local a, b, c = odd()[code % 13 + 1], odd()[math.floor(code / 13) % 13 + 1], odd()[math.floor(code / 169) + 1]
        lines[#lines + 1] = outcome(pcall(FUNCTION, table.unpack({a, b, c}, 1, count)))
      end
    end
"""


@pytest.mark.parametrize("name", WRAPPED.split())
def test_a_wrapped_function_does_as_plain_lua_does(printed, name):
    code = f"local FUNCTION, RANDOM = {name}, {str(name == 'math.random').lower()}\n{TRY_ALL}"
    plain = LuaRuntime().execute(code + "return table.concat(lines, '|')").split("|")
    send = "for i = 1, #lines, 4 do print(table.concat(lines, '|', i, math.min(i + 3, #lines))) end"
    ours = "|".join(printed(code + send)).split("|")
    differences = {(mine, real) for mine, real in zip(ours, plain, strict=True) if mine != real}
    if name in ("next", "pairs"):  # a key that was cleared cannot be told from one that was never there
        differences = {pair for pair in differences if "invalid key" not in pair[1] and "no value" not in pair[1]}
    assert not differences


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("math.random(1, nil)", "bad argument #2 to 'random' (number expected, got nil)"),
        ("string.format('%d', nil)", "bad argument #2 to 'format' (number expected, got nil)"),
        ("table.insert(nil, 1)", "bad argument #1 to 'insert' (table expected, got nil)"),
        ("io.write('a', nil)", "bad argument #2 to 'write' (string expected, got nil)"),
        ("collectgarbage('cont')", "invalid option 'cont'"),
        ("Game.GetPiece(tile)", "a place is two numbers, such as tile.x, tile.y, not a table"),
        ("Game.GetStructures(tile)", "a structure's name is text"),
        ("Debug.path(tile)", "a list of tiles, not one tile"),
        ("ailib.inRange(tile, 'East')", 'a direction is "north", "east", "south" or "west", not "East"'),
        ("ailib.targets(tile, 'up')", 'not "up"'),
        ("ailib.canHitFrom(tile, false, true, 'East')", 'not "East"'),
        ("ailib.targets(tile, nil, 2)", "a player is a seat of this match, not 2"),
        ("ailib.firingSpots(tile, 2)", "a player is a seat of this match, not 2"),
        ("ailib.isEnemy(tile)", "expected a seat"),
        ("ailib.neighbours({2, 2})", "expected a tile"),
        ("ailib.distanceToNearest(tile, tile)", "a list of tiles, not one tile"),
        ("ailib.getBuildCost('Line', tile)", "unknown piece"),
        ("require('astar').find({tile}, tile, print)", "must be lists of tiles"),
    ],
)
def test_a_mistake_is_named_at_its_line(first_turn, call, message):
    match = first_turn(f"local ailib, tile = require 'ailib', Game.GetTile(2, 2)\nfunction turn()\n  {call}\nend")
    assert match.console.text[0].startswith("mine.lua:3: ")
    assert message in match.console.text[0]


def test_a_caught_error_names_the_scripts_line(printed):
    (text,) = printed("print(select(2, pcall(function() table.concat({{}}) end)))")
    assert text.startswith("mine.lua:2: invalid value")


PLACES = [(2, 1), (2, 2), (2.0, 2.0), (-1, 1), (2, -10), (11, 0), (0, 11), (2.5, 1), (1e300, 1), (None, 1), ("2", 1)]
SEATS = [0, 1, 1.0, -1, 2, 0.5, 1e300, None, "1"]
OF_A_PLACE = "GetTerrain GetPiece GetOwner GetHitPoints GetCharges GetDirection IsOvercharged GetDistance GetChargeCost"
QUESTIONS = [
    *((name, place) for name in [*OF_A_PLACE.split(), "IsForbidden"] for place in PLACES),
    *(("GetBuildCost", (piece, *place)) for piece in ("line", "structure", "Line", None) for place in PLACES),
    *((name, (seat,)) for name in ("GetPower", "GetIncome", "GetTeam", "GetObjectives") for seat in SEATS),
    *(("GetDamageDone", (seat,)) for seat in SEATS),
    *(("GetTiles", (piece, seat)) for piece in ("plant", None, "Plant") for seat in SEATS),
    *(("IsForbidden", (2, 2, seat)) for seat in SEATS),
    *(("GetPrice", pair) for pair in [(20, 5), (20.0, 0), (-1, 1), (20, -1), (20, 1.5), (1e9, 1), (20, None)]),
    *(("GetStructures", (name,)) for name in (None, "dam", 1)),
]


def test_python_and_lua_give_the_same_answers_to_odd_questions(printed):
    script = """local function ask(...)
        local ok, answer = pcall(...)
        print(not ok and "error" or type(answer) == "table" and (answer.destroy and "objectives" or #answer) or answer)
    end"""
    for name, arguments in QUESTIONS:
        script += f"\nask(Game.{name}, {', '.join(map(repr, arguments)).replace('None', 'nil')})"
    answers = []

    def agent(game):
        for name, arguments in QUESTIONS:
            try:
                answer = getattr(game, re.sub("(?<=.)([A-Z])", r"_\1", name).lower())(*arguments)
            except pl.ArgumentError:
                answer = "error"
            answer = "objectives" if hasattr(answer, "destroy") else answer
            answers.append(str(len(answer) if isinstance(answer, list) else answer).lower().replace("none", "nil"))

    pl.Match("isle", [agent, "random"], seed=1).step_turn()
    assert list(zip(QUESTIONS, answers, strict=True)) == list(zip(QUESTIONS, printed(script), strict=True))
    assert {"error", "nil", "plant", "70"} <= set(answers)
