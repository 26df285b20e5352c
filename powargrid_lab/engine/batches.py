"""The compiled loops that step many games at once. Game `i` is `games[i]`, the start of `tiles[i]`, and `slots[i]`."""

import numpy as np
from numpy.typing import NDArray

from powargrid_lab.engine import calls, planes
from powargrid_lab.engine import names as n
from powargrid_lab.engine.layout import Game, Ints, Records
from powargrid_lab.engine.network import are_enemies
from powargrid_lab.util.jit import compiled, helper

SLOT = np.dtype(
    [
        ("player", "i8"),  # who is to act, and sees the observation
        ("map", "i8"),  # its place in the pool
        ("code", "i8"),  # the engine's code for what the latest step did
        ("lead", "f8"),  # the player's lead before that step
        ("reward", "f4"),
        ("refused", "?"),
        ("fresh", "?"),  # this step starts a new episode, and takes no action
        ("over", "?"),
    ],
    align=True,
)


@helper
def _lead(game: Game, tiles: Records, player: int, worth: NDArray[np.float64]) -> float:
    """The worth of the hit points of a player's team, less that of its enemies'. With no `worth`, 0."""
    total = 0.0
    if len(worth) and game.ending == n.PLAYING:
        for at in range(len(tiles)):
            tile = tiles[at]
            if tile.piece == at:  # a structure counts once
                total += worth[tile.kind] * (-tile.hp if are_enemies(game, player, tile.owner) else tile.hp)
    return total


@compiled
def act(
    games: Records,
    tiles: Records,
    slots: Records,
    no_events: Records,
    actions: Ints,
    height: int,
    width: int,
    worth: NDArray[np.float64],
) -> None:
    """Take one action in each game. One that is refused ends the turn, so that no game can stand still."""
    for i in range(len(games)):
        game, slot = games[i], slots[i]
        slot.refused = False
        if slot.fresh:
            continue
        board = tiles[i, : game.width * game.height]
        slot.lead = _lead(game, board, slot.player, worth)
        slot.code = planes.recode(actions[i], height, width, game.height, game.width)
        if calls.apply(games[i : i + 1], board, no_events, slot.code) < 0:
            slot.refused, slot.code = True, n.END * len(board)
            calls.apply(games[i : i + 1], board, no_events, slot.code)


@compiled
def judge(games: Records, tiles: Records, slots: Records, worth: NDArray[np.float64]) -> None:
    """Reward the players that acted, and hand each game to its mover."""
    for i in range(len(games)):
        game, slot = games[i], slots[i]
        slot.reward, slot.over = 0, game.ending != n.PLAYING and not slot.fresh
        if not slot.fresh:
            slot.reward = _lead(game, tiles[i, : game.width * game.height], slot.player, worth) - slot.lead
        if slot.over and game.winner != n.NOBODY:
            slot.reward += 1 if game.winner == game.team[slot.player] else -1
        if game.ending == n.PLAYING:
            slot.player = game.mover


@compiled
def observe(
    games: Records, tiles: Records, slots: Records, boards: NDArray[np.generic], masks: NDArray[np.generic], room: Ints
) -> None:
    """Overwrite `boards` and `masks` with what each game's player sees."""
    for i in range(len(games)):
        board, mask = boards[i], masks[i]
        numbers = board.flat
        for at in range(board.size):  # one game at a time, so that its planes are in the cache when they are filled
            numbers[at] = 0
        for at in range(len(mask)):
            mask[at] = 0
        planes.observe(
            games[i : i + 1], tiles[i, : games[i].width * games[i].height], slots[i].player, board, mask, room
        )
