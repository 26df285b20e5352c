import pytest

import powargrid_lab as pl

USES = 'local ailib, scoring, paths = require "ailib", require "scoring", require "paths"\n'
PARAMS = 'local P = require("params").declare { enemy_cost = { default = 1 } }\n'


def played(write, source):
    return pl.Match("isle", [write("mine.lua", source), "random"], seed=1).step_turn()


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("if 1 != 2 then end", "~="),
        ("local x = 1 x += 1", "x = x + 1"),
        ("if x then\nelif y then end", "elseif"),
        ("# build a line", "starts with --"),
        ("if x:", "if ... then"),
        ("local list = [1, 2]", "in braces"),
        ("print(\u201chi\u201d)", "curly quotes"),
        ("local\xa0x = 1", "unusual space"),
        ("for site in Game.GetSites() do end", "ipairs"),
        ("print(len(Game.GetSites()))", "#list"),
        ("astar.find()", 'require "astar"'),
        ("Game.getMyPower()", "did you mean GetMyPower?"),
        ("game.Build()", "did you mean Game?"),
        ("ailib.findPeices()", "did you mean findPieces?"),
        ("local ready = True", "True as true"),
        ("scoring.decision('a').add({ x = 1, y = 1 }, {})", "with a colon"),
        ("scoring.decision('a').takeBest(function() end)", "with a colon"),
        ("ailib:findPieces('plant', 0)", "with a dot"),
        ("paths.find { to = {}, cost = {} }", "no field cost; choose from avoid, costs,"),
        ("paths.find { to = {}, costs = { enemies = 3 } }", "no field enemies; choose from empty, enemy, own"),
        ("paths.find { to = {}, costs = { enemy = P.enemycost } }", "did you mean enemy_cost?"),
        ("require('params').declare { a = { default = 1, maximum = 3 } }", "only the fields"),
        ("if x = 1 then end", "compare with =="),
        ("for i = 1, 2 do if i then continue end end", "no continue"),
        ("print(Game.GetSites()[0].x)", "count from 1"),
        ("later() local function later() end", "declared further down"),
        ("Debug.Mark()", "did you mean mark?"),
    ],
)
def test_a_newcomers_slip_is_explained_at_their_own_line(write, line, advice):
    match = played(write, f"{USES}{PARAMS}function turn()\n{line}\nend")
    error = match.console.text.iloc[-1].splitlines()[0]
    assert error.startswith(("mine.lua:4:", "mine.lua:5:"))
    assert advice in error
    assert error[:60] in repr(match)


@pytest.mark.parametrize(
    "line",
    [
        "print('a != b' x)",
        "x = = 1 -- was x += 1",
        "nothing_like_it()",
        "if # {} > 0 print(1) end",
        "local s = [[hi!]] x = = 1",
        "print(Game.GetRules().range + 1)",
        "Game.GetEnemyPower()",
        "require('ailib').GetTile()",
        "local owners = {} print(Game.GetTile(0, 0).owner + 1)",
    ],
)
def test_no_advice_is_given_on_a_guess(write, line):
    assert ";" not in played(write, f"function turn()\n{line}\nend").console.text.iloc[-1]


def test_an_error_in_the_library_is_reviewed_and_debugged_at_the_line_that_called_it(write):
    match = played(write, USES + "function turn()\nlocal goal = nil\nailib.distance(goal, goal)\nend")
    assert match.review(0).table.source[1] == "mine.lua:4"
    with match.review(0).debug(1) as debugger:
        assert (debugger.stack[0].file, debugger.locals) == ("shared/ailib.lua", {"goal": "nil"})


def test_parameters_serve_as_an_ordinary_table(write):
    source = """local P = require("params").declare { own = { default = 1 }, empty = { default = 3 } }
    function turn()
      print(P.debug, P[Game.GetPiece(0, 0)] or 0, require("paths").find({ to = { { x = 2, y = 3 } }, costs = P }).cost)
    end"""
    assert played(write, source).console.text.tolist() == ["nil\t0\t6"]


def test_a_cell_pasted_into_a_file_plays(write):
    assert played(write, b"\n%%lua_ai mine\nfunction turn() print(1) end").console.source.tolist() == ["mine.lua:3"]


def forgetful(game):
    def build(site, _):
        game.build("line", *site)

    choice = game.decision("spread")
    for site in [(5, 5), *game.get_sites()]:
        choice.add(site, {})
    choice.take_best(build)


def test_a_choice_that_acts_and_returns_nothing_is_taken(write):
    source = """function turn()
      local choice = require("scoring").decision("spread")
      choice:add({ x = 5, y = 5 }, {})
      for _, site in ipairs(Game.GetSites()) do choice:add(site, {}) end
      choice:takeBest(function(site) Game.Build("line", site.x, site.y) end)
    end"""
    for match in (played(write, source), pl.Match("isle", [forgetful, "random"], seed=1).step_turn()):
        assert match.actions.ok.tolist() == [False, True, True]
        assert match.decisions.query("chosen").candidate.tolist() == [1]


def test_a_python_agents_slips_are_placed():
    class Nameless:
        def play(self, game): ...

    def careless(game):
        game.play(pl.Move("end"))

    with pytest.raises(pl.AIError, match="needs a method turn"):
        pl.AI(Nameless)
    source = pl.Match("isle", [careless, "random"]).play().console.source.iloc[-1]
    assert source.endswith(f":{careless.__code__.co_firstlineno + 1}")


def test_an_edited_copy_that_a_name_does_not_mean_is_pointed_out(write, tmp_path, monkeypatch):
    original = pl.AI("daft_wullie").script
    copy = write("ai_scripts/daft_wullie.lua", original.files[original.main])
    monkeypatch.chdir(write("notebooks/mine.lua", "").parent)
    pl.AI("daft_wullie")
    copy.write_text("function turn() end")
    with pytest.warns(UserWarning, match='write "../ai_scripts/daft_wullie.lua"'):
        assert pl.AI("daft_wullie").script == original
    with pytest.raises(pl.AIError, match=r"Did you mean 'mine\.lua'"):
        pl.AI("mine")
