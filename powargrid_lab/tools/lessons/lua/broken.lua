local ailib = require "ailib"
local paths = require "paths"

function turn()
  local plant = ailib.findEnemyPieces("plant")[0]
  local route = paths.find { to = { Game.GetTile(plant.x, plant.y) }, costs = { enemy = 1 } }
  for _, tile in ipairs(route) do
    if ailib.distance(tile, plant) <= Game.GetRules().cannon_range then
      if tile.piece ~= "tower" then Game.Build("tower", tile.x, tile.y) end
      Game.Charge(tile.y, tile.x)
      return
    end
    if not tile.piece then Game.Build("line", tile.x, tile.y) end
  end
end
