import pytest

import powargrid_lab as pl
from powargrid_lab.util import bundled

WULLIE = (bundled.AI_SCRIPTS / "daft_wullie.lua").read_text(encoding="utf-8")


@pytest.fixture
def against_nobody(write):
    def play(source):
        ais = [write("mine.lua", source), write("idle.lua", "function turn() end")]
        return pl.Match("pit", ais, seed=1, rules={"round_limit": 20}).play()

    return play


@pytest.mark.parametrize(
    ("right", "wrong", "kind", "code"),
    [
        ("Charge(tower.x, tower.y)", "Charge(tower.y, tower.x)", "refused", "Charge(tower.y, tower.x)"),
        ("end, 1)", "end, 1000)", "idle_weapon", 'scoring.decision("charge")'),
        ("end, 1)", "end, 0)", "wasted_charge", "end, 0)"),
        ("route[i - 1]", "route[i - 1].tile.x", "fault", ".tile.x"),
    ],
)
def test_a_bug_planted_in_daft_wullie_is_found_with_its_line(against_nobody, right, wrong, kind, code):
    def lines_found(source):
        return "\n".join(against_nobody(source).review(0).table.query("kind == @kind", local_dict={"kind": kind}).code)

    assert WULLIE.count(right) == 1
    assert code in lines_found(WULLIE.replace(right, wrong))
    assert code not in lines_found(WULLIE)


def test_a_finding_opens_the_board_and_the_debugger_at_its_action(against_nobody):
    review = against_nobody("""function turn()
      for _, x in ipairs { 2, 3, 50, 60 } do
        if Game.GetRound() == 2 then Game.Build("line", x, 4) end
      end
    end""").review(0)
    row = review.table.loc[1]
    assert row[["kind", "times", "turn", "step", "x", "source"]].tolist() == ["refused", 2, 2, 3, 50, "mine.lua:3"]
    assert " 1. round 2, at (50, 4): build line was refused: that is not a tile of the board (2 times)" in repr(review)
    assert any(text.get_text().startswith("→   3 ") for text in review.show(1).texts)
    with review.debug(1) as debugger:
        assert (debugger.locals["x"], len(debugger.actions)) == ("50", 2)
    with pytest.raises(pl.ArgumentError, match="finding must be"):
        review.show(0)


def test_a_loser_sees_its_turning_points_and_cut_offs():
    match = pl.Match("marsh", ["skirmish", "skirmish"], seed=1).play()
    loser = 1 - match.result.winner
    table = match.review(loser).table
    assert 1 <= (table.kind == "turning_point").sum() <= 3
    cuts = match.events.query(f"player == {loser} and event == 'cut_off'")
    assert table.query("kind == 'cut_off'").times.sum() == cuts.turn.nunique() > 0
    assert table.query("kind == 'cut_off'").code.str.contains("Game.Build").all()


def test_a_line_is_quoted_from_the_version_that_ran_it(write):
    path = write("mine.lua", "function turn() Game.Charge(0, 0) end")
    match = pl.Match("isle", [path, "daft_wullie"], seed=1).step_turn().step_turn()
    path.write_text("function turn() Game.Charge(1, 1) error('$x^$\\27[2J') end")
    review = match.reload().play().review(0)
    assert [code[16:33] for code in review.table.query("kind == 'refused'").code] == [
        "Game.Charge(0, 0)",
        "Game.Charge(1, 1)",
    ]
    assert "\x1b" not in repr(review)
    assert review.show(1)._repr_png_()[0].startswith(b"\x89PNG")


def test_an_unplayed_match_has_nothing_to_review():
    review = pl.Match("isle", ["random", "random"]).review(1)
    assert (len(review), review.table.times.dtype) == (0, "int64")
    assert "Nothing was found" in review._repr_mimebundle_()[0]["text/plain"]


BURNER = """function turn()
  for x = 0, 10 do
    for y = 0, 10 do Game.Overcharge(x, y) end
  end
end"""


def test_a_planted_blunder_is_a_turning_point_and_has_a_better_move(write):
    match = pl.Match("isle", [write("burner.lua", BURNER), "skirmish"], seed=1, plants=(3, 2))
    start = match.chance_model.evaluator(match.state)(match.state)[0]
    match.step_turn().step_turn()
    review, ours = match.review(0), match.chances.query("team == 0").chance.tolist()
    worst = review.table.query("kind == 'turning_point'").iloc[0]
    assert (worst.turn, worst.source) == (0, "burner.lua:3")
    assert f"fell from {start:.0%} to {ours[1]:.0%}" in worst.text
    assert f"finding {worst.name}. For a better move" in repr(review)
    # Daft Wullie builds no plants, so he cannot recover from burning them all.
    better = review.better_move(advisers="skirmish", players="daft_wullie", games=12, progress=False)
    assert better.confirmed
    assert better.played_score < 0.5 < better.score
    assert {move.action for move in better.played} == {"overcharge"}
    actions = better.fork().actions.query("turn == 0")
    assert actions.action.tolist() == [*(move.action for move in better.moves), "end"]
    assert actions.x.tolist()[:-1] == [move.x for move in better.moves]
    with pytest.raises(pl.ArgumentError, match="not a turning_point"):
        review.better_move(1)


def test_a_search_that_finds_no_route_is_a_finding_but_a_flood_or_a_limit_is_not(against_nobody):
    table = (
        against_nobody("""local paths, ailib = require "paths", require "ailib"
    function turn()
      local plants = ailib.findEnemyPieces("plant")
      paths.reach { to = plants, purpose = "flood" }
      paths.find { to = plants, limit = 1, purpose = "near" }
      paths.find { to = plants, costs = { empty = math.huge }, purpose = "walled in" }
    end""")
        .review(0)
        .table.query("kind == 'no_route'")
    )
    assert table.source.tolist() == ["mine.lua:6"]
    assert table.text.iloc[0].startswith('the search "walled in" found no route')
