"""`side_by_side`, `RegretMap` and `diff`: questions that take more than one game or position to answer."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

import pandas as pd

from powargrid_lab.analysis import differences
from powargrid_lab.api.match import Match
from powargrid_lab.api.runs import Runs
from powargrid_lab.engine.maps.map_files import SKIRMISH_MAPS
from powargrid_lab.errors import ArgumentError
from powargrid_lab.experiments import outcomes, regret
from powargrid_lab.experiments.workers import Workers
from powargrid_lab.play import locating
from powargrid_lab.play.frames import frame
from powargrid_lab.play.given_rows import Row, fields_of
from powargrid_lab.play.listing import clipped
from powargrid_lab.play.record import Record
from powargrid_lab.play.setup import MAX_SEED
from powargrid_lab.play.timeline import Timeline
from powargrid_lab.players.ai import AILike, as_ai
from powargrid_lab.util.arguments import in_order, is_several, listed, whole_number
from powargrid_lab.util.copying import Independent
from powargrid_lab.util.progress import bar

if TYPE_CHECKING:
    from distributed import Client
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from powargrid_lab.views.bundles import Bundle
    from powargrid_lab.views.widgets.side_by_side import SideBySide

MAX_GAMES = 100_000


def side_by_side(first: Match, second: Match, names: Sequence[str] = ("match", "fork")) -> "SideBySide":
    """Two matches on one board, such as a match and its fork, stepping together from where they part.

    One that is not over is played to its end for the view, and is itself left as it stands.
    """
    from powargrid_lab.views.widgets.side_by_side import SideBySide

    if not isinstance(first, Match) or not isinstance(second, Match):
        raise ArgumentError(f"side_by_side needs two matches, not {first!r} and {second!r}.")
    if first.state.grid != second.state.grid or len(first.ais) != len(second.ais):
        raise ArgumentError(f"The two matches must be on one board, not on {first.map.name} and {second.map.name}.")
    titles = in_order(names)
    if titles is None or len(titles) != 2:
        raise ArgumentError(f'names must be two names, such as ("before", "after"), not {names!r}.')
    one, other = (Timeline(match.fork().play().cursor.record) for match in (first, second))
    if one.record.waiting or other.record.waiting:
        raise ArgumentError("side_by_side needs games that can be played to the end, and one waits for a human.")
    return SideBySide(one, other, [str(name) for name in titles])


class RegretMap(Independent):
    """Where a decision's scores are wrong: `RegretMap(match, decision=12)`.

    Each of the best-scored `candidates` (a count, or a list of their numbers or rows) is forced, and the game is
    played out under the same `games` new seeds. In `table`, `win_rate` is the mover's, with a draw as ½,
    and `gain` is how much it differs from that of the AI's own choice; both have 95% intervals.
    """

    def __init__(
        self,
        match: Match,
        decision: int | Row,
        candidates: int | Iterable[int | Row] = 6,
        games: int = 100,
        seed: int = 0,
        *,
        workers: int | None = None,
        executor: "Client | None" = None,
        progress: bool = True,
    ) -> None:
        if not isinstance(match, Match):
            raise ArgumentError(f"A regret map needs a Match, not {match!r}.")
        if match.cursor.record.has_humans:
            raise ArgumentError("A regret map plays the game out many times, so no seat can be a human's.")
        found = locating.find_decision(match.cursor.timeline, match.cursor.moment, decision)
        decision, played, made = found
        place = found.place
        if not made.candidates:
            raise ArgumentError(f"Decision {decision} had no candidates.")
        if is_several(candidates):
            given = [
                locating.find_candidate(found, match.cursor.record.start.width, each)
                for each in _candidate_list(candidates)
            ]
            numbers = list(dict.fromkeys(regret.leading(played, place, 0) + given))
        else:
            numbers = regret.leading(played, place, whole_number("candidates", candidates, 1, 10_000))
        games, seed = whole_number("games", games, 1, MAX_GAMES), whole_number("seed", seed, 0, MAX_SEED)
        self.match, self.decision = match, decision
        self._position = match.cursor.timeline.position(found.moment)
        ai = match.cursor.record.setup.ai_at(played.player, played.number, made.step)
        self._about = f"{clipped(ai.label, 30)}, round {played.round}, decision {decision}: {clipped(made.kind, 20)}"
        self.table = regret.measure(
            match.cursor.record, played, place, numbers, games, seed, Workers(workers, executor), progress
        )

    def plot(self, ax: "Axes | None" = None) -> "Figure":
        """The AI's scores beside the measured win rates. Candidates that beat its choice beyond doubt are pink."""
        from powargrid_lab.views.figures.regret_figure import regret_map

        return regret_map(self.table, self._position, self._about, ax)

    def _repr_mimebundle_(self, **_: object) -> "Bundle":
        from powargrid_lab.views.figures.picture import bundle

        return bundle(self.plot())

    def __repr__(self) -> str:
        shown = self.table.drop(columns=["games", "distinct"]).dropna(axis="columns", how="all")
        return shown.to_string(index=False, float_format="{:.2f}".format)


def _candidate_list(candidates: Iterable[int | Row] | Row) -> list[int | Row]:
    """Candidates one by one, from a table of them, a single row, or a list."""
    if isinstance(candidates, pd.DataFrame):
        return list(candidates.itertuples())
    return listed(candidates) if fields_of(candidates) is None else [candidates]


def diff(
    first: AILike,
    second: AILike,
    matches: Match | Iterable[Match] | Runs | None = None,
    player: int | None = None,
    *,
    progress: bool = True,
) -> pd.DataFrame:
    """Put two AIs in the same recorded positions, and list the turns in which they act differently.

    The positions are the turns of `player`, by default everyone, in `matches`, by default `first`
    against itself on the four maps. Each row has the `first` and `second` AI's first differing action,
    and its `cause`: for a `term`, which one, and by how many points it moved the choice.
    """
    one, other = as_ai(first), as_ai(second)
    if matches is None:
        matches = [Match(name, [one, one], seed=0).play() for name in SKIRMISH_MAPS]
    given = matches if isinstance(matches, Runs) else listed(matches)
    rows: list[tuple[object, ...]] = []
    turns_compared = 0
    with bar(len(given), "diff", progress, delay=1) as advance:
        for match_id, record, turns in _records(given):
            seats = range(len(record.setup.ais))
            for seat in seats if player is None else [whole_number("player", player, 0, seats[-1])]:
                rows += differences.rows(one, other, match_id, record, turns, seat)
            turns_compared += turns
            advance()
    if not turns_compared:  # an empty table would say that the two AIs act alike
        raise ArgumentError("matches has no finished turn in which to compare the AIs. Play the match first.")
    return frame(differences.COLUMNS, sorted(rows, key=lambda row: row[:2]))


def _records(matches: Runs | list[Match]) -> Iterator[tuple[int, Record, int]]:
    """Each match's id, its record, and how many of its turns are finished."""
    if isinstance(matches, Runs):
        for match_id, setup, moves in matches.arena.stored(matches.plan, matches.matches.match_id.tolist()):
            yield match_id, outcomes.rebuild(setup, moves, with_log=False), len(moves.codes)
        return
    for number, match in enumerate(matches):
        if not isinstance(match, Match):
            raise ArgumentError(f"matches must be a Match, a list of them, or a tournament's runs; not {match!r}.")
        yield number, match.cursor.record, match.cursor.moment.turn
