-- A state machine: the AI is in one state at a time, and stays there until one of that state's exits opens.
--
--     defend <---> grow <---> march <---> siege
--                    ^                      |
--                    '----------------------'
--
-- The state is its memory. That makes it steady, and also stubborn: it keeps up a siege while its own plants burn.

local basics = require "basics" -- the skills: shoot, arm, grow and advance

local P = require("params").declare {
  lead = { default = 2, min = 0, max = 50, whole = true, description = "Plants to be ahead by before it marches" },
  patience = { default = 4, min = 1, max = 100, whole = true, description = "Turns after which it tires of a state" },
}

local state, turnsInState = "grow", 0

-- The conditions on the arrows.
local function ahead() return basics.plantLead() >= P.lead end
local function tired() return turnsInState >= P.patience end
local function safe() return not basics.underFire() end
local function outOfRange() return not basics.canHitPlant() end

local function fight()
  basics.shoot()
  while basics.arm() do end
  basics.shootAgain()
end

-- What each state does with a turn, and its exits. The first exit that is open is taken.
local STATES = {
  grow = {
    act = function()
      while basics.grow() do end
      basics.shoot()
      basics.advance()
      fight()
    end,
    exits = { { basics.underFire, "defend" }, { ahead, "march" }, { tired, "march" } },
  },
  march = {
    act = function()
      basics.advance()
      fight()
    end,
    exits = { { basics.canHitPlant, "siege" }, { tired, "grow" } },
  },
  siege = {
    act = fight,
    exits = { { outOfRange, "march" }, { tired, "grow" } },
  },
  defend = {
    act = fight,
    exits = { { safe, "grow" }, { tired, "grow" } },
  },
}

function turn()
  for _, exit in ipairs(STATES[state].exits) do
    local isOpen, nextState = exit[1], exit[2]
    if isOpen() then
      state, turnsInState = nextState, 0
      break
    end
  end
  Debug.state(state)
  STATES[state].act()
  while basics.grow() or basics.reinforce() do end -- power that is not spent is lost
  turnsInState = turnsInState + 1
end
