-- Pauses a turn at a line, and shows its stack. This is only ever a second playing of the turn.

local import, setup = ...
local guard, decisions, show, env = import "guard", import "decisions", import "show", import("loader").env
local report, pause, lock, unlock = setup.python.report, setup.python.pause, setup.python.lock, setup.python.unlock
local getinfo, getlocal, getupvalue, sethook = debug.getinfo, debug.getlocal, debug.getupvalue, debug.sethook
local byte, sub, match, create, resume, status =
  string.byte, string.sub, string.match, coroutine.create, coroutine.resume, coroutine.status
local running, load, setmetatable, tonumber, type, error, pack, concat =
  coroutine.running, load, setmetatable, tonumber, type, error, table.pack, table.concat

local FILE, DEEPEST, DEEPEST_STEP, WATCH_BUDGET = byte("@"), 40, 200, 1000000
local debugger = {}
local how, from, fromDepth = "continue", nil, 0 -- the command in hand, and where it was given
local breakLines, breakPlaces, scopes = {}, {}, {}

local function depthOf(thread)
  local depth = 0
  for level = 0, DEEPEST_STEP do
    local frame = getinfo(thread, level, "S")
    if not frame then break end
    if byte(frame.source) == FILE then depth = depth + 1 end
  end
  return depth
end

-- Reports a call's variables, and keeps their values, each in a box so that nil counts too.
local function reportFrame(thread, level, frame)
  local scope = {}
  report("frame", sub(frame.source, 2), frame.currentline, frame.name or frame.what == "main" and "main chunk" or "?")
  for i = 1, 255 do
    local name, value = getupvalue(frame.func, i)
    if not name then break end
    scope[name] = { value }
    if name ~= "_ENV" then report("upvalue", name, show(value, 2)) end
  end
  for i = 1, 255 do
    local name, value = getlocal(thread, level + (thread == running() and 1 or 0), i)
    if not name then break end
    if sub(name, 1, 1) ~= "(" then
      scope[name] = { value }
      report("local", name, show(value, 2))
    end
  end
  scopes[#scopes + 1] = scope
end

local function evaluate(expression, frame)
  local scope = scopes[frame + 1] or {}
  local names = setmetatable({}, { __index = function(_, name) return (scope[name] or { env[name] })[1] end })
  local chunk, complaint = load("return " .. expression, "=watch", "t", names)
  if not chunk then return "error: " .. complaint end
  local thread = create(chunk)
  sethook(thread, function() error("it takes too long", 0) end, "", WATCH_BUDGET)
  guard.frozen = true
  lock()
  local values = pack(resume(thread))
  unlock()
  guard.frozen = false
  if not values[1] then return "error: " .. (type(values[2]) == "string" and values[2] or show(values[2], 1)) end
  for i = 2, values.n do values[i] = show(values[i], 3) end
  return values.n == 1 and "nil" or concat(values, ", ", 2, values.n)
end

local function wait(reason, thread, fault, explanation, source)
  unlock()
  scopes = {}
  for level = 0, thread and DEEPEST or -1 do
    local frame = getinfo(thread, level, "Slnf")
    if not frame then break end
    if byte(frame.source) == FILE then reportFrame(thread, level, frame) end
  end
  local command = { pause(reason, decisions.text(), fault, explanation, source) }
  while command[1] == "evaluate" do command = { pause("value", evaluate(command[2], command[3])) } end
  how, from, fromDepth, breakLines, breakPlaces = command[1], thread, thread and depthOf(thread), {}, {}
  for i = 2, #command do
    breakLines[tonumber(match(command[i], "%d+$"))], breakPlaces["@" .. command[i]] = true, true
  end
  lock()
end

local function hasStepped(thread)
  if how == "start" or how == "in" then return true end
  if how == "continue" then return false end
  if thread ~= from then return status(from) ~= "normal" end -- "normal" is waiting for this coroutine
  return depthOf(thread) <= fromDepth - (how == "out" and 1 or 0)
end

-- A line is at least one instruction, so a turn that kept to its budget does so here too.
local function onLine(_, line)
  if guard.frozen then return end
  guard.spend(1)
  if how == "continue" and not breakLines[line] then return end
  local source, thread = getinfo(2, "S").source, running()
  if byte(source) ~= FILE then return end
  if breakPlaces[source .. ":" .. line] then
    wait("breakpoint", thread)
  elseif hasStepped(thread) then
    wait(how == "start" and "start" or "step", thread)
  end
end

function debugger.start()
  guard.watch(onLine, "l", 0)
end

function debugger.turnStarts()
  how = from and how or "start"
end

function debugger.finish(fault, explanation, thread, source)
  guard.fault = nil -- so that expressions can still be worked out
  wait(fault and "fault" or "finished", fault and thread, fault, explanation, source)
end

return debugger
