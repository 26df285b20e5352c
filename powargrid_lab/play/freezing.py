"""Keeping a match's Python code as it was when the match began, for its forks and copies."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from powargrid_lab.play.setup import Setup
from powargrid_lab.players.ai import AI
from powargrid_lab.players.interventions import NewParams, NewScript


class Frozen(NamedTuple):
    """An AI with Python code, paired with a copy of it that was taken before it played."""

    live: AI
    at_first: AI


def every_ai(setup: Setup) -> list[AI]:
    """The AIs that a match starts with, and those that its interventions bring."""
    return [
        *setup.ais,
        *(change.effect.ai for change in setup.interventions if isinstance(change.effect, NewParams | NewScript)),
    ]


def freeze(setup: Setup) -> list[Frozen]:
    return [Frozen(ai, ai.frozen()) for ai in every_ai(setup) if ai.has_live_code]


def as_at_first(setup: Setup, frozen: list[Frozen], since: Iterable[object] = ()) -> Setup:
    """A set-up with frozen code in place of live, but for the interventions in `since`, which bring new code."""
    if not frozen:
        return setup

    def at_first(ai: AI) -> AI:
        found = next((each.at_first for each in frozen if each.live.python is ai.python), None)
        if found is None:
            return ai
        ai = AI(ai)  # it keeps its own label and parameters
        ai.python, ai.snapshot, ai.code_digest = found.python, found.snapshot, found.code_digest
        return ai

    new = set(map(id, since))
    changes = [
        change._replace(effect=replace(change.effect, ai=at_first(change.effect.ai)))
        if isinstance(change.effect, NewParams | NewScript) and id(change) not in new
        else change
        for change in setup.interventions
    ]
    return replace(setup, ais=tuple(map(at_first, setup.ais)), interventions=tuple(changes))
