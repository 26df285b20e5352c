-- Charges every weapon that has anything to hit, and leaves skirmish the rest.

local ailib = require "ailib"
local skirmisher = require "skirmisher"

function turn()
  for _, weapon in ipairs(ailib.findWeapons(Game.GetMe())) do
    if #ailib.targets(weapon, weapon.direction) > 0 then Game.Charge(weapon.x, weapon.y) end
  end
  skirmisher.play()
end
