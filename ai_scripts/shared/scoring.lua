-- Making a choice by scoring candidates, in a way that the workbench can show and question.
--
--     local choice = scoring.decision("charge")
--     for _, weapon in ipairs(weapons) do
--       choice:add(weapon, { plant = 1000, price = -20 })
--     end
--     choice:takeAll(function(weapon) return Game.Charge(weapon.x, weapon.y) end, 5)
--
-- Every candidate becomes a row of `match.decisions` and a tile of a heatmap. `addGrid` lists many at once.

local open, add, try, close = Host.openDecision, Host.addCandidate, Host.tryCandidate, Host.closeDecision
local addGrid, gridCandidate = Host.addGrid, Host.gridCandidate

local scoring = {}

---@class Decision
local Decision = {}
Decision.__index = Decision

--- Starts a decision. Its `kind`, such as `"charge"`, names it in tables and heatmaps.
---@param kind string
---@return Decision
function scoring.decision(kind)
  local id, forced = open(kind)
  return setmetatable({ id = id, forced = forced, count = 0, tiles = {}, options = {}, scores = {} }, Decision)
end

--- Lists a candidate. Its score is the sum of its named `terms`; a term that is false is left out.
--- `option` tells candidates on one tile apart: text, or a table with a `name`. Returns the score.
---@param tile Tile?
---@param terms table<string, number|false>
---@param option string|table|nil
---@return number
function Decision:add(tile, terms, option)
  local label = option
  if option and type(option) == "table" then label = option.name end
  local score, number = add(self.id, tile, terms, label), self.count + 1
  self.count = number
  self.scores[number] = score
  self.tiles[number] = tile
  if option then self.options[number] = option end
  return score
end

--- Lists a candidate on each tile at which the grid `where` is not 0. Each term is a grid or a number. Call it once
--- for each option. These candidates are numbered after those of `add`. With a `scale`, each term is multiplied by
--- that and rounded to a whole number, which takes a quarter of the room in the log.
---@param where Grid
---@param terms table<string, Grid|number|false>
---@param option string|table|nil
---@param scale Grid|number|nil
function Decision:addGrid(where, terms, option, scale)
  local label = option
  if option and type(option) == "table" then label = option.name end
  addGrid(self.id, where, terms, label, scale)
  local grids = self.grids or { count = 0 }
  self.grids, grids.count, grids[grids.count + 1] = grids, grids.count + 1, option
end

-- One more candidate would change the numbers of those that have been tried.
local function refuseMore()
  error("a decision with grids takes no more candidates once it has been worked down", 2)
end

-- Fetches the grids' candidate with a `rank` among them, or else with a number. Returns its number, if there is one.
local function fromGrids(self, rank, wanted)
  local number, tile, score, option = gridCandidate(self.id, rank, wanted)
  self.add, self.addGrid = refuseMore, refuseMore
  if number then self.tiles[number], self.scores[number], self.options[number] = tile, score, self.grids[option] end
  return number
end

-- The numbers of the first `count` candidates, best first. Of equals, the one listed first leads.
local function ranking(scores, count)
  local numbers = {}
  for number = 1, count do numbers[number] = number end
  table.sort(numbers, function(a, b) return scores[a] > scores[b] or scores[a] == scores[b] and a < b end)
  return numbers
end

local function best(scores, count)
  local leader, highest = 1, scores[1]
  for number = 2, count do
    if scores[number] > highest then leader, highest = number, scores[number] end
  end
  return leader
end

local function accept()
  return true
end

local function attempt(self, number, act)
  return try(self.id, number, act or accept, self.tiles[number], self.options[number], self.scores[number])
end

local function workDown(self, act, minimum, wanted)
  local scores, count, forced, taken, last, order = self.scores, self.count, self.forced, 0, nil, nil
  -- A what-if can put one candidate first, whatever its score.
  if forced and self.grids then fromGrids(self, nil, forced) end
  if scores[forced] and attempt(self, forced, act) then taken, last = 1, forced end
  local rank, gridRank = 1, 1 -- of the next candidate from `add`, and of the next from grids
  while taken ~= wanted do
    -- Most decisions end with their best candidate, so the others are sorted only when needed.
    order = rank > 1 and rank <= count and (order or ranking(scores, count))
    local number = order and order[rank] or rank <= count and best(scores, count)
    local rival = self.grids and fromGrids(self, gridRank)
    if rival and not (number and scores[number] >= scores[rival]) then
      number, gridRank = rival, gridRank + 1
    else
      rank = rank + 1
    end
    if not number or minimum and scores[number] < minimum then break end
    if number ~= forced and attempt(self, number, act) then taken, last = taken + 1, number end
  end
  local instead = last == self.forced and "a what-if chose another" or "a better one was chosen"
  close(self.id, taken == wanted and instead or "below the minimum score")
  return taken, last
end

--- The highest score of all the candidates; nil if there are none. After this, a decision with grids takes no more.
---@return number?
function Decision:bestScore()
  local own, rival = self.count > 0 and self.scores[best(self.scores, self.count)], self.grids and fromGrids(self, 1)
  return rival and math.max(self.scores[rival], own or -math.huge) or own or nil
end

--- Works down the candidates until `act(tile, option, score)` returns true for one, and returns its
--- tile and option. `act` passes one over with `return false, "why"`, as the game's actions do.
--- If it returns nothing, the candidate is chosen when an action of its succeeded.
--- With no `act`, the best is chosen. Candidates that score below `minimum` are never tried.
---@param act function?
---@param minimum number?
---@return Tile?, any
function Decision:takeBest(act, minimum)
  local _, number = workDown(self, act, minimum, 1)
  return self.tiles[number], self.options[number]
end

--- Works down all the candidates that score at least `minimum`, and returns how many `act` took.
---@param act function
---@param minimum number?
---@return integer
function Decision:takeAll(act, minimum)
  return (workDown(self, act, minimum, nil))
end

return scoring
