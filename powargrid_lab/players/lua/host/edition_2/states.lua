-- What a script says that it is doing. The log keeps it as a drawing with no tiles.

local import, setup = ...
local Debug, decisions, guard, order = import "console", import "decisions", import "guard", import "order"
local draw, lock = setup.python.draw, setup.python.lock
local format, sub, error, rawequal = string.format, string.sub, error, rawequal

local COST, LONGEST = 500, 200

--- Names the state or branch that your AI is in, until you name another or its next turn starts.
--- The controller shows it under the player's name, and `match.states` lists it.
---@type fun(name: string)
Debug.state = function(name, second)
  if rawequal(name, Debug) then name = second end
  if name == nil then error("Debug.state needs a name", 0) end
  local text = sub(order.tostring(name), 1, LONGEST)
  guard.charge(COST)
  draw("state", text, "", format("%d", decisions.started()))
  lock()
end

return true
