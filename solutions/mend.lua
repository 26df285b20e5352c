-- Lesson 7. There were three mistakes.

local ailib = require "ailib"
local paths = require "paths"

function turn()
  local plant = ailib.findEnemyPieces("plant")[1] -- Lua counts from 1
  local route = paths.find { to = { Game.GetTile(plant.x, plant.y) }, costs = { enemy = 1 } }
  for _, tile in ipairs(route) do
    if ailib.distance(tile, plant) <= Game.GetRules().tower_range then -- not a cannon's range
      if tile.piece ~= "tower" then Game.Build("tower", tile.x, tile.y) end
      Game.Charge(tile.x, tile.y) -- x comes first
      return
    end
    if not tile.piece then Game.Build("line", tile.x, tile.y) end
  end
end
