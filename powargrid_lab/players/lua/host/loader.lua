-- require and load. Python decides which files exist; nothing here touches a disk.

local import, setup = ...
local guard, python = import "guard", setup.python
local load, type, error, select, sub = load, type, error, select, string.sub

local COST, COST_FOR_A_BYTE, LONGEST_NAME = 1000, 5, 300
local loader = { env = {}, package = { loaded = {}, preload = {}, path = "", cpath = "", config = "/\n;\n?\n!\n-\n" } }
local env, loaded, preload, loading = loader.env, loader.package.loaded, loader.package.preload, {}

local function fetch(name)
  guard.charge(COST)
  local bytecode, fileOrComplaint = python.module(name)
  local chunk = bytecode and load(bytecode, fileOrComplaint, "b", env)
  python.lock()
  return chunk or error(fileOrComplaint, 0), fileOrComplaint
end

function loader.runMain()
  local chunk, file = fetch(nil)
  loader.mainFile = file
  chunk()
end

function loader.require(name)
  if type(name) ~= "string" then error("require needs the name of a module", 2) end
  if not loaded[name] then
    if loading[name] and loading[name] > 20 then error("module '" .. name .. "' requires itself, in a circle", 2) end
    local chunk, file = preload[name], nil
    if not chunk then chunk, file = fetch(sub(name, 1, LONGEST_NAME)) end
    loading[name] = (loading[name] or 0) + 1
    local module = chunk(name, file)
    if module ~= nil then loaded[name] = module end
    if loaded[name] == nil then loaded[name] = true end
    loading[name] = nil
  end
  return loaded[name]
end

function loader.load(source, name, ...)
  local ownEnv = env
  if select("#", ...) >= 2 then ownEnv = select(2, ...) end
  guard.charge(type(source) == "string" and COST_FOR_A_BYTE * #source or COST)
  return guard.check(load(source, name, "t", ownEnv))
end

return loader
