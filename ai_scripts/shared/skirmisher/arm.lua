-- Placing a weapon to hit one piece.
--
-- Only that piece counts. Like the makers' AI, this does not see that a tower one tile over
-- would hit two.

local ailib = require "ailib"
local scoring = require "scoring"
local P = require "skirmisher.params"
local charge = require "skirmisher.charge"
local savings = require "skirmisher.savings"
local survey = require "skirmisher.survey"

local rules = Game.GetRules()

local TOWER = { name = "tower", piece = "tower" }
local CANNONS = {}
for _, direction in ipairs(ailib.DIRECTIONS) do
  CANNONS[direction] = { name = "cannon " .. direction, piece = "cannon", direction = direction }
end

local arm = {}

-- Whether the spare power would buy any weapon at all.
function arm.isAffordable(situation)
  return savings.spare(situation) >= math.min(rules.tower_cost, rules.cannon_cost)
end

-- The most power that a turn could have, if we waited for it.
local function mostPower(situation)
  return math.max(situation.power, Game.GetIncome(Game.GetMe()))
end

-- The decision among all the weapons that we could build against `target`; nil if there are none.
local function candidates(situation, target, hpLeft)
  local choice
  local spots, directions = ailib.firingSpots(target)
  for i = 1, #spots do
    local spot, weapon = spots[i], CANNONS[directions[i]] or TOWER
    local price = not situation.isForbidden[spot] and Game.GetBuildCost(weapon.piece, spot.x, spot.y)
    if price then
      choice = choice or scoring.decision("weapon")
      choice:add(spot, charge.addWorth(situation, {
        damage = P.damage_score * math.min(hpLeft, survey.damageOf(weapon)),
        tower = weapon == TOWER and P.tower_score,
        standoff = P.standoff_score * ailib.distance(spot, target),
        price = -price,
        noise = survey.noise(),
      }, target), weapon)
    end
  end
  return choice
end

-- Builds and charges the best weapon against `target`, unless that is doomed already. Returns the weapon.
function arm.against(situation, target)
  local hpLeft = survey.hpLeft(situation, target)
  local choice = hpLeft > 0 and arm.isAffordable(situation) and candidates(situation, target, hpLeft)
  if not choice then return nil end

  local spare = savings.spare(situation)
  local built = choice:takeBest(function(spot, weapon)
    local price = Game.GetBuildCost(weapon.piece, spot.x, spot.y)
    local shot = Game.GetPrice(rules.charge_costs[1], Game.GetDistance(spot.x, spot.y))
    if price > spare then return savings.refuse(price) end
    -- An empty weapon only warns the enemy. Wait, unless no single turn could pay for both.
    if price + shot > spare and price + shot <= mostPower(situation) then
      return false, "nothing would be left to charge it"
    end
    return Game.Build(weapon.piece, spot.x, spot.y, weapon.direction)
  end)
  if built then charge.first(situation, { built }, 0) end
  return built
end

return arm
