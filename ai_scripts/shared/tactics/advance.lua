-- Laying lines: towards the enemy's plants, and back to pieces of ours that have been cut off.

local ailib = require "ailib"
local P = require "tactics.params"
local market = require "tactics.market"
local prices = require "tactics.prices"
local worth = require "tactics.worth"

local me = Game.GetMe()

-- The worth of a cut-off piece and all that are joined to it, which are added to the set `seen`.
local function stranded(piece, seen)
  seen[piece] = true
  local total = worth.plain(piece)
  for _, other in ipairs(ailib.neighbours(piece)) do
    if other.owner == me and not seen[other] then total = total + stranded(other, seen) end
  end
  return total
end

return function(view, offer)
  local reach, seen = view.reach, {}
  for _, tile in ipairs(view.route) do
    if ailib.isEnemy(tile.owner) then break end
    if not tile.piece and reach.cost[tile] then
      local price = reach.cost[tile] + prices.line[reach.distance[tile]]
      local reasons = { { "progress", P.step_worth } }
      offer(tile, "advance", price, reasons, function() return market.build(reach, tile, "line") end)
      break
    end
  end
  for _, tile in ipairs(reach.tiles) do
    if tile.piece and not tile.distance and not seen[tile] then
      local reasons = { { "repair", P.repair_share * stranded(tile, seen) } }
      offer(tile, "repair", reach.cost[tile], reasons, function() return market.build(reach, tile) end)
    end
  end
end
