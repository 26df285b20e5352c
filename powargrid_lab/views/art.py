"""The colours and shapes of `web/common/art.json`, which matplotlib and the canvas share.

Lengths there are in tiles. A shape's points are in hundredths of a tile from its centre, facing north.
"""

import json
from typing import Any

from powargrid_lab.views.assets import read

ART: dict[str, Any] = json.loads(read("common/art.json"))


def mix(first: str, second: str, share: float) -> str:
    """The `#rrggbb` colour that is `share` of the way from `first` to `second`."""
    channels = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in channels).hex()
