-- math.random, fixed by the match's seed and the seat: L'Ecuyer's MRG32k3a, exact in doubles.

local _, setup = ...
local floor, error, tonumber = math.floor, error, tonumber

local M1, M2 = 4294967087, 4294944443
local seed = setup.seed
local a1, a2, a3, b1, b2, b3
local random = {}

local function uniform()
  a1, a2, a3 = a2, a3, (1403580 * a2 - 810728 * a1) % M1
  b1, b2, b3 = b2, b3, (527612 * b3 - 1370589 * b1) % M2
  return (a3 - b3) % M1 / M1
end

-- A script's own seed is mixed with the match's, so that other seeds still give other games.
function random.seed(own)
  own = tonumber(own) or 0
  own = own * 0 == 0 and floor(own % 2 ^ 31) or 0
  local low, high = seed % 2 ^ 26, floor(seed / 2 ^ 26)
  a1, a2, a3, b1, b2, b3 = low + 1, high + 1, own + 1, high + 1, own + 1, low + 1
  for _ = 1, 8 do uniform() end
end

function random.random(low, high)
  if low == nil then return uniform() end
  if high == nil then low, high = 1, low end
  local drawn = uniform() * (high - low + 1)
  if high - low < 0 then error("bad argument to 'random' (interval is empty)", 2) end
  return drawn - drawn % 1 + low
end

function random.reseed(matchSeed)
  seed = matchSeed
  random.seed(0)
end

random.uniform = uniform
random.seed(0)
return random
