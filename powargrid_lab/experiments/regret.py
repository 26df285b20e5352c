"""What each candidate of a decision is really worth: force it, reseed, and play the game out many times."""

from collections.abc import Sequence
from itertools import product

import numpy as np
import pandas as pd

from powargrid_lab.experiments import outcomes, statistics
from powargrid_lab.experiments.workers import Workers
from powargrid_lab.play import forking
from powargrid_lab.play.freezing import every_ai
from powargrid_lab.play.record import Record
from powargrid_lab.play.setup import derive_seed
from powargrid_lab.play.timeline import Moment, PlayedTurn
from powargrid_lab.util.progress import bar

BATCH = 10


def leading(played: PlayedTurn, place: int, count: int) -> list[int]:
    """The best-scored candidates, and the AI's own choice even if it is not among them."""
    decision = played.log.decisions[place]
    ranking = decision.ranking()
    choice = [number for number in ranking if decision.candidates[number].chosen][:1]
    return [number for rank, number in enumerate(ranking) if rank < count or number in choice]


def measure(
    record: Record,
    played: PlayedTurn,
    place: int,
    candidates: Sequence[int],
    games: int,
    seed: int,
    workers: Workers,
    progress: bool,
) -> pd.DataFrame:
    """One row for each candidate. Those that the AI will not take even when told to have no win rate."""
    decision, width = played.log.decisions[place], record.start.width
    forces = {number: forking.force(played, place, number) for number in candidates}
    moment = Moment(played.number, decision.step)
    branches = {number: forking.branch(record, moment, [force]) for number, force in forces.items()}
    workers.check(ai for branch in branches.values() for ai in every_ai(branch.setup))
    refusals = {number: _refusal(branch, place, number) for number, branch in branches.items()}
    playable = [number for number in candidates if refusals[number] is None]

    seeds = [forking.reseed(record.setup, Moment(moment.turn + 1), derive_seed(seed, game)) for game in range(games)]
    before = record.turns[: moment.turn]
    tasks = (
        ((number, first), (branches[number].setup, before, seeds[first : first + BATCH]))
        for first, number in product(range(0, games, BATCH), playable)
    )
    team, rows = record.setup.map.seats[played.player].team, []
    with bar(games * len(playable), "regret map", progress) as advance:
        for (number, first), found in workers.map(outcomes.play_out, tasks):
            for game, (winner, moves) in enumerate(found, start=first):
                rows.append((number, game, 0.5 if winner is None else float(winner == team), moves))
            advance(len(found))
    results = pd.DataFrame(rows, columns=["ai", "pair", "score", "game"]).assign(map="").astype({"score": float})

    ranks = {number: rank for rank, number in enumerate(decision.ranking(), start=1)}
    table = pd.DataFrame(
        [
            (
                number,
                *((None, None) if tile is None else (tile % width, tile // width)),
                label,
                score,
                ranks[number],
                chosen,
            )
            for number in candidates
            for tile, label, score, _, chosen, _ in [decision.candidates[number]]
        ],
        columns=["candidate", "x", "y", "option", "score", "rank", "chosen"],
    ).astype({"x": "Int64", "y": "Int64", "option": "string", "score": float})
    rates = statistics.scores(results, ["ai"]).rename(columns={"score": "win_rate"})
    own = next((number for number in playable if decision.candidates[number].chosen), None)
    table = table.join(rates, on="candidate").join(paired_gains(results, own), on="candidate")
    table[["games", "distinct"]] = table[["games", "distinct"]].fillna(0).astype(int)
    return table.assign(refused=pd.array([refusals[number] for number in candidates], "string"))


def _refusal(branch: Record, place: int, candidate: int) -> str | None:
    """Why a candidate is not taken even when it is tried first."""
    branch.play_turn()
    branch.close()
    return forking.refusal(branch, place, candidate)


def paired_gains(results: pd.DataFrame, own: int | None) -> pd.DataFrame:
    """Each candidate's win rate less that of the AI's own choice, seed by seed.

    The 95% intervals hold for all the candidates at once, since any that is above 0 condemns the scoring.
    """
    columns = ["gain", "gain_low", "gain_high"]
    if own is None:
        return pd.DataFrame(columns=columns, dtype=float)
    paired = results.merge(results[results.ai == own], on=["pair", "map"], suffixes=("", "_own"))
    paired = paired.assign(score=(paired.score - paired.score_own + 1) / 2, game=paired.game + paired.game_own)
    rivals = results.ai.nunique() - 1
    gains = 2 * statistics.scores(paired, ["ai"], claims=rivals)[["score", "low", "high"]].set_axis(columns, axis=1) - 1
    gains.loc[own] = np.zeros(3)
    return gains
