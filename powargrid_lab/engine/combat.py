"""Volleys, damage and the removal of what is destroyed."""

from powargrid_lab.engine import names as n
from powargrid_lab.engine.layout import Game, Records
from powargrid_lab.engine.network import are_enemies, clear, rewire
from powargrid_lab.engine.ranges import cannon_shot, tower_columns, tower_rows
from powargrid_lab.util.jit import helper


@helper
def note(game: Game, tiles: Records, events: Records, event: int, at: int, amount: int, source: int) -> None:
    """Count an event, and write it down if `events` has room."""
    if game.events < len(events):
        row = events[game.events]
        row.event, row.phase, row.tile, row.amount, row.source = event, game.phase, at, amount, source
        row.player, row.kind, row.by, row.weapon = game.mover, n.EMPTY, n.NOBODY, n.EMPTY
        if at != n.NOWHERE:
            row.player, row.kind = tiles[at].owner, tiles[at].kind
        if source != n.NOWHERE:
            row.by, row.weapon = tiles[source].owner, tiles[source].kind
    game.events += 1


@helper
def hurt(game: Game, tiles: Records, events: Records, at: int, damage: int, source: int) -> None:
    if source != n.NOWHERE:
        game.damage_done[tiles[source].owner] += min(damage, tiles[at].hp)
    left = tiles[at].hp = max(0, tiles[at].hp - damage)
    if tiles[at].kind == n.STRUCTURE:
        for tile in tiles:
            if tile.piece == tiles[at].piece:
                tile.hp = left
    note(game, tiles, events, n.HIT, at, damage, source)


@helper
def fire_tower(game: Game, tiles: Records, events: Records, at: int) -> bool:
    """Hit every enemy piece in range, once. Return whether there was any."""
    tower, struck, structures_hit = tiles[at], False, 0
    top, bottom = tower_rows(game, tower.y)
    for y in range(top, bottom):
        left, right = tower_columns(game, tower.x, y - tower.y)
        for x in range(left, right):
            target = tiles[y * game.width + x]
            structure = 1 << target.structure if target.kind == n.STRUCTURE else 0
            if are_enemies(game, tower.owner, target.owner) and not structures_hit & structure:
                hurt(game, tiles, events, y * game.width + x, game.damage[n.TOWER], at)
                struck, structures_hit = True, structures_hit | structure
    return struck


@helper
def fire_cannon(game: Game, tiles: Records, events: Records, at: int) -> bool:
    """Hit the first enemy piece in the line of fire. Return whether there was one."""
    _, target = cannon_shot(game, tiles, at, int(tiles[at].direction), tiles[at].owner)
    if target != n.NOWHERE:
        hurt(game, tiles, events, target, game.damage[n.CANNON], at)
    return target != n.NOWHERE


@helper
def volley(game: Game, tiles: Records, events: Records) -> None:
    """Use one charge of each weapon of the mover or, in the second volley, of its enemies.

    Nothing is removed until afterwards, so all the damage lands together.
    """
    for at in range(len(tiles)):
        weapon = tiles[at]
        if weapon.charges == 0:
            continue
        if game.phase == n.FIRST_VOLLEY and weapon.owner != game.mover:
            continue
        if game.phase == n.SECOND_VOLLEY and not are_enemies(game, game.mover, weapon.owner):
            continue
        weapon.charges -= 1
        if weapon.distance == n.CUT_OFF:
            note(game, tiles, events, n.WASTED_CHARGE, at, 1, n.NOWHERE)
        elif not (
            fire_tower(game, tiles, events, at) if weapon.kind == n.TOWER else fire_cannon(game, tiles, events, at)
        ):
            note(game, tiles, events, n.WASTED_CHARGE, at, 1, at)


@helper
def burn(game: Game, tiles: Records, events: Records) -> None:
    """Damage the mover's overcharged plants."""
    for at in range(len(tiles)):
        if tiles[at].overcharged and tiles[at].owner == game.mover:
            hurt(game, tiles, events, at, game.overcharge_damage, n.NOWHERE)


@helper
def remove_destroyed(game: Game, tiles: Records, events: Records) -> None:
    """Remove pieces with no hit points, and players with no plant or without what they must protect."""
    game.felled = 0
    with_plants = 0  # one bit for each player
    for tile in tiles:
        if tile.kind == n.PLANT and tile.hp > 0:
            with_plants |= 1 << tile.owner
        elif tile.kind == n.STRUCTURE and tile.hp == 0:
            game.felled |= 1 << tile.structure - 1
    game.standing &= ~game.felled
    for player in range(game.players):
        if not (game.alive[player] and with_plants >> player & 1) or game.protect[player] & ~game.standing:
            game.alive[player] = game.power[player] = 0

    removed = False
    for at in range(len(tiles)):
        tile = tiles[at]
        if tile.kind != n.EMPTY and (tile.hp == 0 or not game.alive[tile.owner]):
            if tile.kind == n.STRUCTURE:
                game.standing &= ~(1 << tile.structure - 1)
            note(game, tiles, events, n.DESTROYED, at, int(tile.hp), n.NOWHERE)
            clear(tiles, at)
            removed = True
    if removed:
        for tile in tiles:
            tile.was_powered = tile.distance != n.CUT_OFF
        rewire(game, tiles)
        for at in range(len(tiles)):
            if tiles[at].was_powered and tiles[at].distance == n.CUT_OFF:
                note(game, tiles, events, n.LOST_POWER, at, 1, n.NOWHERE)
