import pytest

import powargrid_lab as pl

SCORER = """
local scoring, paths = require "scoring", require "paths"
function turn()
  print("thinking")
  paths.find { to = { { x = 5, y = 5 } }, purpose = "stroll" }
  Game.Build("line", 2, 2)
  local choice = scoring.decision("$wide^$")
  choice:add({ x = 2, y = 3 }, { prize = 2010, ["$x^$"] = -10 }, "best")
  choice:add({ x = 2, y = 3 }, { prize = 7 }, "second on its tile")
  choice:add({ x = 4, y = 4 }, { prize = 5 })
  choice:add({ x = 6, y = 4 }, { ["$x^$"] = -40 })
  choice:add(nil, { prize = 1 }, "wait")
  choice:takeBest(function(tile) return Game.Build("tower", tile.x, tile.y) end)
  scoring.decision("empty"):takeBest()
  Game.Build("line", 99, 0)
end
"""


@pytest.fixture(scope="session")
def played():
    """A whole game. Tests must not change it."""
    return pl.Match("pit", ["skirmish", "daft_wullie"], seed=1).play()


@pytest.fixture(scope="session")
def scored(tmp_path_factory):
    """One turn with known scores and awkward names, and then the opponent's fault."""
    folder = tmp_path_factory.mktemp("scored")
    (folder / "scorer.lua").write_text(SCORER)
    (folder / "faulty.lua").write_text("function turn() Game.Build('line', 8, 8); error('oops') end")
    seats = [{"plants": [[2, 1]]}, {"plants": [[8, 9]]}]
    field = pl.Map.from_dict({"name": "$field^$", "grid": "...........\n" * 11, "players": seats})
    ais = [pl.AI(folder / "scorer.lua", name="_$ai^$"), folder / "faulty.lua"]
    return pl.Match(field, ais, seed=1, rules={"first_turn_percent": 100}).play()
