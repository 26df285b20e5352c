"""`balance`, with small AIs whose games can be foreseen."""

import copy

import pandas as pd
import pytest

import powargrid_lab as pl
from powargrid_lab.cli.commands import main
from powargrid_lab.experiments import balance_verdict

# One row, on which a tower beside either plant reaches the other.
DUEL = {"name": "duel", "grid": "....", "players": [{"plants": [[0, 0]]}, {"plants": [[3, 0]]}]}
RULES = {"tower_range": 2, "tower_damage": 4, "tower_cost": 10, "first_turn_percent": 100, "round_limit": 4}
SHOOTER = """
function turn()
  local x = Game.GetMe() + 1
  Game.Build("tower", x, 0)
  Game.Charge(x, 0)
end
"""


def shooter(game):
    game.build("tower", game.me + 1, 0)
    game.charge(game.me + 1, 0)


def idler(game):
    pass


def lua(tmp_path, source):
    (tmp_path / "bot.lua").write_text(source)
    return pl.AI(tmp_path / "bot.lua")


def duel(ai, **options):
    return pl.balance(
        pl.Map.from_dict(DUEL), RULES, ai=ai, weaker=idler, **{"games": 4, "workers": 1, "progress": False} | options
    )


@pytest.mark.parametrize("language", ["Lua", "Python"])
def test_it_measures_a_game_that_the_first_shot_wins(language, tmp_path):
    found = duel(lua(tmp_path, SHOOTER) if language == "Lua" else shooter)
    measured = found.table.estimate
    assert measured[:5].to_dict() == {
        "first seat": 1,
        "draws": 0,
        "ended before limit": 1,
        "rounds": 1,
        "against weaker": 1,
    }
    assert (measured["without towers"], found.table.note["without towers"]) == (0, "stalled")
    assert set(found.table.note.drop("without towers")[5:]) == {"unused"}
    assert "no measure of worth" in found.verdict
    # One game, played four times, proves nothing about an AI that might vary.
    assert "Undecided whether the seats are fair" in found.verdict
    assert "Only 1 of its 4 games" in found.verdict


def test_a_piece_is_refused_to_one_seat_only_and_stays_so_when_saved(tmp_path):
    runs = duel(lua(tmp_path, SHOOTER)).runs.where(ai="without towers")
    runs.match(runs.matches.match_id[0]).save(tmp_path / "match.pgr")
    match = pl.load(tmp_path / "match.pgr").fork(0).play()
    builds = match.actions[match.actions.action == "build"]
    assert builds.reason.astype(object).fillna("").tolist() == ["you are playing without that piece", ""]
    with pytest.raises(pl.ArgumentError, match="which pieces a seat may build"):
        match.fork(0, ai="random")


def test_an_agent_that_searches_never_sees_a_banned_piece():
    state = pl.Match("isle", [pl.AI("random").without("cannon"), "random"]).state

    def pieces():
        return {state.decode(code).piece for code in state.legal_actions()}

    assert "tower" in pieces()
    assert "cannon" not in pieces()
    state.apply("end")
    assert "cannon" in pieces()


DETOUR = """
local paths = require "paths"
function turn()
  local route = paths.find {
    from = { Game.GetTile(0, 0) }, to = { Game.GetTile(4, 0) }, purpose = "any " .. Game.GetRound(),
    costs = function(tile) return tile.y == 0 and tile.x == 2 and 50 or 3 end,
  }
  print(#route, route.cost)
end
"""


def detour(game):
    path = game.find_path([[3, 3, 50, 3, 3], [3] * 5, [3] * 5], [(4, 0)], [(0, 0)])
    game.print(len(path.tiles), int(path.cost))


@pytest.mark.parametrize("language", ["Lua", "Python"])
def test_without_routing_every_tile_costs_the_same(language, tmp_path):
    board = pl.Map.from_dict(DUEL | {"grid": ".....\n" * 3, "players": [{"plants": [[0, 2]]}, {"plants": [[4, 2]]}]})
    ai = lua(tmp_path, DETOUR) if language == "Lua" else detour
    found = pl.balance(board, {"round_limit": 1}, ai=ai, games=2, workers=1, progress=False)
    runs = found.runs.where(ai="without routing")
    console = runs.match(runs.matches.match_id[0]).console
    assert [text.split() for text in console.text] == [["5", "12"], ["7", "18"]]


