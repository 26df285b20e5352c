-- The enemy in "factories". It goes first for the weapons that can hit its structures, and otherwise for
-- your plants, as skirmish does.

local ailib = require "ailib"
local mission = require "mission"
local skirmisher = require "skirmisher"

local me, plants = Game.GetMe(), skirmisher.targets

local function isWrecker(piece)
  if piece.piece ~= "tower" and piece.piece ~= "cannon" then return false end
  for _, hit in ipairs(ailib.targets(piece, piece.direction, piece.owner)) do
    if hit.piece == "structure" and hit.owner == me then return true end
  end
  return false
end

function skirmisher.targets()
  return mission.firstOf(mission.enemyPieces(isWrecker), plants())
end

function turn()
  skirmisher.play()
end
