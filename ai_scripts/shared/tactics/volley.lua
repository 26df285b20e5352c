-- Planning a volley that kills at once: several weapons, and the lines that they share.

local ailib = require "ailib"
local prices = require "tactics.prices"
local Reach = require "tactics.reach"

local me = Game.GetMe()

local LINE = { piece = "line" }

local Volley = {}
Volley.__index = Volley

-- A grid as a table, which reads each tile when it is first wanted. `convert` may change the value.
local function lookUp(grid, convert)
  return setmetatable({}, { __index = function(known, tile)
    local value = grid:at(tile)
    if convert then value = convert(value) or false end
    known[tile] = value
    return value
  end })
end

-- An empty plan, which may cost up to `power`.
function Volley.new(view, power)
  local lines, distance, from = view.reach.lines, view.reach.distance, view.reach.from
  local inReach = lines:atMost(power - prices.firstCharge[1]) * (view.reach.sites + view.weapons)
  local reach = { cost = lines:values(inReach), distance = lookUp(distance), from = lookUp(from, Reach.tileOf) }
  return setmetatable({
    view = view, reach = reach, power = power, price = 0,
    tiles = {},    -- in an order in which they can be built on
    planned = {},  -- for each of those, a line or a weapon
    distance = {},
    damage = {},   -- for each enemy piece, what the plan does to it
  }, Volley)
end

-- The cheapest way to get power to a spot: the price of the new lines, the spot's distance, and the
-- last tile that needs a line.
function Volley:connection(spot)
  local reach, planned = self.reach, self.planned
  if planned[spot] then return -prices.line[self.distance[spot]], self.distance[spot] end
  if self.price == 0 or reach.cost[spot] == 0 then return reach.cost[spot], reach.distance[spot], reach.from[spot] end
  for _, beside in ipairs(ailib.neighbours(spot)) do
    if planned[beside] then return 0, self.distance[beside] + 1 end
  end
  local price, tile = 0, reach.from[spot]
  while tile and not planned[tile] and not tile.distance do
    if not tile.piece then price = price + prices.line[reach.distance[tile]] end
    tile = reach.from[tile]
  end
  return price, reach.distance[spot], reach.from[spot]
end

-- The price of one shot from a spot; nil if the spot is not to be had.
function Volley:priceOf(spot, weapon)
  if (self.planned[spot] or LINE) ~= LINE then return nil end
  local standing = prices.weaponOn(spot) == weapon and spot.charges == 0
  if not standing and spot.piece and spot.piece ~= "line" then return nil end
  local lines, distance = self:connection(spot)
  return lines + prices.firstCharge[distance] + (standing and 0 or prices[weapon.piece][distance])
end

function Volley:plan(tile, what, distance, before)
  if before and not self.planned[before] and not before.distance then
    self:plan(before, LINE, self.reach.distance[before], self.reach.from[before])
  end
  if not self.planned[tile] then table.insert(self.tiles, tile) end
  self.planned[tile], self.distance[tile] = what, distance
end

-- Adds shots, the cheapest for their damage first, until `target` is dead. Returns whether the power is enough.
function Volley:kill(target)
  local spots, directions = ailib.firingSpots(target, me)
  local cost, hp = self.reach.cost, self.view.targets.hpLeft:at(target)
  while true do
    local needed = hp - (self.damage[target] or 0)
    if needed <= 0 then return true end
    local best, bestPrice, bestRate = nil, nil, math.huge
    for i = 1, #spots do
      local weapon = cost[spots[i]] and prices.WEAPONS[directions[i]]
      local price = weapon and weapon.damage > 0 and self:priceOf(spots[i], weapon)
      local rate = price and price / math.min(needed, weapon.damage)
      if rate and rate < bestRate then best, bestPrice, bestRate = i, price, rate end
    end
    if not best or self.price + bestPrice > self.power then return false end

    local spot, weapon = spots[best], prices.WEAPONS[directions[best]]
    self:plan(spot, weapon, select(2, self:connection(spot)))
    self.price = self.price + bestPrice
    for _, hit in ipairs(ailib.targets(spot, weapon.direction)) do
      self.damage[hit] = (self.damage[hit] or 0) + weapon.damage
    end
  end
end

-- Builds and charges all that was planned. Returns true, or false and the reason.
function Volley:fire()
  for _, tile in ipairs(self.tiles) do
    local what, done, reason = self.planned[tile], true, nil
    if tile.piece ~= what.piece and (what ~= LINE or not tile.piece) then
      done, reason = Game.Build(what.piece, tile.x, tile.y, what.direction)
    end
    if done and what ~= LINE then done, reason = Game.Charge(tile.x, tile.y) end
    if not done then return false, reason end
  end
  return true
end

return Volley