def test_real_games_give_the_same_table_on_any_workers_and_count_each_seed_once():
    options = {"ai": "random", "weaker": "daft_wullie", "games": 4, "seed": 3, "progress": False}
    found = pl.balance(["pit", "isle"], {"round_limit": 3}, workers=1, **options)
    assert found.table.equals(pl.balance(["pit", "isle"], {"round_limit": 3}, workers=2, **options).table)
    assert set(found.table.games) == {8}
    assert found.self_play.matches.seed.nunique() == 8
    assert (found.table.low <= found.table.estimate).all()
    assert (found.table.estimate <= found.table.high).all()
    assert "The game is drawish: 100%" in found.verdict
    assert list(found.by_map.index) == ["pit", "isle"]
    assert copy.deepcopy(found).verdict == found.verdict

    marks = [line.get_xdata()[0] for line in found.plot().axes[0].lines if line.get_gid() == "estimates"]
    assert marks == found.table.estimate.drop("rounds").tolist()


def test_an_ai_that_faults_gets_no_verdict_and_its_error_stays_text(tmp_path):
    found = duel(lua(tmp_path, 'function turn() error("<b>oops</b>") end'))
    assert found.verdict.startswith("No verdict: bot faults")
    page = found._repr_mimebundle_()[0]["text/html"]
    assert "&lt;b&gt;oops" in page
    assert "<b>" not in page


@pytest.mark.parametrize(("stop_at", "rows"), [(1, 4), (5, 4), (7, 5)])
def test_a_run_that_is_stopped_keeps_whole_pairs_and_says_so(stop_at, rows):
    found = duel(shooter, watch=lambda played, planned: played == stop_at)
    assert (len(found.table), len(found.runs) % 2) == (rows, 0)
    assert "interrupted" in found.verdict
    found.plot()


def test_teams_are_sides():
    found = pl.balance("crossroads_teams", {"round_limit": 2}, ai="random", games=2, workers=1, progress=False)
    assert (len(found.table), found.table.estimate["draws"]) == (10, 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"maps": "dam"}, "is a mission"),
        ({"maps": "crossroads"}, "has 4 teams"),
        ({"rules": [{}, {"tower_range": 3}]}, "one set of rules"),
        ({"games": 3}, "even"),
        ({"ai": "human"}, "human"),
    ],
)
def test_refusals(arguments, message):
    with pytest.raises(pl.ArgumentError, match=message):
        pl.balance(**arguments)


def verdict(row, low, high, by_map=()):
    names = ["first seat", "draws", "ended before limit", "rounds", "against weaker", "without towers"]
    rows = dict.fromkeys(names, (0.5, 0.0, 1.0, 100, 100, "")) | {row: ((low + high) / 2, low, high, 100, 100, "")}
    maps = pd.DataFrame(by_map, columns=["map", "score", "low", "high"]).set_index("map")
    return "\n".join(balance_verdict.sentences(pd.DataFrame.from_dict(rows, orient="index"), maps, "a", "b"))


@pytest.mark.parametrize(
    ("row", "low", "high", "claim"),
    [
        ("first seat", 0.41, 0.59, "The seats are fair:"),
        ("first seat", 0.39, 0.59, "Undecided whether the seats"),
        ("first seat", 0.51, 0.7, "The first seat has the advantage"),
        ("first seat", 0.2, 0.49, "The second seat has the advantage"),
        ("draws", 0, 0.14, "The game is decisive"),
        ("draws", 0, 0.16, "Undecided whether the game"),
        ("draws", 0.16, 0.4, "The game is drawish"),
        ("against weaker", 0.49, 1, "Undecided whether skill"),
        ("against weaker", 0.51, 1, "Skill tells"),
        ("against weaker", 0.1, 0.49, "The weaker AI does better"),
        ("without towers", 0.1, 0.4, "a loses 25 points (10 to 40)"),
        ("without towers", 0.6, 0.8, "a gains 20 points (10 to 30)"),
        ("without towers", 0.1, 0.51, "it is undecided whether a"),
        ("without towers", 0.46, 0.54, "does about as well"),
    ],
)
def test_the_verdict_claims_only_what_an_interval_supports(row, low, high, claim):
    assert claim in verdict(row, low, high)


def test_opposite_advantages_do_not_pass_for_fairness():
    text = verdict("first seat", 0.45, 0.55, [("x", 0.9, 0.8, 1), ("y", 0.1, 0, 0.2), ("z", 0.5, 0.4, 0.6)])
    assert "fair on average" in text
    assert "not equal on x (90%), y (10%)." in text


def test_the_command(capsys):
    assert main(["balance", "--maps=pit", "--ai=random", "--games=2", "--workers=1", "--rules=round_limit=2"]) == 0
    assert "They last 2 rounds" in capsys.readouterr().out
