import csv
import zipfile

import pytest

import powargrid_lab as pl
from powargrid_lab.cli.commands import main
from powargrid_lab.experiments import outcomes
from powargrid_lab.tools.grading.gradebook import ONE_OF_EACH
from powargrid_lab.tools.grading.submissions import read_class, read_one

WULLIE = pl.AI("daft_wullie").script.files["daft_wullie.lua"]
GOOD = b"require 'helper' function turn() end"
IDLE = b"function turn() end"
QUIET = {"workers": 1, "progress": False}


def zipped(path, files):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


@pytest.mark.parametrize(
    "files",
    [
        {"main.lua": GOOD, "helper.lua": b""},
        {"work/final/Main.LUA": GOOD, "work/final/helper.lua": b"", "work/final/old/main.lua": b"?", "notes.txt": b""},
        {"my ai (2).lua": GOOD, "helper.lua.txt": b"", "__MACOSX/._main.lua": b"\0", "daft_wullie.lua": WULLIE},
        {"ai\\main.lua": GOOD, "ai\\helper.lua": b""},
        {"main.lua": b"\xef\xbb\xbf" + WULLIE.replace(b"\n", b"\r\n"), "chloe.lua": GOOD, "Helper.lua": b""},
        {"ai.lua": GOOD, "helper.lua": b"-- for function turn()", "test.lua": b"require 'ai'", "old/v1.lua": IDLE},
        {"ai/main.lua": GOOD, "ai/helper.lua": b"", "copy/main.lua": GOOD, "copy/helper.lua": b""},
        {"ai_scripts/mine/main.lua": GOOD, "ai_scripts/shared/helper.lua": b"", "ai_scripts/daft_wullie.lua": WULLIE},
        {"mael.lua": GOOD, "helper.lua": b"", "old/main.lua": b"function turn() end"},
        {"main.lua": GOOD, "helper.lua": b"", ".venv/big": bytes(21 * 2**20)},
    ],
)
def test_the_ai_is_found_in_a_folder_a_zip_or_a_folder_with_a_zip(write, tmp_path, files):
    for name, data in files.items():
        write("plain/" + name.replace("\\", "/"), data)
    for path in (tmp_path / "plain", zipped(tmp_path / "a.zip", files), zipped(tmp_path / "b/c.ZIP", files).parent):
        found = read_one(path)
        assert found.problem is None
        assert found.script.files[found.script.main] == GOOD


