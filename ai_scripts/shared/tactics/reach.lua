-- Where a player can build, and at what price with the lines that lead there.

local fields = require "fields"
local prices = require "tactics.prices"

local width, rules = Game.GetWidth(), Game.GetRules()

local Reach = {}
Reach.__index = Reach

-- `board` is `fields` or `fields.later`. For each tile, a reach has the price of the `lines` before it, its
-- `distance` from a plant, and the tile that it is reached `from`. A piece can be built on its `sites`.
function Reach.new(board, player)
  local lines, distance, from = board.routes(prices.NEW_SHOT, player)
  local sites = board.get("own", player):choose(board.get("line"), board.get("open", player))
  return setmetatable({
    lines = lines, distance = distance, from = from, sites = sites,
    known = {}, -- the prices that have been asked for
    used = {},  -- the tiles that have been spent on since, and so have other prices now
  }, Reach)
end

-- The price on each tile of something with a base cost. It is infinite where no lines can lead.
function Reach:price(base)
  self.known[base] = self.known[base] or self.lines + fields.price(base, self.distance)
  return self.known[base]
end

-- The same for a new "tower" or "cannon" with its first charge.
function Reach:priceOfShot(piece)
  self.known[piece] = self.known[piece]
    or self:price(rules.charge_costs[1]) + fields.price(rules[piece .. "_cost"], self.distance)
  return self.known[piece]
end

-- The tile that a number in `from` stands for; nil for none.
function Reach.tileOf(number)
  return number >= 0 and Game.GetTile(number % width, math.floor(number / width)) or nil
end

function Reach:before(tile)
  return Reach.tileOf(self.from:at(tile))
end

-- Builds a piece of ours, after the lines that lead to it. With no `piece`, it only lays those lines.
function Reach:build(tile, piece, direction)
  local before = not tile.distance and self:before(tile)
  if before and not before.distance then
    local laid, reason = self:build(before, not before.piece and "line")
    if not laid then return false, reason end
  end
  self.used[tile] = true
  if not piece then return true end
  return Game.Build(piece, tile.x, tile.y, direction)
end

return Reach
