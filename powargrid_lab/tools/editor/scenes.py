"""A map that is being drawn, as plain data for `web/editor/editor.js` and for the still picture."""

from collections.abc import Sequence

from powargrid_lab.engine.maps.map import DEFAULT_PLANTS, Map
from powargrid_lab.tools.editor.problems import Problem, cut_off
from powargrid_lab.views.scenes import mission_scene
from powargrid_lab.views.scenes.editor_records import MapScene
from powargrid_lab.views.scenes.records import Piece


def scene(map: Map, problems: Sequence[Problem]) -> MapScene:
    """Plant sites that a match uses only on request are drawn as if they were cut off."""
    full = map.rules.hit_points()
    pieces: list[Piece] = []
    for number, seat in enumerate(map.seats):
        lost = set(cut_off(seat))
        pieces += [
            (x, y, number, "plant", full["plant"], 0, None, False, order < DEFAULT_PLANTS)
            for order, (x, y) in enumerate(seat.plants)
        ]
        pieces += [
            (p.x, p.y, p.player, p.piece, p.hp or full[p.piece], p.charges, p.direction, False, p[:2] not in lost)
            for p in seat.pieces
        ]
    for _, owner, hp, tiles in map.structures:
        pieces += [(x, y, owner, "structure", hp, 0, None, False, False) for x, y in tiles]
    extras = mission_scene.ground(map.structures, [seat.forbidden for seat in map.seats])
    return {
        "name": map.name,
        "ground": {"grid": map.grid, "hp": full, "seats": len(map.seats), **extras},
        "pieces": pieces,
        "seats": [
            {
                "sites": seat.plants,
                "team": seat.team,
                "ai": seat.ai,
                "destroy": seat.objectives.destroy,
                "protect": seat.objectives.protect,
                "survive": seat.objectives.survive,
            }
            for seat in map.seats
        ],
        "problems": [{"text": text, "tiles": tiles, "fatal": fatal} for text, tiles, fatal in problems],
        **mission_scene.orders(map),
    }
