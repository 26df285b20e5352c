"""A match as one web page that needs no kernel and no network."""

import gzip
import html
import json
from base64 import b64encode
from string import Template

from powargrid_lab.analysis.chances.model import ChanceModel
from powargrid_lab.play.timeline import Moment, Timeline
from powargrid_lab.views import assets
from powargrid_lab.views.figures.still import still_bundle
from powargrid_lab.views.scenes import chance_scene, field_scene, scene

TURNS_IN_A_PACK = 16  # turns are much alike, so they compress better together; a pack is opened when first needed


def page(timeline: Timeline, reached: Moment, model: ChanceModel) -> str:
    """The viewer, with every turn up to `reached` packed inside it, and a still for where scripts are off."""
    setting, progress = scene.setting(timeline), scene.progress(timeline, reached)
    numbers = range(len(progress["lengths"]))
    turns = [_pack_turns(timeline, numbers[first : first + TURNS_IN_A_PACK]) for first in numbers[::TURNS_IN_A_PACK]]
    moments = field_scene.moments_for_page(timeline, reached)
    fields = {name: _pack(changes) for name, changes in field_scene.changes(timeline, moments)}
    chances = chance_scene.chances(model, timeline.record, reached.turn)
    layout = {"fieldMoments": moments, "packSize": TURNS_IN_A_PACK}
    head = _pack({"setting": setting, "progress": progress, "chances": chances, **layout})
    picture, metadata = still_bundle(timeline, reached)
    return Template(assets.read("page/page.html")).substitute(
        title=html.escape(f"{' v '.join(setting['labels'])} on {setting['map']}"),
        style=assets.read("page/page.css", *assets.VIEWER_STYLES, "viewer/questions.css"),
        still=picture["image/png"],
        still_width=metadata["image/png"]["width"],
        match=json.dumps({"head": head, "turns": turns, "fields": fields}),
        script=assets.module("page/page.js"),
    )


def _pack_turns(timeline: Timeline, numbers: range) -> str:
    """For each part of a turn, a list with that part of each of these turns, which brings like data together."""
    turns = [dict(scene.turn(timeline, number)) for number in numbers]
    return _pack({part: [turn[part] for turn in turns] for part in turns[0]})


def _pack(data: object) -> str:
    """Compressed JSON in base64, which has no character that could end a `<script>`."""
    return b64encode(gzip.compress(json.dumps(data, separators=(",", ":")).encode(), compresslevel=7, mtime=0)).decode()
