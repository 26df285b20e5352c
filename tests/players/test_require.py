import pytest
from support import assert_same_tables

import powargrid_lab as pl


def console(ai):
    return pl.Match("isle", [ai, "random"], seed=1).step_turn().console.text.tolist()


def test_a_folders_modules_load_by_every_usual_name(write):
    write("bot/lib/init.lua", "return {name = ..., part = require(... .. '.part')}")
    write("bot/lib/part.lua", "return ...")
    write("bot/ailib.lua", "return 'my own'")
    main = write(
        "bot/main.lua",
        """local lib = require "lib"
        function turn() print(lib.name, lib.part, require("lib/part"), require "ailib", lib == require "lib") end""",
    )
    assert console(main.parent) == console(str(main)) == ["lib\tlib.part\tlib/part\tmy own\ttrue"]
    assert pl.AI(main).label == "bot"


def test_a_lone_file_takes_only_the_neighbours_that_it_names(write):
    write("secret.lua", "return 1")
    write("helper.lua", "return 2")
    ai = pl.AI(write("bot.lua", "-- require 'secret', or require it\nprint('require', require 'helper')"))
    assert set(ai.script.files) == {"bot.lua", "helper.lua"}


@pytest.mark.parametrize(
    "name", ["../outside", "..outside", "{root}/outside", "link", "linked.outside", "lupa", "a\\0"]
)
@pytest.mark.parametrize("computed", ["", " .. ''"])
def test_require_stays_in_its_folders(write, tmp_path, name, computed):
    outside = write("outside.lua", "print('escaped')")
    main = write("bot/main.lua", f"require('{name.format(root=tmp_path.as_posix())}'{computed})")
    (main.parent / "link.lua").symlink_to(outside)
    (main.parent / "linked").symlink_to(tmp_path)
    (text,) = console(main.parent)
    assert "not found" in text


@pytest.mark.filterwarnings("ignore:.*is the bundled AI")
def test_the_working_directory_is_not_searched(write, monkeypatch, tmp_path):
    write("ailib.lua", "error('wrong one')")
    write("skirmish.lua", "error('wrong one')")
    write("numpy.py", "raise SystemExit")
    monkeypatch.chdir(tmp_path)
    assert console("skirmish") == []


def test_a_copy_of_ai_scripts_uses_its_own_shared_modules(write):
    write("ai_scripts/shared/ailib.lua", "return 'edited'")
    assert console(write("ai_scripts/bot.lua", "function turn() print((require 'ailib')) end")) == ["edited"]


def test_a_circle_of_modules_is_named(write):
    write("a.lua", "require 'b'")
    write("b.lua", "require 'a'")
    assert "in a circle" in console(write("bot.lua", "require 'a'"))[0]


def test_a_script_as_people_save_it_plays_the_same_match(write):
    source = pl.AI("daft_wullie").script.files["daft_wullie.lua"] + "-- café\n".encode()
    clean = pl.Match("isle", [write("w.lua", source), "random"], seed=1).play()
    saved = [b"\xef\xbb\xbf" + source, source.replace(b"\n", b" \t\r\n"), source.decode().encode("cp1252")]
    for number, variant in enumerate(saved):
        path = write(f"my é {number}/w.lua", variant)
        assert_same_tables(pl.Match("isle", [path, "random"], seed=1).play(), clean)
    assert "save it as UTF-8" in console(write("u.lua", source.decode().encode("utf-16")))[0]


def test_a_script_is_read_once(write):
    path = write("bot.lua", "function turn() print('old') end")
    ai = pl.AI(path)
    path.write_text("function turn() print('new') end")
    assert (console(ai), console(path)) == (["old"], ["new"])


def test_what_cannot_be_an_ai_is_named(write, tmp_path):
    with pytest.raises(pl.AIError, match="Did you mean 'skirmish'"):
        pl.AI("skirmis")
    with pytest.raises(pl.AIError, match=r"has no main\.lua"):
        pl.AI(tmp_path)
    with pytest.raises(pl.AIError, match="over the limit"):
        pl.AI(write("big.lua", b" " * 5_000_000))


@pytest.mark.parametrize("computed", ["", " .. ''"])
def test_case_does_not_count_unless_it_tells_two_modules_apart(write, computed):
    write("bot/Lib/Cafe\u0301.lua", "return 'accent'")
    write("bot/Paths.lua", "return 'own'")
    names = {"AILib": "table", "lib.café": "accent", "Paths": "own", "paths": "table", "PATHS": "own"}
    requires = "".join(f"print((tostring(require('{name}'{computed})):match('%a+')))\n" for name in names)
    ai = pl.AI(write("bot/main.lua", requires + "function turn() end"))
    assert console(ai) == list(names.values())
    assert "shared/ailib.lua" in ai.script.files
    assert "shared/AILib.lua" not in ai.script.files


def test_a_script_that_is_named_like_a_module_gets_the_module(write):
    assert console(write("Scoring.lua", "function turn() print(type(require('SCORING').decision)) end")) == ["function"]
