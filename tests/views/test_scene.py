import json
from itertools import accumulate

import pytest

import powargrid_lab as pl
from powargrid_lab.play.timeline import Moment
from powargrid_lab.views.scenes import scene


def turns_of(match):
    return [scene.turn(match.cursor.timeline, number) for number in range(len(match.turns))]


def by_tile(pieces):
    return {piece[:2]: piece for piece in pieces}


@pytest.mark.parametrize("ais", [("skirmish", "skirmish"), ("random", "daft_wullie")])
def test_the_changes_of_each_step_add_up_to_the_engines_position(ais):
    match = pl.Match("isle", ais, seed=2, rules={"round_limit": 15}).play()
    for turn in turns_of(match):
        pieces, player = by_tile(turn["start"]["pieces"]), turn["player"]
        for done, step in enumerate(turn["steps"], start=1):
            pieces |= by_tile(step["changed"])
            truth = scene.position(match.cursor.timeline.position(Moment(turn["number"], done)))
            assert pieces == by_tile(truth["pieces"])
            assert (step["power"], step["income"]) == (truth["power"][player], truth["income"][player])
        assert turn["end"] == scene.position(match.cursor.timeline.position(Moment(turn["number"] + 1)))


def test_a_line_that_mends_a_break_brings_back_the_pieces_beyond_it(tmp_path):
    seats = [{"plants": [[0, 0]]}, {"plants": [[1, 4]]}]
    field = pl.Map.from_dict({"name": "Field", "grid": ".....\n" * 5, "players": seats})
    (tmp_path / "layer.lua").write_text("function turn() for x = 1, 2 do Game.Build('line', x, 0) end end")
    (tmp_path / "cutter.lua").write_text("function turn() Game.Build('cannon', 1, 3, 'north'); Game.Charge(1, 3) end")
    match = pl.Match(field, [tmp_path / "layer.lua", tmp_path / "cutter.lua"], rules={"plant_output": 100})
    mending = turns_of(match.step_turn().step_turn().step_turn())[2]
    assert by_tile(mending["start"]["pieces"])[2, 0][-1] is False
    assert [(piece[:2], piece[-1]) for piece in mending["steps"][0]["changed"]] == [((1, 0), True), ((2, 0), True)]


def test_decisions_are_those_of_the_table_and_survive_json(played):
    turns = json.loads(json.dumps(turns_of(played), allow_nan=False))
    shown = {}
    for decision in (decision for turn in turns for decision in turn["decisions"]):
        columns = decision["columns"]
        for group in columns["groups"]:
            for row, number in enumerate(accumulate(group["numbers"])):
                score = group["scores"][row] if group["scores"] else sum(column[row] for _, column in group["terms"])
                chosen, _ = dict(columns["exceptions"]).get(number, columns["verdict"])
                shown[decision["number"], number] = (pytest.approx(score), chosen)
    assert shown == {(row.decision, row.candidate): (row.score, row.chosen) for row in played.decisions.itertuples()}


def test_refusals_and_faults_are_steps_with_their_reasons(scored):
    first, second = turns_of(scored)
    assert [step["ok"] for step in first["steps"]] == [True, True, False]
    assert scored.actions.reason.dropna().item() in first["steps"][-1]["text"]
    assert second["ending"] == {"text": "out of the game: script error", "ok": False}
    assert [(message["level"], message["step"]) for message in second["console"]] == [("info", -1), ("error", 1)]
