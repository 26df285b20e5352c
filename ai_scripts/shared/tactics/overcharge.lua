-- Overcharging burns a plant out, so it is for plants with no future: when the game is won this turn, or
-- when the plant is lost anyway.

local ailib = require "ailib"
local scoring = require "scoring"
local prices = require "tactics.prices"
local survey = require "tactics.survey"
local Volley = require "tactics.volley"

local rules = Game.GetRules()

local overcharge = {}

-- Destroys every enemy plant in one volley, if that can be done. Returns whether it was.
function overcharge.toWin(view)
  local power = view.power
  for _, plant in ipairs(view.plants) do
    if not plant.overcharged then power = power + rules.overcharge_power end
  end
  local volley = Volley.new(view, survey.ourReach(power))
  for _, plant in ipairs(view.enemyPlants) do
    if not volley:kill(plant, power) then return false end
  end
  if #volley.tiles == 0 then return false end

  local choice = scoring.decision("win")
  choice:add(view.enemyPlants[1], { power_to_spare = power - volley.price })
  return choice:takeBest(function()
    for _, plant in ipairs(view.plants) do
      if Game.GetMyPower() < volley.price and not plant.overcharged then Game.Overcharge(plant.x, plant.y) end
    end
    return volley:fire()
  end) ~= nil
end

-- The damage that a plant will take from the charges that enemies hold, and one more for each weapon.
local function damageComing(view, plant)
  local damage = 0
  for _, foe in ipairs(view.foes) do
    for _, weapon in ipairs(foe.weapons) do
      for _, hit in ipairs(foe.network.distance[weapon] and ailib.targets(weapon, weapon.direction, foe.seat) or {}) do
        if hit == plant then damage = damage + (weapon.charges + 1) * prices.weaponOn(weapon).damage end
      end
    end
  end
  return damage
end

-- Gets a last bit of power from a plant that we could not save. Returns whether there was one.
function overcharge.salvage(view)
  local choice
  for _, plant in ipairs(view.plants) do
    if view.fire[plant] and not plant.overcharged and #view.plants > 1 then
      choice = choice or scoring.decision("overcharge")
      choice:add(plant, { damage_coming = damageComing(view, plant), hit_points = -plant.hp })
    end
  end
  return choice ~= nil and choice:takeBest(function(plant) return Game.Overcharge(plant.x, plant.y) end, 0) ~= nil
end

return overcharge