@pytest.mark.parametrize(
    ("files", "problem"),
    [
        ({"main.lua": WULLIE, "../evil.lua": b""}, "leaves its folder"),
        ({"main.lua": WULLIE, "/etc/evil": b""}, "leaves its folder"),
        ({"main.lua": WULLIE, "C:\\evil.lua": b""}, "leaves its folder"),
        ({"main.lua": WULLIE, "zeros.bin": bytes(21 * 2**20)}, "more than the limit of 20 MB"),
        ({f"{i}.txt": b"" for i in range(2001)}, "limit of 2,000 files"),
        ({"essay.pdf": b""}, "no .lua file in it, only essay.pdf"),
        ({"inner.zip": b""}, "zip inside a zip"),
        ({"ann_111_2001_main.lua": WULLIE, "bo_112_2002_main.lua": WULLIE}, "the work of 2 students"),
        ({"a.lua": b"function turn() end", "b.lua": b"function turn() end"}, "not clear which"),
        ({"v1/main.lua": GOOD, "v2/main.lua": GOOD + b" x = 1"}, "not clear which"),
        ({"main.lua": b"function turn("}, "main.lua:1:"),
        ({"main.lua": b"while true do end"}, "budget"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_zip_is_refused_for_that_student_alone(write, tmp_path, files, problem):
    zipped(tmp_path / "class/bad.zip", files)
    write("class/good.lua", WULLIE)
    (bad, good), _ = read_class(tmp_path / "class")
    assert (bad.script, good.problem) == (None, None)
    assert problem in bad.problem
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["bad.zip", "class", "good.lua"]


def test_a_huge_zip_is_refused_unopened(tmp_path):
    with (tmp_path / "huge.zip").open("wb") as file:
        file.truncate(101 * 2**20)
    assert "over the limit of 100 MB" in read_one(tmp_path / "huge.zip").problem


def test_odd_entries_become_rows_and_stray_files_do_not(write, tmp_path):
    for name in ("ann.lua", "ann.zip", "bo.rar", "index.html", ".DS_Store", "Zoë 李.lua.txt"):
        write(f"class/export/{name}", WULLIE)
    write("class/export/cheat.lua", "require 'ann'")
    found, ignored = read_class(tmp_path / "class")
    problems = {each.student: each.problem for each in found}
    assert (list(problems), ignored) == (["Zoë 李", "ann", "ann #2", "bo", "cheat"], ["index.html"])
    assert "not a zip" in problems["ann #2"]
    assert "Only zip" in problems["bo"]
    assert "'ann' not found" in problems["cheat"]


def test_files_that_were_passed_over_are_named_and_are_no_part_of_the_script(write, tmp_path):
    for name in ("main.lua", "main (1).lua", "again/main.lua"):
        write(f"ann/{name}", GOOD)
    write("ann/helper.lua", "function turn() end")
    zipped(tmp_path / "ann/video.zip", {"video.mp4": bytes(21 * 2**20)})
    found = read_one(tmp_path / "ann")
    assert (found.graded, set(found.script.files)) == ("ann/main.lua", {"main.lua", "helper.lua"})
    assert found.notes == [
        "video.zip is refused: it unpacks to more than the limit of 20 MB.",
        "ann/main.lua was graded, and not ann/main (1).lua, ann/again/main.lua.",
    ]
    assert "hand in their folder" in read_one(tmp_path / "ann/main.lua").notes[0]


def test_a_class_zip_graded_as_one_student_says_so(tmp_path):
    found = read_one(zipped(tmp_path / "class.zip", {"ada/main.lua": IDLE, "bo/ai/main.lua": IDLE}))
    assert "If it is a class, unzip it" in found.notes[-1]


def test_work_that_is_a_bundled_ai_is_noted(write):
    assert read_one(write("a.lua", WULLIE)).notes == ["a.lua is an unedited copy of daft_wullie."]
    champion = pl.AI("champion").script.files["champion.lua"]
    assert read_one(write("b.lua", champion + b" mine = 1")).notes == ["It is built on the bundled champion."]
    assert read_one(write("c.lua", WULLIE + b"-- mine")).notes == [
        "c.lua is a copy of daft_wullie: only its comments or layout differ."
    ]
    assert read_one(write("d.lua", WULLIE + b"mine = 1")).notes == []
    write("d/tactics.lua", "return { play = function() end }")
    assert read_one(write("d/ai.lua", "pcall(require, 'x') turn = require('tactics').play").parent).notes == []
    write("e/scratch.lua", IDLE)
    assert read_one(write("e/main.lua", WULLIE).parent).notes == ["e/scratch.lua was graded, and not e/main.lua."]


@pytest.mark.parametrize(
    ("names", "students"),
    [
        (["comp_3001_20261234_ada.lua", "comp_3001_20265678_bo.lua"], None),
        (["hw_1_1001_ada.lua", "hw_2_1002_bo.lua"], None),
        (["ada.lua", "bo/main.lua", "bo/old_111_2026_a.lua", "bo/new_222_2026_b.lua"], ["ada", "bo"]),
        (["mon/Ada_1_assignsubmission_file_/a.lua", "late/Cy_3_assignsubmission_file_/a.lua"], ["Ada", "Cy"]),
        (["de_la_cruz_4101_88001_a.lua", "de_la_cruz_4101_88002_b.txt", "bo_4102_88003_a.lua"], ["bo", "de_la_cruz"]),
        (["ada/src/main.lua", "ada/docs/report.pdf"], ["ada"]),
        (["ada/Main.lua", "ada/old.lua"], ["ada"]),
        (["w/w/ada/main.lua", "w/w/bo.lua", "w.zip"], ["ada", "bo"]),
    ],
)
def test_no_student_is_merged_or_invented(write, tmp_path, names, students):
    for name in names:
        write(f"class/{name}", IDLE)
    found, _ = read_class(tmp_path / "class")
    assert sorted(each.student for each in found) == (students or [name.removesuffix(".lua") for name in names])
    assert [each.problem for each in found] == [None] * len(found)


@pytest.mark.parametrize(
    ("main", "helper", "essay", "old", "rows"),
    [
        (
            "lovelaceada_LATE_4101_88001_main-1.lua",
            "lovelaceada_LATE_4101_88002_helper-1.lua",
            "lovelaceada_4102_88003_essay.docx",
            "notes.txt",
            [("lovelaceada #2", "4101"), ("lovelaceada", "4102")],
        ),
        (
            "Task 1_a_l_attempt_2027-01-04-10-30-00_main.lua",
            "Task 1_a_l_attempt_2027-01-04-10-30-00_helper.lua",
            "Task 1_bo_attempt_2027-01-04-10-30-00.txt",
            "Task 1_a_l_attempt_2027-01-03-23-00-00_main.lua",
            [("a_l", None), ("bo", None)],
        ),
        (
            "export/Ada L_7_assignsubmission_file_/main.lua",
            "export/Ada L_7_assignsubmission_file_/helper.lua",
            "export/Bo_8_assignsubmission_file/essay.docx",
            "export/Ada L_7_assignsubmission_onlinetext_/onlinetext.html",
            [("Ada L", "7"), ("Bo", "8")],
        ),
    ],
    ids=["Canvas", "Blackboard", "Moodle"],
)
def test_a_course_sites_files_are_grouped_by_student(write, tmp_path, main, helper, essay, old, rows):
    for name, data in {main: GOOD, helper: b"", essay: b"", old: b"?", "model answer.lua": WULLIE}.items():
        write(f"class/{name}", data)
    found = {(each.student, each.id): each for each in read_class(tmp_path / "class")[0]}
    assert set(found) == {*rows, ("model answer", None)}
    ada, bo = (found[row] for row in rows)
    assert list(ada.script.files.values()) == [GOOD, b""]
    assert ("It was handed in late." in ada.notes) == ("LATE" in main)
    assert "no .lua file" in bo.problem


def test_work_handed_in_twice_is_not_chosen_between(write, tmp_path):
    write("class/on time/Ada_1_assignsubmission_file_/main.lua", IDLE)
    write("class/late/Ada_1_assignsubmission_file_/main.lua", WULLIE + b"-- mine")
    (ada,), _ = read_class(tmp_path / "class")
    assert "late/main.lua, on time/main.lua" in ada.problem


def test_grading_again_keeps_an_edited_gradebook_and_drops_the_pages_of_those_who_left(write, tmp_path):
    for name in ("Zoë 李", "bo", "cy"):
        write(f"class/{name}.lua", "?")
    pl.grade(tmp_path / "class/bo.lua", **QUIET)
    book = pl.grade(tmp_path / "class", **QUIET)
    assert book.table.student.tolist() == ["Zoë 李", "bo", "cy"]
    assert pl.grade(tmp_path / "class", **QUIET).earlier is None

    write("class-grades/gradebook.csv", "my marks")
    write("class-grades/students/mine_123456.html", "my page")
    (tmp_path / "class/cy.lua").unlink()
    assert pl.grade(tmp_path / "class", **QUIET).earlier.read_text() == "my marks"
    assert sorted(page.stem[:-7] for page in (book.folder / "students").iterdir()) == ["Zoë_李", "bo", "mine"]
    with pytest.raises(pl.ArgumentError, match="grades of a class"):
        pl.grade(tmp_path / "class/bo.lua", book.folder, **QUIET)


def test_a_class_is_graded_and_a_student_gets_the_same_row(write, tmp_path, monkeypatch, capsys):
    write("class/skirmish.lua", WULLIE)
    write("class/=cmd() <b>.lua", "function turn() error('<script>x</script>', 0) end")
    write("class/broken.lua", "x = = 1")
    book = pl.grade(tmp_path / "class", round_robin=True, **QUIET)
    table = book.table.set_index("student")
    assert table[["games", "faults"]].values.tolist() == [[ONE_OF_EACH, ONE_OF_EACH], [0, 0], [ONE_OF_EACH, 0]]
    assert table.loc["skirmish", ["v_daft_wullie", "v_champion", "class_score"]].tolist() == [0.5, 0, 1]
    assert table.v_daft_wullie_3_plants["skirmish"] < 0.3
    assert table.problem["broken"].startswith("broken.lua:1:")

    with (book.folder / "gradebook.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["student"] for row in csv.DictReader(file)] == ["'=cmd() <b>", "broken", "skirmish"]
    faulty, broken, sound = ((book.folder / page).read_text(encoding="utf-8") for page in table.page)
    assert ("<script>" in faulty, "<b>" in faulty, "&lt;script&gt;x" in faulty) == (False, False, True)
    assert "could not be played" in broken
    assert "A loss against" in sound
    assert "skirmish #2" not in sound
    leaderboard = (book.folder / "leaderboard.html").read_text(encoding="utf-8")
    assert ("=cmd() &lt;b&gt;" in leaderboard, "<iframe" in leaderboard) == (True, True)
    assert ("script&gt;x" in leaderboard, "<h2>Errors" in leaderboard, "pl.tournament" in leaderboard) == (False,) * 3

    assert main(["grade", "--one", str(write("home/other name/main.lua", WULLIE).parent), "--workers", "1"]) == 0
    assert f" {table.score['skirmish']:.3f} " in capsys.readouterr().out

    played, real = [], outcomes.play
    monkeypatch.setattr(outcomes, "play", lambda setups: played.extend(setups) or real(setups))
    write("class/broken.lua", "function turn() end")
    assert pl.grade(tmp_path / "class", games=40, **QUIET).table.games.tolist() == [ONE_OF_EACH] * 3
    assert len(played) == ONE_OF_EACH
    assert not (book.folder / "leaderboard.html").exists()


def test_a_class_with_nothing_playable_still_gets_a_gradebook(write, tmp_path):
    write("class/a.lua", "?")
    assert pl.grade(tmp_path / "class", **QUIET).table.score.tolist() == [0]
