import pickle

import pytest
from IPython.core.error import UsageError
from support import run_python

import powargrid_lab as pl
from powargrid_lab.api.magics import lua_ai
from powargrid_lab.players.ai import DEFINED


@pytest.fixture(autouse=True)
def forget_cells():
    yield
    DEFINED.clear()


def test_importing_the_package_is_enough_for_a_cell_to_play_on_workers():
    code = """
        from IPython.core.interactiveshell import InteractiveShell
        shell = InteractiveShell.instance()
        shell.run_cell("import powargrid_lab as pl")
        shell.run_cell("%%lua_ai mine\\nfunction turn() end")
        shell.run_cell("runs = pl.tournament(['mine', 'random'], 'isle', 4, workers=2, progress=False)")
        shell.run_cell("print(runs.standings().wins.mine)")
    """
    assert run_python(code).strip() == "4"


def test_running_a_cell_again_reloads_and_a_broken_one_changes_nothing():
    lua_ai("mine", "function turn() print('one') end")
    match = pl.Match("isle", ["mine", "random"], seed=1).step_turn().step_turn()
    with pytest.raises(UsageError, match=r"mine\.lua:3:.*\nmine is still the version"):
        lua_ai("mine", "function turn()\n if then end")
    match.reload().step_turn().step_turn()
    lua_ai("mine", "function turn() print('two') end")
    assert match.reload().step_turn().console.text.tolist() == ["one", "one", "two"]


def test_a_cell_finds_modules_only_where_it_points(write, tmp_path, monkeypatch):
    write("my lib/tools.lua", "return 1")
    monkeypatch.chdir(tmp_path / "my lib")
    with pytest.raises(UsageError, match="not found"):
        lua_ai("mine", "require 'tools' function turn() end")
    lua_ai(f'mine --shared "{tmp_path / "my lib"}"', "require 'tools' function turn() end")
    assert "shared/tools.lua" in pl.AI("mine").script.files


@pytest.mark.parametrize("line", ["", "two words", "skirmish", "../x", "a --shared", 'a "'])
def test_a_bad_first_line_is_refused(line):
    with pytest.raises(UsageError):
        lua_ai(line, "function turn() end")


def test_a_reload_reads_a_cells_shared_modules_again(write, tmp_path):
    write("lib/word.lua", "return 'one'")
    lua_ai(f'mine --shared "{tmp_path / "lib"}"', "function turn() print((require 'word')) end")
    match = pl.Match("isle", [pl.AI(pl.AI("mine"), name="varied"), "mine"], seed=1).step_turn()
    write("lib/word.lua", "return require 'other'")
    write("lib/other.lua", "return 'two'")
    assert match.reload().step_turn().step_turn().console.text.tolist() == ["one", "two", "two"]
    assert pl.Match("isle", ["mine", "random"], seed=1).step_turn().console.text.tolist() == ["two"]


def test_a_pickled_match_reloads_where_its_cell_was_never_run(write, tmp_path):
    write("lib/word.lua", "return 'one'")
    lua_ai(f'mine --shared "{tmp_path / "lib"}"', "function turn() print((require 'word')) end")
    pickled = pickle.dumps(pl.Match("isle", ["mine", "random"], seed=1))
    DEFINED.clear()
    write("lib/word.lua", "return 'two'")
    assert pickle.loads(pickled).reload().step_turn().console.text.tolist() == ["two"]
