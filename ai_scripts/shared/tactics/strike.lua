-- Shooting with one weapon, old or new. A place is worth all that a shot from it would hit, so a tower
-- goes where it reaches two targets, and a cannon where it cuts the most off.

local ailib = require "ailib"
local P = require "tactics.params"
local market = require "tactics.market"
local prices = require "tactics.prices"
local worth = require "tactics.worth"

local unpack = table.unpack

-- The worth of a second shot, which lands when the enemy has had its turn. `coming` is the
-- damage of the first shot, if the view does not allow for it yet.
local function secondShot(view, spot, weapon, hits, coming)
  local total = 0
  for _, hit in ipairs(hits) do
    local hp, later = (view.hpLeft[hit] or hit.hp) - coming, view.later[hit] or 0
    local share = worth.share(hit, hp - later, weapon.damage)
    if hp <= 0 and later == 0 and hit.piece == "line" then -- it may be rebuilt, and then we clear it again
      share = P.breach_share * worth.share(hit, hit.hp, weapon.damage)
    elseif weapon.direction and ailib.distance(spot, hit) > 1 then
      share = share * P.gap_share
    end
    total = total + share * view.reasons[hit].total
  end
  return total
end

local function offerShots(view, offer, spot, weapon, isNew)
  local reach, hits = view.reach, ailib.targets(spot, weapon.direction)
  if #hits == 0 then return end
  local distance = reach.distance[spot]
  local function buy(charges)
    return function()
      local done, reason = market.build(reach, spot, isNew and weapon.piece, weapon.direction)
      for _ = 1, charges do
        if done then done, reason = Game.Charge(spot.x, spot.y) end
      end
      return done, reason
    end
  end

  if not isNew and spot.charges == 1 then
    local reasons = { { "second_shot", P.second_share * secondShot(view, spot, weapon, hits, 0) } }
    return offer(spot, "second charge", reach.cost[spot] + prices.secondCharge[distance], reasons, buy(1))
  end

  local name, price = "charge", reach.cost[spot] + prices.firstCharge[distance]
  local reasons, second = {}, secondShot(view, spot, weapon, hits, weapon.damage)
  for i = 1, #hits do worth.addHit(view, reasons, hits[i], weapon.damage) end
  if isNew then
    name, price = weapon.name, price + prices[weapon.piece][distance]
    reasons[#reasons + 1] = { "future", P.future_shots * second + (weapon.direction and 0 or P.tower_worth) }
    reasons[#reasons + 1] = { "under_fire", -P.under_fire * (view.fire[spot] or 0) }
  end
  offer(spot, name, price, reasons, buy(1))
  price = price + prices.secondCharge[distance]
  if second > 0 and price <= view.power then
    offer(spot, name .. ", two charges", price, { { "second_shot", P.second_share * second }, unpack(reasons) }, buy(2))
  end
end

return function(view, offer)
  local cost, distance = view.reach.cost, view.reach.distance
  for _, spot in ipairs(view.weapons) do
    if cost[spot] and spot.charges < 2 then offerShots(view, offer, spot, prices.weaponOn(spot), false) end
  end
  if view.power < prices.firstCharge[1] + math.min(prices.tower[1], prices.cannon[1]) then return end

  local hasTower = {} -- a cannon has one target, but a tower's spot comes up once for each of several
  for _, target in ipairs(view.enemyPieces) do
    local spots, directions = ailib.firingSpots(target)
    for i = 1, view.doomed[target] and 0 or #spots do
      local spot = spots[i]
      if cost[spot] and (spot.piece or "line") == "line" and (directions[i] or not hasTower[spot]) then
        local weapon, far = prices.WEAPONS[directions[i]], distance[spot]
        if not weapon.direction then hasTower[spot] = true end
        if cost[spot] + prices[weapon.piece][far] + prices.firstCharge[far] <= view.power then
          offerShots(view, offer, spot, weapon, true)
        end
      end
    end
  end
end
