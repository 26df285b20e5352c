-- The enemy in "dam". It goes for what the map tells it to destroy, and never for your plants.
-- Where it has no such objective, it is skirmish.

local mission = require "mission"
local skirmisher = require "skirmisher"

local plants = skirmisher.targets

function skirmisher.targets()
  return mission.firstOf(mission.enemyStructures(Game.GetObjectives().destroy), plants())
end

function turn()
  skirmisher.play()
end
