"""A human's seat, from Python and through the messages that the browser sends."""

import json

import pytest
from support import assert_same_tables

import powargrid_lab as pl
from powargrid_lab import Move
from powargrid_lab.cli.commands import main
from powargrid_lab.engine import names as n
from powargrid_lab.play.options import offers
from powargrid_lab.views.widgets.playing import STALE


def line(x, y):
    return Move("build", x, y, "line")


@pytest.fixture
def match():
    """Two lines into the first turn on Isle, with 49 power left."""
    match = pl.Match("isle", ["human", "daft_wullie"], seed=1)
    assert match.act(line(2, 2))
    assert match.act(line(2, 3))
    return match


def click(controller, name, version=None, **details):
    version = controller._hand["version"] if version is None else version
    return controller._serve({"type": "hand", "name": name, "version": version, **details})


def test_playing_stops_for_a_human():
    match = pl.Match("isle", ["daft_wullie", "human"], seed=1)
    assert not match.waiting
    assert "play()" in match.act(line(8, 8)).reason
    with pytest.raises(pl.ArgumentError, match="no turn to end"):
        match.end_turn()
    before = match.play().state.memory
    assert match.step().step_turn().play().state.memory == before
    assert (match.waiting, match.state.mover, len(match.turns)) == (True, 1, 1)
    assert (match.end_turn().waiting, match.state.round, len(match.turns)) == (True, 2, 3)


def test_the_turn_in_hand_shows_and_can_be_undone(match):
    assert match.pieces.query("piece == 'line'").y.tolist() == [2, 3]
    assert match.actions.cost.tolist() == [10, 11]
    assert "human: power 49" in match.draw().axes[0].get_legend().get_texts()[0].get_text()
    assert [match.undo() for _ in range(3)] == [True, True, False]
    assert match.state.memory == match.map.start().memory
    match.act(line(2, 2))
    assert not match.end_turn().undo()


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (line(5, 5), "no powered piece"),
        (Move("build", 2, 4, "plant"), "not enough power"),
        (Move("build", 2, 4, "cannon"), "needs a direction"),
        (line(2.5, 4), "not a tile"),
        ("resign", "unknown action"),
    ],
)
def test_a_refusal_gives_its_reason_and_changes_nothing(match, move, reason):
    before, answer = match.state.memory, match.act(move)
    assert not answer
    assert reason in answer.reason
    assert (match.state.memory, len(match.actions)) == (before, 2)


@pytest.mark.parametrize("move", [7, None, ("build", 2, 4, ["line"])])
def test_what_is_no_move_is_an_error(match, move):
    with pytest.raises(pl.ArgumentError, match="move must be like"):
        match.act(move)


def test_following_hints_wins_a_game_that_replays(match):
    while not match.result:
        assert all(match.act(move) for move in match.hint().moves)
        match.act("end")
    assert (match.result.winner, match.waiting, match.act(line(2, 4)).reason) == (0, False, "the game is over")
    assert match.controller()._hand["verdict"] == "You win"
    assert_same_tables(match.fork(0).play(), match)


def test_a_hint_starts_from_the_turn_in_hand_and_changes_nothing(match):
    untouched, hint = match.fork(), match.hint("skirmish")
    assert 0 < hint.actions.cost.sum() <= 49
    assert "skirmish (player 0)" in hint.heatmap().axes[0].get_title("left")
    assert hint.moves == match.hint("skirmish").moves
    assert_same_tables(match.end_turn(), untouched.end_turn())


def test_hints_from_agents_that_score_nothing_or_fail(match):
    hint = match.hint(lambda game: game.build("line", 2, 4))
    assert (hint.moves, hint._repr_mimebundle_()[0]) == ([line(2, 4)], {})
    with pytest.raises(pl.ArgumentError, match="no heatmap"):
        hint.heatmap()
    with pytest.raises(pl.ScriptError, match="ZeroDivisionError"):
        match.hint(lambda game: 1 / 0)
    with pytest.raises(pl.ArgumentError, match="not from a human"):
        match.hint("human")


def test_a_match_saved_in_mid_turn_reopens_there(match, tmp_path):
    match.save(tmp_path / "game")
    loaded = pl.load(tmp_path / "game")
    assert (loaded.waiting, loaded.state.memory) == (True, match.state.memory)
    assert [loaded.undo(), match.undo()] == [True, True]
    assert_same_tables(loaded.end_turn(), match.end_turn())


def test_forks_and_reloads_keep_their_own_turn_in_hand(match):
    fork = match.fork()
    assert (fork.undo(), len(fork.actions), len(match.actions)) == (True, 1, 2)
    assert len(match.reload(1, "skirmish").actions) == 2
    other = match.end_turn().fork(1, move=line(3, 2)).play()
    assert (other.waiting, other.actions.x.tolist()) == (True, [2, 3])
    assert match.fork(ai="skirmish").play().result


