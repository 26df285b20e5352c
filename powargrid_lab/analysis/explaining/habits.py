"""What recurs in an AI's games more than in its opponents', ranked by the win chance that went with it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from powargrid_lab.analysis import review
from powargrid_lab.analysis.explaining.reading import PHASES, USES, WASTE, Case, Game, Side
from powargrid_lab.play.timeline import Moment
from powargrid_lab.search.astar import Floats

KINDS = (*(kind for kind in review.KINDS if kind not in ("turning_point", "unaffordable")), "spending")
FROM_THE_LOG = ("refused", "no_route")  # these cannot be seen in the moves alone
BUGS = ("fault", *FROM_THE_LOG)  # these are listed even if the opponents have them too
# In these, something was plainly thrown away or failed. The others may be sound play, or the result of losing.
MISTAKES = (*BUGS, "idle_weapon", "wasted_charge", "wasted_power", "overkill")
OMISSIONS = ("wasted_power", "unanswered_fire")  # no line did these
ALPHA = 0.05
LEAST_GAP = 0.08  # between two sides' shares of power, for a finding about spending
EXAMPLES = 3


class Example(NamedTuple):
    match_id: int
    round: int
    moment: Moment


class Habit(NamedTuple):
    """A finding across games.

    `rate` is the share of the AI's rounds that had it or, for spending, of its power. `cost` is in win chance for
    each game. `extent` is the share of all rounds that it answers for, which ranks habits where there is no cost.
    """

    kind: str
    text: str
    cost: float
    extent: float
    rate: float
    their_rate: float
    strength: float  # of the evidence that the rates differ, in standard errors
    source: str | None
    examples: list[Example]
    topic: str  # the kind or, for spending, the use that got too little
    confident: bool = False

    @property
    def association(self) -> bool:
        return self.kind not in MISTAKES

    @property
    def doubtful(self) -> bool:
        """A bug is a bug however few games show it."""
        return not self.confident and self.kind not in BUGS


def habits(games: Sequence[Game]) -> list[Habit]:
    """The dearest first."""
    keys = dict.fromkeys(_key(case) for game in games for case in game.mine.cases if case.finding.kind in KINDS)
    found = [_habit(key, games) for key in keys]
    found = [habit for habit in found if habit.rate > habit.their_rate or habit.kind in BUGS]
    dearest_for_each_use = {habit.topic: habit for habit in sorted(_spending(games), key=_rank, reverse=True)}
    claims = len(keys) + len(PHASES) * len(USES)
    needed = NormalDist().inv_cdf(1 - ALPHA / claims)
    return [
        habit._replace(confident=habit.kind == "fault" or habit.strength > needed)
        for habit in sorted([*found, *dearest_for_each_use.values()], key=_rank)
    ]


def _rank(habit: Habit) -> tuple[float, float, int]:
    return -habit.cost, -habit.extent, KINDS.index(habit.kind)


def _key(case: Case) -> tuple[str, str]:
    """Cases with one key are one habit."""
    kind = case.finding.kind
    return kind, case.finding.text if kind in FROM_THE_LOG else ""


def _habit(key: tuple[str, str], games: Sequence[Game]) -> Habit:
    kind = key[0]
    games = [game for game in games if game.has_log or kind not in FROM_THE_LOG]

    def cases(side: Side) -> list[Case]:
        return [case for case in side.cases if case.finding.kind == kind and _key(case) == key]

    own = [cases(game.mine) for game in games]
    rounds = np.array([[game.mine.rounds, game.theirs.rounds] for game in games]).clip(1)
    with_it = np.array(
        [
            [len({case.round for case in side}) for side in (mine, cases(game.theirs))]
            for game, mine in zip(games, own, strict=True)
        ]
    )
    rate, their_rate = (with_it / rounds).mean(axis=0).tolist()
    excess = 1 if kind == "fault" else max(0, 1 - their_rate / rate)
    lost = [
        game.lost[sorted({round for case in mine for round in (case.since, case.round)})].sum()
        for game, mine in zip(games, own, strict=True)
    ]

    seen = [(game, case) for game, mine in zip(games, own, strict=True) for case in mine]
    seen = [(game, case) for game, case in seen if game.has_log] or seen
    lines = Counter(case.finding.origin.source for _, case in seen)
    source = lines.most_common(1)[0][0]
    seen = [(game, case) for game, case in seen if case.finding.origin.source == source]
    text = Counter(review.headline(case.finding) for _, case in seen).most_common(1)[0][0]
    examples: dict[int, Example] = {}
    for game, case in sorted(seen, key=lambda each: (-each[0].lost[each[1].round], each[0].score)):
        # Without the log, the steps of a turn are not known, since refused actions count too.
        moment = case.finding.moment if game.has_log else Moment(case.finding.moment.turn)
        examples.setdefault(game.match_id, Example(game.match_id, case.finding.round, moment))
    return Habit(
        kind=kind,
        text=text,
        cost=excess * float(np.mean(lost)),
        extent=excess * rate,
        rate=rate,
        their_rate=their_rate,
        strength=_strength(games, (with_it / rounds) @ [1, -1]),
        source=None if kind in OMISSIONS else source,
        examples=list(examples.values())[:EXAMPLES],
        topic=kind,
    )


def _spending(games: Sequence[Game]) -> Iterator[Habit]:
    """For each phase, the use that got least beside the opponents', and the one that got most."""
    for phase, rounds in PHASES.items():
        reached = [game for game in games if game.spent(phase).sum(axis=1).all()]
        if not reached:
            continue
        spent = np.array([game.spent(phase) for game in reached])  # [game, side, use]
        shares = spent / spent.sum(axis=2, keepdims=True)
        mine, theirs = shares.mean(axis=0)
        gaps = mine - theirs
        less, more = int(gaps[:WASTE].argmin()), int(gaps.argmax())
        if -gaps[less] < LEAST_GAP:
            continue
        elsewhere = float(gaps.clip(0).sum())  # the share of its power that the opponents would have used otherwise
        buyers: Counter[tuple[int, str]] = sum((game.mine.buyers for game in reached), Counter())
        lines = [line for use in (less, more) for (bought, line), _ in buyers.most_common() if bought == use]
        worst = sorted(reached, key=lambda game: (-game.lost[rounds].sum(), game.score))[:EXAMPLES]
        yield Habit(
            kind="spending",
            text=f"in {phase} less of its power went on {USES[less]} ({mine[less]:.0%} to its opponents' "
            f"{theirs[less]:.0%}) and more on {USES[more]} ({mine[more]:.0%} to {theirs[more]:.0%})",
            cost=elsewhere * sum(game.lost[rounds].sum() for game in reached) / len(games),
            extent=elsewhere * sum(len(_rounds_in(game, phase)) / game.mine.rounds for game in reached) / len(games),
            rate=mine[less],
            their_rate=theirs[less],
            strength=_strength(reached, shares[:, 1, less] - shares[:, 0, less]),
            source=lines[0] if lines else None,
            examples=[_dearest_round(game, phase) for game in worst],
            topic=USES[less],
        )


def _rounds_in(game: Game, phase: str) -> list[int]:
    return [round for round in range(len(game.mine.spending))[PHASES[phase]] if round in game.mine.turns]


def _dearest_round(game: Game, phase: str) -> Example:
    """It opens once the AI's turn is over, so that what it bought is on the board."""
    round = max(_rounds_in(game, phase), key=game.lost.__getitem__)
    return Example(game.match_id, round, Moment(game.mine.turns[round] + 1))


def _strength(games: Sequence[Game], differences: Floats) -> float:
    """How far the games' differences lean one way, beside what flipping each pair's sign at random would give."""
    by_pair: defaultdict[int, float] = defaultdict(float)
    for game, difference in zip(games, differences.tolist(), strict=True):
        by_pair[game.pair] += difference
    sums = np.array(list(by_pair.values()))
    return float(sums.sum() / max(np.sqrt((sums**2).sum()), 1e-9))
