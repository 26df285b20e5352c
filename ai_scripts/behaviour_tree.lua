-- A behaviour tree: a list of priorities, read from the top again after every move.
--
-- A selector takes the first child that works, and a sequence goes on only while its children do. So a sequence
-- that starts with a condition reads "if ... then". Unlike `state_machine`, the tree remembers nothing, and drops
-- whatever it was doing as soon as something more urgent turns up.

local basics = require "basics"       -- the skills: shoot, arm, grow and advance
local behaviour = require "behaviour" -- the kinds of node
local selector, sequence, action = behaviour.selector, behaviour.sequence, behaviour.action

local P = require("params").declare {
  lead = { default = 4, min = 0, max = 50, whole = true, description = "Plants to be ahead by before it attacks" },
  enough = { default = 21, min = 0, max = 100, whole = true, description = "Plants with which it attacks anyway" },
  bargain = { default = 100, min = -200, max = 500, description = "A shot worth this much over its price is a snipe" },
}

local function needsPlants() return basics.plantLead() < P.lead and basics.plants() < P.enough end

local shoot = action("shoot", basics.shoot)
local shootAgain = action("shoot again", basics.shootAgain)
local snipe = action("snipe", function() return basics.arm(P.bargain) end)
local arm = action("arm", basics.arm)
local reinforce = action("reinforce", basics.reinforce)
local grow = action("grow", basics.grow)
local advance = action("advance", basics.advance)

local tree = selector("play", {
  sequence("defend", { basics.underFire, shoot }),
  sequence("build up", { needsPlants, grow }),
  selector("attack", { snipe, shoot, advance, arm, shootAgain }),
  selector("spare power", { grow, reinforce }),
})

function turn()
  while tree() do end
  Debug.state("done")
end
