"""One contract for the three teaching AIs, and what each technique promises."""

import pytest

import powargrid_lab as pl

TEACHING_AIS = ["state_machine", "behaviour_tree", "influence_map"]
IDLE = "function turn() end"
MOAT = '''grid = """
......~~...
......~~...
......~~...
"""
[[players]]
plants = [[0, 0], [0, 2]]
[[players]]
plants = [[8, 1]]
'''


@pytest.mark.parametrize("name", TEACHING_AIS)
class TestContract:
    @pytest.mark.parametrize(("board", "seat"), [(5001, 0), (7, 1)], ids=["chokepoint", "second seat"])
    def test_it_grows_shoots_and_wins_and_says_why(self, name, board, seat):
        ais = [name, "daft_wullie"] if seat == 0 else ["daft_wullie", name]
        match = pl.Match(pl.generate_map(board), ais, seed=1).play()
        assert (match.result.winner, match.result.reason) == (seat, "plants")
        actions = match.actions.query("ok and player == @seat and action != 'end'")
        assert {"line", "plant"} < set(actions.piece.dropna())
        assert actions.query("piece != 'line'").decision.notna().all()
        assert match.console.empty
        assert match.unrepeatable is None

    def test_it_shoots_across_water_that_no_line_or_tower_can_cross(self, name, write):
        moat = write("moat.toml", MOAT)
        assert pl.Match(moat, [name, write("idle.lua", IDLE)], seed=1).play().result.winner == 0

    def test_it_beats_an_enemy_that_only_grows(self, name, write):
        grower = 'function turn() for _, s in ipairs(Game.GetSites()) do Game.Build("plant", s.x, s.y) end end'
        assert pl.Match("isle", [name, write("pacifist.lua", grower)], seed=1).play().result.winner == 0

    def test_it_beats_three_enemies_who_do_nothing(self, name, write):
        assert pl.Match("crossroads", [name, *[write("idle.lua", IDLE)] * 3], seed=1).play().result.winner == 0

    def test_it_survives_the_ends_of_its_parameters(self, name):
        parameters = pl.AI(name).parameters
        assert all(each.description for each in parameters.values())
        for end in ("min", "max"):
            ai = pl.AI(name, **{key: getattr(each, end) for key, each in parameters.items()})
            assert pl.Match("isle", [ai, "daft_wullie"], seed=1, rules={"round_limit": 8}).play().console.empty


def test_a_tree_stops_at_a_selectors_first_success_and_a_sequences_first_failure(first_turn):
    match = first_turn("""local b = require "behaviour"
    local function leaf(name, works) return b.action(name, function() print(name) return works end) end
    local tree = b.selector("root", {
      b.sequence("barred", { function() return false end, leaf("never", true) }),
      b.sequence("broken", { leaf("a", true), leaf("b", false), leaf("never", true) }),
      b.sequence("whole", { leaf("c", true) }),
      leaf("never", true),
    })
    function turn() print(tree(), b.selector("empty", {})()) end""")
    assert match.console.text.tolist() == ["a", "b", "c", "true\tfalse"]
