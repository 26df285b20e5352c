"""Which decision, which of a script's own grids, or which moment of a field a heatmap shows."""

from collections.abc import Collection, Sequence

from powargrid_lab.errors import ArgumentError, unknown
from powargrid_lab.play.given_rows import Row
from powargrid_lab.play.locating import FoundDecision, find_decision
from powargrid_lab.play.timeline import Moment, PlayedTurn, Timeline
from powargrid_lab.players.log import Drawing
from powargrid_lab.util.arguments import whole_number
from powargrid_lab.views.scenes import options

ENOUGH_TILES, MANY_TILES = 5, 21


def choose(
    timeline: Timeline,
    until: Moment,
    decision: int | Row | None = None,
    kind: str | None = None,
    round: int | None = None,
    player: int | None = None,
    terms: Sequence[str] = (),
    option: str | None = None,
) -> FoundDecision:
    """Of the decisions that match every argument given, the one that `_interest` ranks highest."""
    found, scope = [FoundDecision(*row) for row in timeline.decisions(until)], ""
    if not found:
        raise ArgumentError(
            "No AI has scored a decision yet. Step or play the match first; "
            'only scripts that use require "scoring" have heatmaps.'
        )
    if decision is not None:
        number = find_decision(timeline, until, decision).number
        found, scope = [each for each in found if each.number == number], f" numbered {number}"
    if player is not None:
        player = whole_number("player", player, 0, len(timeline.record.setup.ais) - 1)
        _require_number("player", player, {each.played.player for each in found}, scope)
        found, scope = [each for each in found if each.played.player == player], f"{scope} by player {player}"
    if kind is not None:
        _require_name("kind", kind, {each.made.kind for each in found}, scope)
        found, scope = [each for each in found if each.made.kind == kind], f"{scope} of kind {kind!r}"
    if round is not None:
        round = whole_number("round", round, 1, 2**31)
        _require_number("round", round, {each.played.round for each in found}, scope)
        found, scope = [each for each in found if each.played.round == round], f"{scope} in round {round}"
    for term in terms:
        _require_name("term", term, {name for each in found for name in each.terms}, scope)
        found, scope = [each for each in found if term in each.terms], f"{scope} that has {term!r}"
    if option is not None:
        offering = [(each, options.names_of(each.made)) for each in found]
        _require_name("option", option, {name for _, names in offering for name in names}, scope)
        found = [each for each, names in offering if option in names]
    return max(found, key=lambda each: _interest(each, option))


def choose_moment(timeline: Timeline, until: Moment, round: int | None, player: int | None) -> Moment:
    """The start of the player's turn in a round, or failing that of the round. With no round, `until`."""
    if round is None:
        return until
    now = timeline.position(Moment(until.turn))
    turns = [(played.round, played.player) for played in timeline.turns[: until.turn]]
    if not now.result:
        turns.append((now.round, now.mover))
    round = whole_number("round", round, turns[0][0], turns[-1][0])
    in_round = [number for number, turn in enumerate(turns) if turn[0] == round]
    return Moment(next((number for number in in_round if turns[number][1] == player), in_round[0]))


def choose_grid(
    timeline: Timeline, until: Moment, name: str, round: int | None, player: int | None
) -> tuple[PlayedTurn, Drawing]:
    """The latest grid of that name, among those drawn in a round or by a player."""
    found = [
        (played, drawing)
        for played, steps in timeline.until(until)
        for drawing in played.log.drawings
        if drawing.kind == "grid" and drawing.step < steps
    ]
    if not found:
        raise ArgumentError("No script has drawn a grid yet. One does so with Debug.grid(name, values).")
    _require_name("grid", name, {drawing.name for _, drawing in found}, "", "drawing")
    found, scope = [each for each in found if each[1].name == name], f" called {name!r}"
    for what, wanted in (("player", player), ("round", round)):
        if wanted is not None:
            number = whole_number(what, wanted, 0, 2**31)
            _require_number(what, number, {getattr(played, what) for played, _ in found}, scope, "grid")
            found = [each for each in found if getattr(each[0], what) == number]
    return found[-1]


def _interest(found: FoundDecision, option: str | None) -> tuple[int, ...]:
    """A sort key that prefers differing scores, then a chosen tile, then enough tiles, then a later turn.

    Within a turn it prefers the widest of those with many tiles, and then a later decision.
    """
    placed = [each for each in found.made.candidates if each.tile is not None and options.is_of(each, option)]
    tiles = len({candidate.tile for candidate in placed})
    varied = tiles > 1 and len({candidate.score for candidate in placed}) > 1
    chose = any(candidate.chosen for candidate in placed)
    breadth = tiles if tiles >= MANY_TILES else 0
    return varied, chose, min(tiles, ENOUGH_TILES), found.played.number, breadth, found.number


def _require_number(what: str, value: int, valid: Collection[int], scope: str, thing: str = "decision") -> None:
    if value not in valid:
        nearest = min(sorted(valid), key=lambda other: abs(other - value))
        raise ArgumentError(f"There is no {thing}{scope} with {what}={value}. The nearest is {what}={nearest}.")


def _require_name(what: str, value: object, valid: Collection[str], scope: str, thing: str = "decision") -> None:
    if not isinstance(value, str) or value not in valid:
        raise ArgumentError(f"There is no {thing}{scope} with that {what}. {unknown(what, value, valid)}")
