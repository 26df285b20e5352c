-- Attacking: fire what we have, advance along the route, and shoot at whatever ends it.

local ailib = require "ailib"
local P = require "skirmisher.params"
local arm = require "skirmisher.arm"
local charge = require "skirmisher.charge"
local overcharge = require "skirmisher.overcharge"
local survey = require "skirmisher.survey"

local rules = Game.GetRules()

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

-- While all is quiet and the target is still out of reach, another plant is worth more than haste.
local function keptBack(situation, price)
  local quiet = not situation.inDanger and #situation.threats == 0 and price > Game.GetMyPower()
  local wanted = quiet and #situation.plants < P.plants_wanted and Game.GetMyPower() >= rules.plant_cost
  return wanted and rules.plant_cost or 0
end

-- Lays lines on the route's empty tiles from `first` to `last`. Returns whether it got all the way.
local function layLines(route, first, last, reserve)
  for i = first, last do
    local tile = route[i]
    if not tile.piece then
      if ailib.getBuildCost("line", tile) > Game.GetMyPower() - reserve then return false end
      Game.Build("line", tile.x, tile.y)
    end
  end
  return true
end

-- Works on the route. Returns whether it placed a weapon, or else the piece that holds it up.
local function advance(situation)
  local route = situation.route
  local target, spot = front(route)
  situation.isObstacle[target] = target ~= route.target
  local price = priceOf(route, spot)
  if target == route.target then overcharge.toReach(situation, price) end
  local reserve = keptBack(situation, price)
  if not layLines(route, 2, spot - 1, reserve) or reserve > 0 then return false end
  if arm(situation, target) then return true end
  layLines(route, spot, spot, 0) -- hold the tile until it can be armed or passed
  return false, target ~= route.target and target
end

return function(situation)
  charge.weapons(situation)
  local heldUpBy, fresh = {}, not situation.route or survey.hpLeft(situation, situation.route.target) > 0
  while Game.GetMyPower() >= rules.line_cost do
    if not fresh then situation.plan(situation, heldUpBy) end
    if not situation.route then return end
    local armed, obstacle = advance(situation)
    if not armed then
      if not obstacle or #heldUpBy + 1 >= P.max_fronts or Game.GetMyPower() < rules.cannon_cost then return end
      table.insert(heldUpBy, obstacle)
    end
    fresh = false
  end
end
