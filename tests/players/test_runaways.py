"""Work that the library does for a script is charged, so a runaway ends as `budget` on any machine."""

import pytest

import powargrid_lab as pl
from powargrid_lab.players.lua.emptiness import mark_tests

FORGETFUL_SEARCH = """
function turn()
  local queue = { Game.GetSites()[1] }
  while #queue > 0 do
    local tile = table.remove(queue, 1)
    for _, step in ipairs { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } } do
      table.insert(queue, { x = tile.x + step[1], y = tile.y + step[2] })
    end
  end
end
"""
DATA = """local list, set, text, n = {}, {}, ('ab '):rep(1e5), 0
for i = 1, 20000 do list[i], set['k' .. i] = i * 7919 % 20011, true end"""
STEPS = [
    "table.insert(list, 1, 0)",
    "list[#list + 1] = table.remove(list, 1)",
    "table.sort(list)",
    "table.concat(list, ' ')",
    "table.unpack(list)",
    "unpack(list)",
    "pairs(set)",
    "local key = next(set)",
    "tonumber(text)",
    "text:upper()",
    "text:lower()",
    "text:reverse()",
    "text:sub(2)",
    "text:byte(1, 20000)",
    "text:rep(3)",
    "('x'):rep(1e5)",
    "text:find('z', 1, true)",
    "text:find('%d')",
    "text:match('%d')",
    "text:gmatch('%d')()",
    "text:gsub('a', 'b')",
    "('%q'):format(text)",
    "io.write('more')",
    "n = n + 6 Game.GetPrice(n, 1)",
]


def test_a_search_that_forgets_where_it_has_been_ends_at_its_line(first_turn):
    match = first_turn(FORGETFUL_SEARCH)
    assert (match.result.reason, match.unrepeatable) == ("budget", None)
    assert match.console.text[0].startswith("mine.lua:4: the script used up its budget")


@pytest.mark.parametrize("step", STEPS)
def test_a_loop_round_the_library_gets_few_steps_for_its_budget(first_turn, step):
    source = f"{DATA}\nfunction turn()\nfor i = 1, 20000 do ;{step} end\nend"
    match = first_turn(source, budget=pl.Budget(instructions=3_000_000))
    assert (match.result.reason, match.unrepeatable) == ("budget", None)
    assert match.console.text[0].startswith("mine.lua:4: ")


@pytest.mark.parametrize("piece", ["'x'", "('x'):rep(1000)"])
def test_text_that_grows_for_ever_ends_at_its_line_with_advice(first_turn, piece):
    match = first_turn(f"local text = ''\nfunction turn()\nwhile true do text = text .. {piece} end\nend")
    assert match.result.reason == "budget"
    assert match.console.text[0].startswith("mine.lua:3: ")
    assert "table.concat" in match.console.text[0]


def test_a_budgets_worth_of_ordinary_garbage_is_not_taken_for_copying(first_turn):
    match = first_turn("function turn() while os.clock() < 0.19 do local _ = {{x = 1}, {x = 2}, {}, {}} end end")
    assert (match.result, match.unrepeatable) == (None, None)


def test_reading_a_long_text_a_word_at_a_time_pays_only_for_what_is_read(printed):
    assert printed("""
        local text, at, words = ("word "):rep(20000), 1, 0
        while not text:find("^$", at) do
          at, words = at + #text:match("%a+ ", at), words + 1
        end
        print(words)
    """) == ["20000"]


@pytest.mark.parametrize("test", ["next(set) == nil", "not next(set)", "next(set) and false"])
def test_asking_whether_a_table_is_empty_is_cheap_and_repeatable(first_turn, test):
    match = first_turn(f"""{DATA}
        set[{{}}], set[{{}}] = true, true
        function turn() for i = 1, 20000 do if {test} then error("not empty") end end end""")
    assert (match.result, match.unrepeatable) == (None, None)
    assert match.turns.instructions[0] < 1_500_000


@pytest.mark.parametrize(
    "source",
    [
        "local key = next(t)",
        "if next(t) == 'a' then end",
        "x = not next(t).owner",
        "x = 'next(t) == nil' -- not next(t)",
        "if queue:next(t) then end",
        "local function next(...) end if next(t) then end",
    ],
)
def test_a_next_whose_key_may_matter_is_left_as_written(source):
    assert mark_tests(source.encode()) == source.encode()


@pytest.mark.parametrize(
    "inside",
    [
        "local _ = next(t)",
        "if next(t) == nil then break end",
        "t[key] = nil local _ = next(t)",
        "local _ = next(t) t[key] = nil",
        "next(t, key) next(t, (next(t)))",
        "t[key] = nil for _ in next, t do end",
    ],
)
@pytest.mark.parametrize("key", ["i", "'k' .. i", "Game.GetTile(i, 1)", "{}", "{x = i % 2, y = 0}"])
def test_next_inside_a_traversal_skips_no_key(printed, inside, key):
    assert printed(f"""
        local t, sum = {{}}, 0
        for i = 0, 9 do t[{key}] = 2 ^ i end
        for key, value in next, t do sum = sum + value {inside} end
        print(sum)
    """) == ["1023"]


def test_next_starts_where_pairs_does_as_a_table_changes(printed):
    assert printed("""
        local t, agreed = {}, 0
        for _, key in ipairs {Game.GetTile(3, 3), Game.GetTile(4, 0), true, false, "b", "a", 7, -1} do
          t[key] = 1
          next(t, (next(t)))
          if next(t) == key and pairs(t)() == key then agreed = agreed + 1 end
        end
        print(agreed)
    """) == ["8"]
