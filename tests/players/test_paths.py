import pytest
from support import position, think

import powargrid_lab as pl


@pytest.mark.parametrize("seed", range(6))
def test_the_compiled_search_and_the_lua_one_find_equally_cheap_routes(write, seed):
    script = write(
        "twins.lua",
        """
        local paths, astar = require "paths", require "astar"
        local function someTiles()
          local tiles = {}
          for i = 1, math.random(4) do tiles[i] = {x = math.random(0, 17), y = math.random(0, 13)} end
          return tiles
        end
        function turn()
          for _ = 1, 15 do
            local costs, starts, goals = {}, someTiles(), someTiles()
            local function costOf(tile)
              if costs[tile] == nil then costs[tile] = math.random() > 0.25 and 0.25 + math.random() * 5 end
              return costs[tile]
            end
            local fast = paths.find {from = starts, to = goals, costs = costOf}
            local slow = astar.find(starts, goals, costOf, 0.25)
            print(fast and fast.cost or math.huge, slow and slow.cost or math.huge)
          end
        end""",
    )
    lines = pl.Match("marsh", [script, script], seed).step_turn().console.text
    fast, slow = zip(*(map(float, line.split()) for line in lines), strict=True)
    assert len(fast) == 15
    assert fast == pytest.approx(slow)


def test_routes_keep_off_water_allies_and_avoided_tiles(write):
    script = write(
        "s.lua",
        """function turn()
          print(unpack(require("paths").find {to = {{x = 2, y = 0}}, avoid = {{x = 1, y = 2}}, purpose = "test"}))
        end""",
    )
    log, _ = think(script, position("P0 ~ . P2\n. P1 . .\n. . . .\n. . . .", teams=[0, 0, 1]))
    assert log.console[0].text.split("\t")[3:6] == ["(0, 3)", "(1, 3)", "(2, 3)"]
    assert (log.searches[0].purpose, log.searches[0].cost) == ("test", 8)


def test_reach_gives_the_cost_of_each_goal_within_the_limit(printed):
    assert printed("""
        local near, far = Game.GetTile(2, 7), Game.GetTile(2, 2)
        local costs = require("paths").reach {player = 1, to = {near, far}, costs = {empty = 3}, limit = 9}
        print(costs[near], costs[far])
    """) == ["6\tnil"]


def test_a_negative_cost_names_its_tile(first_turn):
    match = first_turn("""function turn()
        require("paths").find {to = {}, costs = function(t) return t.x == 3 and -1 or 1 end} end""")
    assert "the cost of tile (3, 0) must be a number that is 0 or more, not -1" in match.console.text[0]
