"""The idioms that ordinary Lua libraries rely on work unchanged."""

import pytest

import powargrid_lab as pl

IDIOMS = {
    "classes": (
        """local Base = {} Base.__index = Base
        function Base:extend() local c = {} for k, v in pairs(self) do c[k] = v end c.__index = c
          return setmetatable(c, {__index = self, __call = function(k, n) return setmetatable({n = n}, k) end}) end
        function Base:__tostring() return "<" .. self.n .. ">" end
        function Base.__lt(a, b) return a.n < b.n end
        local Thing = Base:extend()
        print(Thing(1), ("%s"):format(Thing(2)), Thing(1) < Thing(2))""",
        "<1>\t<2>\ttrue",
    ),
    "a weak cache": (
        """local cache, key = setmetatable({}, {__mode = "k"}), {}
        cache[key] = 5 collectgarbage() print(cache[key])""",
        "5",
    ),
    "coroutines that yield across pcall": (
        """local step = coroutine.wrap(function(a) print(pcall(function() return a + coroutine.yield(1) end)) end)
        step(step(10))""",
        "true\t11",
    ),
    "errors as values, with levels": (
        """local function check() error("bad", 2) end
        print(select(2, pcall(error, {code = 7})).code, select(2, xpcall(function() check() end, string.upper)))""",
        "7\tMINE.LUA:3: BAD",
    ),
    "new string methods": ("function string.shout(s) return s:upper() .. '!' end print(('hi'):shout())", "HI!"),
    "load with an environment": (
        "print(load('return x', 'n', 't', {x = 3})(), loadstring('return Game')() == Game)",
        "3\ttrue",
    ),
    "__pairs and __len": (
        """local t = setmetatable({}, {__len = function() return 9 end, __pairs = function() return next, {z = 1} end})
        for k in pairs(t) do print(k, #t) end""",
        "z\t9",
    ),
    "optional modules": (
        """package.preload.made = function(name) return name end
        print((pcall(require, "lpeg")), require "made", require("string") == string, package.loaded.made)""",
        "false\tmade\ttrue\tmade",
    ),
    "writing to the console": ("io.write('a', 1) io.stdout:write('b'):write('c\\n')", "a1bc"),
    "strict globals": (
        """setmetatable(_G, {__index = function(_, name) error("no " .. name, 0) end})
        print(pcall(function() return typo end))""",
        "false\tno typo",
    ),
}


@pytest.mark.parametrize(("body", "expected"), IDIOMS.values(), ids=IDIOMS)
def test_an_idiom(printed, body, expected):
    assert printed(body) == [expected]


def test_a_script_can_bring_its_own_shared_modules(write):
    shared = write("my lib/tools.lua", "return require('ailib').distance({x = 0, y = 0}, {x = 2, y = 3})").parent
    path = write("bots/a.lua", "function turn() print((require 'tools')) end")
    match = pl.Match("isle", [pl.AI(path, shared=shared), path]).play()
    assert match.console.text[0] == "5"
    assert "'tools' not found" in match.console.text[1]
