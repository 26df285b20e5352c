-- Housekeeping with what is left: another plant, and substations for power that would be lost.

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

-- Builds a piece on the best site that we can pay for, and returns whether it did.
local function place(situation, piece, extraTerms)
  local sites, prices, power = {}, {}, Game.GetMyPower()
  for _, site in ipairs(Game.GetSites()) do
    local price = Game.GetBuildCost(piece, site.x, site.y)
    if price <= power and not situation.isForbidden[site] then sites[#sites + 1], prices[site] = site, price end
  end
  if #sites == 0 then return false end

  local choice, safetyOf = scoring.decision(piece), safety(sites)
  for _, site in ipairs(sites) do
    choice:add(site, extraTerms(site, { safety = safetyOf(site), price = -prices[site], noise = survey.noise() }))
  end
  return choice:takeBest(function(site) return Game.Build(piece, site.x, site.y) end) ~= nil
end

local function buildPlant(situation)
  local plants = ailib.findPieces("plant", me)
  if #plants >= P.max_plants then return false end
  return place(situation, "plant", function(site, terms)
    terms.crowding = ailib.distanceToNearest(site, plants) <= rules.tower_range and -P.crowding_score
    -- Prices count from the nearest plant, so one on the supply line makes the whole front cheaper.
    terms.relay = site.piece == "line" and P.relay_score * site.distance
    return terms
  end)
end

local function buildSubstation(situation)
  local substations, room = ailib.findPieces("substation", me), 0
  for _, substation in ipairs(substations) do
    if substation.distance then room = room + rules.substation_storage end
  end
  if #substations >= P.max_substations or Game.GetMyPower() - room < rules.substation_cost then return false end
  return place(situation, "substation", function(_, terms) return terms end)
end

return function(situation)
  while Game.GetMyPower() >= rules.plant_cost and buildPlant(situation) do end
  if Game.GetMyPower() >= rules.charge_costs[2] then charge.breaches(situation) end
  while buildSubstation(situation) do end
end
