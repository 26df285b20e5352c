-- Overcharging burns a plant out in a few turns, so it is done in two cases only.

local ailib = require "ailib"
local scoring = require "scoring"
local survey = require "skirmisher.survey"

local rules = Game.GetRules()

local overcharge = {}

local function doIt(plant)
  return Game.Overcharge(plant.x, plant.y)
end

-- The damage that the enemy's weapons will do to a plant before our next turn: the charges that they
-- hold, and one more each as far as their owners' power goes.
local function damageComing(weapons)
  local damage, spent = 0, {}
  for _, weapon in ipairs(weapons) do
    local owner, shots = weapon.owner, weapon.charges
    spent[owner] = (spent[owner] or 0) + Game.GetPrice(rules.charge_costs[1], weapon.distance)
    if spent[owner] <= Game.GetPower(owner) + Game.GetIncome(owner) then shots = shots + 1 end
    damage = damage + shots * survey.damageOf(weapon)
  end
  return damage
end

-- The first case: the plant is about to be lost anyway.
function overcharge.salvage(situation)
  local choice
  for _, plant in ipairs(situation.plants) do
    if situation.aimedAt[plant] and not plant.overcharged then
      choice = choice or scoring.decision("overcharge")
      choice:add(plant, { damage_coming = damageComing(situation.aimedAt[plant]), hit_points = -plant.hp }, "doomed")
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
