-- Puts the failure of a turn into words.

local import, setup = ...
local guard, stack, order = import "guard", import "stack", import "order"
local type, gsub, sub, find, match = type, string.gsub, string.sub, string.find, string.match
local getinfo = debug.getinfo

local LONGEST = 2000
local RUNAWAY_DEPTH = 10000 -- with this many calls open, it was recursion that ate the memory
local faults = {}

local HOST_NAMES = {} -- such as "Game.Build", for advice on a misspelling
for owner, module in next, { Game = "actions", Debug = "drawing" } do
  for name in next, import(module) do HOST_NAMES[#HOST_NAMES + 1] = owner .. "." .. name end
end
HOST_NAMES = table.concat(HOST_NAMES, " ")

local EXPLANATIONS = {
  budget = "the script used up its budget of " .. string.format("%.0f", setup.budget) .. " instructions for one turn",
  memory = "the script used up its " .. setup.megabytes .. " MB of memory",
}

-- An error may be any value, with a __tostring that must run under guard like other code.
local function describe(problem)
  local text = "an error that cannot be shown"
  if type(problem) == "string" then return problem end
  guard.reset()
  guard.run(function() text = order.tostring(problem) end)
  return text
end

-- Takes what guard.run returned. Gives nil, or the fault, its explanation and its place.
function faults.explain(ok, problem, thread)
  if ok then return nil end
  local fault = guard.fault or "script_error"
  if fault == "memory" and getinfo(thread, RUNAWAY_DEPTH, "l") then
    fault, problem = "script_error", "stack overflow"
  end
  local traceback, source = stack.traceback(thread)
  local stated = guard.explanation or EXPLANATIONS[fault]
  local text = gsub(sub(stated or describe(problem), 1, LONGEST), "^%[sandbox%]:%d+: ", "")
  local place = match(text, "^([^\n]-%.lua):%d+:")
  if source and not place then
    text = source .. ": " .. text
  elseif source and stack.LIBRARY["@" .. place] and not find(text, source .. ":", 1, true) then
    text = source .. ": in " .. text
  end
  if fault == "script_error" then text = setup.python.advise(text, HOST_NAMES) end
  return fault, traceback and text .. "\n" .. traceback or text, source or match(text, "^[^\n]-%.lua:%d+")
end

return faults
