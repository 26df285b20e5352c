"""Exercises whose answers are judged by playing matches."""

from collections.abc import Sequence
from pathlib import Path
from typing import cast

from powargrid_lab.api.match import Match
from powargrid_lab.engine.maps.map import Map
from powargrid_lab.engine.maps.map_files import MapLike
from powargrid_lab.engine.maps.map_generator import generate_map
from powargrid_lab.engine.rules import Rules
from powargrid_lab.errors import PowargridError
from powargrid_lab.players.ai import AI, AILike
from powargrid_lab.tools.lessons.calling import Answer
from powargrid_lab.tools.lessons.feedback import NotDone, Wrong
from powargrid_lab.tools.lessons.results import as_number

LUA = Path(__file__).parent / "lua"
SIEGE_ROUNDS = 12
FIELDS = {"Field": ("........",) * 3, "Ridge": ("...#....", "...#....", "...#....", "........")}
MOATS = {"Ditch": ("......~.",) * 3, "Moat": ("....~~~.",) * 3}
TUNED_MAPS, TUNED_ROUNDS, TUNED_SCORE = range(1000, 1020), 8, 0.7


def siege(ai: object) -> str:
    return _besiege(_as_ai(ai), FIELDS | MOATS)


def mend(ai: object) -> str:
    mended = _as_ai(ai)
    if mended.script.files[mended.script.main].split() == (LUA / "broken.lua").read_bytes().split():
        raise NotDone("The script is as it was handed out. Mend something, and run both cells again.")
    return _besiege(mended, FIELDS)


def _besiege(ai: AI, grids: dict[str, tuple[str, ...]]) -> str:
    for name, grid in grids.items():
        players = [{"plants": [[0, 0], [0, 2]]}, {"plants": [[len(grid[0]) - 1, 1]]}]
        rules = {"round_limit": SIEGE_ROUNDS, "winning_lead": 0}  # only destroying the plant counts
        board = {"name": name, "grid": "\n".join(grid), "players": players, "rules": rules}
        match = Match(Map.from_dict(board), [ai, LUA / "idle.lua"], seed=0).play()
        errors, tried = match.console.query("level == 'error'"), match.actions.query("action != 'end'")
        if match.result and match.result.winner == 0:
            continue
        if match.result and match.result.reason not in ("plants", "round_limit"):
            before = match.fork(at=(match.cursor.moment.turn - 1, 0))  # a player that faults is taken off the board
            raise Wrong(f"On {name} it faulted in round {match.result.rounds}.", before.draw, errors.text.iloc[-1])
        if tried.empty and name == next(iter(grids)):
            raise NotDone("The AI does nothing so far. Give it something to do, and run both cells again.")
        refused = tried.query("not ok").drop_duplicates(["action", "reason"]).head(4)
        lines = [
            f"{row.source}: {row.action} at ({row.x}, {row.y}) refused: {row.reason}" for row in refused.itertuples()
        ]
        message = f"On {name} it had not destroyed the enemy's plant after {SIEGE_ROUNDS} rounds."
        raise Wrong(message + " It took no action at all." * tried.empty, match.draw, "\n".join(lines))
    return f"It destroyed the plant on every board: {', '.join(grids)}."


def pair_score(function: object) -> str:
    answer = Answer(function, "ai, opponent, board, seed", slow=True)
    brief = Map.from_dict(Match("isle", ["random"] * 2).map.to_dict() | {"rules": {"round_limit": 2}})
    cases: list[tuple[str, str, MapLike, int]] = [("skirmish", "random", "isle", 0), ("random", "skirmish", "isle", 0)]
    cases += [("skirmish", "skirmish", "isle", 0), ("random", "random", brief, 0)]
    cases += [("skirmish", "daft_wullie", "isle", seed) for seed in range(4)]
    for ai, opponent, board, seed in cases:
        pair = _pair(ai, opponent, board, seed)
        first, second = _scores(pair)
        try:
            if (given := as_number(answer(ai, opponent, board, seed))) != (first + second) / 2:
                raise Wrong(
                    f"It gives {given:g} for {ai} against {opponent} with seed {seed}. But {ai} scores {first:g} as "
                    f"player 0, and {second:g} as player 1 in the game shown, "
                    f"so the pair is worth {(first + second) / 2:g}."
                )
        except Wrong as fault:
            fault.picture = pair[1].draw
            raise
    return f"It scored all {len(cases)} pairs fairly, draws included."


def tuned(ai: object) -> str:
    challenger, usual = _as_ai(ai), AI("skirmish")
    if challenger.script.digest != usual.script.digest:
        raise Wrong('Change only the parameters here, as in pl.AI("skirmish", enemy_cost=8).')
    if not challenger.params:
        raise NotDone("Give the AI some parameters, and run the cell again.")
    blitz = Rules(round_limit=TUNED_ROUNDS)
    pairs = [_pair(challenger, usual, generate_map(seed), seed, blitz) for seed in TUNED_MAPS]
    games = [game for pair in pairs for game in zip(_scores(pair), pair, strict=True)]
    score = sum(points for points, _ in games) / len(games)
    outcome = f"It scored {score:.0%} against skirmish in {len(games)} short games on {len(pairs)} generated maps."
    if score < TUNED_SCORE:
        _, worst = min(games, key=lambda game: (game[0], game[1].state.round))
        raise Wrong(f"{outcome} The aim is {TUNED_SCORE:.0%}. This is how its worst game ended.", worst.draw)
    return outcome


def _as_ai(given: object) -> AI:
    try:
        ai = AI(cast(AILike, given))  # it refuses anything else
    except PowargridError as error:
        raise Wrong(str(error)) from None
    if not ai.script.files:
        raise Wrong("This exercise takes an AI that is written in Lua: give its name.")
    return ai


def _pair(ai: AILike, opponent: AILike, board: MapLike, seed: int, rules: Rules | None = None) -> list[Match]:
    return [Match(board, seats, seed, rules=rules).play() for seats in ([ai, opponent], [opponent, ai])]


def _scores(pair: Sequence[Match]) -> list[float]:
    winners = [match.result.winner if match.result else None for match in pair]
    return [0.5 if winner is None else float(winner == seat) for seat, winner in enumerate(winners)]
