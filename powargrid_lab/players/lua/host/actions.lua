-- The actions of the Game table.

local import, setup = ...
local Game, board, guard = import "game", import "board", import "guard"
local decisions, stack, whatIf = import "decisions", import "stack", import "whatif"
local act, lock = setup.python.act, setup.python.lock
local wrap, yield, type, sub, rawequal = coroutine.wrap, coroutine.yield, type, string.sub, rawequal

local COST = 1000

local function plain(value)
  local kind = type(value)
  if kind == "number" or kind == "nil" then return value end
  return kind == "string" and sub(value, 1, 40) or "a " .. kind
end

local function perform(action, a, b, c, d, e)
  if rawequal(a, Game) then a, b, c, d = b, c, d, e end
  if action ~= "build" then a, b, c, d = nil, a, b, nil end
  if guard.frozen then return false, "the debugger cannot act" end
  if whatIf.moveDue then return guard.interrupt() end
  guard.charge(COST)
  decisions.step = decisions.step + 1
  local answer = { act(action, plain(b), plain(c), plain(a), plain(d),
    decisions.current, decisions.candidate, stack.source(guard.thread)) }
  local refusal = type(answer[1]) == "string" and answer[1]
  if not refusal then
    board.update(answer)
    decisions.accepted = decisions.accepted + 1
  end
  if whatIf.active then whatIf.check() end
  lock()
  if refusal then return false, refusal end
  return true
end

-- An action runs in a coroutine of its own, which has no hook and so is never left half done.
-- That also makes it a C function, so `return Game.Build(...)` keeps its line on the stack.
local function action(name)
  local function serve(...)
    return serve(yield(perform(name, ...)))
  end
  return wrap(serve)
end

--- Builds a piece. Only a cannon needs a direction. Returns true, or false and the reason.
---@type fun(piece: string, x: integer, y: integer, direction: string?): boolean, string?
Game.Build = action("build")

--- Adds a charge to your tower or cannon. Returns true, or false and the reason.
---@type fun(x: integer, y: integer): boolean, string?
Game.Charge = action("charge")

--- Overcharges your plant, for good. Returns true, or false and the reason.
---@type fun(x: integer, y: integer): boolean, string?
Game.Overcharge = action("overcharge")

return Game
