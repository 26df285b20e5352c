-- The costs, heuristic and weight that were set in the lab, as fields of a request to paths.find.

local P = require("params").declare {
  costs_from = { default = "default", choices = { "default", "lua", "python" }, description = "What sets tile costs" },
  heuristic_from = { default = "default", choices = { "default", "lua", "python" }, description = "What estimates" },
  greedy = { default = false, description = "Follow the heuristic alone" },
}

-- The text in the lab's editor is a module, which returns its function or defines it as a global.
local function fromLua(job)
  -- Names that are spelt out keep `require` from bringing every shared module along.
  local returned = job == "cost" and require "cost" or require "heuristic"
  local found = type(returned) == "function" and returned or _G[job]
  if type(found) ~= "function" then
    error(job .. ".lua must return a function, or define one that is called " .. job, 0)
  end
  return found
end

local function chosen(job, language)
  if language == "lua" then return fromLua(job) end
  return language == "python" and "python" or nil
end

return {
  costs = chosen("cost", P.costs_from),
  heuristic = chosen("heuristic", P.heuristic_from),
  weight = P.greedy and math.huge or nil,
}
