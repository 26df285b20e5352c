-- Pauses a turn at a line, and shows its stack. This is only ever a second playing of the turn.

local import, setup = ...
local guard, decisions, show, env = import "guard", import "decisions", import "show", import("loader").env
local report, pause, lock, unlock = setup.python.report, setup.python.pause, setup.python.lock, setup.python.unlock
local getinfo, getlocal, getupvalue, sethook = debug.getinfo, debug.getlocal, debug.getupvalue, debug.sethook
local setlocal, setupvalue, rawget, select, unpack = debug.setlocal, debug.setupvalue, rawget, select, table.unpack
local byte, sub, find, match, create, resume, status =
  string.byte, string.sub, string.find, string.match, coroutine.create, coroutine.resume, coroutine.status
local running, load, setmetatable, tonumber, type, error, pack, concat =
  coroutine.running, load, setmetatable, tonumber, type, error, table.pack, table.concat

local FILE, DEEPEST, DEEPEST_STEP, WATCH_BUDGET = byte("@"), 40, 200, 1000000
local KEPT = "^%(kept%) (.*)" -- a file-level local that its function holds only for the debugger: see outline.py
local debugger = {}
local how, from, fromDepth = "continue", nil, 0 -- the command in hand, and where it was given
local breakLines, breakPlaces = {}, {}

local function depthOf(thread)
  local depth = 0
  for level = 0, DEEPEST_STEP do
    local frame = getinfo(thread, level, "S")
    if not frame then break end
    if byte(frame.source) == FILE then depth = depth + 1 end
  end
  return depth
end

-- Reports the script's open calls, with their variables.
local function reportStack(thread)
  for level = 0, thread and DEEPEST or -1 do
    local frame = getinfo(thread, level, "Slnf")
    if not frame then break end
    if byte(frame.source) == FILE then
      local called = frame.name or frame.what == "main" and "main chunk" or "?"
      report("frame", sub(frame.source, 2), frame.currentline, called)
      for i = 1, 255 do
        local name, value = getupvalue(frame.func, i)
        if not name then break end
        if name ~= "_ENV" and not match(name, KEPT) then report("upvalue", name, show(value, 2)) end
      end
      for i = 1, 255 do
        local name, value = getlocal(thread, level, i)
        if not name then break end
        if sub(name, 1, 1) ~= "(" then report("local", name, show(value, 2)) end
      end
    end
  end
end

-- The function and level of one of the script's calls, counted from 0. With no call open, it is turn().
local function findCall(thread, wanted)
  for level = 0, thread and DEEPEST_STEP or -1 do
    local frame = getinfo(thread, level, "Sf")
    if not frame then break end
    if byte(frame.source) == FILE then
      if wanted == 0 then return frame.func, level end
      wanted = wanted - 1
    end
  end
  return rawget(env, "turn")
end

-- Functions that get and set the variable that a name means in a call; nothing if it means a global.
local function findVariable(thread, call, wanted)
  local func, level = findCall(thread, call)
  for i = level and 255 or 0, 1, -1 do -- of two locals with one name, the later counts
    if getlocal(thread, level, i) == wanted then
      return function() return select(2, getlocal(thread, level, i)) end,
        function(value) setlocal(thread, level, i, value) end
    end
  end
  for i = 1, type(func) == "function" and byte(getinfo(func, "S").source) == FILE and 255 or 0 do
    local name = getupvalue(func, i)
    if not name then break end
    if (match(name, KEPT) or name) == wanted then
      return function() return select(2, getupvalue(func, i)) end, function(value) setupvalue(func, i, value) end
    end
  end
end

-- A table that stands for all that a call can name. `localNames` has each of the script's locals between spaces.
local function scopeOf(thread, call, localNames)
  local function access(name)
    local get, set = findVariable(thread, call, name)
    if get then return get, set end
    if rawget(env, name) == nil and find(localNames, " " .. name .. " ", 1, true) then
      error(name .. " is a local that cannot be seen from here", 0)
    end
    return function() return env[name] end, function(value) env[name] = value end
  end
  return setmetatable({}, {
    __index = function(_, name) return access(name)() end,
    __newindex = function(_, name, value) select(2, access(name))(value) end,
  })
end

local function evaluate(paused, code, call, mayAssign, localNames)
  local scope = scopeOf(paused, call, localNames)
  local chunk, complaint = load("return " .. code, "=watch", "t", scope)
  local statement = not chunk and mayAssign and load(code, "=watch", "t", scope)
  if not (chunk or statement) then return "error: " .. complaint end
  local thread = create(chunk or statement)
  sethook(thread, function() error("it takes too long", 0) end, "", WATCH_BUDGET)
  guard.frozen = true
  lock()
  local values = pack(resume(thread))
  unlock()
  guard.frozen = false
  if not values[1] then return "error: " .. (type(values[2]) == "string" and values[2] or show(values[2], 1)) end
  for i = 2, values.n do values[i] = show(values[i], 3) end
  if values.n == 1 then return statement and "done" or "nil" end
  return concat(values, ", ", 2, values.n)
end

local function wait(reason, thread, fault, explanation, source)
  unlock()
  reportStack(thread)
  local command = { pause(reason, decisions.text(), fault, explanation, source) }
  while command[1] == "evaluate" or command[1] == "look" do
    if command[1] == "look" then
      reportStack(thread)
      command = { pause(reason, decisions.text(), nil, nil, nil) }
    else
      command = { pause("value", evaluate(thread, unpack(command, 2))) }
    end
  end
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
