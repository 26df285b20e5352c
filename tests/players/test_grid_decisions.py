"""A decision that takes its candidates from grids is like one that lists them one by one."""

import zipfile

import numpy as np
import pandas as pd
import pytest
from support import assert_same_tables

import powargrid_lab as pl

LUA = """
    local fields, scoring = require "fields", require "scoring"
    local function list(choice, where, terms, option) %s end
    function turn()
      local x, y = fields.get("x"), fields.get("y")
      local near = fields.get("open") * fields.get("reach"):atMost(10)
      local choice = scoring.decision("build")
      choice:add(nil, { wait = 3.5 }, "wait")
      list(choice, near, { down = y, right = x / 4, no = false }, "line")
      list(choice, fields.of(0), { never = 1 }, "plant")
      list(choice, near * x:below(3), { down = y, keen = 1 }, { name = "tower" })
      choice:takeAll(function(tile, option)
        return tile and Game.Build(option.name or option, tile.x, tile.y) or false
      end, 2)
      list(scoring.decision("unused"), near, { left = -x })
    end
"""
ONE_BY_ONE = """
    for _, tile in ipairs(where:tiles()) do
      local values = {}
      for name, term in pairs(terms) do values[name] = term and fields.of(term):at(tile) end
      choice:add(tile, values, option)
    end
""".replace("\n", " ")


def agent(game):
    near = game.empty & (game.field("reach") <= 10)
    choice = game.decision("build")
    choice.add_grid(near, {"right": game.x / 4, "down": game.y}, "line")
    choice.add(None, {"wait": 3.5}, "wait")
    choice.add_grid(False, {"never": 1}, "plant")
    choice.add_grid(near & (game.x < 3), {"down": game.y, "keen": 1}, "tower")
    choice.take_all(lambda tile, option: bool(tile and game.build(option, *tile)), 2)
    game.decision("unused").add_grid(near, {"left": -game.x})


@pytest.fixture
def ais(write):
    return {
        "listed": pl.AI(write("listed/ai.lua", LUA % ONE_BY_ONE), name="ai"),
        "lua": pl.AI(write("grids/ai.lua", LUA % "choice:addGrid(where, terms, option)"), name="ai"),
        "python": pl.AI(agent, name="ai"),
    }


def play(ai):
    return pl.Match("isle", [ai, "random"], seed=1, rules={"round_limit": 3}).play()


def assert_alike(match, other):
    for table in ("decisions", "terms", "actions"):
        frames = [getattr(each, table).drop(columns="source", errors="ignore") for each in (match, other)]
        pd.testing.assert_frame_equal(*frames, obj=table)


@pytest.mark.parametrize("kind", ["lua", "python"])
def test_it_logs_explains_and_forks_like_any_other(ais, kind):
    match, plain = play(ais[kind]), play(ais["listed"])
    assert_alike(match, plain)
    assert set(match.decisions.reason.dropna()) == {"declined", "below the minimum score", "never tried"}
    worst = match.decisions.query("decision == 0 and x == 2 and y == 0").iloc[0]
    assert repr(match.why_not(0, (2, 0))) == repr(plain.why_not(0, (2, 0)))
    forks = [each.fork(decision=worst).play() for each in (match, plain)]
    assert_alike(*forks)
    assert forks[0].actions.candidate[0] == worst.candidate
    figures = [each.heatmap(decision=0, weights={"down": -2}) for each in (match, plain)]
    assert len({tuple(text.get_text() for text in figure.axes[0].texts) for figure in figures}) == 1
    assert pl.diff(ais[kind], ais["listed"], [plain]).empty


@pytest.mark.parametrize("kind", ["lua", "python"])
def test_it_is_saved_and_stored(ais, kind, tmp_path):
    match = play(ais[kind])
    match.save(tmp_path / "match.zip")
    assert_same_tables(pl.load(tmp_path / "match.zip"), match)
    options = {"against": ["random"], "maps": ["isle"], "games": 2, "rules": {"round_limit": 3}, "workers": 1}
    pl.tournament([ais[kind]], store=tmp_path / "store", **options)
    assert_alike(pl.load(tmp_path / "store").match(0), pl.tournament([ais["listed"]], **options).match(0))


def test_columns_that_do_not_fit_are_a_damaged_file(ais, tmp_path):
    play(ais["lua"]).save(tmp_path / "good.zip")
    with zipfile.ZipFile(tmp_path / "good.zip") as good, zipfile.ZipFile(tmp_path / "bad.zip", "w") as bad:
        for name in good.namelist():
            bad.writestr(name, good.read(name).replace(b'"down": [', b'"down": [1, '))
    with pytest.raises(pl.FileError, match="columns differ"):
        pl.load(tmp_path / "bad.zip")


HEAD = 'local fields, choice = require "fields", require("scoring").decision("c")\nlocal all = fields.of(1)\n'


def test_a_whole_number_takes_two_bytes_of_the_log(first_turn):
    body = 'for _ = 1, 100 do choice:addGrid(all, { a = 1, b = fields.get("x") }) end'
    match = first_turn(f"{HEAD}function turn() {body} end")
    assert len(match.decisions) == 12100
    assert len(match.cursor.record.turns[0].packed_log) < 6.5 * 12100


def test_a_scale_multiplies_and_rounds_each_term(first_turn):
    body = 'choice:addGrid(fields.get("own"), { a = 1.3, b = -2 }, nil, fields.get("x")) print(choice:bestScore())'
    match = first_turn(f"{HEAD}function turn() {body} end")
    assert match.terms.value.tolist() == [3, -4, 10, -16]
    assert match.console.text.tolist() == ["-1"]


def test_a_decision_too_large_for_the_log_is_a_fault(first_turn):
    body = "for _ = 1, 2000 do choice:addGrid(all, { a = 0.5 }) end pcall(choice.takeBest, choice)"
    match = first_turn(f"{HEAD}function turn() {body} end", budget=pl.Budget(log_megabytes=1))
    assert match.result.reason == "memory"
    assert "too large for its log" in match.console.text.iloc[-1]


@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [
        ("choice:addGrid({}, {})", "needs a grid first"),
        ("choice:addGrid(all, all)", "needs a table of terms"),
        ("choice:addGrid(all, { all })", "must be text"),
        ("choice:addGrid(all, { a = {} })", "expected a grid or a number"),
        ('choice:addGrid(all, { a = 1, far = fields.get("reach") }) choice:takeBest()', "'far' is not a finite"),
        ("choice:addGrid(all, {}) choice:takeBest() choice:add(nil, {})", "takes no more candidates"),
    ],
)
def test_a_mistake_in_lua_is_explained_at_its_line(first_turn, mistake, complaint):
    error = first_turn(f"{HEAD}function turn()\n{mistake}\nend").console.iloc[-1]
    assert complaint in error.text
    assert error.source == "mine.lua:4"


@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [
        (lambda game, choice: choice.add_grid(np.ones(3), {}), "a grid of shape (11, 11)"),
        (lambda game, choice: choice.add_grid(True, game.x), "terms must be a dict"),
        (lambda game, choice: choice.add_grid(True, {"far": game.field("reach")}), "'far' is not a finite"),
        (lambda game, choice: (choice.add_grid(True, {}), choice.take_best(), choice.add(None, {})), "no more"),
    ],
)
def test_a_mistake_in_python_is_explained(mistake, complaint):
    match = pl.Match("isle", [lambda game: mistake(game, game.decision("c")), "random"], seed=1).step_turn()
    assert complaint in match.console.text.iloc[-1]
