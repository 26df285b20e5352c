-- Counts a turn's instructions by line. The host's work is put down to the line that asked for it.

local import, setup = ...
local guard, report = import "guard", setup.python.report
local getinfo, sethook, byte, sub, next = debug.getinfo, debug.sethook, string.byte, string.sub, next

local FILE, DEEPEST = byte("@"), 12
local profiler = {}
local rows, step, interval, hook
local counting = false -- while true, the instructions that run are the profiler's own

local function count(instructions, firstLevel)
  for level = firstLevel, DEEPEST do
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

function hook()
  if not counting then
    count(step, 2)
    guard.spend(step)
  end
  sethook(hook, "", interval) -- so that this function's own instructions do not count
end

local function onCharge(instructions)
  counting = true
  count(instructions, 0)
  counting = false
end

function profiler.start(instructionsInAStep)
  rows, step = {}, instructionsInAStep
  interval = step > 1 and step + 1 or 1 -- returning from the hook uses up one
  guard.watch(hook, "", interval, onCharge)
end

function profiler.finish()
  guard.watch()
  for _, row in next, rows do report(row.file, row.line, row.name or "", row.defined, row.count) end
end

return profiler
