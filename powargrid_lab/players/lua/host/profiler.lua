-- Counts a turn's instructions by line. The host's work is put down to the line that asked for it.
--
-- A long turn is sampled: each instruction has the same chance, whatever came before it. A fixed
-- step would keep landing on the same line of a loop whose length it shares a factor with.

local import, setup = ...
local guard, report = import "guard", setup.python.report
local getinfo, sethook, byte, sub, next = debug.getinfo, debug.sethook, string.byte, string.sub, next
local running, floor, log, huge, setmetatable = coroutine.running, math.floor, math.log, math.huge, setmetatable

local FILE = byte("@")
local MULTIPLIER, MODULUS = 48271, 2147483647 -- a Lehmer generator, apart from the script's own
local profiler = {}
local rows, step, seed, started
local counting = false -- while true, the instructions that run are the profiler's own

local function count(instructions, firstLevel)
  for level = firstLevel, huge do
    local frame = getinfo(guard.thread, level, "Sl")
    if not frame then return end
    if byte(frame.source) == FILE then
      local key = frame.source .. ":" .. frame.currentline .. ":" .. frame.linedefined
      local row = rows[key]
        or { file = sub(frame.source, 2), line = frame.currentline, defined = frame.linedefined, count = 0 }
      row.name = row.name or frame.what == "main" and "main chunk" or getinfo(guard.thread, level, "n").name
      rows[key], row.count = row, row.count + instructions
      return
    end
  end
end

-- How many instructions it is to the next sample: `step` on average, with a geometric distribution.
local function nextGap()
  seed = seed * MULTIPLIER % MODULUS
  return 1 + floor(log(seed / MODULUS) / log(1 - 1 / step))
end

local function hook()
  local thread, sampled = running(), true
  if not started[thread] then -- a coroutine's first instruction always comes here, and gets the usual chance
    started[thread], sampled = true, nextGap() == 1
  end
  if sampled and not counting then
    count(step, 2)
    guard.spend(step)
  end
  -- This starts the count afresh, so that the hook's own instructions are left out. Returning uses up one.
  sethook(hook, "", nextGap() + 1)
end

local function onCharge(instructions)
  counting = true
  count(instructions, 0)
  counting = false
end

function profiler.start(instructionsInAStep)
  rows, step = {}, instructionsInAStep
  seed, started = 123456789, setmetatable({}, { __mode = "k" })
  guard.watch(hook, "", 1, onCharge)
end

function profiler.finish()
  guard.watch()
  for _, row in next, rows do report(row.file, row.line, row.name or "", row.defined, row.count) end
end

return profiler
