-- Stops a script that copies text without end, as `text = text .. more` does in a loop.
--
-- `..` is one instruction however much it copies, and cannot be wrapped. But every copy becomes garbage,
-- and Lua collects each time that its memory has grown by a set factor. So collections measure the copying.
-- That measure varies a little, so it has a limit of its own, and never counts as instructions.

local import, setup = ...
local guard, order = import "guard", import "order"
local collectgarbage, setmetatable, pcall, yield, min = collectgarbage, setmetatable, pcall, coroutine.yield, math.min

local MEGABYTES_FOR_AN_INSTRUCTION, LEAST_LIMIT = 1e-4, 2000
local limit = math.max(LEAST_LIMIT, MEGABYTES_FOR_AN_INSTRUCTION * setup.budget)
local growth = setup.pause / 100
local EXPLANATION = string.format("the script used up its budget for one turn by making and dropping about %.0f MB. "
  .. "To build long text, put the pieces in a list and join them with table.concat", limit)

local WATCHED = {}

local function watch()
  setmetatable({}, WATCHED)
end

local function onCollection()
  -- Garbage that is yet to be swept makes the measure too high. Once that may matter, it is swept first.
  if guard.copied > limit / 10 then collectgarbage() end
  watch()
  guard.copied = guard.copied + min(growth * collectgarbage("count") / 1024, setup.megabytes)
  if guard.copied > limit and guard.stop("budget", EXPLANATION) then
    order.giveUp("a script was stopped for copying too much, which is measured only roughly")
  end
end

-- In a coroutine of its own, a finalizer leaves the script's count of instructions alone.
WATCHED.__gc = coroutine.wrap(function()
  while true do
    pcall(onCollection)
    yield()
  end
end)
watch()

return true
