"""Poor play that the rules allow, as it shows on the board. `review` adds the line of Lua to each."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from powargrid_lab.engine import names as n
from powargrid_lab.engine.state import Piece, State
from powargrid_lab.play.timeline import Event, PlayedTurn

YOUNG = 3  # rounds, in which a new plant has not yet paid for itself

Place = tuple[int | None, int | None]


class Symptom(NamedTuple):
    """`action` is what the player once did at `(x, y)` that answers for it, if anything does."""

    kind: str
    text: str
    action: str
    x: int | None
    y: int | None


class Watcher:
    """Watches one player through a game's turns, in order."""

    def __init__(self, player: int) -> None:
        self._player = player
        self._planted: dict[Place, int] = {}  # the round in which each of its plants was built
        self._besiegers: set[Place] = set()  # the weapons that have hit its plants since its last turn

    def see(self, played: PlayedTurn, state: State) -> Iterator[Symptom]:
        """`state` is the position just before the turn ends."""
        if played.player == self._player and not played.turn.fault:
            shots = [event for event in played.events if event.by == self._player]
            yield from self._purchases(played, state)
            yield from self._spared_plants(played, state)
            yield from _overkill(shots, state)
            yield from self._unanswered(shots, state)
        yield from self._harm_to_plants(played)

    def _purchases(self, played: PlayedTurn, state: State) -> Iterator[Symptom]:
        for action in played.log.actions:
            x, y = action.x, action.y
            if action.reason or x is None or y is None:
                continue
            if action.action == "overcharge":
                if state.tiles["hp"][y * state.width + x] == state.games["hp"][0, n.PLANT]:
                    yield Symptom("burnt_plant", "an undamaged plant was overcharged", "overcharge", x, y)
            elif action.piece == "plant":
                self._planted[x, y] = played.round
            elif action.piece in n.WEAPONS:
                weapon = Piece(x, y, self._player, action.piece, direction=action.direction)
                if not _in_range(weapon, state):
                    yield Symptom("aimless_weapon", f"a {action.piece} was built with nothing in range", "build", x, y)

    def _spared_plants(self, played: PlayedTurn, state: State) -> Iterator[Symptom]:
        """Only in a turn that spent the price of a charge on something other than attacking."""
        peaceful = sum(action.cost for action in played.log.actions if action.piece not in (None, *n.WEAPONS))
        if peaceful < state.games["charge_costs"][0, 0]:
            return
        tiles = state.tiles
        armed = (tiles["kind"] == n.TOWER) | (tiles["kind"] == n.CANNON)
        empty = armed & (tiles["owner"] == self._player) & (tiles["charges"] == 0) & (tiles["distance"] != n.CUT_OFF)
        for weapon in state.pieces(empty.nonzero()[0]) if empty.any() else ():
            if n.PLANT in _in_range(weapon, state):
                text = f"a {weapon.piece} that could hit a plant was left uncharged, while power went elsewhere"
                yield Symptom("spared_plant", text, "build", weapon.x, weapon.y)

    def _unanswered(self, shots: list[Event], state: State) -> Iterator[Symptom]:
        besiegers, self._besiegers = self._besiegers, set()
        standing = sorted(place for place in besiegers if state.tiles["kind"][_tile(place, state)] != n.EMPTY)
        if standing and not any((shot.x, shot.y) in besiegers for shot in shots):
            yield Symptom("unanswered_fire", "it did not shoot back at a weapon that hit its plant", "", *standing[0])

    def _harm_to_plants(self, played: PlayedTurn) -> Iterator[Symptom]:
        events = [event for event in played.events if event.player == self._player and event.piece == "plant"]
        victims: defaultdict[Place, set[Place]] = defaultdict(set)
        for event in events:
            if event.by is not None:
                victims[event.from_x, event.from_y].add((event.x, event.y))
        self._besiegers.update(victims)
        for places in victims.values():
            built = [place for place in sorted(places) if place in self._planted]
            if built and len(places) > 1:
                text = "a plant was built so near another that one tower hit both"
                yield Symptom("crowded_plants", text, "build", *max(built, key=self._planted.__getitem__))
        for event in events:
            place = event.x, event.y
            if event.event == "destroyed" and place in self._planted:
                age = played.round - self._planted.pop(place)
                if age <= YOUNG and any(place in places for places in victims.values()):
                    text = f"a new plant was shot down within {YOUNG} rounds of being built"
                    yield Symptom("exposed_plant", text, "build", *place)


def _overkill(shots: list[Event], state: State) -> Iterator[Symptom]:
    """Weapons without which the volley would have destroyed all that they hit."""
    damage: Counter[Place] = Counter()
    hits: defaultdict[Place, list[Event]] = defaultdict(list)
    for shot in shots:
        damage[shot.x, shot.y] += shot.amount
        hits[shot.from_x, shot.from_y].append(shot)
    for weapon, own in hits.items():
        if all(damage[hit.x, hit.y] - hit.amount >= state.tiles["hp"][_tile((hit.x, hit.y), state)] for hit in own):
            damage.subtract({(hit.x, hit.y): hit.amount for hit in own})
            yield Symptom("overkill", "a charge went on pieces that other shots destroyed anyway", "charge", *weapon)


def _in_range(weapon: Piece, state: State) -> list[int]:
    """The kinds of the enemy pieces that a weapon would hit."""
    covered = state.covered(weapon.player, weapon.piece, weapon.x, weapon.y, weapon.direction)
    return [state.tiles["kind"][tile.y * state.width + tile.x] for tile in covered if tile.has_enemy]


def _tile(place: Place, state: State) -> int:
    x, y = place
    assert x is not None
    assert y is not None
    return y * state.width + x