def test_a_human_can_take_over_from_an_ai():
    match = pl.Match("isle", ["skirmish", "daft_wullie"], seed=1).step_turn().step_turn().fork(ai="human")
    assert (match.waiting, match.end_turn().state.round) == (True, 3)


def test_a_scripted_opening_is_made_once_and_cannot_be_undone():
    seats = [{"plants": [[0, 0]], "opening": [{"piece": "line", "at": [1, 0]}]}, {"plants": [[7, 0]]}]
    match = pl.Match(pl.Map.from_dict({"name": "x", "grid": "........", "players": seats}), ["human", "human"])
    assert (match.waiting, match.undo(), len(match.pieces)) == (True, False, 3)
    assert match.hint(lambda game: None).actions.action.tolist() == ["end"]
    assert match.act(line(2, 0))
    assert match.end_turn().actions.action.tolist() == ["build", "build", "end"]


def test_the_other_tools_work_or_say_why_not(match):
    match.end_turn().act(line(2, 4))
    review = match.review(0)
    assert "power was thrown away" in repr(review)
    assert "human v daft_wullie" in match.to_html()
    match.undo()
    assert review._repr_mimebundle_()
    assert match.debug(player=1).turn == 1
    for tool in (match.debug, lambda: match.profile(0), lambda: review.debug(1)):
        with pytest.raises(pl.ArgumentError, match=r"Player 0 is a human.*Lua"):
            tool()
    for tool in (lambda: pl.RegretMap(match, 0), lambda: pl.side_by_side(match, match)):
        with pytest.raises(pl.ArgumentError, match="human"):
            tool()


def test_the_command_line_points_to_a_notebook(capsys):
    assert main(["play", "human", "daft_wullie"]) == 2
    assert "needs a notebook" in capsys.readouterr().err


@pytest.mark.parametrize("command", ["tournament", "compare"])
def test_a_human_cannot_enter_an_experiment(command, capsys):
    assert main([command, "skirmish", "human"]) == 2
    assert "A human cannot be an entrant" in capsys.readouterr().err


def test_stepping_goes_through_the_turn_in_hand(match):
    fork = match.fork(0)
    assert [(len(fork.step().actions), fork.waiting) for _ in range(3)] == [(1, False), (2, True), (2, True)]


def test_a_match_has_one_controller_until_it_is_closed(match):
    first = match.controller()
    assert match.controller() is first
    first.close()
    assert match.controller() is not first


def test_a_stale_or_doubled_click_does_nothing():
    match = pl.Match("isle", ["human", "human"], seed=1)
    controller = match.controller()
    shown = controller._hand["version"]
    assert [click(controller, "end", shown) for _ in range(2)] == [{}, {"refusal": STALE}]
    shown = controller._hand["version"]
    match.act(line(8, 8))
    assert click(controller, "act", shown, move=["build", 8, 7, "line"]) == {"refusal": STALE}
    assert click(controller, "act", move=["build", 8, 7, "line"]) == {"refusal": None}
    assert (match.state.mover, match.actions.player.tolist()) == (1, [0, 1, 1])
    assert json.dumps([controller._hand, click(controller, "hint", ai="skirmish")])
    with pytest.raises(pl.ArgumentError, match="no bundled AI"):
        click(controller, "hint", ai="mine.lua")


@pytest.mark.parametrize("name", ["isle", "pass"])
def test_previews_agree_with_the_engine(name):
    match, shots = pl.Match(name, ["skirmish", "skirmish"], seed=1), 0
    while not match.step_turn().result:
        state = match.state
        listed = list(offers(state))
        legal = {(move.piece or move.action, move.x, move.y) for move in map(state.decode, state.legal_actions()[:-1])}
        assert {offer[:3] for offer in listed if offer.legal} == legal
        state.games["power"] = 1000
        for tool, x, y, price, _ in (offer for offer in listed if offer.tool in ("tower", "cannon")):
            trial, way = state.copy(), n.DIRECTIONS[(x + y) % 4]
            assert trial.apply(state.encode(Move("build", x, y, tool, way))) == price
            trial.apply(state.encode(Move("charge", x, y)))
            events = trial.events_of(trial.end_action)
            hit = events["tile"][(events["event"] == n.HIT) & (events["source"] == y * state.width + x)].tolist()
            covered = state.covered(state.mover, tool, x, y, way)
            assert [row * state.width + column for column, row, target in covered if target] == hit
            shots += len(hit)
    assert shots > 0
