-- Compiles source as people save it. Returns the bytecode, or nil and a complaint.
return function(source, name)
  if source:find("^\255\254") or source:find("^\254\255") then
    return nil, name:sub(2) .. ":1: this file is UTF-16; save it as UTF-8"
  end
  source = source:gsub("^\239\187\191", ""):gsub("^#!", "--"):gsub("^(%s*)%%%%lua_ai", "%1--")
  local chunk, complaint = load(source, name, "t")
  return chunk and string.dump(chunk), complaint
end
