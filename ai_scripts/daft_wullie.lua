-- Daft Wullie: a whole AI in four stages. Copy this file and make him cleverer.
--
-- The game calls turn() once a turn. Wullie never defends, and knows nothing of cannons.

local ailib = require "ailib"     -- questions about the board
local paths = require "paths"     -- A* search
local scoring = require "scoring" -- choices that show up as heatmaps

-- Numbers that can be changed from Python: pl.AI("daft_wullie", enemy_cost=5)
local P = require("params").declare {
  enemy_cost = { default = 20, min = 1, max = 100, description = "Route cost of a tile that the enemy holds" },
  plant_score = { default = 100, min = 0, max = 1000, description = "Worth of a hit on a plant; other hits are 10" },
}

local me = Game.GetMe()

-- Stage 1: charge every tower that has something to hit, those that hit plants first.
local function shoot()
  local choice = scoring.decision("charge")
  for _, tower in ipairs(ailib.findPieces("tower", me)) do
    local terms = { plants = 0, others = 0 }
    for _, target in ipairs(ailib.targets(tower)) do
      if target.piece == "plant" then
        terms.plants = terms.plants + P.plant_score
      else
        terms.others = terms.others + 10
      end
    end
    choice:add(tower, terms)
  end
  -- Best first, down to a score of 1. A refusal, such as "not enough power", is logged as the reason.
  choice:takeAll(function(tower) return Game.Charge(tower.x, tower.y) end, 1)
end

-- Stage 2: lay lines towards the nearest enemy plant. Returns the last tile reached, if the way is blocked.
local function advance()
  local route = paths.find {
    to = ailib.findEnemyPieces("plant"),
    costs = { own = 1, empty = 3, enemy = P.enemy_cost },
    jitter = 0.001, -- a little noise, so that no two games are alike
    purpose = "advance",
  }
  for i, tile in ipairs(route or {}) do
    if ailib.isEnemy(tile.owner) then return route[i - 1] end
    if not tile.piece and not Game.Build("line", tile.x, tile.y) then return nil end
  end
end

-- Stage 3: where the way is blocked, turn the last line into a tower and fire it.
local function attack(front)
  if front and Game.Build("tower", front.x, front.y) then
    Game.Charge(front.x, front.y)
  end
end

-- Stage 4: with enough power left, build another plant, as far from the enemy as possible.
local function grow()
  if Game.GetMyPower() < Game.GetRules().plant_cost then return end
  local enemyPlants = ailib.findEnemyPieces("plant")
  local choice = scoring.decision("plant")
  for _, site in ipairs(Game.GetSites()) do
    local safety = ailib.distanceToNearest(site, enemyPlants)
    choice:add(site, { safety = safety, price = -ailib.getBuildCost("plant", site) })
  end
  choice:takeBest(function(site) return Game.Build("plant", site.x, site.y) end)
end

function turn()
  shoot()
  attack(advance())
  grow()
end
