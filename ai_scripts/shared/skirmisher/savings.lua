-- Keeping power back. Plants are built last, in housekeeping, and a fight can swallow any amount of
-- power. So the price of this turn's plants is set aside first, and the other stages spend the rest.

local ailib = require "ailib"
local P = require "skirmisher.params"

local me, rules = Game.GetMe(), Game.GetRules()

local savings = {}

-- Only beside another plant does a new one cost no more than we keep back for it.
local function hasRoom(situation)
  for _, plant in ipairs(situation.plants) do
    for _, tile in ipairs(ailib.neighbours(plant)) do
      if ailib.getBuildCost("plant", tile) and not situation.isForbidden[tile] then return true end
    end
  end
  return false
end

-- How many plants to keep power back for in this turn.
function savings.plantsToBuild(situation)
  local missing = math.min(P.plants_wanted, P.max_plants) - #situation.plants
  if missing <= 0 or not hasRoom(situation) then return 0 end
  return math.min(missing, P.plants_per_turn)
end

-- The power to leave in the substations: as much as buys one more plant next turn, or else none.
function savings.toStore(situation)
  local price = rules.plant_cost
  if situation.plantsToBuild == 0 or price == 0 then return 0 end
  local income = Game.GetIncome(me) + rules.plant_ramp * math.floor(situation.power / price)
  if income >= P.plants_per_turn * price then return 0 end
  local short = price - income % price
  local room = #ailib.findPieces("substation", me) * rules.substation_storage
  return short <= math.min(room, situation.power % price) and short or 0
end

-- The power that may go on lines and weapons.
function savings.spare(situation)
  local power = Game.GetMyPower()
  if situation.plantsToBuild == 0 or rules.plant_cost == 0 then return power end
  -- An opening turn that is too poor for a plant does best to leave its power for a substation.
  if Game.GetRound() == 1 and situation.power < rules.plant_cost then return 0 end
  local plants = math.min(situation.plantsToBuild, math.floor(power / rules.plant_cost))
  return math.max(0, power - plants * rules.plant_cost - situation.toStore)
end

-- What a decision answers for a candidate that the spare power does not pay for.
function savings.refuse(price)
  return false, price > Game.GetMyPower() and "not enough power" or "the power is kept back for plants"
end

return savings
