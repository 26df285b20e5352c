-- Housekeeping with what is left: more plants, second charges, and a substation for power that would be lost.

local ailib = require "ailib"
local paths = require "paths"
local scoring = require "scoring"
local P = require "skirmisher.params"
local charge = require "skirmisher.charge"
local survey = require "skirmisher.survey"

local me, rules, enemies = Game.GetMe(), Game.GetRules(), ailib.enemies()

-- How far each site is from the nearest enemy piece, up to the distance that counts as safe.
local function safety(sites)
  local steps = paths.reach {
    from = ailib.findEnemyPieces(), to = sites, player = enemies[1], costs = { own = 1, empty = 1, enemy = 1 },
    limit = P.safe_distance, purpose = "safety",
  }
  return function(site) return P.safety_score * (steps[site] or P.safe_distance) end
end

-- The decision where to put a piece, among the sites that we can pay for; nil if there are none.
local function candidates(situation, piece, addTerms)
  local sites, prices, power = {}, {}, Game.GetMyPower()
  for _, site in ipairs(Game.GetSites()) do
    local price = Game.GetBuildCost(piece, site.x, site.y)
    if price and price <= power and not situation.isForbidden[site] then
      sites[#sites + 1], prices[site] = site, price
    end
  end
  if #sites == 0 then return nil end

  local choice, safetyOf = scoring.decision(piece), safety(sites)
  for _, site in ipairs(sites) do
    local terms = { safety = safetyOf(site), price = -prices[site], noise = survey.noise() }
    if addTerms then addTerms(terms, site) end
    choice:add(site, terms)
  end
  return choice
end

local function isBesidePlant(site)
  return Game.GetDistance(site.x, site.y) == 1
end

local function addPlantTerms(terms, site)
  terms.crowding = isBesidePlant(site) and -P.crowding_score
  -- Prices count from the nearest plant, so one on the supply line makes the whole front cheaper.
  terms.relay = site.piece == "line" and P.relay_score * site.distance
end

-- Builds up to `wanted` plants, on the best sites.
local function buildPlants(situation, wanted)
  local choice = wanted > 0 and Game.GetMyPower() >= rules.plant_cost and candidates(situation, "plant", addPlantTerms)
  if not choice then return end
  choice:takeAll(function(site)
    if wanted == 0 then return false, "enough plants for now" end
    if Game.GetBuildCost("plant", site.x, site.y) > Game.GetMyPower() then return false, "not enough power" end
    wanted = wanted - 1
    return Game.Build("plant", site.x, site.y)
  end)
end

local function buildSubstation(situation)
  local substations, room = ailib.findPieces("substation", me), 0
  for _, substation in ipairs(substations) do
    if substation.distance then room = room + rules.substation_storage end
  end
  if #substations >= P.max_substations or Game.GetMyPower() - room < rules.substation_cost then return false end
  local choice = candidates(situation, "substation")
  return choice and choice:takeBest(function(site) return Game.Build("substation", site.x, site.y) end)
end

return function(situation)
  buildPlants(situation, situation.plantsToBuild)
  situation.plantsToBuild = 0
  if Game.GetMyPower() >= rules.charge_costs[2] then charge.second(situation) end
  buildPlants(situation, P.max_plants - #ailib.findPieces("plant", me))
  while buildSubstation(situation) do end
end
