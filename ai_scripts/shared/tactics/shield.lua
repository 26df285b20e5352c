-- Defending with lines. A cannon's shot stops at the first piece of ours, so the cheapest piece there is
-- can take a hit for a plant. And no weapon can be built on a tile that we hold.

local ailib = require "ailib"
local P = require "tactics.params"
local danger = require "tactics.danger"
local market = require "tactics.market"
local prices = require "tactics.prices"
local worth = require "tactics.worth"

local me, rules = Game.GetMe(), Game.GetRules()

-- Cannons on the board. One that our volley cuts off loses its charge, but can be reconnected.
local function blockCannons(foe, credit)
  for _, cannon in ipairs(foe.weapons) do
    local hit = cannon.direction and ailib.targets(cannon, cannon.direction, foe.seat)[1]
    if hit and hit.owner == me and hit.piece ~= "line" then
      local shots = P.shield_share + (foe.network.distance[cannon] and cannon.charges or 0)
      for _, tile in ipairs(ailib.inRange(cannon, cannon.direction)) do
        if tile == hit then break end
        credit(tile, "shield", shots * worth.loss(hit, rules.cannon_damage))
      end
    end
  end
end

-- A weapon that has been cut off stays so if we take the ground that its line has to cross.
local function sealCuts(view, foe, credit)
  for _, weapon in ipairs(foe.weapons) do
    local tile, value = foe.reach.from[weapon], P.seal_share * (worth.plain(weapon) + view.harm[weapon])
    while tile do
      credit(tile, "seal", value)
      tile = foe.reach.from[tile]
    end
  end
end

-- Weapons still to come. A line in a lane stops the cannons beyond it, but not those nearer to the plant.
local function denySpots(view, plant, credit)
  local loss = P.cannon_fear * worth.loss(plant, rules.cannon_damage)
  for _, direction in ipairs(ailib.DIRECTIONS) do
    local lane, fears = danger.lane(view, plant, direction)
    for i = 1, #fears do credit(lane[i], "lane", loss * (fears[#fears] - (fears[i - 1] or 0))) end
  end
  loss = P.tower_fear * worth.loss(plant, rules.tower_damage)
  for _, spot in ipairs(ailib.inRange(plant)) do
    if not spot.piece then credit(spot, "tower_spot", loss * view.towerFear[spot]) end
  end
end

return function(view, offer)
  local reach, tiles, reasons = view.reach, {}, {}
  local function credit(tile, name, value)
    if value <= 0 or tile.piece or not reach.cost[tile] then return end
    if not reasons[tile] then tiles[#tiles + 1], reasons[tile] = tile, {} end
    table.insert(reasons[tile], { name, value })
  end

  for _, foe in ipairs(view.foes) do
    blockCannons(foe, credit)
    sealCuts(view, foe, credit)
  end
  for _, plant in ipairs(view.plants) do denySpots(view, plant, credit) end
  for _, tile in ipairs(tiles) do
    local price = reach.cost[tile] + prices.line[reach.distance[tile]]
    offer(tile, "claim", price, reasons[tile], function() return market.build(reach, tile, "line") end)
  end
end
