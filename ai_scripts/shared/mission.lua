-- Questions that the missions' AIs have in common. Each answer is a list of tiles.

local ailib = require "ailib"

local mission = {}

-- The tiles of the enemy's standing structures that have one of `names`.
function mission.enemyStructures(names)
  local tiles = {}
  for _, name in ipairs(names) do
    for _, structure in ipairs(Game.GetStructures(name)) do
      for _, tile in ipairs(ailib.isEnemy(structure.owner) and structure.tiles or {}) do table.insert(tiles, tile) end
    end
  end
  return tiles
end

-- The enemy's powered pieces that pass a test.
function mission.enemyPieces(test)
  local found = {}
  for _, piece in ipairs(ailib.findEnemyPieces()) do
    if piece.distance and test(piece) then table.insert(found, piece) end
  end
  return found
end

-- The first of some lists that has anything in it.
function mission.firstOf(...)
  for _, tiles in ipairs { ... } do
    if #tiles > 0 then return tiles end
  end
  return {}
end

return mission
