-- The cost function or the heuristic that was written in the lab, with a check of what it returns.
-- luacheck: read globals Debug

local P = require("params").declare { job = { default = "cost", choices = { "cost", "heuristic" } } }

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

local warned = false

-- `return nil` blocks a tile. So does reaching the end of the function, but that is seldom meant.
local function checkedCost(tile, ...)
  if select("#", ...) == 0 and not warned then
    warned = true
    Debug.warning("The cost function ends without a `return` for some tiles, such as " .. tostring(tile)
      .. ", so they are blocked. If you mean that, write `return nil`.")
  end
  return (...)
end

local function checkedEstimate(tile, estimate)
  return estimate or error("the heuristic of tile " .. tostring(tile) .. " must be a number, not "
    .. tostring(estimate) .. ". Is a `return` missing?", 0)
end

local valueOf, checked = fromLua(P.job), P.job == "cost" and checkedCost or checkedEstimate
return function(tile, goals) return checked(tile, valueOf(tile, goals)) end
