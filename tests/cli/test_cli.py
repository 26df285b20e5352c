import powargrid_lab as pl
from powargrid_lab.cli.commands import main


def test_play_prints_the_match_that_python_plays(capsys, tmp_path):
    arguments = ["play", "skirmish:enemy_cost=8,forbidden=3,4", "random", "--seed", "2", "--rules", "line_hp=3"]
    assert main([*arguments, "--map", "pit", "--plants", "3", "2", "--save", str(tmp_path / "g.pgr")]) == 0
    ai = pl.AI("skirmish", enemy_cost=8, forbidden="3,4")
    match = pl.Match("pit", [ai, "random"], 2, plants=(3, 2), rules={"line_hp": 3}).play()
    assert pl.load(tmp_path / "g.pgr").actions.equals(match.actions)
    assert capsys.readouterr().out.endswith(f"wins in round {match.result.rounds}\n")


def test_a_mistake_is_one_line(capsys):
    assert main(["play", "--map", "ilse"]) == 2
    assert "Did you mean 'isle'?" in capsys.readouterr().err


def test_a_script_cannot_steer_the_terminal(capsys, write):
    main(["play", str(write("s.lua", r"error('\27[2J')")), "random"])
    assert "s.lua:1: ?[2J" in capsys.readouterr().out


def test_lab_never_copies_over_edits(tmp_path):
    folder = tmp_path / "my lab"
    assert main(["lab", str(folder), "--no-open"]) == 0
    (folder / "ai_scripts/daft_wullie.lua").write_text("-- mine")
    (folder / "notebooks/01_tour.ipynb").unlink()
    main(["lab", str(folder), "--no-open"])
    assert (folder / "ai_scripts/daft_wullie.lua").read_text() == "-- mine"
    assert (folder / "notebooks/01_tour.ipynb").exists()


def test_tournament_and_compare_print_what_python_finds(capsys, tmp_path):
    options = ["--maps", "isle", "--workers", "1", "--seed", "3"]
    assert main(["tournament", "daft_wullie", "random", "--games", "4", "--store", str(tmp_path), *options]) == 0
    assert capsys.readouterr().out.startswith(repr(pl.load(tmp_path)))
    assert main(["compare", "daft_wullie", "random", *options]) == 0
    assert capsys.readouterr().out.strip() == repr(pl.compare("daft_wullie", "random", "isle", seed=3, workers=1))


def test_new_starts_an_ai_that_plays_and_never_overwrites(tmp_path, capsys):
    assert main(["new", str(tmp_path / "mine")]) == 0
    assert pl.Match("isle", [tmp_path / "mine", "random"], seed=1).play().result.winner == 0
    assert (tmp_path / "mine/.library/powargrid.lua").read_text().startswith("---@meta")
    assert main(["new", str(tmp_path / "mine")]) == 2
    assert main(["new", str(tmp_path / "other.lua")]) == 2
    assert "exists already" in capsys.readouterr().err
