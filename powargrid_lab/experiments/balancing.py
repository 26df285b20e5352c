"""The games and the measurements behind `balance`."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from powargrid_lab.engine.maps.map import Map
from powargrid_lab.engine.names import PIECES
from powargrid_lab.errors import ArgumentError
from powargrid_lab.experiments import evidence, statistics
from powargrid_lab.experiments.plan import Plan
from powargrid_lab.players.ai import AI
from powargrid_lab.players.search_change import EVERY_PURPOSE, UNIFORM, SearchChange

DEFAULT_GAMES = 48  # for each question, over all the maps

# The rows of the table.
FIRST_SEAT, DRAWS, ENDED, ROUNDS, STRONGER = "first seat", "draws", "ended before limit", "rounds", "against weaker"
# Lines stay, since an AI without them cannot go anywhere. The routing stands for how well it uses them.
WITHOUT_PIECE = {"without new plants": "plant"} | {
    f"without {piece}s": piece for piece in PIECES if piece not in ("line", "plant")
}
WITHOUT_ROUTING = "without routing"
TAKEN_AWAY = (*WITHOUT_PIECE, WITHOUT_ROUTING)
COLUMNS = ["estimate", "low", "high", "games", "distinct"]

# The notes on rows whose score is no measure of worth.
UNUSED, STALLED, FAULTED = "unused", "stalled", "faulted"
STALLING = 0.25  # of its turns: how many more than its opponent an AI may pass in idleness
FAULTING = 0.1  # of the games

INTACT, TWIN, WEAKER = "ai", "twin", "weaker"  # the entrants, beside those in TAKEN_AWAY


def check_map(board: Map) -> None:
    """Refuse a map whose sides cannot change places."""
    if (teams := len({seat.team for seat in board.seats})) != 2:
        raise ArgumentError(f"Balance is between two sides, but {board.name} has {teams} teams. Put its seats in two.")
    if board.fixed_seats:
        raise ArgumentError(
            f"Balance is between sides that can change places, but {board.name} is a mission, with fixed seats. "
            "To see how hard it is, play a tournament on it."
        )


def entrants(ai: AI, weaker: AI) -> dict[str, AI]:
    """Those who play the intact AI: the weaker one, and itself with each thing taken away."""
    deprived = {name: ai.without(piece) for name, piece in WITHOUT_PIECE.items()}
    uniform = SearchChange(EVERY_PURPOSE, {UNIFORM: 1}, words="uniform costs")
    return {WEAKER: weaker, **deprived, WITHOUT_ROUTING: ai.with_change(uniform, {})}


def self_play(plan: Plan) -> tuple[Plan, Sequence[int]]:
    """The intact AI against itself, and the matches to play: one of each pair, since the other is the same game."""
    ai = plan.entrants[INTACT]
    twins = {INTACT: ai, TWIN: AI(ai, name=TWIN)}
    mirror = replace(plan, entrants=twins, pairings=[(INTACT, TWIN)], games=2 * plan.games)
    return mirror, range(0, len(mirror), 2)


def course_of_games(results: pd.DataFrame) -> pd.DataFrame:
    """From self-play: the first seat's score, the shares of draws and of finished games, and the mean length."""
    first = evidence.marked(results[results.player == 0])
    longest = first.rounds.max()
    shares = {
        FIRST_SEAT: first.score,
        DRAWS: first.score == 0.5,
        ENDED: first.reason != "round_limit",
        ROUNDS: first.rounds / longest,  # as a share, it takes the same interval as a score
    }
    table = pd.concat(_measured(first.assign(ai=name, score=share.astype(float))) for name, share in shares.items())
    table.loc[ROUNDS, ["estimate", "low", "high"]] *= longest
    return table.assign(note=FAULTED if results.fault.notna().sum() > FAULTING * len(first) else "")


def contests(results: pd.DataFrame, turns: pd.DataFrame) -> pd.DataFrame:
    """The intact AI's score against the weaker one, and each deprived AI's score against the intact one.

    `turns` is as from `idle_turns`.
    """
    tables = []
    for name in (WEAKER, *TAKEN_AWAY):
        games = results[(results.ai == name) | (results.opponent == name)]
        if games.empty:
            continue
        scorer, row = (INTACT, STRONGER) if name == WEAKER else (name, name)
        table = _measured(games[games.ai == scorer].assign(ai=row))
        tables.append(table.assign(note=_note(name, games, turns[turns.match_id.isin(games.match_id)])))
    return pd.concat(tables)


def idle_turns(plan: Plan, turns: pd.DataFrame) -> pd.DataFrame:
    """For each turn: its `match_id`, the `ai` that played it, and whether that was `idle`."""
    seated = {match_id: plan.setup(plan.fixture(match_id)).ais for match_id in turns.match_id.unique().tolist()}
    labels = [seated[match_id][seat].label for match_id, seat in zip(turns.match_id, turns.player, strict=True)]
    return turns[["match_id"]].assign(ai=labels, idle=turns.spent == 0)


def seats_by_map(results: pd.DataFrame) -> pd.DataFrame:
    """The first seat's score on each map. The intervals hold for all the maps at once."""
    first = results[results.player == 0]
    return statistics.scores(first, ["map"], claims=first["map"].nunique())


def _measured(rows: pd.DataFrame) -> pd.DataFrame:
    return statistics.scores(rows, ["ai"]).rename(columns={"score": "estimate"})[COLUMNS]


def _note(name: str, games: pd.DataFrame, turns: pd.DataFrame) -> str:
    """Why the score of an entrant's games, given with both sides' rows, does not mean what it seems to."""
    if games.fault.notna().sum() > FAULTING * games.match_id.nunique():
        return FAULTED
    if name == WEAKER:
        return ""
    if (games.groupby("pair").game.nunique() == 1).all():  # it made no difference which seat was deprived
        return UNUSED
    idleness = turns.groupby("ai").idle.mean()
    return STALLED if idleness.get(name, 0) - idleness.get(INTACT, 0) > STALLING else ""
