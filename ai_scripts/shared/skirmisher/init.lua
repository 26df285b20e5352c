-- The skirmish AI's turn. Another AI can replace any field of this table and then call play().

local ailib = require "ailib"
local P = require "skirmisher.params"
local survey = require "skirmisher.survey"

local skirmisher = {
  params = P,
  search = {}, -- costs, heuristic or weight for the advance's search, in place of the usual; see paths.lua
  -- Each stage takes the situation that survey.lua describes.
  plan = require "skirmisher.plan",
  salvage = require("skirmisher.overcharge").salvage,
  defend = require "skirmisher.defend",
  attack = require "skirmisher.attack",
  housekeep = require "skirmisher.housekeep",
}

-- The pieces that it sets out to destroy.
function skirmisher.targets()
  return ailib.findEnemyPieces("plant")
end

function skirmisher.play()
  local situation = survey.take(skirmisher.targets(), skirmisher.plan, skirmisher.search)
  skirmisher.plan(situation)
  if P.stance == "defend" then
    skirmisher.defend(situation)
    skirmisher.attack(situation)
  else
    skirmisher.attack(situation)
    skirmisher.defend(situation)
  end
  skirmisher.salvage(situation)
  skirmisher.housekeep(situation)
end

return skirmisher
