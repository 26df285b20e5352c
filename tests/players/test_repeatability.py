import pytest
from support import TABLES, assert_same_tables, run_python

import powargrid_lab as pl

FUSSY = """
local scoring = require "scoring"
function turn()
  local words, tiles, order = {}, {}, {}
  for i = 1, 40 do words["w" .. math.random(1000)] = math.random() / 3 end
  for _, site in ipairs(Game.GetSites()) do tiles[site], tiles[{x = site.x + 100, y = site.y}] = 1, 2 end
  for word in pairs(words) do order[#order + 1] = word end
  for tile in next, tiles do order[#order + 1] = tile.x end
  print(table.concat(order, " "), {}, print, ("%s"):format({}), os.clock(), pcall(string.rep))
  local choice = scoring.decision("sum")
  for _, site in ipairs(Game.GetSites()) do choice:add(site, words) end
  choice:takeBest(function(site) return Game.Build("line", site.x, site.y) end)
end
"""


def test_one_seed_gives_the_same_tables_in_other_processes_stepped_or_played(write):
    code = f"""
        import sys, powargrid_lab as pl
        for ais in (["skirmish", "skirmish"], [sys.argv[1], "random"]):
            match = pl.Match("marsh", ais, seed=7)
            while match.result is None:
                getattr(match, sys.argv[2])()
            assert match.unrepeatable is None and match.result.reason == "plants"
            for table in {TABLES}:
                print(getattr(match, table).to_csv())
    """
    script = write("fussy.lua", FUSSY)
    played, stepped = (
        run_python(code, script, how, PYTHONHASHSEED=seed) for how, seed in (("play", "1"), ("step", "2"))
    )
    assert played == stepped


def test_fifty_seeds_give_at_least_45_games():
    ai = pl.AI("skirmish")
    matches = (pl.Match("isle", [ai, ai], seed, rules={"round_limit": 8}).play() for seed in range(50))
    games = {str([turn.codes for turn in match.cursor.record.turns]) for match in matches}
    assert len(games) >= 45


def test_a_drawn_seed_is_kept():
    match = pl.Match("isle", ["random", "random"]).play()
    assert_same_tables(match, pl.Match("isle", ["random", "random"], match.seed).play())


def test_keys_come_in_a_fixed_order(printed):
    assert printed("""
        local t, seen = {b = 1, a = 1, [2.5] = 1, 1, 1, [true] = 1}, {}
        t[Game.GetTile(0, 1)], t[Game.GetTile(5, 0)] = 1, 1
        for key in pairs(t) do seen[#seen + 1] = tostring(key) end
        print(table.concat(seen, " "))
    """) == ["1 2 2.5 a b true (5, 0) (0, 1)"]


def test_next_allows_clearing_and_nesting(printed):
    assert printed("""
        local t, pairsSeen, cleared = {a = 1, b = 2, c = 3}, "", ""
        for one in next, t do for two in next, t do pairsSeen = pairsSeen .. one .. two .. " " end end
        for key in next, t do t[key] = nil cleared = cleared .. key .. tostring(next(t)) .. " " end
        print(pairsSeen .. cleared)
    """) == ["aa ab ac ba bb bc ca cb cc ab bc cnil "]


@pytest.mark.parametrize(
    "body", ["pairs({[{}] = 1, [{}] = 2})", "next(setmetatable({}, {__mode = 'v'}))", "collectgarbage('count')"]
)
def test_a_match_that_cannot_be_repeated_says_so(first_turn, body):
    match = first_turn(f"function turn() {body} end")
    assert match.unrepeatable
    assert "unrepeatable" in repr(match)


def test_each_seat_and_seed_has_its_own_random_numbers(write):
    script = write("r.lua", "math.randomseed(os.time()) function turn() print(math.random(1e9)) end")
    matches = [pl.Match("isle", [script, script], seed).step_turn().step_turn() for seed in range(3)]
    assert len({text for match in matches for text in match.console.text}) == 6
