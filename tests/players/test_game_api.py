import pytest
from support import position, think

import powargrid_lab as pl
from powargrid_lab.engine import names as n


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("Game.GetMyPower(), Game.GetMe(), Game.GetRound(), Game.GetWidth(), Game.GetHeight()", "70 0 1 11 11"),
        ("Game.GetPiece(2, 1), Game.GetOwner(8, 9), Game.GetHitPoints(2, 1), Game.GetDistance(2, 2)", "plant 1 4 1"),
        ("Game.GetPiece(5, 5), Game.GetOwner(5, 5), Game.GetHitPoints(5, 5), Game.GetCharges(5, 5)", "nil nil 0 0"),
        ("Game.GetPiece(-1, 0), Game.GetHitPoints(0/0, 1), Game.GetTerrain(11, 0), Game.GetPiece()", "nil 0 nil nil"),
        ("Game.GetTerrain(0, 5), Game.GetTerrain(5, 5), Game.IsOvercharged(2, 1)", "water land false"),
        ("Game.GetPower(1), Game.GetIncome(1), Game.GetTeam(1), Game.GetTeam(2)", "0 100 1 nil"),
        ("Game.GetRules().cannon_range, Game.GetRules().charge_costs[2], Game.GetPrice(20, 5)", "4 40 28"),
        ("Game.GetBuildCost('plant', 2, 2), Game.GetBuildCost('line', 5, 5), Game.GetChargeCost(2, 1)", "90 nil nil"),
        ("Game:GetPiece(2, 1), Game:GetBuildCost('line', 2, 2), Game:GetPower(0), Game:GetMe()", "plant 10 70 0"),
        ("Game:Build('cannon', 2, 2, 'south'), Game:Charge(2, 2), Game.GetDirection(2, 2)", "true true south"),
        ("Game.Overcharge(2, 1), Game.GetMyPower(), Game.GetIncome(0), Game.IsOvercharged(2, 1)", "true 90 120 true"),
        ("Game.Build('plant', 2, 2)", "false not enough power"),
        ("Game.Build({}, 2, 2), Game.Charge(2.5, 1), Game.Charge(1e300, print), (Game.Overcharge())", "false " * 4),
        ("Game.GetTile(2, 1), Game.GetTile(2, 1).piece, #Game.GetSites(), #Game.GetTiles()", "(2, 1) plant 8 4"),
        ("10 / 2, unpack({7}), bit32.band(6, 3), math.pow(2, 3), _VERSION", "5 7 2 8 Lua 5.2"),
    ],
)
def test_queries_and_actions(printed, expression, expected):
    assert printed(f"print({expression})")[0].split() == expected.split()


def test_a_script_can_read_the_damage_done(tmp_path):
    state = position("P0 >0* P1")
    state.apply_all([state.end_action] * 2)
    (tmp_path / "tally.lua").write_text("function turn() print(Game.GetDamageDone(0), Game:GetDamageDone(1)) end")
    log, _ = think(tmp_path / "tally.lua", state)
    assert log.console[0].text.split() == ["2", "0"]


def test_a_tile_is_always_current_and_cannot_be_bent(printed):
    assert printed("""
        local tile = Game.GetTile(2, 2)
        Game.Build("line", 2, 2)
        tile.mine = 5
        print(tile.piece, tile.mine, select(2, pcall(function() tile.x = 3 end)))
    """) == ["line\t5\tmine.lua:6: a tile's x cannot be set; make a table of your own instead"]


def test_the_snapshot_agrees_with_the_engine_all_match(write):
    spy = write(
        "spy.lua",
        (pl.AI("skirmish").script.files["skirmish.lua"].decode())
        + """
        local play = turn
        function turn()
          play()
          local words = {}
          for y = 0, Game.GetHeight() - 1 do for x = 0, Game.GetWidth() - 1 do
            if Game.GetPiece(x, y) then
              words[#words + 1] = table.concat({x, y, Game.GetOwner(x, y), Game.GetPiece(x, y), Game.GetHitPoints(x, y),
                Game.GetCharges(x, y), Game.GetDirection(x, y) or "None", Game.GetDistance(x, y) or "None"}, " ")
            end
          end end
          for _, word in ipairs(words) do print(word) end
        end""",
    )
    match = pl.Match("isle", [spy, spy], seed=2).play()
    timeline = match.cursor.timeline
    for played in timeline.turns:
        pieces = timeline.position(timeline.end._replace(turn=played.number, step=played.steps - 1)).pieces()
        expected = [" ".join(map(str, (*piece[:7], piece.distance))) for piece in pieces]
        assert [message.text for message in played.log.console] == expected


def test_ailib_agrees_with_the_engine_about_what_weapons_hit(write):
    diagram = """
        P0  T0* L0 #  L1 P1
        v0* >0* ~  L2 L1 .
        L0  T0* L1 .  .  P2
        L1  ^0* .  L1 .  .
    """
    state = position(diagram, teams=[0, 1, 0])
    script = write(
        "hits.lua",
        """
        local ailib = require "ailib"
        function turn()
          for _, weapon in ipairs(ailib.findWeapons(0)) do
            local hits = ailib.canHitFrom({x = weapon.x, y = weapon.y}, not weapon.direction, weapon.direction,
              weapon.direction)
            for _, hit in ipairs(hits or {}) do
              local spots, directions = ailib.firingSpots(hit)
              for i, spot in ipairs(spots) do
                if spot == weapon and directions[i] == (weapon.direction or false) then
                  print(weapon.y * 6 + weapon.x, hit.y * 6 + hit.x)
                end
              end
            end
          end
        end""",
    )
    hits = {(e["source"], e["tile"]) for e in state.events_of(state.end_action) if e["event"] == n.HIT}
    assert len(hits) == 4
    assert {tuple(map(int, message.text.split())) for message in think(script, state)[0].console} == hits


def test_the_console_has_levels_and_places(first_turn):
    console = first_turn("""
        function turn()
          print("a", 1, nil, "\\255é")
          Debug:warning("b")
          Debug.error({})
        end""").console
    assert console[["level", "text", "source"]].values.tolist() == [
        ["info", "a\t1\tnil\t\ufffdé", "mine.lua:2"],
        ["warning", "b", "mine.lua:3"],
        ["error", "table: 1", "mine.lua:4"],
    ]
