-- Comparing offers of every kind, and carrying out the best.
--
-- A tactic is a function(view, offer). It calls offer(tile, name, price, reasons, buy) for each thing that
-- it would like, with reasons such as { { "income", 230 }, { "exposure", -40 } }. An offer's score is its
-- worth for each 100 power, so that a line and a plant can be on one list.

local scoring = require "scoring"
local P = require "tactics.params"

local rules = Game.GetRules()

local market = {}

-- Builds a piece, after the lines that lead to it. With no `piece`, it only lays those lines.
function market.build(reach, tile, piece, direction)
  local before = reach.from[tile]
  if before and not Game.GetDistance(tile.x, tile.y) then
    local laid, reason = market.build(reach, before, not before.piece and "line")
    if not laid then return false, reason end
  end
  if not piece then return true end
  return Game.Build(piece, tile.x, tile.y, direction)
end

-- Power that is not spent is lost. So with 95 in hand, a line costs more than its 10: it costs a plant.
local function burden(power, price)
  local plant = math.max(1, rules.plant_cost)
  local stranded = math.max(0, (power - price) % plant - power % plant)
  return price + P.overhead + P.thrift * stranded
end

-- Hundreds of offers are made for each purchase. Only the best few are kept, to be logged.
local function shortlist(view, tactics)
  local offers, toBeat = {}, P.min_score
  local function offer(tile, name, price, reasons, buy)
    if price > view.power then return end
    local total = 0
    for i = 1, #reasons do total = total + reasons[i][2] end
    if 100 * total <= toBeat * price then return end
    local scale = 100 / burden(view.power, price)
    local score, place = scale * total, #offers + 1
    if score <= toBeat then return end
    while place > 1 and offers[place - 1].score < score do place = place - 1 end
    local kept = { tile = tile, name = name, score = score, scale = scale, reasons = reasons, buy = buy }
    table.insert(offers, place, kept)
    offers[P.shortlist + 1] = nil
    if #offers == P.shortlist then toBeat = offers[#offers].score end
  end
  for _, tactic in ipairs(tactics) do tactic(view, offer) end
  return offers
end

local function termsOf(offer)
  local terms = { noise = P.noise > 0 and math.random(0, P.noise) }
  for _, reason in ipairs(offer.reasons) do
    local name, value = reason[1], math.floor(offer.scale * reason[2] + 0.5)
    if value ~= 0 then terms[name] = (terms[name] or 0) + value end
  end
  return terms
end

-- Takes the best offer of all `tactics`. Returns whether that spent anything: an offer with no `buy`
-- is an offer to stop.
function market.buyBest(view, tactics)
  local offers = shortlist(view, tactics)
  if #offers == 0 then return false end
  local choice = scoring.decision("buy")
  for _, offer in ipairs(offers) do choice:add(offer.tile, termsOf(offer), offer) end
  local _, taken = choice:takeBest(function(_, offer)
    if offer.buy then return offer.buy() end
    return true
  end)
  return taken ~= nil and taken.buy ~= nil
end

return market
