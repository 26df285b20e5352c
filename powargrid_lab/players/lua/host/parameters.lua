-- The parameters that a script has declared, for the params module.

local import, setup = ...
local order, python = import "order", setup.python
local type, error, next, rawset, unpack = type, error, next, rawset, table.unpack
local byte, char, gsub, lower, sort = string.byte, string.char, string.gsub, string.lower, table.sort

local MOST_CHOICES = 100
local FIELDS = { default = true, min = true, max = true, whole = true, choices = true, description = true }
local PLAIN = { number = true, string = true, boolean = true }
local parameters = { values = {} }
local declared, given = {}, setup.params

local function letters(name)
  local bytes = { byte(gsub(lower(name), "_", ""), 1, 100) }
  sort(bytes)
  return char(unpack(bytes))
end

-- A name that is not declared reads as nil, unless it is plainly a misspelling of one that is.
local byLetters = nil
setmetatable(parameters.values, { __index = function(_, name)
  if not byLetters then
    byLetters = {}
    for each in order.pairs(declared) do byLetters[letters(each)] = each end
  end
  local meant = type(name) == "string" and byLetters[letters(name)]
  if meant then error("there is no parameter " .. name .. "; did you mean " .. meant .. "?", 2) end
end })

local function optional(value, kind)
  return value == nil or type(value) == kind and value == value
end

-- Copies a declaration into a row for Python, or says what is wrong with it.
local function row(name, spec)
  if type(spec) ~= "table" then return nil, "must be a table, such as {default = 5, min = 0, max = 10}" end
  if not order.hasOnly(spec, FIELDS) then
    return nil, "may have only the fields default, min, max, whole, choices and description"
  end
  local default, min, max, choices, description = spec.default, spec.min, spec.max, spec.choices, spec.description
  if not PLAIN[type(default)] or default ~= default then return nil, "needs a default: a number, text or a boolean" end
  if not (optional(min, "number") and optional(max, "number")) then return nil, "needs numbers for min and max" end
  if not optional(description, "string") then return nil, "needs text for its description" end
  if type(default) == "number" and (default < (min or default) or default > (max or default)) then
    return nil, "has a default outside its range"
  end
  local fields, count = { name, default, description or "", min, max, spec.whole == true }, 6
  if choices ~= nil then
    if type(choices) ~= "table" or #choices > MOST_CHOICES then return nil, "needs a short list for its choices" end
    for i = 1, #choices do
      count = count + 1
      fields[count] = choices[i]
      if type(fields[count]) ~= type(default) then return nil, "has a choice of another type than its default" end
    end
  end
  fields.n = count
  return fields
end

local function assign(name)
  if given[name] == nil then given[name] = declared[name][2] end
  rawset(parameters.values, name, given[name])
end

function parameters.set(values)
  given = values
  for name in next, declared do assign(name) end
end

function parameters.declare(specs)
  for name, spec in order.pairs(specs) do
    if type(name) ~= "string" then error("a parameter's name must be text", 0) end
    local fields, problem = row(name, spec)
    if not fields then error("the parameter " .. name .. " " .. problem, 0) end
    declared[name], byLetters = fields, nil
    assign(name)
  end
  return parameters.values
end

function parameters.report()
  for _, fields in order.pairs(declared) do python.report(unpack(fields, 1, fields.n)) end
end

return parameters
