"""Stored games as arrays to learn from."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from powargrid_lab.engine.planes import Encoding
from powargrid_lab.engine.state import State
from powargrid_lab.errors import ArgumentError
from powargrid_lab.experiments.plan import Plan
from powargrid_lab.experiments.store import Store

_COLUMNS = {"action": np.int64, "outcome": np.float32, "match_id": np.int64, "turn": np.int64, "player": np.int64}


def arrays(plan: Plan, store: Store, ids: Sequence[int], shape: object) -> dict[str, NDArray[np.generic]]:
    """A row for each accepted action of some matches, replayed from their moves. A turn that faulted has no `end`."""
    if not ids:
        raise ArgumentError("There are no matches to make arrays from.")
    fixtures = {number: plan.fixture(number) for number in ids}
    turns = {key: moves.codes for key, moves in store.moves(map(plan.key, fixtures.values()))}
    encoding = Encoding.covering((board.start() for board in plan.maps.values()), shape)
    most = sum(len(turn) for fixture in fixtures.values() for turn in turns[plan.key(fixture)])
    encoding.check_room(most, "Ask for some at a time, with matches=.")
    found = encoding.room_for(most) | {name: np.zeros(most, kind) for name, kind in _COLUMNS.items()}
    row = 0
    for number, fixture in fixtures.items():
        state, game = plan.setup(fixture).start(), turns[plan.key(fixture)]
        outcomes = _outcomes(state, game)
        for turn, codes in enumerate(game):
            player = state.mover
            for code in codes:
                if code != state.resign_action:
                    values: dict[str, ArrayLike] = {"match_id": number, "turn": turn, "player": player}
                    values |= {"action": encoding.action_of(state, code), "outcome": outcomes[player]}
                    for name, value in (values | encoding.observe(state, player)).items():
                        found[name][row] = value
                    row += 1
                state.apply(code)
    labels = {number: [ai.label for ai in plan.setup(fixture).ais] for number, fixture in fixtures.items()}
    found = {name: column[:row] for name, column in found.items()}
    seats = zip(found["match_id"].tolist(), found["player"].tolist(), strict=True)
    return found | {"ai": np.array([labels[number][player] for number, player in seats], str)}


def _outcomes(start: State, game: list[list[int]]) -> list[int]:
    """For each seat, 1 if its team won, −1 if another did, and 0 for a draw."""
    end = start.copy()
    end.apply_all(code for turn in game for code in turn)
    winner = end.result.winner if end.result else None
    return [0 if winner is None else 1 if team == winner else -1 for team in start.each_player("team")]
