-- Every number in the champion. Worths are in power, so that they can be set against prices.

local function number(default, min, max, description)
  return { default = default, min = min, max = max, description = description }
end

local function count(default, min, max, description)
  return { default = default, min = min, max = max, description = description, whole = true }
end

return require("params").declare {
  -- The market
  overhead = number(10, 1, 100, "Added to every price when offers are compared, which favours large ones"),
  thrift = number(0.24, 0, 2, "How much it minds breaking into the price of a plant"),
  min_score = number(20, 0, 500, "The least worth for 100 power at which it buys"),
  noise = number(2, 0, 100, "The most noise in an offer's worth"),
  also_share = number(0.3, 0, 1, "The part of the best score that another offer needs, to be bought at that look"),
  spacing = count(2, 0, 256, "Purchases at one look are more than this many tiles apart"),
  thinking_time = number(0.06, 0.001, 10, "It stops buying after this long by os.clock, which counts instructions"),

  -- What pieces are worth
  plant_worth = number(230, 0, 3000, "Destroying a plant"),
  weapon_worth = number(40, 0, 500, "Destroying a weapon, whatever it is aimed at"),
  line_worth = number(23, 0, 200, "Destroying a line, or anything else"),
  path_worth = number(22, 0, 500, "More for a piece that stands in its way"),
  intruder_worth = number(35, 0, 500, "More for a piece within a shot of its plants"),
  menace = number(0.7, 0, 10, "How many more shots an enemy's weapon is expected to fire"),
  cut_share = number(0.58, 0, 2, "The part of their worth that pieces lose when they are cut off"),
  wound_share = number(0.81, 0, 1, "The part of its worth that damage has if it does not kill"),

  -- Shooting
  second_share = number(0.36, 0, 2, "The worth of a second charge, which the enemy has a turn to answer"),
  gap_share = number(0.31, 0, 1, "What is left of that for a cannon, which a shield can stop"),
  breach_share = number(0.75, 0, 2, "The worth of a second shot at a tile that the first one clears"),
  future_shots = number(0.6, 0, 5, "How many more shots a new weapon is expected to fire"),
  tower_worth = number(23, 0, 200, "Owning a tower, whatever it is aimed at"),
  kill_slack = number(1.3, 1, 5, "How many times its estimated price a volley may turn out to cost"),
  under_fire = number(22, 0, 200, "Less for each point of damage that enemy weapons can do to a new weapon"),

  -- Defending
  shield_share = number(0.59, 0, 5, "The worth of stopping the next shot of a cannon on the board"),
  seal_share = number(0.41, 0, 5, "The worth of a tile that the enemy needs, to reconnect a weapon"),
  cannon_fear = number(0.2, 0, 3, "The worth of stopping a shot from a cannon that the enemy could build"),
  tower_fear = number(0.25, 0, 3, "The same for a tower"),
  fear_slope = number(4.3, 0, 8, "How fast fear grows with the enemy's power, over the price of the shot"),
  fear_cap = number(1.3, 0.5, 4, "The ratio of power to price past which it grows no more"),
  detour_worth = number(23, 0, 200, "Each line that a closed bottleneck adds to the enemy's route"),
  breach_lines = number(9.8, 1, 30, "How many lines are as dear as shooting through a piece"),
  max_width = count(6, 0, 12, "The widest gap that counts as a bottleneck"),
  max_gaps = count(8, 0, 50, "The most gaps that it tries closing, in one look"),

  -- Growing
  growth_worth = number(1000, 0, 2000, "A new plant"),
  exposure = number(0.17, 0, 5, "How much it minds the shots that could reach a new plant"),
  crowding = number(6.4, 0, 200, "Less for each plant so close that one tower could hit both"),
  relay_worth = number(16, 0, 200, "Each step by which a new plant shortens the supply line"),
  forward_worth = number(2.9, -50, 50, "Each tile by which a new plant is nearer to the enemy's than the others"),
  max_plants = count(40, 0, 1000, "The most plants that it keeps, except for relays"),
  boom_power = number(500, 0, 100000, "The power from which it buys several plants at one look"),
  front_depth = count(4, 0, 50, "It then keeps tiles this near to the enemy's pieces for weapons"),
  relay_distance = count(6, 1, 50, "The distance from which a new plant counts as a relay"),
  storage_worth = number(1.7, 0, 10, "Each unit of power that is stored for the next turn"),
  substation_worth = number(1.3, 0, 10, "Each unit of power that a new substation would save this turn"),
  max_substations = count(2, 0, 50, "The most substations that it keeps"),

  -- Besieging
  siege_power = number(100, 0, 100000, "The least power, left when the market closes, that it spends on a siege"),
  survivor_weight = number(4, 0, 100, "How many times more a target counts if its other charges will not kill it"),

  -- Advancing
  step_worth = number(4.8, 0, 100, "Each line on the way to the enemy's plants"),
  repair_radius = count(4, 1, 50, "How far from a gap cut-off pieces count towards mending it, or sealing it"),
  repair_share = number(0.32, 0, 3, "The part of their worth that its own pieces regain when reconnected"),
}
