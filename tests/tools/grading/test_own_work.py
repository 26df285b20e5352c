"""A student is graded on their own work, or the gradebook says why not."""

import csv
import json
import re
import shutil
import unicodedata
import zipfile

import pytest

import powargrid_lab as pl
from powargrid_lab.cli import workspace
from powargrid_lab.players.lua.source import tokens
from powargrid_lab.tools.grading.submissions import read_class, read_one
from powargrid_lab.util import bundled

WULLIE = pl.AI("daft_wullie").script.files["daft_wullie.lua"]
MINE = b"function turn() print('mine') end"
OLD = b"function turn() print('old') end"
CELLS = json.loads((bundled.NOTEBOOKS / "07_debugging.ipynb").read_bytes())["cells"]
(BUGGY,) = (
    "".join(cell["source"][1:]).encode() for cell in CELLS if "".join(cell["source"]).startswith("%%writefile buggy")
)
MENDED = BUGGY.replace(b"tower.y, tower.x", b"tower.x, tower.y")


def graded(submission):
    assert submission.problem is None
    return submission.script.files[submission.script.main]


@pytest.fixture
def hand_in(write, tmp_path):
    """Read a zip of a workspace that has been through the lessons, with some more files in it."""

    def hand_in(files):
        workspace.fill(tmp_path / "lab")
        for path in (tmp_path / "lab/ai_scripts").rglob("*.lua"):
            path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
        clutter = {"notebooks/.ipynb_checkpoints/main-checkpoint.lua": OLD, "__MACOSX/._main.lua": b"\0"}
        for name, data in ({"notebooks/buggy_wullie.lua": MENDED} | clutter | files).items():
            write(f"lab/{name}", data)
        shutil.make_archive(tmp_path / "ada", "zip", tmp_path, "lab")
        return read_one(tmp_path / "ada.zip")

    return hand_in


@pytest.mark.parametrize("lesson", [BUGGY, MENDED, BUGGY + b" planted = 1"], ids=["buggy", "mended", "edited"])
@pytest.mark.parametrize(
    "place", ["ai_scripts/mine/main.lua", "ai_scripts/daft_wullie.lua", "notebooks/skirmisher.lua", "a/b/c/bot.lua"]
)
def test_a_workspace_is_graded_on_the_students_own_ai(hand_in, lesson, place):
    found = hand_in({"notebooks/buggy_wullie.lua": lesson, place: MINE})
    assert graded(found) == MINE
    assert len(found.notes) == (b"planted" in lesson)


def test_a_workspace_with_no_ai_of_its_own_says_so(hand_in):
    assert "only the examples" in hand_in({}).problem


def test_a_workspace_is_not_taken_for_a_class(tmp_path):
    workspace.fill(tmp_path)
    with pytest.raises(pl.FileError, match="--one"):
        read_class(tmp_path)


def test_tinkering_with_the_examples_does_not_displace_the_students_ai(hand_in):
    edits = {"ai_scripts/random.lua": OLD, "ai_scripts/shared/skirmisher/params.lua": b"return {}"}
    found = hand_in(edits | {"work/final/main.lua": MINE})
    assert graded(found) == MINE
    assert "ai_scripts/random.lua" in found.notes[0]


@pytest.mark.parametrize(
    ("name", "data", "problem"),
    [
        ("mine.lua", MINE.decode().encode("utf-16"), "UTF-16"),
        ("deep/mine.lua.txt", MINE.decode().encode("utf-16"), "UTF-16"),
        ("mine.lua", b"function Turn() end", "turn"),
        ("mine.lua", b"x = 1 --[[ function turn() end", "mine.lua:1:"),
        ("mine.rar", b"Rar!", "Only zip"),
        ("mine.7z", b"7z", "Only zip"),
        ("mine.zip", b"PK", "not a zip"),
    ],
)
def test_a_starter_is_not_graded_in_place_of_work_that_cannot_be_read(write, tmp_path, name, data, problem):
    workspace.new_ai(tmp_path / "ada")
    write(f"ada/{name}", data)
    for path in (tmp_path / "ada", shutil.make_archive(tmp_path / "ada", "zip", tmp_path, "ada")):
        found = read_one(tmp_path / path)
        assert found.script is None
        assert problem in found.problem or "zip inside a zip" in found.problem


