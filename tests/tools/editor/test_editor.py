import pytest

import powargrid_lab as pl
from powargrid_lab.engine import diagrams


def board(editor):
    return [" ".join(row) for row in diagrams.words(editor.map.start())]


def test_what_is_painted_replaces_what_was_there_and_can_be_undone():
    editor = pl.MapEditor(width=5, height=3)
    first = editor.map
    editor.paint("water", [(2, 0), (2, 1)])
    editor.paint("cannon", [(2, 1)], 1, direction="west")
    editor.paint("line", [(1, 1), (1, 0)])
    editor.paint("rock", [(1, 0)])
    editor.paint("forbidden", [(3, 2), (4, 2)], 1)
    editor.paint("erase", [(4, 2)])
    assert board(editor) == [". # ~ . .", "P0 L0 <1 . P1", ". . . . ."]
    assert editor.map.seats[1].forbidden == ((3, 2),)
    last = editor.map
    for _ in range(9):
        editor.undo()
    assert editor.map == first
    for _ in range(9):
        editor.redo()
    assert editor.map == last


def test_a_structure_joins_those_of_its_name_and_owner_that_it_touches():
    editor = pl.MapEditor(width=5, height=3)
    editor.paint("structure", [(0, 0)])
    editor.paint("structure", [(2, 0)])
    editor.paint("structure", [(3, 0)], name="gate")
    assert len(editor.map.structures) == 3
    editor.paint("structure", [(1, 0)], hp=7)
    assert [(each.name, each.hp, len(each.tiles)) for each in editor.map.structures] == [
        ("gate", 10, 1),
        ("wall", 7, 3),
    ]


@pytest.mark.parametrize(
    ("how", "rows"),
    [
        ("left-right", [">0 ~ . ~ <1", "P0 . . . P1", ". . . . ."]),
        ("half turn", [">0 ~ . . .", "P0 . . . P1", ". . . ~ <1"]),
    ],
)
def test_mirroring_as_you_paint_and_afterwards_agree(how, rows):
    live, later = pl.MapEditor(width=5, height=3), pl.MapEditor(width=5, height=3)
    later.paint("rock", [(4, 2)])
    for editor, mirror in ((live, how), (later, None)):
        editor.paint("cannon", [(0, 0)], direction="east", mirror=mirror)
        editor.paint("water", [(1, 0)], mirror=mirror)
    later.mirror(how)
    assert board(live) == board(later) == rows


@pytest.mark.parametrize("name", ["isle", "pit", "marsh", "pass"])
def test_mirroring_keeps_a_symmetric_map(name):
    editor, original = pl.MapEditor(name), pl.load_map(name)
    editor.mirror("half turn")
    assert editor.map == original


def test_resizing_drops_what_falls_off_and_problems_say_what_is_missing():
    editor = pl.MapEditor("dam")
    editor.resize(16, 3)
    assert [problem.text for problem in editor.problems if problem.fatal] == ["Player 1 needs a plant site."]
    with pytest.raises(pl.MapError, match="Player 1 needs a plant site"):
        editor.play()
    editor.paint("plant", [(15, 2)], 1)
    with pytest.raises(pl.MapError, match="Unknown structure 'dam'"):
        _ = editor.map
    editor.set_seat(0, protect=None, survive=None)
    editor.set_seat(1, destroy=None)
    assert (editor.map.grid[0], editor.map.seats[1].opening, editor.map.fixed_seats) == ("....~~~~~~~.....", (), False)


def test_doubtful_things_are_pointed_out_but_can_be_played():
    editor = pl.MapEditor(width=5, height=3)
    editor.paint("water", [(2, 0), (2, 1), (2, 2)])
    editor.paint("tower", [(1, 0)])
    assert [(problem.tiles, problem.fatal) for problem in editor.problems] == [
        (((1, 0),), False),
        (((0, 1),), False),
        (((4, 1),), False),
    ]
    assert editor.play(seed=1).result is not None


@pytest.mark.parametrize("name", pl.bundled_maps())
def test_a_bundled_map_opens_unchanged_and_without_problems(name):
    editor = pl.MapEditor(name)
    assert (editor.map, editor.problems) == (pl.load_map(name), [])


