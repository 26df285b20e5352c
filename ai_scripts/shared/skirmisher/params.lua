-- Every number in the skirmish AI. The costs and the charging scores are the makers' own.

local function number(default, min, max, description)
  return { default = default, min = min, max = max, description = description }
end

local function count(default, min, max, description)
  return { default = default, min = min, max = max, description = description, whole = true }
end

return require("params").declare {
  stance = { default = "defend", choices = { "attack", "defend" }, description = "Which gets power first" },

  -- Advancing
  own_cost = number(1, 0, 100, "Route cost of one of its own tiles"),
  empty_cost = number(3, 0, 100, "Route cost of an empty tile"),
  enemy_cost = number(20, 0, 1000, "Route cost of an enemy's tile"),
  jitter = number(0.001, 0, 100, "The most noise that is added to a tile's route cost"),
  heuristic_weight = number(1, 0, 100, "0 is Dijkstra and 1 is A*; more is hastier"),
  score_noise = count(6, 0, 100, "The most noise in the score of a place to build; none if jitter is 0"),
  max_fronts = count(20, 1, 30, "The most routes that it works on in a turn"),
  breach_depth = count(4, 1, 100, "How many tiles of the route, beyond its own front, it shoots at"),
  relay_distance = count(9, 1, 1000, "How far the front may be from its plants before it builds one there"),
  forbidden = { default = "", description = 'Tiles that it never enters, such as "3,4 3,5"' },

  -- What a hit is worth
  plant_score = number(1000, 0, 10000, "A hit on a plant"),
  finish_score = number(1000, 0, 10000, "More for a plant with one hit point"),
  path_score = number(150, 0, 10000, "A hit on a piece on the planned path"),
  threat_score = number(200, 0, 10000, "A hit on a weapon that can hit one of its plants"),
  weapon_score = number(10, 0, 10000, "A hit on any other weapon"),
  other_score = number(5, 0, 10000, "A hit on anything else"),
  min_charge_score = number(20, 0, 10000, "The least score for which it charges a weapon"),
  min_second_charge_score = number(5, 0, 10000, "The least score for which it adds the dearer second charge"),

  -- Placing weapons
  damage_score = number(40, 0, 1000, "Worth of each hit point that a new weapon's shot would take"),
  tower_score = number(100, -1000, 1000, "More for a tower, which is sturdier than a cannon and cannot be screened"),
  standoff_score = number(-20, -100, 100, "Worth of each tile between a new weapon and its target"),

  -- Defending
  claim_score = number(60, 0, 1000, "Worth of a tile from which the enemy could hit a plant"),
  claim_step_score = number(10, 0, 1000, "Less for each line that the enemy must lay to get there"),
  min_claim_score = number(20, 0, 1000, "The least score for which it claims a tile"),
  max_claims = count(20, 0, 100, "The most tiles that it claims in a turn"),
  max_answers = count(1, 0, 20, "The most weapons that it builds in a turn against those that threaten its plants"),

  -- Housekeeping
  safety_score = number(20, 0, 1000, "Worth of each tile between a new plant and the enemy's nearest piece"),
  safe_distance = count(8, 0, 50, "The distance from the enemy past which more is no safer"),
  crowding_score = number(5, 0, 1000, "Less for a site beside another plant, where one tower could hit both"),
  relay_score = number(8, 0, 1000, "Worth of each step by which a new plant shortens the supply line"),
  max_substations = count(1, 0, 50, "The most substations that it keeps"),
  max_plants = count(40, 0, 100, "The most plants that it keeps"),
  plants_wanted = count(30, 0, 50, "With fewer plants than this, it keeps back power for more"),
  plants_per_turn = count(4, 0, 50, "The most plants for which it keeps back power in a turn"),
}