def test_a_starter_with_only_a_name_added_is_not_the_work(write, tmp_path):
    write("ada/main.lua", b"-- Ada L\n" + WULLIE)
    write("ada/mine.lua.lua", MINE)
    assert graded(read_one(tmp_path / "ada")) == MINE


def test_everything_that_is_passed_over_is_named(write, tmp_path):
    files = {"main.lua": MINE, "old/v1.lua": "é".encode("utf-16-le"), "spare.lua": b"return {}", "better.txt": OLD}
    for name, data in files.items():
        write(f"ada/{name}", data)
    (tmp_path / "ada/link.lua").symlink_to(write("elsewhere.lua", OLD))
    found = read_one(tmp_path / "ada")
    assert graded(found) == MINE
    for words in ("UTF-8: ada/old/v1.lua", "no use of ada/spare.lua", "not read: ada/better.txt", "link.lua is a link"):
        assert words in " ".join(found.notes)


def test_whoever_handed_in_anything_has_one_row(write, tmp_path):
    for name in ("ada.ipynb", "bo.pdf", "cy.txt", "di.7z", "flo.lua", "gus.pdf", "index.html", "roll.csv", "Thumbs.db"):
        write(f"class/{name}", b"")
    (tmp_path / "class/ed").mkdir()
    write("class/gus.lua", MINE)
    write("class/hal/main.lua", MINE)
    shutil.make_archive(tmp_path / "class/hal", "zip", tmp_path / "class/hal")
    found, ignored = read_class(tmp_path / "class")
    assert [each.student for each in found] == ["ada", "bo", "cy", "di", "ed", "flo", "gus", "hal"]
    assert [bool(each.problem) for each in found] == [True] * 6 + [False] * 2
    assert ("only ada.ipynb" in found[0].problem, ignored) == (True, ["index.html", "roll.csv"])


BRIGHT = "397063-2557369 - Ada L - "
WHEN = "_attempt_2027-01-04-10-30-00"


@pytest.mark.parametrize(
    ("names", "students"),
    [
        ("anon_aB3xZ_88001_main.lua|anon_aB3xZ_88002_a.pdf|LATE_anon_12345_88003_main-1.lua", "anon_12345|anon_aB3xZ"),
        ("anon_aB3xZ_88001_main.lua|anon_aB3xZ_88002_old-v1.lua", "anon_aB3xZ"),
        ("mon/ada_4101_88001_main.lua|tue/bo_4102_88002_main.lua", "ada|bo"),
        ("ada_4101_88001_main.lua|ada_4101_text.html|ada_4102_88002_main.lua-1.txt", "ada|ada #2"),
        ("Default group_assignsubmission_file_main.lua|Default group_assignsubmission_file_old.lua", "Default group"),
        ("Participant_7_assignsubmission_file/a.lua|. Bo_8_assignsubmission_file/a.lua", ". Bo|Participant"),
        (f"{BRIGHT}Sep 24, 2024 926 PM/old.lua|{BRIGHT}Sep 24, 2024 1005 PM/a.lua|index.html", "Ada L"),
        (f"{BRIGHT}Sep 30, 2024 926 PM - old.lua|{BRIGHT}Oct 1, 2024 1201 AM - a - b.lua", "Ada L"),
        (f"{BRIGHT}1 October, 2024 1201 AM/old.lua|{BRIGHT}1 October, 2024 100 AM/a.lua", "Ada L"),
        (f"{BRIGHT}2024-09-24 2126/old.lua|{BRIGHT}2024-10-01 0926/a.lua", "Ada L"),
        (f"Lab_2_ada{WHEN}_main.lua|Lab_2_b_o{WHEN}_main.lua", "ada|b_o"),
        (f"Lab_2_ada{WHEN}_main.lua|Lab_2_ada{WHEN}.txt", "ada"),
        ("a/ada.lua|a/bo/main.lua|b/cy.lua|b/ada/x.lua", "ada|ada #2|bo|cy"),
        ("Section 1/ada.lua|Section 2/bo/main.lua|cy.lua", "ada|bo|cy"),
        ("ada/main.lua|ada/old.lua|bo/a.lua|bo/old/v1.lua|cy/c.lua|cy/backup/old.lua", "ada|bo|cy"),
        ("ada/a.lua|ada/ideas/old.lua|bo/a.lua|bo/ideas/old.lua", "ada|bo"),
        ("Zoe\u0308_7_assignsubmission_file_main.lua|Zoë_7_assignsubmission_file_old.lua", "Zoë"),
    ],
)
def test_exports_and_sections_give_a_row_to_each_student(write, tmp_path, names, students):
    for name in names.split("|"):
        write(f"class/{name}", OLD if "old" in name else MINE)
    found, _ = read_class(tmp_path / "class")
    assert sorted(each.student for each in found) == students.split("|")
    assert {graded(each) for each in found} == {MINE}


