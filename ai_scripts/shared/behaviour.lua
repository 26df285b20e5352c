-- Behaviour trees. A node is a function that returns true if it succeeded, and these functions make nodes.
--
--     local tree = behaviour.selector("play", {
--       behaviour.sequence("defend", { isThreatened, behaviour.action("shoot", shoot) }),
--       behaviour.action("advance", advance),
--     })
--     function turn() tree() end
--
-- A condition, such as `isThreatened`, is any function that only looks at the board.
-- An action shows its branch in the controller, as "play > defend > shoot".

local behaviour = {}

-- A node is called with its parent's branch, which is nil at the root.
local function extend(branch, name)
  return branch and branch .. " > " .. name or name
end

--- A leaf. It calls `act()`, which returns true if it did something.
---@param name string
---@param act function
---@return function
function behaviour.action(name, act)
  return function(branch)
    Debug.state(extend(branch, name))
    return act()
  end
end

--- "Or": tries its children in order until one succeeds. It fails if they all do.
---@param name string
---@param children function[]
---@return function
function behaviour.selector(name, children)
  return function(branch)
    for _, child in ipairs(children) do
      if child(extend(branch, name)) then return true end
    end
    return false
  end
end

--- "And": runs its children in order until one fails. It succeeds if they all do.
---@param name string
---@param children function[]
---@return function
function behaviour.sequence(name, children)
  return function(branch)
    for _, child in ipairs(children) do
      if not child(extend(branch, name)) then return false end
    end
    return true
  end
end

return behaviour
