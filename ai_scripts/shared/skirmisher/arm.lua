-- Placing a weapon to hit one piece.
--
-- Only that piece counts. Like the makers' AI, this does not see that a tower one tile over
-- would hit two.

local ailib = require "ailib"
local scoring = require "scoring"
local P = require "skirmisher.params"
local charge = require "skirmisher.charge"
local survey = require "skirmisher.survey"

local rules = Game.GetRules()

local TOWER = { name = "tower", piece = "tower" }
local CANNONS = {}
for _, direction in ipairs(ailib.DIRECTIONS) do
  CANNONS[direction] = { name = "cannon " .. direction, piece = "cannon", direction = direction }
end

-- The most power that a turn could have, if we waited for it.
local function mostPower(situation)
  return math.max(situation.power, Game.GetIncome(Game.GetMe()))
end

-- Builds and charges the best weapon against `target`. Returns whether it built one.
return function(situation, target)
  local hpLeft = survey.hpLeft(situation, target)
  if hpLeft <= 0 or Game.GetMyPower() < math.min(rules.tower_cost, rules.cannon_cost) then return false end

  local choice = scoring.decision("weapon")
  local spots, directions = ailib.firingSpots(target)
  local isForbidden, costOf = situation.isForbidden, Game.GetBuildCost
  for i = 1, #spots do
    local spot, weapon = spots[i], CANNONS[directions[i]] or TOWER
    local price = not isForbidden[spot] and costOf(weapon.piece, spot.x, spot.y)
    if price then
      choice:add(spot, charge.addWorth(situation, {
        damage = P.damage_score * math.min(hpLeft, survey.damageOf(weapon)),
        standoff = P.standoff_score * ailib.distance(spot, target),
        price = -price,
        noise = survey.noise(),
      }, target), weapon)
    end
  end

  local built = choice:takeBest(function(spot, weapon)
    local price = Game.GetBuildCost(weapon.piece, spot.x, spot.y)
    local shot = Game.GetPrice(rules.charge_costs[1], Game.GetDistance(spot.x, spot.y))
    if price > Game.GetMyPower() then return false, "not enough power" end
    -- An empty weapon only warns the enemy. Wait, unless no single turn could pay for both.
    if price + shot > Game.GetMyPower() and price + shot <= mostPower(situation) then
      return false, "nothing would be left to charge it"
    end
    return Game.Build(weapon.piece, spot.x, spot.y, weapon.direction)
  end)
  if built then charge.weapons(situation, { built }) end
  return built ~= nil
end
