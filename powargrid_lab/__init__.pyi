from .engine.map_files import bundled_maps, load_map
from .engine.maps import Map
from .engine.rules import Rules
from .errors import AIError, ArgumentError, FileError, MapError, PowargridError
from .match import Match, load
from .players.ai import AI, bundled_ais
from .players.budget import Budget

__version__: str
