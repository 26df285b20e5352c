-- Defending: the search of the advance, the other way round.
--
-- From the enemy's power next turn we work out where it can get to, and claim those tiles from
-- which our plants could be hit. Like the makers' AI, this looks at such tiles one by one, and so
-- misses the single line that would close a bottleneck further out.

local ailib = require "ailib"
local paths = require "paths"
local scoring = require "scoring"
local P = require "skirmisher.params"
local arm = require "skirmisher.arm"
local charge = require "skirmisher.charge"
local savings = require "skirmisher.savings"
local survey = require "skirmisher.survey"

local rules, enemies = Game.GetRules(), ailib.enemies()
local NEW_LINES = { own = 0, empty = 1 } -- with these costs, a search counts the tiles to build on

-- The empty tiles from which an enemy's weapon could hit our plants, and for each how many plants.
local function dangerousTiles(situation, enemy)
  local tiles, count, plantsHit, lastHit = {}, 0, {}, {}
  for _, plant in ipairs(situation.plants) do
    local spots = ailib.firingSpots(plant, enemy)
    for i = 1, #spots do
      local spot = spots[i]
      if not spot.piece and lastHit[spot] ~= plant then
        if not lastHit[spot] then
          count = count + 1
          tiles[count] = spot
        end
        plantsHit[spot], lastHit[spot] = (plantsHit[spot] or 0) + 1, plant
      end
    end
  end
  return tiles, plantsHit
end

-- How many tiles an enemy can build on next turn, if the last is a charged weapon.
local function reachOf(situation, enemy)
  local enemyPlants, distance = ailib.findPieces("plant", enemy), math.huge
  if #enemyPlants == 0 then return 0 end
  for _, plant in ipairs(situation.plants) do
    distance = math.min(distance, ailib.distanceToNearest(plant, enemyPlants))
    if distance <= situation.longestShot + 1 then break end -- prices are at their lowest already
  end
  distance = math.max(1, distance - situation.longestShot) -- the least that its prices can be based on
  local spare = Game.GetPower(enemy) + Game.GetIncome(enemy)
    - Game.GetPrice(math.min(rules.tower_cost, rules.cannon_cost) + rules.charge_costs[1], distance)
  return spare < 0 and 0 or 1 + math.floor(spare / math.max(1, Game.GetPrice(rules.line_cost, distance)))
end

-- Takes a tile, by a run of lines if it does not touch our network.
local function take(situation, tile)
  if tile.piece then return false, "already taken" end
  if situation.isForbidden[tile] then return false, "forbidden" end
  if savings.spare(situation) < rules.line_cost then return savings.refuse(rules.line_cost) end
  local route = ailib.getBuildCost("line", tile) and { tile } or paths.find {
    to = { tile }, costs = NEW_LINES, limit = situation.longestShot, avoid = situation.avoid, purpose = "claim",
  }
  if not route then return false, "out of our reach" end
  for _, step in ipairs(route) do
    if not step.piece then
      local price = ailib.getBuildCost("line", step)
      if not price then return false, "out of our reach" end
      if price > savings.spare(situation) then return savings.refuse(price) end
      Game.Build("line", step.x, step.y)
    end
  end
  return true
end

local function claim(situation, enemy)
  local reach = reachOf(situation, enemy)
  if reach == 0 then return end
  local tiles, plantsHit = dangerousTiles(situation, enemy)
  local steps = paths.reach { player = enemy, to = tiles, costs = NEW_LINES, limit = reach, purpose = "defend" }

  local choice, claimed = nil, 0
  for _, tile in ipairs(tiles) do
    if steps[tile] then
      choice = choice or scoring.decision("claim")
      choice:add(tile, {
        danger = P.claim_score * plantsHit[tile],
        enemy_steps = -P.claim_step_score * (steps[tile] - 1),
        our_steps = -rules.line_cost * (ailib.distanceToNearest(tile, situation.plants) - 1),
        noise = survey.noise(),
      })
    end
  end
  if not choice then return end
  choice:takeAll(function(tile)
    if claimed >= P.max_claims then return false, "enough claims for one turn" end
    local taken, reason = take(situation, tile)
    if taken then claimed = claimed + 1 end
    return taken, reason
  end, P.min_claim_score)
end

return function(situation)
  if #situation.threats > 0 then
    charge.first(situation, nil, P.threat_score)
    local answers = 0
    for _, threat in ipairs(situation.threats) do
      if answers < P.max_answers and arm.against(situation, threat) then answers = answers + 1 end
    end
  end
  for _, enemy in ipairs(enemies) do
    if Game.GetMyPower() >= rules.line_cost then claim(situation, enemy) end
  end
end
