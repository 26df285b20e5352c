-- Overcharging burns a plant out in a few turns, so it is done in two cases only.

local ailib = require "ailib"
local scoring = require "scoring"
local survey = require "skirmisher.survey"

local rules = Game.GetRules()

local overcharge = {}

local function doIt(plant)
  return Game.Overcharge(plant.x, plant.y)
end

-- This turn's work may have doomed a weapon, or put a line in a cannon's way.
local function stillThreatens(situation, weapon, plant)
  local isScreened = weapon.direction and ailib.targets(weapon, weapon.direction, weapon.owner)[1] ~= plant
  return not isScreened and survey.hpLeft(situation, weapon) > 0
end

-- The damage that a plant can count on before our next turn: the charges that weapons hold, and one more
-- shot if the enemy can pay for it. That shot does not count where overcharging would save the enemy firing it.
local function damageComing(situation, plant)
  local held, oneMore = 0, 0
  for _, weapon in ipairs(situation.aimedAt[plant]) do
    if stillThreatens(situation, weapon, plant) then
      local damage, power = survey.damageOf(weapon), Game.GetPower(weapon.owner) + Game.GetIncome(weapon.owner)
      held = held + weapon.charges * damage
      if Game.GetPrice(rules.charge_costs[1], weapon.distance) <= power then oneMore = math.max(oneMore, damage) end
    end
  end
  return plant.hp > rules.overcharge_damage and held + oneMore or held
end

-- The first case: the plant is about to be lost anyway.
function overcharge.salvage(situation)
  local choice
  for _, plant in ipairs(situation.plants) do
    if situation.aimedAt[plant] and not plant.overcharged then
      choice = choice or scoring.decision("overcharge")
      choice:add(plant, { damage_coming = damageComing(situation, plant), hit_points = -plant.hp }, "doomed")
    end
  end
  if not choice then return end
  choice:takeAll(function(plant)
    if #situation.plants == 1 and plant.hp <= rules.overcharge_damage then return false, "it would lose the game" end
    return doIt(plant)
  end, 0)
end

-- The second case: we have more plants than the enemy, and are just short of a price worth paying.
function overcharge.toReach(situation, price)
  local short = price - Game.GetMyPower()
  if short <= 0 or short > rules.overcharge_power then return end
  if situation.plantsToBuild > 0 then return end -- it makes no sense to burn one plant while saving for another
  local lasting = {}
  for _, plant in ipairs(situation.plants) do
    if not plant.overcharged then lasting[#lasting + 1] = plant end
  end
  if #lasting <= #ailib.findEnemyPieces("plant") then return end

  local choice = scoring.decision("overcharge")
  for _, plant in ipairs(lasting) do
    -- The plant that we would miss least is one that is hurt, or under fire.
    choice:add(plant, { hit_points = -plant.hp, under_fire = #(situation.aimedAt[plant] or {}) }, "to reach")
  end
  choice:takeBest(doIt)
end

return overcharge
