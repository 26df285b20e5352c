-- Charging: each weapon is scored by what it would hit, and the best get power first.

local ailib = require "ailib"
local scoring = require "scoring"
local P = require "skirmisher.params"
local survey = require "skirmisher.survey"

local me = Game.GetMe()
local FIRST, SECOND = "first charge", "second charge"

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

-- Charges those of `weapons`, by default all of ours, whose score reaches `minimum`.
function charge.weapons(situation, weapons, minimum)
  local choice, hitsOf = nil, {}
  for _, weapon in ipairs(weapons or ailib.findWeapons(me)) do
    if weapon.distance and weapon.charges < 2 then
      choice = choice or scoring.decision("charge")
      hitsOf[weapon] = survey.hits(situation, weapon)
      local terms = worthOfShot(situation, hitsOf[weapon])
      local score = weapon.charges == 0 and choice:add(weapon, terms, FIRST)
      if not score or score >= P.min_second_charge_score then choice:add(weapon, terms, SECOND) end
    end
  end
  if not choice then return end

  choice:takeAll(function(weapon, which)
    if which == SECOND and weapon.charges == 0 then return false, "it has no first charge" end
    if Game.GetChargeCost(weapon.x, weapon.y) > Game.GetMyPower() then return false, "not enough power" end
    -- Charges bought since the scoring may have doomed what this one would hit.
    local needed = which == SECOND and P.min_second_charge_score or P.min_charge_score
    if sum(worthOfShot(situation, hitsOf[weapon])) < needed then return false, "too little is left to hit" end
    for _, hit in ipairs(hitsOf[weapon]) do
      local whole = situation.pool[hit] or hit
      situation.incoming[whole] = (situation.incoming[whole] or 0) + survey.damageOf(weapon)
    end
    return Game.Charge(weapon.x, weapon.y)
  end, minimum or P.min_charge_score)
end

-- A piece that we shoot off the route is often rebuilt at once. A second charge fires after the
-- enemy's turn, and so keeps the breach open.
function charge.breaches(situation)
  local choice
  for _, weapon in ipairs(ailib.findWeapons(me)) do
    for _, hit in ipairs(weapon.charges == 1 and ailib.targets(weapon, weapon.direction) or {}) do
      if situation.isObstacle[hit] and survey.hpLeft(situation, hit) <= 0 then
        choice = choice or scoring.decision("charge")
        choice:add(weapon, { path = P.path_score }, SECOND)
        break
      end
    end
  end
  if not choice then return end
  choice:takeAll(function(weapon)
    if Game.GetChargeCost(weapon.x, weapon.y) > Game.GetMyPower() then return false, "not enough power" end
    return Game.Charge(weapon.x, weapon.y)
  end, P.min_second_charge_score)
end

return charge
