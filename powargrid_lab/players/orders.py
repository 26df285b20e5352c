"""Interventions as a seat sees them: what to carry out in the turn that it is playing, and when."""

from collections.abc import Iterable
from typing import NamedTuple

from powargrid_lab.engine.moves import Move
from powargrid_lab.players.interventions import ForcedChoice, Intervention, NewParams, NewScript, NewSeed
from powargrid_lab.players.parameters import Value


class ParamValues(NamedTuple):
    """The values of a `NewParams`, without the AI, so that they can be sent to a sandbox."""

    params: dict[str, Value]


class Order(NamedTuple):
    """Something to do once `step` actions of the turn have been attempted."""

    step: int
    effect: ParamValues | NewSeed | ForcedChoice | Move

    @property
    def outlasts_turn(self) -> bool:
        return isinstance(self.effect, ParamValues | NewSeed)


def orders_for(interventions: Iterable[Intervention], player: int, since: int, now: int) -> list[Order]:
    """A player's orders for turn `now`. New parameters and seeds from turn `since` onwards are due at once."""
    orders = []
    for change in interventions:
        effect = change.effect
        if change.player != player or not since <= change.turn <= now or isinstance(effect, NewScript):
            continue
        step = change.step if change.turn == now else 0
        order = Order(step, ParamValues(effect.ai.params) if isinstance(effect, NewParams) else effect)
        if change.turn == now or order.outlasts_turn:
            orders.append(order)
    return orders


class OrderQueue:
    """The orders that a seat has yet to carry out. Lua seats and Python seats both use it."""

    def __init__(self) -> None:
        self._waiting: list[Order] = []

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def start_turn(self, orders: list[Order]) -> None:
        """Queue a turn's orders, after any parameters and seeds that the last turn ended too soon for."""
        if orders or self._waiting:
            overdue = [Order(0, order.effect) for order in self._waiting if order.outlasts_turn]
            self._waiting = sorted(overdue + orders, key=lambda order: order.step)

    def take_forced(self) -> list[ForcedChoice]:
        """Remove the forced choices. They wait for a decision and not for a step, so a seat needs them at once."""
        forced = [order.effect for order in self._waiting if isinstance(order.effect, ForcedChoice)]
        self._waiting = [order for order in self._waiting if not isinstance(order.effect, ForcedChoice)]
        return forced

    def take_setting(self, step: int) -> ParamValues | NewSeed | None:
        """Remove the next order, if it is due and gives new parameters or a new seed."""
        if isinstance(effect := self._due(step), ParamValues | NewSeed):
            del self._waiting[0]
            return effect
        return None

    def take_move(self, step: int) -> Move | None:
        """Remove the next order, if it is due and is a move."""
        if isinstance(effect := self._due(step), Move):
            del self._waiting[0]
            return effect
        return None

    def move_is_due(self, step: int) -> bool:
        return isinstance(self._due(step), Move)

    def _due(self, step: int) -> object:
        return self._waiting[0].effect if self._waiting and self._waiting[0].step <= step else None
