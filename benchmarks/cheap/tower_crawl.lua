-- Buys two plants a turn, and spends the rest on lines towards the enemy and towers wherever they hit most.

local ailib = require "ailib"
local paths = require "paths"

local function buildBest(piece, worthOf)
  local best, most = nil, 0
  for _, site in ipairs(Game.GetSites()) do
    local worth = ailib.getBuildCost(piece, site) <= Game.GetMyPower() and worthOf(site) or 0
    if worth > most then best, most = site, worth end
  end
  return best and Game.Build(piece, best.x, best.y) and best
end

function turn()
  for _, tower in ipairs(ailib.findPieces("tower", Game.GetMe())) do
    if #ailib.targets(tower) > 1 then Game.Charge(tower.x, tower.y) end
  end
  local enemy = ailib.findEnemyPieces()
  for _ = 1, 2 do buildBest("plant", function(site) return ailib.distanceToNearest(site, enemy) end) end
  local costs = { own = 1, empty = 3, enemy = 20 }
  for _, tile in ipairs(paths.find { to = ailib.findEnemyPieces("plant"), costs = costs, jitter = 0.01 } or {}) do
    if not tile.piece and not Game.Build("line", tile.x, tile.y) then break end
  end
  repeat
    local tower = buildBest("tower", function(site) return #ailib.targets(site) end)
  until not (tower and Game.Charge(tower.x, tower.y))
end
