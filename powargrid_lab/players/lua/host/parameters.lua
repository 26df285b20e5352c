-- The parameters that a script has declared, for the params module.

local import, setup = ...
local order, python = import "order", setup.python
local type, error, next, rawset, unpack = type, error, next, rawset, table.unpack

local MOST_CHOICES = 100
local PLAIN = { number = true, string = true, boolean = true }
local parameters = { values = {} }
local declared, given = {}, setup.params

setmetatable(parameters.values, { __index = function(_, name)
  error("no parameter called " .. order.tostring(name) .. " has been declared", 2)
end })

local function optional(value, kind)
  return value == nil or type(value) == kind and value == value
end

-- Copies a declaration into a row for Python, or says what is wrong with it.
local function row(name, spec)
  if type(spec) ~= "table" then return nil, "must be a table, such as {default = 5, min = 0, max = 10}" end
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
    declared[name] = fields
    assign(name)
  end
  return parameters.values
end

function parameters.report()
  for _, fields in order.pairs(declared) do python.report(unpack(fields, 1, fields.n)) end
end

return parameters
