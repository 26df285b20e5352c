-- The enemy in "temple". It blasts through the wall to get at the idol, and turns on whoever comes near
-- the breach. Where there is no temple, it is skirmish.

local ailib = require "ailib"
local mission = require "mission"
local skirmisher = require "skirmisher"

local P = require("params").declare {
  keep_out = { default = 3, min = 0, max = 20, whole = true, description = "How near the wall it lets nobody come" },
}

local plants = skirmisher.targets
local wall = mission.enemyStructures { "wall" } -- its tiles mark the breach once it has fallen

local function isIntruder(piece)
  return ailib.distanceToNearest(piece, wall) <= P.keep_out
end

local order
local function goFor(what, targets)
  if what ~= order then Debug.info("Going for the " .. what) end
  order = what
  function skirmisher.targets() return targets end
end

function turn()
  local intruders = mission.enemyPieces(isIntruder)
  local standing, idol = mission.enemyStructures { "wall" }, mission.enemyStructures { "idol" }
  if #intruders > 0 then
    goFor("intruders", intruders)
  elseif #standing > 0 then
    goFor("wall", standing)
  elseif #idol > 0 then
    goFor("idol", idol)
  else
    skirmisher.targets = plants
  end
  skirmisher.play()
end
