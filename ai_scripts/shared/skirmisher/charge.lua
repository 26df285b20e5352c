-- Charging: each weapon is scored by what it would hit, and the best get power first.

local ailib = require "ailib"
local scoring = require "scoring"
local P = require "skirmisher.params"
local savings = require "skirmisher.savings"
local survey = require "skirmisher.survey"

local me = Game.GetMe()

local charge = {}

local function add(terms, term, worth)
  terms[term] = (terms[term] or 0) + worth
end

-- Adds the worth of a hit on one piece to a score's terms.
function charge.addWorth(situation, terms, piece)
  if situation.isTarget[piece] or piece.piece == "plant" then
    add(terms, "plant", P.plant_score)
    if piece.hp == 1 then add(terms, "finish", P.finish_score) end
  elseif situation.isThreat[piece] or situation.onRoute[piece] then
    if situation.isThreat[piece] then add(terms, "threat", P.threat_score) end
    if situation.onRoute[piece] then add(terms, "path", P.path_score) end
  elseif piece.piece == "tower" or piece.piece == "cannon" then
    add(terms, "weapon", P.weapon_score)
  else
    add(terms, "other", P.other_score)
  end
  return terms
end

-- Scores one more shot at some pieces. Those that are doomed already count for nothing.
local function worthOfShot(situation, hits)
  local terms = {}
  for i = 1, #hits do
    if survey.hpLeft(situation, hits[i]) > 0 then charge.addWorth(situation, terms, hits[i]) end
  end
  return terms
end

local function sum(terms)
  return (terms.plant or 0) + (terms.finish or 0) + (terms.threat or 0) + (terms.path or 0)
    + (terms.weapon or 0) + (terms.other or 0)
end

-- Charges a weapon, and notes the damage that is now on its way.
local function prime(situation, weapon, hits)
  for _, hit in ipairs(hits) do
    local whole = situation.pool[hit] or hit
    situation.incoming[whole] = (situation.incoming[whole] or 0) + survey.damageOf(weapon)
  end
  return Game.Charge(weapon.x, weapon.y)
end

-- Gives a first charge to those of `weapons`, by default all of ours, whose score reaches `minimum`.
-- No power buys more than this, so it may break into what is kept back for plants.
function charge.first(situation, weapons, minimum)
  minimum = minimum or P.min_charge_score
  local choice, hitsOf = nil, {}
  for _, weapon in ipairs(weapons or ailib.findWeapons(me)) do
    if weapon.distance and weapon.charges == 0 then
      choice = choice or scoring.decision("charge")
      hitsOf[weapon] = survey.hits(situation, weapon)
      choice:add(weapon, worthOfShot(situation, hitsOf[weapon]), "first charge")
    end
  end
  if not choice then return end
  choice:takeAll(function(weapon)
    if Game.GetChargeCost(weapon.x, weapon.y) > Game.GetMyPower() then return false, "not enough power" end
    -- Charges bought since the scoring may have doomed what this one would hit.
    if sum(worthOfShot(situation, hitsOf[weapon])) < minimum then return false, "too little is left to hit" end
    return prime(situation, weapon, hitsOf[weapon])
  end, minimum)
end

-- A second charge is dearer, and fires after the enemy's turn. Doomed pieces count here, since
-- the enemy will most likely have built them again by then.
function charge.second(situation, weapons)
  local choice, hitsOf = nil, {}
  for _, weapon in ipairs(weapons or ailib.findWeapons(me)) do
    if weapon.distance and weapon.charges == 1 then
      choice = choice or scoring.decision("charge")
      hitsOf[weapon] = survey.hits(situation, weapon)
      local terms = {}
      for _, hit in ipairs(hitsOf[weapon]) do charge.addWorth(situation, terms, hit) end
      choice:add(weapon, terms, "second charge")
    end
  end
  if not choice then return end
  choice:takeAll(function(weapon)
    local price = Game.GetChargeCost(weapon.x, weapon.y)
    if price > savings.spare(situation) then return savings.refuse(price) end
    return prime(situation, weapon, hitsOf[weapon])
  end, P.min_second_charge_score)
end

return charge
