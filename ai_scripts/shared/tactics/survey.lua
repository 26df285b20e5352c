-- Looking at the board: a plan for the whole turn, and a view for each visit to the market.

local ailib = require "ailib"
local fields = require "fields"
local paths = require "paths"
local P = require "tactics.params"
local danger = require "tactics.danger"
local Reach = require "tactics.reach"
local worth = require "tactics.worth"

local get, me, rules = fields.get, Game.GetMe(), Game.GetRules()

local survey = {}

-- The tiles from which `player` could hit any of a mask of `targets`, with a weapon that it has yet to build.
function survey.spotsAgainst(targets, player)
  local hits = fields.hits(targets, "tower", player)
  for _, direction in ipairs(ailib.DIRECTIONS) do hits = hits + fields.hits(targets, direction, player) end
  return (hits * get("own", player):choose(get("line"), get("land"))):tiles()
end

-- What holds for the whole turn: the `enemies` that are still in, and our `route` to their plants.
function survey.plan()
  local plan = { enemies = {}, pieces = worth.ofPieces(), enemyPlants = get("enemy") * get("plant") }
  for _, seat in ipairs(ailib.enemies()) do
    if #ailib.findPieces("plant", seat) > 0 then table.insert(plan.enemies, seat) end
  end
  local goals, costs = survey.spotsAgainst(plan.enemyPlants, me), { own = 0.3, empty = 1, enemy = P.breach_lines }
  plan.route = #goals > 0 and paths.find { to = goals, costs = costs, jitter = 0.001, purpose = "advance" } or {}
  plan.onRoute = fields.of(plan.route)

  local fromOurPlants = (get("own") * get("plant")):distance()
  plan.inTheWay = P.path_worth * plan.onRoute
  plan.intruders = P.intruder_worth * fromOurPlants:atMost(math.max(rules.cannon_range, rules.tower_range))
  return plan
end

-- What holds until the next purchase.
function survey.look(plan)
  local view = {
    plan = plan,
    power = Game.GetMyPower(),
    wantsPlant = #ailib.findPieces("plant", me) < P.max_plants,
    reach = Reach.new(fields, me),
    plants = get("own") * get("plant"),
    weapons = get("tower") + get("cannon"),
    damage = get("tower"):choose(rules.tower_damage, rules.cannon_damage * get("cannon")), -- of each weapon's shot
    targets = worth.ofTargets(plan),
  }
  view.danger = danger.assess(view)
  return view
end

return survey
