-- The search of the advance, but to goals that were placed by hand.
-- luacheck: globals turn

local paths = require "paths"
local P = require "skirmisher.params"
local survey = require "skirmisher.survey"
local search = require "lab_search"

require("params").declare { goals = { default = "" } }

function turn()
  local goals = {}
  for x, y in string.gmatch(P.goals, "(%d+),(%d+)") do
    table.insert(goals, require("ailib").tile { x = tonumber(x), y = tonumber(y) })
  end
  paths.find {
    to = goals,
    costs = search.costs or { own = P.own_cost, empty = P.empty_cost, enemy = P.enemy_cost },
    heuristic = search.heuristic,
    weight = search.weight or P.heuristic_weight,
    jitter = P.jitter,
    avoid = survey.take({}).avoid,
    purpose = "advance",
  }
end