def test_saving_replaces_only_what_the_editor_itself_wrote(tmp_path):
    editor, file = pl.MapEditor(), tmp_path / "mine.toml"
    editor.save(file)
    editor.set(name="Mine", players=2)
    editor.save(file)
    assert pl.load_map(file) == editor.map
    file.write_text("# changed by hand")
    for each in (editor, pl.MapEditor()):
        with pytest.raises(pl.FileError, match="exists already"):
            each.save(file)
    assert file.read_text() == "# changed by hand"
    editor.save(file, overwrite=True)
    assert pl.load_map(file).name == "Mine"


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda editor: editor.paint("watr", [(0, 0)]), "Did you mean 'water'"),
        (lambda editor: editor.paint("rock", [(0, 0), (99, 0)]), "off the 15×11 board"),
        (lambda editor: editor.paint("rock", (0, 0)), "two whole numbers"),
        (lambda editor: editor.paint("line", [(0, 0)], 2), "seat"),
        (lambda editor: editor.paint("structure", [(0, 0)], name=""), "needs a name"),
        (lambda editor: editor.resize(500, 5), "width"),
        (lambda editor: editor.set_seat(0, team=3, ai="../evil.lua"), "Unknown AI"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(mistake, message):
    editor = pl.MapEditor()
    with pytest.raises(pl.PowargridError, match=message):
        mistake(editor)
    assert editor.map == pl.MapEditor().map


def test_the_output_has_a_widget_and_a_still_with_the_problems():
    editor = pl.MapEditor("temple")
    editor.set(players=3)
    data, _ = editor._repr_mimebundle_()
    editor.close()
    assert {"image/png", "application/vnd.jupyter.widget-view+json"} <= set(data)
    assert any("Player 2 needs a plant site." in text.get_text() for text in editor.draw().axes[0].texts)


def test_a_round_to_survive_that_is_never_reached_is_pointed_out(write):
    text = 'grid = "..."\n[[players]]\nplants = [[0, 0]]\nsurvive = 101\n[[players]]\nplants = [[2, 0]]'
    assert [problem.text for problem in pl.MapEditor(write("m.toml", text)).problems] == [
        "Player 0 must survive 101 rounds, but games end after 100."
    ]


def test_saving_goes_to_the_file_that_was_opened(tmp_path, monkeypatch):
    pl.load_map("pass").save(tmp_path / "draft.toml")
    monkeypatch.chdir(tmp_path)
    editor = pl.MapEditor("draft.toml")
    monkeypatch.chdir(tmp_path.parent)
    editor.set(name="Another name")
    editor.save()
    assert pl.load_map(tmp_path / "draft.toml") == editor.map
    with pytest.raises(pl.ArgumentError, match="no file yet"):
        pl.MapEditor("isle").save()


def test_saving_asks_before_it_drops_comments(write):
    file = write("m.toml", 'grid = ".#." # a wall\n[[players]]\nplants = [[0, 0]]\n[[players]]\nplants = [[2, 0]]')
    editor = pl.MapEditor(file)
    with pytest.raises(pl.FileError, match="comments"):
        editor.save()
    editor.save(overwrite=True)
    editor.save()


def test_a_game_that_a_human_has_begun_is_kept():
    editor = pl.MapEditor("isle")
    editor.play(["human", None])
    begun = editor.play(["human", None])
    begun.act(pl.Move("build", 2, 2, "line"))
    editor.play(rules={"round_limit": 1})
    latest = editor.play(rules={"round_limit": 1})
    assert editor.matches == [latest, begun]


def test_an_unsaved_drawing_is_recovered_once():
    first, second, third = (pl.MapEditor(width=7, height=3) for _ in range(3))
    first._repr_mimebundle_()
    first.paint("rock", [(3, 0)])
    with pytest.raises(pl.ArgumentError, match="No earlier editor"):
        pl.MapEditor(width=8, height=3).recover()
    second.recover()
    assert second.map.grid[0] == "...#..."
    with pytest.raises(pl.ArgumentError, match="No earlier editor"):
        third.recover()
    first.close()


@pytest.mark.parametrize(
    ("first", "second", "warning"),
    [
        ({"destroy": "wall"}, {}, "Player 0 must destroy its own team's wall"),
        ({"destroy": "wall", "protect": "wall"}, {}, "Player 0 must both destroy and protect the wall"),
        ({}, {"protect": "wall"}, "Player 1 must protect an enemy's wall"),
        ({"survive": 9}, {"survive": 5}, "player 1 wins by surviving 5"),
        ({"survive": 5}, {"survive": 5}, "draw if both do"),
    ],
)
def test_objectives_that_make_no_sense_are_pointed_out(first, second, warning):
    editor = pl.MapEditor()
    editor.paint("structure", [(5, 0)])
    editor.set_seat(0, **first)
    editor.set_seat(1, **second)
    assert warning in editor.problems[0].text
    assert not editor.problems[0].fatal
