"""The steps of a turn around the mover's actions, and the end of the game."""

from powargrid_lab.engine import names as n
from powargrid_lab.engine.combat import burn, note, remove_destroyed, volley
from powargrid_lab.engine.layout import Game, Records
from powargrid_lab.util.jit import helper


@helper
def next_output(game: Game, output: int) -> int:
    return min(output + game.plant_ramp, game.plant_output)


@helper
def next_income(game: Game, tiles: Records, player: int) -> int:
    """What a player's plants will yield when its next turn starts."""
    total = 0
    for tile in tiles:
        if tile.kind == n.PLANT and tile.owner == player:
            total += next_output(game, tile.output) + tile.overcharged * game.overcharge_power
    return total


@helper
def start_turn(game: Game, tiles: Records) -> None:
    income = next_income(game, tiles, game.mover)
    if game.round == 1 and game.mover == 0:
        income = income * game.first_turn_percent // 100
    game.income[game.mover] = income
    game.power[game.mover] += income
    for tile in tiles:
        if tile.kind == n.PLANT and tile.owner == game.mover:
            tile.output = next_output(game, tile.output)


@helper
def store_power(game: Game, tiles: Records, events: Records) -> None:
    room = 0
    for tile in tiles:
        if tile.kind == n.SUBSTATION and tile.owner == game.mover and tile.distance != n.CUT_OFF:
            room += game.substation_storage
    if game.power[game.mover] > room:
        note(game, tiles, events, n.DISCARDED_POWER, n.NOWHERE, game.power[game.mover] - room, n.NOWHERE)
        game.power[game.mover] = room


@helper
def damage_by_team(game: Game, team: int) -> int:
    total = 0
    for player in range(game.players):
        if game.team[player] == team:
            total += game.damage_done[player]
    return total


@helper
def has_tie_break(game: Game) -> bool:
    """A game with objectives has none: it is won by meeting them."""
    for player in range(game.players):
        if game.destroy[player] or game.protect[player] or game.survive[player]:
            return False
    return game.winning_lead > 0


@helper
def damage_lead(game: Game, team: int) -> int:
    """How much more damage a team has done than the best of the others that are still in."""
    best_of_others = 0
    for player in range(game.players):
        if game.alive[player] and game.team[player] != team:
            best_of_others = max(best_of_others, damage_by_team(game, game.team[player]))
    return damage_by_team(game, team) - best_of_others


@helper
def winner_at_the_limit(game: Game) -> int:
    if has_tie_break(game):
        for player in range(game.players):
            if game.alive[player] and damage_lead(game, game.team[player]) >= game.winning_lead:
                return int(game.team[player])
    return n.NOBODY


@helper
def decide_outcome(game: Game, round_is_over: bool) -> None:
    """End the game if an objective is met, at most one team is left, or the last round is over."""
    survivor = achiever = n.NOBODY
    teams_left = achievers = 0  # each counts only as far as "more than one"
    failed_to_protect = False
    for player in range(game.players):
        team, wanted = game.team[player], game.destroy[player]
        if not game.alive[player]:
            failed_to_protect |= game.protect[player] & game.felled != 0
            continue
        if team != survivor:
            survivor, teams_left = team, teams_left + 1
        achieved = (wanted != 0 and wanted & game.standing == 0) or (
            round_is_over and game.survive[player] == game.round
        )
        if achieved and team != achiever:
            achiever, achievers = team, achievers + 1
    if teams_left <= 1:
        by_objective = failed_to_protect or (achievers and game.felled != 0)
        game.ending, game.winner = n.BY_OBJECTIVE if by_objective else n.BY_PLANTS, survivor
    elif achievers:
        game.ending, game.winner = n.BY_OBJECTIVE, achiever if achievers == 1 else n.NOBODY
    elif round_is_over and game.round == game.round_limit:
        game.ending, game.winner = n.BY_ROUND_LIMIT, winner_at_the_limit(game)


@helper
def pass_the_turn(game: Game, tiles: Records) -> None:
    player = (game.mover + 1) % game.players
    while not game.alive[player]:
        player = (player + 1) % game.players
    if player < game.mover:
        decide_outcome(game, True)
        if game.ending != n.PLAYING:
            return
        game.round += 1
    game.mover = player
    start_turn(game, tiles)


@helper
def end_turn(game: Game, tiles: Records, events: Records, resigning: bool) -> None:
    """Finish the mover's turn and start the next. A mover that resigns skips the rest of its turn."""
    game.events = 0
    first, last = (n.FAULT, n.FAULT) if resigning else (n.STORAGE, n.BURN)
    for phase in range(first, last + 1):
        game.phase, before = phase, game.events
        if phase == n.STORAGE:
            store_power(game, tiles, events)
            continue
        if phase == n.FAULT:
            game.alive[game.mover] = 0
        elif phase == n.BURN:
            burn(game, tiles, events)
        else:
            volley(game, tiles, events)
        if resigning or game.events > before:
            remove_destroyed(game, tiles, events)
            decide_outcome(game, False)
            if game.ending != n.PLAYING:
                return
    pass_the_turn(game, tiles)
