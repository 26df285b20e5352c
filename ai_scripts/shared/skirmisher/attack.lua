-- Attacking: fire what we have, advance along the route, and shoot at whatever ends it.
-- While power is left, plan another route and do the same again.

local ailib = require "ailib"
local paths = require "paths"
local P = require "skirmisher.params"
local arm = require "skirmisher.arm"
local charge = require "skirmisher.charge"
local overcharge = require "skirmisher.overcharge"
local savings = require "skirmisher.savings"
local survey = require "skirmisher.survey"

local rules = Game.GetRules()
local STEPS = { own = 1, empty = 1, enemy = 1 } -- with these costs, a search counts steps
local RELAY_SETBACK = 2 -- how many tiles behind the front a relay stands

-- The piece that the route leads up to, and the place on the route from which to shoot at it.
local function front(route)
  for i = 2, #route do
    if ailib.isEnemy(route[i].owner) then return route[i], i - 1 end
  end
  return route.target, #route
end

-- What it costs to lay the route as far as `spot`, and to put a charged cannon there.
local function priceOf(route, spot)
  local distance, price = route[1].distance, 0
  for i = 2, spot do
    distance = distance + 1
    if i < spot and not route[i].piece then price = price + Game.GetPrice(rules.line_cost, distance) end
  end
  return price + Game.GetPrice(rules.cannon_cost, distance) + Game.GetPrice(rules.charge_costs[1], distance)
end

-- Builds a piece if the spare power pays for it, and returns whether it did.
local function buy(situation, piece, tile)
  local price = ailib.getBuildCost(piece, tile)
  return price and price <= savings.spare(situation) and Game.Build(piece, tile.x, tile.y)
end

-- Lays lines on the route's empty tiles from `first` to `last`. Returns whether it got all the way.
local function layLines(situation, route, first, last)
  for i = first, last do
    if not route[i].piece and not buy(situation, "line", route[i]) then return false end
  end
  return true
end

-- The piece of ours through which another gets its power.
local function supplierOf(piece)
  for _, other in ipairs(ailib.neighbours(piece)) do
    if other.owner == piece.owner and other.distance == piece.distance - 1 then return other end
  end
  return piece
end

-- Prices count from the nearest plant, so far from home a defender gets two shots for the price of
-- our one. A plant just behind the front evens that out.
local function buildRelay(situation, head)
  if not head.distance or head.distance < P.relay_distance or #situation.plants >= P.max_plants then return end
  local site = head
  for _ = 1, RELAY_SETBACK do site = supplierOf(site) end
  if not situation.isForbidden[site] and buy(situation, "plant", site) then
    situation.plantsToBuild = math.max(0, situation.plantsToBuild - 1)
  end
end

-- Places weapons until a piece is doomed, or the power or the places run out. Returns whether it placed any.
local function destroy(situation, piece)
  local weapon, last = arm.against(situation, piece), nil
  while weapon do
    -- A gap that opens now is filled at once. A second charge opens it after the enemy's turn, for us.
    if piece.piece ~= "plant" then charge.second(situation, { weapon }) end
    last = weapon
    weapon = arm.against(situation, piece)
  end
  if last and survey.hpLeft(situation, piece) > 0 then charge.second(situation, { last }) end
  return last ~= nil
end

-- Shoots at the targets that are so near that they need no route.
local function destroyNearTargets(situation)
  if #situation.targets == 0 or not arm.isAffordable(situation) then return end
  local limit = situation.longestShot + 1
  local near = paths.reach { to = situation.targets, costs = STEPS, limit = limit, purpose = "range" }
  for _, target in ipairs(situation.targets) do
    if near[target] then destroy(situation, target) end
  end
end

-- Works on the route. Returns the tile at which the work ended, or nothing if the power ran out on the way.
local function advance(situation)
  local route = situation.route
  local piece, spot = front(route)
  if piece == route.target then overcharge.toReach(situation, priceOf(route, spot)) end
  buildRelay(situation, route[1])
  if not layLines(situation, route, 2, spot - 1) then return nil end
  if spot > 2 then buildRelay(situation, route[spot - 1]) end
  if not destroy(situation, piece) then layLines(situation, route, spot, spot) end -- hold the tile for later
  -- The pieces behind the first would close the gap, so the route is cleared some way ahead.
  for i = spot + 2, math.min(#route, spot + P.breach_depth) do
    if ailib.isEnemy(route[i].owner) then destroy(situation, route[i]) end
  end
  return piece == route.target and route[spot] or piece
end

return function(situation)
  charge.first(situation)
  destroyNearTargets(situation)
  local dealtWith = {} -- later routes keep off these tiles, and so open new fronts
  while #dealtWith < P.max_fronts and savings.spare(situation) >= rules.line_cost do
    local isStale = #dealtWith > 0 or situation.route and survey.hpLeft(situation, situation.route.target) <= 0
    if isStale then situation.plan(situation, dealtWith) end
    local reached = situation.route and advance(situation)
    if not reached then break end
    table.insert(dealtWith, reached)
  end
  if #dealtWith > 0 then destroyNearTargets(situation) end
end
