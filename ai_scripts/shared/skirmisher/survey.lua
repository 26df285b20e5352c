-- A look at the board at the start of the turn, and what follows from it.

local ailib = require "ailib"
local P = require "skirmisher.params"
local savings = require "skirmisher.savings"

local me, rules, enemies = Game.GetMe(), Game.GetRules(), ailib.enemies()
local random = math.random
local hasStructures = #Game.GetStructures() > 0

local survey = {}

function survey.damageOf(weapon)
  return weapon.piece == "cannon" and rules.cannon_damage or rules.tower_damage
end

-- A term that keeps equally good places from always being taken in the same order.
function survey.noise()
  return P.jitter > 0 and random(0, P.score_noise)
end

local function forbiddenTiles()
  local list, set = {}, {}
  if P.forbidden == "" then return list, set end
  for x, y in string.gmatch(P.forbidden, "(%d+)%s*,%s*(%d+)") do
    local tile = Game.GetTile(tonumber(x), tonumber(y))
    if tile then list[#list + 1], set[tile] = tile, true end
  end
  return list, set
end

-- Notes which enemy weapons can hit our plants, and which of our plants each one endangers.
local function findThreats(situation)
  for _, enemy in ipairs(enemies) do
    for _, weapon in ipairs(ailib.findWeapons(enemy)) do
      if weapon.distance then
        for _, hit in ipairs(ailib.targets(weapon, weapon.direction, enemy)) do
          if hit.piece == "plant" and hit.owner == me then
            if not situation.isThreat[weapon] then table.insert(situation.threats, weapon) end
            situation.isThreat[weapon] = true
            situation.aimedAt[hit] = situation.aimedAt[hit] or {}
            table.insert(situation.aimedAt[hit], weapon)
          end
        end
      end
    end
  end
end

function survey.take(targets, plan, search)
  local situation = {
    plants = ailib.findPieces("plant", me),
    power = Game.GetMyPower(),
    targets = targets, -- what we set out to destroy
    isTarget = {},
    search = search,
    plan = plan,       -- the stage that sets the next two fields
    route = nil,       -- from one of our pieces to a tile from which route.target can be hit
    onRoute = {},
    standing = nil,    -- how many targets were not yet doomed when the last route was planned
    spots = nil,       -- the tiles from which those can be hit
    threats = {},      -- enemy weapons that can hit our plants
    isThreat = {},
    aimedAt = {},      -- for each of our plants, the enemy weapons that can hit it
    pool = {},         -- for each tile of a structure, the tile that stands for all of it in `incoming`
    incoming = {},     -- for each enemy piece, the damage that the charges bought so far will do to it
    plantsToBuild = 0, -- how many plants power is being kept back for
    toStore = 0,       -- the power that is being kept for next turn's plants
    longestShot = math.max(rules.cannon_range, rules.tower_range),
  }
  for _, target in ipairs(targets) do situation.isTarget[target] = true end
  for _, structure in ipairs(Game.GetStructures()) do
    for _, tile in ipairs(structure.tiles) do situation.pool[tile] = structure.tiles[1] end
  end
  situation.avoid, situation.isForbidden = forbiddenTiles()
  situation.plantsToBuild = savings.plantsToBuild(situation)
  situation.toStore = savings.toStore(situation)
  findThreats(situation)
  return situation
end

-- The hit points that an enemy piece will have left when our charges have been fired.
function survey.hpLeft(situation, piece)
  return piece.hp - (situation.incoming[situation.pool[piece] or piece] or 0)
end

-- What a weapon's shot would hit. A structure is hit once, however many of its tiles are in range.
function survey.hits(situation, weapon)
  local hits = ailib.targets(weapon, weapon.direction)
  if not hasStructures then return hits end
  local distinct, seen = {}, {}
  for _, hit in ipairs(hits) do
    local whole = situation.pool[hit] or hit
    if not seen[whole] then distinct[#distinct + 1], seen[whole] = hit, true end
  end
  return distinct
end

return survey
