-- Lesson 6. The route ends where a weapon can hit the plant, since the plant itself may be out of reach.

local ailib = require "ailib"
local paths = require "paths"

function turn()
  local spots, directions = ailib.firingSpots(ailib.findEnemyPieces("plant")[1])
  local route = paths.find { to = spots }
  local last = route[#route]
  for _, tile in ipairs(route) do
    if tile ~= last and not tile.piece then Game.Build("line", tile.x, tile.y) end
  end
  for i, spot in ipairs(spots) do
    if spot == last and not spot.piece then
      Game.Build(directions[i] and "cannon" or "tower", spot.x, spot.y, directions[i] or nil)
    end
  end
  Game.Charge(last.x, last.y)
end
