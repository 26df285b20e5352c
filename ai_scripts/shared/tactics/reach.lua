-- Where a player can build in one turn, and what the lines to get there would cost.
--
-- paths.reach counts steps. This counts power, since each line is dearer than the one before it.

local ailib = require "ailib"
local P = require "tactics.params"
local prices = require "tactics.prices"

local linePrice, NEVER = prices.line, math.huge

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
  local rank = {} -- of the best way to each tile so far; lower is better
  local pieces, known = network.pieces, network.distance
  for i = 1, #pieces do
    local piece = pieces[i]
    tiles[i], queue[i], cost[piece], distance[piece], steps[piece], rank[piece] = piece, piece, 0, known[piece], 0, -1
  end

  local head, last, perStep, maxSteps = 1, #queue, P.distance_cost, P.max_steps
  while head <= last do
    local tile = queue[head]
    local spent, further, laid = cost[tile], distance[tile] + 1, steps[tile]
    if not tile.piece or cleared[tile] then spent, laid = spent + linePrice[further - 1], laid + 1 end
    if spent <= power and laid < maxSteps then
      local beside, newRank = landBeside[tile], spent + perStep * further
      for i = 1, #beside do
        local onward = beside[i]
        local oldRank = rank[onward]
        if not oldRank and (not onward.piece or onward.owner == player or cleared[onward]) then
          tiles[#tiles + 1], oldRank = onward, NEVER
        end
        if oldRank and newRank < oldRank then
          cost[onward], distance[onward], from[onward], steps[onward] = spent, further, tile, laid
          rank[onward], last = newRank, last + 1
          queue[last] = onward
        end
      end
    end
    head = head + 1
  end
  return { tiles = tiles, cost = cost, distance = distance, from = from }
end
