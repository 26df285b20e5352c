"""A lesson's cells still run after the student has used its widgets as the text invites."""

from pathlib import Path

import nbformat
import pytest

import powargrid_lab as pl

NOTEBOOKS = Path(__file__).parents[3] / "notebooks"


class Lesson:
    """A notebook whose cells are run one at a time, each picked by some words in it."""

    def __init__(self, name):
        cells = nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4).cells
        self.cells = [cell.source for cell in cells if cell.cell_type == "code"]
        self.names = {"pl": pl, "Path": Path}

    def source(self, words):
        return next(cell for cell in self.cells if words in cell)

    def run(self, words):
        """The value of the cell's last line."""
        body, _, last = self.source(words).rpartition("\n")
        exec(body, self.names)
        return eval(last, self.names)

    def save(self, magic, file):
        Path(file).write_text(self.source(magic).partition("\n")[2])


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("button", ["restart", "resume", "step_out", "reload"])
def test_lesson_7_goes_on_from_wherever_the_debugger_was_left(button):
    lesson = Lesson("07_debugging")
    lesson.save("%%writefile", "buggy_wullie.lua")
    lesson.save("%%lua_ai dummy", "dummy.lua")
    script = lesson.names["script"] = Path("buggy_wullie.lua")
    lesson.names["match"] = pl.Match("pit", [script, Path("dummy.lua")], seed=1).play()
    lesson.run("match.review(0)")
    with lesson.run("review.debug(1)") as debugger:
        press = getattr(debugger.break_at(script, 19), button)
        press()
        assert lesson.run("debugger.evaluate") == "12, 4"
        assert lesson.run("debugger.step_over") == [("charge at (4, 12)", "no tower or cannon of yours is there")]
        press()
        lesson.run("debugger.step_over")
        press()
        assert lesson.run("script.write_text") == ("charge at (12, 4)", None)


def test_lesson_6_leaves_a_match_open_for_its_reload_button():
    lesson = Lesson("06_writing_an_ai")
    lesson.save("%%lua_ai walker", "walker.lua")
    lesson.cells = [cell.replace('"walker"', '"walker.lua"') for cell in lesson.cells]
    controller = lesson.run("first.controller()")
    assert lesson.run(".play().result").winner == 1
    assert lesson.names["first"].result is None
    controller.close()


def test_lesson_5_counts_the_reach_of_an_enemy_that_is_shut_out():
    lesson = Lesson("05_defence")
    lab = lesson.run("defender=True")
    assert lesson.run("lab.reach")
    lab.paint("rock", [tile for tile, steps in lab.reach.steps.items() if steps == 1])
    assert lesson.run("lab.reach") == {}


def test_lesson_1_has_the_whole_match_after_the_controller_is_rewound():
    lesson = Lesson("01_tour")
    match = lesson.run("match = pl.Match")
    controller = lesson.run("match.controller()")
    lesson.run("match.play()")
    before = lesson.run("widest = ")
    controller.moment = (0, 0)
    assert lesson.run("widest = ").equals(before)
    assert match.result
    controller.close()