def test_blackboards_receipt_settles_where_the_title_ends(write, tmp_path):
    for username in ("s_1", "s_2"):
        write(f"class/Lab_2_{username}{WHEN}.txt", f"Name: Ada (Addy) L ({username})\nAssignment: Lab_2\n")
    assert [each.student for each in read_class(tmp_path / "class")[0]] == ["s_1", "s_2"]


@pytest.mark.parametrize("days", [("3 févr. 2024", "2 août 2024"), ("03-02-2024", "02-08-2024")])
def test_attempts_are_not_chosen_between_if_their_dates_cannot_be_read(write, tmp_path, days):
    for day, source in zip(days, (OLD, MINE), strict=True):
        write(f"class/{BRIGHT}{day} 0926/main.lua", source)
    (ada,), _ = read_class(tmp_path / "class")
    assert ("not clear which" in ada.problem, "cannot be read" in ada.notes[0]) == (True, True)


@pytest.mark.parametrize("flagged", [True, False])
@pytest.mark.parametrize(("in_code", "in_zip"), [("NFC", "NFD"), ("NFD", "NFC"), ("NFD", "NFD")])
def test_accents_match_however_they_are_stored(tmp_path, in_code, in_zip, flagged):
    name = unicodedata.normalize(in_zip, "défense.lua")
    stand_in = "x" * len(name.encode())  # zipfile flags any name that is not ASCII, and macOS does not
    path = tmp_path / "ada.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("main.lua", unicodedata.normalize(in_code, "require 'défense' function turn() end"))
        archive.writestr(name if flagged else stand_in, "return {}")
    path.write_bytes(path.read_bytes().replace(stand_in.encode(), name.encode()))
    found = read_one(path)
    assert (found.problem, found.notes) == (None, [])


def test_a_students_text_is_never_a_formula_or_markup(write, tmp_path):
    write("class/@ada/main.lua", "error('=1+1;=2+2 <img src=x>', 0)")
    write("class/@ada/<img src=y>.pdf", "")
    book = pl.grade(tmp_path / "class/@ada", one=True, workers=1, progress=False)
    with (book.folder / "gradebook.csv").open(encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    assert not any(part.strip().startswith(("=", "@")) for cell in row.values() for part in cell.split(";"))
    assert "=2+2" in row["problem"]
    assert "<img" not in (book.folder / row["page"]).read_text(encoding="utf-8")


def lesson_ai(name):
    cells = json.loads((bundled.NOTEBOOKS / "06_writing_an_ai.ipynb").read_bytes())["cells"]
    return next("".join(cell["source"][1:]) for cell in cells if cell["source"][:1] == [f"%%lua_ai {name}\n"])


def reformatted(source):
    source = re.sub(r'require "(\w+)"', r"require('\1')", source)
    source = re.sub(r"paths.find (\{.*) \}", r"paths.find(\1, });", source)
    return source.replace(" = ", "=").replace(", ", ",\n\t")


@pytest.mark.parametrize("name", ["walker", "gunner", "grower"])
def test_a_copy_of_a_lessons_ai_gets_a_note(write, name):
    source = lesson_ai(name)
    assert read_one(write("a.lua", source)).notes == [f"a.lua is an unedited copy of the lessons' {name}."]
    for copy in (f"--[[ By Ada ]] {source} -- all mine", reformatted(source)):
        found = read_one(write("b.lua", copy))
        assert found.problem is None
        assert found.notes == [f"b.lua is a copy of the lessons' {name}: only its comments or layout differ."]
    assert read_one(write(f"{name}.lua", source.replace("enemy = 20", "enemy = 9"))).notes == []


def test_own_work_is_graded_before_a_lessons_ai(write, tmp_path):
    write("ada/main.lua", lesson_ai("grower"))
    write("ada/mine.lua", MINE)
    assert graded(read_one(tmp_path / "ada")) == MINE


def test_brackets_that_matter_make_other_code():
    assert tokens(b"x = (a + b) * c") != tokens(b"x = a + b * c")
    assert tokens(b"f({1}, {2})") != tokens(b"f{1}, {2}")
