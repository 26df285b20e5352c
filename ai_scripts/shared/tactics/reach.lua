-- Where a player can build in one turn, and what the lines to get there would cost.
--
-- paths.reach counts steps. This counts power, since each line is dearer than the one before it.

local ailib = require "ailib"
local P = require "tactics.params"
local prices = require "tactics.prices"

local linePrice = prices.line

local landBeside = setmetatable({}, { __index = function(known, tile)
  local land = {}
  for _, neighbour in ipairs(ailib.neighbours(tile)) do
    if neighbour.terrain == "land" then land[#land + 1] = neighbour end
  end
  known[tile] = land
  return land
end })

-- Spreads from `network`, which has the powered `pieces` and the `distance` of each, as far as `power`
-- goes. Tiles in the set `cleared` count as empty. Returns the list of `tiles` and, for each tile, the
-- `cost` of the lines before it, its `distance` from a plant, and the tile that it is reached `from`.
return function(player, network, power, cleared)
  local tiles, cost, distance, from, steps, queue = {}, {}, {}, {}, {}, {}
  for i, piece in ipairs(network.pieces) do
    tiles[i], queue[i], cost[piece], distance[piece], steps[piece] = piece, piece, 0, network.distance[piece], 0
  end

  local found, last, head, perStep, maxSteps = #tiles, #queue, 1, P.distance_cost, P.max_steps
  while head <= last do
    local tile = queue[head]
    local spent, further, laid = cost[tile], distance[tile] + 1, steps[tile]
    if not tile.piece or cleared[tile] then spent, laid = spent + linePrice[further - 1], laid + 1 end
    if spent + linePrice[further] <= power and laid < maxSteps then
      local beside = landBeside[tile]
      for i = 1, #beside do
        local onward = beside[i]
        local known, better = cost[onward]
        if known then
          better = from[onward] and spent + perStep * further < known + perStep * distance[onward]
        elseif not onward.piece or onward.owner == player or cleared[onward] then
          better, found = true, found + 1
          tiles[found] = onward
        end
        if better then
          cost[onward], distance[onward], from[onward], steps[onward], last = spent, further, tile, laid, last + 1
          queue[last] = onward
        end
      end
    end
    head = head + 1
  end
  return { tiles = tiles, cost = cost, distance = distance, from = from }
end
