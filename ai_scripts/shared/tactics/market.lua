-- Comparing offers of every kind, and carrying out the best.
--
-- A tactic is a function(view, stall). It calls stall:offer for each kind of thing that it would like, with reasons
-- such as { income = 230, exposure = -40 }. An offer's score is its worth for each 100 power, so that a line and
-- a plant can be on one list. Its `goods` have a `name`, and a function `buy(tile)`.

local ailib = require "ailib"
local fields = require "fields"
local scoring = require "scoring"
local P = require "tactics.params"

local PLANT_COST = math.max(1, Game.GetRules().plant_cost)

local market = {}

local Stall = {}
Stall.__index = Stall

-- What turns a worth into a score, for a price that is a number or a grid. Power that is not spent is lost.
-- So while we want plants, a line that we buy with 95 in hand costs more than its 10: it costs a plant.
local function scaleFor(view, price)
  if not view.wantsPlant then return 100 / (price + P.overhead) end
  local stranded = (view.power - price) % PLANT_COST - view.power % PLANT_COST
  stranded = type(stranded) == "number" and math.max(stranded, 0) or stranded:max(0)
  return 100 / (price + P.overhead + P.thrift * stranded)
end

-- Offers the goods on each tile of `where` that we can afford. The price is a grid, and so are most reasons.
function Stall:offer(where, price, reasons, goods)
  if price ~= self.price then -- the four cannons, for one, share a price
    self.price, self.scale, self.affordable = price, scaleFor(self.view, price), price:atMost(self.view.power)
  end
  goods.price, reasons.noise = price, self.noise
  self.choice:addGrid(where * self.affordable, reasons, goods, self.scale)
end

-- Offers the goods on one tile, or on none, for one `reason`. The price and the worth are numbers.
function Stall:offerOne(tile, price, reason, worth, goods)
  if price > self.view.power then return end
  goods.price = price
  self.choice:add(tile, { [reason] = math.floor(worth * scaleFor(self.view, price) + 0.5) }, goods)
end

-- A purchase changes what others nearby are worth. Goods that are bought `alone` change more than that.
local function mustWait(view, bought, tile, goods)
  if #bought == 0 then return false end
  if goods.alone or view.reach.used[tile] or ailib.distanceToNearest(tile, bought) <= P.spacing then return true end
  return Game.GetMyPower() < (type(goods.price) == "number" and goods.price or goods.price:at(tile))
end

-- Buys the best offer of all `tactics`, and then others that are good too and lie apart from it.
-- Returns whether that spent anything: goods with no `buy` are an offer to stop.
function market.visit(view, tactics)
  local choice = scoring.decision("buy")
  local stall = setmetatable({ choice = choice, view = view, noise = P.noise * fields.random() }, Stall)
  for _, tactic in ipairs(tactics) do tactic(view, stall) end

  local bought, stopped = {}, false
  local function buy(tile, goods)
    if stopped or mustWait(view, bought, tile, goods) then return false, "left for the next look" end
    stopped = not goods.buy
    if stopped then return true end
    local done, reason = goods.buy(tile)
    if done then table.insert(bought, tile) end
    return done, reason
  end

  local good = math.max(P.min_score, P.also_share * (choice:bestScore() or 0))
  if choice:takeAll(buy, good) == 0 and good > P.min_score then choice:takeBest(buy, P.min_score) end
  return #bought > 0
end

return market
