-- print and the Debug table.

local import, setup = ...
local guard, stack, order = import "guard", import "stack", import "order"
local say, lock = setup.python.say, setup.python.lock
local pack, concat, sub = table.pack, table.concat, string.sub

local COST, LONGEST = 500, 10000
local Debug = {}

local function writer(level)
  return function(...)
    local values = pack(...)
    local from = values[1] == Debug and 2 or 1
    for i = from, values.n do values[i] = sub(order.tostring(values[i]), 1, LONGEST) end
    guard.charge(COST)
    say(level, sub(concat(values, "\t", from, values.n), 1, LONGEST), stack.source(guard.thread))
    lock()
  end
end

--- Writes to the console, as `print` does.
---@type fun(...: any)
Debug.info = writer("info")

--- Writes a warning to the console.
---@type fun(...: any)
Debug.warning = writer("warning")

--- Writes an error to the console. The script carries on.
---@type fun(...: any)
Debug.error = writer("error")

return Debug
