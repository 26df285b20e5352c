-- Counts instructions, and makes a fault of budget or memory impossible to swallow.

local _, setup = ...
local create, resume, status, yield, running =
  coroutine.create, coroutine.resume, coroutine.status, coroutine.yield, coroutine.running
local pcall, xpcall, error, type, next, sethook = pcall, xpcall, error, type, next, debug.sethook
local lock, unlock, budget = setup.python.lock, setup.python.unlock, setup.budget

local STEP = 1000 -- instructions between two looks at the count
local SLACK = 1.1 -- another hook counts a little differently
local guard = {} -- guard.thread is the script's running coroutine; guard.fault stays once it is set
local used, turnThread = 0, nil
local hook, mask, step, onCharge

local function fail(fault)
  if not guard.fault then guard.fault, guard.faultThread = fault, guard.thread end
  error("stopped", 0)
end

local function tick()
  used = used + STEP
  if used > budget or guard.fault then fail("budget") end
end

-- Work that the host does for the script counts as so many instructions.
function guard.charge(instructions)
  used = used + instructions
  if onCharge then onCharge(instructions) end
end

function guard.reset()
  used, guard.copied = 0, 0
end

-- Ends the script's run before its next instruction.
function guard.interrupt()
  guard.fault = "interrupted"
  sethook(guard.thread, tick, "", 1)
end

local threads = setmetatable({}, { __mode = "k" })

-- Puts another hook on the script's coroutines, which must call guard.spend. With none, puts back the usual one.
function guard.watch(ownHook, ownMask, ownStep, ownOnCharge)
  hook, mask, step, onCharge = ownHook or tick, ownMask or "", ownStep or STEP, ownOnCharge
  for thread in next, threads do sethook(thread, hook, mask, step) end
end
guard.watch()

function guard.spend(instructions)
  used = used + instructions
  if used > budget * SLACK or guard.fault then fail("budget") end
end

function guard.used()
  return used
end

-- Passes on what a protected call returned, unless it caught something that must not be caught.
local function check(ok, ...)
  if not ok then
    local problem = ...
    if guard.fault or problem == "not enough memory" or type(problem) == "userdata" then fail("memory") end
  end
  return ok, ...
end
guard.check = check

function guard.pcall(...)
  return check(pcall(...))
end

function guard.xpcall(body, handler, ...)
  -- A handler that the hook's error reaches would run with hooks off.
  local function guarded(problem)
    if guard.fault or type(problem) == "userdata" then return problem end
    return handler(problem)
  end
  return check(xpcall(body, guarded, ...))
end

local function newThread(body)
  if type(body) ~= "function" then error("a coroutine needs a function, not a " .. type(body), 3) end
  local thread = create(body)
  sethook(thread, hook, mask, step)
  threads[thread] = true
  used = used + STEP -- it may end before its first tick
  return thread
end

local function comeBack(caller, ...)
  check(...)
  guard.thread = caller
  return ...
end

local function resumeThread(thread, ...)
  if type(thread) ~= "thread" then error("resume needs a coroutine, not a " .. type(thread), 2) end
  local caller = guard.thread
  guard.thread = thread
  return comeBack(caller, resume(thread, ...))
end

local function rethrow(ok, ...)
  if not ok then error((...), 0) end
  return ...
end

guard.coroutine = {
  status = status,
  resume = resumeThread,
  create = function(body) return (newThread(body)) end,
  running = function() return running(), running() == turnThread end,
  wrap = function(body)
    local thread = newThread(body)
    return function(...) return rethrow(resumeThread(thread, ...)) end
  end,
  yield = function(...)
    if running() == turnThread then error("attempt to yield from outside a coroutine", 2) end
    return yield(...)
  end,
}

-- Runs a script's code under guard. A coroutine keeps its stack after an error, so
-- nothing has to run as an error handler. Returns true, or false, the error and the coroutine.
function guard.run(body)
  turnThread = newThread(body)
  guard.thread = turnThread
  lock()
  local ok, problem = resume(turnThread)
  unlock()
  if not guard.fault then
    if problem == "not enough memory" or type(problem) == "userdata" then
      guard.fault = "memory"
    elseif used > budget and hook == tick then
      guard.fault = "budget"
    end
  end
  return ok and not guard.fault, problem, guard.faultThread or turnThread
end

-- Charges for work that may be great, and so cannot wait for the next look at the count.
function guard.pay(instructions)
  if guard.frozen or not (instructions >= 1) then return end -- luacheck: ignore (nan is not paid either)
  guard.charge(instructions - instructions % 1)
  if used > (hook == tick and budget or budget * SLACK) and running() == guard.thread then fail("budget") end
end

-- Gives a running script a fault at its next instruction. Returns whether one was running.
function guard.stop(fault, explanation)
  if guard.fault or guard.frozen or not turnThread or status(turnThread) ~= "normal" then return false end
  guard.fault, guard.faultThread, guard.explanation = fault, guard.thread, explanation
  sethook(guard.thread, tick, "", 1)
  return true
end

guard.reset()
return guard
