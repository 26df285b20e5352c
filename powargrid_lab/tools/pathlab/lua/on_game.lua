-- Works out a cost function or a heuristic on every tile of a game, and hands the values over in a search
-- that goes nowhere.
-- luacheck: globals turn, read globals Game

local paths = require "paths"
local P = require("params").declare { goals = { default = "" } }

function turn()
  local valueOf, goals, width = require "user_function", {}, Game.GetWidth()
  for number in string.gmatch(P.goals, "%d+") do
    goals[#goals + 1] = Game.GetTile(number % width, math.floor(number / width))
  end
  paths.find { from = {}, to = goals, [P.job == "cost" and "costs" or "heuristic"] = valueOf }
end
