import pytest
from support import assert_same_tables

import powargrid_lab as pl

BROKEN = "function turn() if Game.GetRound() == 2 then error('oops') end end"
MENDED = "function turn() print('mended') end"
HOMELY = """
function turn()
  if Game.GetRound() == 1 then home = { x = 1 } end
  print(home.x, "%s")
end
"""


def four_seats(teams):
    corners = ([0, 0], [8, 0], [0, 8], [8, 8])
    players = [{"plants": [corner], "team": team} for corner, team in zip(corners, teams, strict=True)]
    return pl.Map.from_dict({"name": "square", "grid": "\n".join(["." * 9] * 9), "players": players})


def short_match(ais, board="isle"):
    return pl.Match(board, ais, seed=1, rules={"round_limit": 3})


@pytest.mark.parametrize("board", ["isle", four_seats([0, 1, 2, 3]), four_seats([0, 1, 0, 1])])
@pytest.mark.parametrize("loaded", [False, True])
def test_one_retry_mends_every_seat_in_self_play(write, tmp_path, board, loaded):
    path = write("mine.lua", BROKEN)
    match = short_match([path] * len(pl.load_map(board).seats), board).play()
    path.write_text(MENDED)
    if loaded:
        match.save(tmp_path / "match.pgr")
        match = pl.load(tmp_path / "match.pgr").retry(path)
    else:
        match.retry()
    assert match.play().result.reason == "round_limit"
    assert match.console.text.tolist() == ["mended"] * 2 * len(match.ais)


def test_a_retry_mends_two_scripts_through_their_module_and_keeps_parameters(write):
    module = write("tools.lua", BROKEN)
    path = write("a.lua", "require 'tools' require('params').declare {level = {default = 1}}")
    match = short_match([pl.AI(pl.AI(path), level=2), write("b.lua", "require 'tools'")]).play()
    module.write_text(MENDED)
    assert match.retry().play().result.reason == "round_limit"
    assert match.ais[0].params == {"level": 2}


def test_a_retry_leaves_an_unchanged_opponent_its_memory(write):
    path = write("mine.lua", BROKEN)
    match = short_match([path, write("homely.lua", HOMELY % "old")]).play()
    path.write_text(MENDED)
    assert match.retry().play().result.reason == "round_limit"


def test_a_seat_that_is_out_does_not_hold_up_a_reload(write):
    start = "local x = Game.GetTiles('plant', Game.GetMe())[1].x\n"
    path = write("mine.lua", start + "function turn() assert(Game.GetMe() ~= 0) end")
    match = short_match([path] * 4, four_seats([0, 1, 2, 3])).step_turn()
    path.write_text(start + MENDED)
    assert match.reload().step_turn().console.text.tolist()[-1] == "mended"


def test_a_reload_follows_modules_that_come_and_go(write):
    main = write("bot/main.lua", "function turn() print(pcall(require, 'word') and require 'word') end")
    match = pl.Match("isle", [main.parent, "random"], seed=1)
    word = write("bot/word.lua", "return 'added'")
    match.reload().step_turn().step_turn()
    word.unlink()
    match.reload().step_turn().step_turn()
    write("bot/word/init.lua", "return 'moved'")
    assert match.reload().step_turn().console.text.tolist() == ["added", "false", "moved"]


def test_a_fault_that_fresh_globals_cause_says_so(write):
    path = write("mine.lua", HOMELY % "old")
    match = short_match([path, "random"]).step_turn().step_turn()
    path.write_text(HOMELY % "new")
    assert "globals start afresh" in repr(match.reload().play())
    assert_same_tables(match.fork(0).play(), match)
    path.write_text(HOMELY.replace("print", "if Game.GetRound() > 1 then error('oops') end print"))
    assert "oops" in match.retry().console.text.iloc[-1]
    assert "afresh" not in match.console.text.iloc[-1]


def test_a_reload_with_nothing_to_read_says_so(write, tmp_path):
    short_match([write("mine.lua", MENDED), "random"]).step_turn().save(tmp_path / "match.pgr")
    with pytest.raises(pl.AIError, match="to read again for mine, random"):
        pl.load(tmp_path / "match.pgr").reload()
    with pytest.warns(UserWarning, match="to read again for monte_carlo"):
        short_match([pl.monte_carlo, "random"]).reload()


def test_the_debugger_says_so_too(write):
    path = write("mine.lua", HOMELY % "old")
    with short_match([path, "random"]).play().debug(2) as debugger:
        assert debugger.resume().status == "finished"
        assert debugger.reload().resume().resume().console[-1].count("globals start afresh") == 1


def test_a_parameter_that_is_no_longer_declared_leaves_the_label(write):
    path = write("mine.lua", "require('params').declare {a = {default = 1}, b = {default = 1}} " + MENDED)
    match = short_match([pl.AI(path, a=2, b=3), "random"])
    path.write_text("require('params').declare {a = {default = 1}} " + MENDED)
    with pytest.warns(UserWarning, match="no longer declares b"):
        assert match.reload().ais[0].label == "mine(a=2)"


def test_a_script_that_has_been_renamed_is_named(write):
    path = write("mine.lua", MENDED)
    match = short_match([path, "random"])
    path.rename(path.with_name("other.lua"))
    with pytest.raises(pl.AIError, match=r"mine\.lua\. Has it been moved or renamed"):
        match.reload()
