-- The skirmish AI's defence alone, for the lab to see its searches. It is run with max_claims = 0.
-- luacheck: globals turn

local ailib = require "ailib"
local paths = require "paths"
local defend = require "skirmisher.defend"
local survey = require "skirmisher.survey"

function turn()
  local situation = survey.take({})
  situation.threats = {} -- answering them would change the board
  defend(situation)

  -- The goals of these searches tell the lab from where each enemy could hit a plant.
  for _, enemy in ipairs(ailib.enemies()) do
    for _, plant in ipairs(situation.plants) do
      paths.find { player = enemy, to = (ailib.firingSpots(plant, enemy)), limit = 0, purpose = "danger" }
    end
  end
end
