-- Overcharging burns a plant out, so it is for plants with no future: when the game is won this turn, or
-- when the plant is lost anyway.

local ailib = require "ailib"
local fields = require "fields"
local scoring = require "scoring"
local danger = require "tactics.danger"
local Volley = require "tactics.volley"

local get, me, rules = fields.get, Game.GetMe(), Game.GetRules()

local overcharge = {}

-- Destroys every enemy plant in one volley, if that can be done. Returns whether it was.
function overcharge.toWin(view)
  local plants, targets, power = ailib.findPieces("plant", me), ailib.findEnemyPieces("plant"), view.power
  for _, plant in ipairs(plants) do
    if not plant.overcharged then power = power + rules.overcharge_power end
  end
  local volley = Volley.new(view, power)
  for _, plant in ipairs(targets) do
    if not volley:kill(plant) then return false end
  end
  if #volley.tiles == 0 then return false end

  local choice = scoring.decision("win")
  choice:add(targets[1], { power_to_spare = power - volley.price })
  return choice:takeBest(function()
    for _, plant in ipairs(plants) do
      if Game.GetMyPower() < volley.price and not plant.overcharged then Game.Overcharge(plant.x, plant.y) end
    end
    return volley:fire()
  end) ~= nil
end

-- Gets a last bit of power from a plant that we could not save. Returns whether there was one.
function overcharge.salvage(view)
  local underFire = view.plants * view.danger.fire * get("overcharged"):equals(0)
  if underFire:sum() == 0 or #ailib.findPieces("plant", me) == 1 then return false end
  local choice = scoring.decision("overcharge")
  choice:addGrid(underFire, { damage_coming = danger.coming(view), hit_points = -get("hp") })
  return choice:takeBest(function(plant) return Game.Overcharge(plant.x, plant.y) end, 0) ~= nil
end

return overcharge
