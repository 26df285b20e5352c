from .engine.map_files import bundled_maps as bundled_maps
from .engine.map_files import load_map as load_map
from .engine.map_generator import generate_map as generate_map
from .engine.maps import Map as Map
from .engine.moves import Move as Move
from .engine.position import Position as Position
from .engine.rules import Rules as Rules
from .errors import AIError as AIError
from .errors import ArgumentError as ArgumentError
from .errors import FileError as FileError
from .errors import MapError as MapError
from .errors import PowargridError as PowargridError
from .errors import ScriptError as ScriptError
from .loading import load as load
from .match import Match as Match
from .players.ai import AI as AI
from .players.ai import bundled_ais as bundled_ais
from .players.budget import Budget as Budget
from .runs import Runs as Runs
from .search.paths import find_path as find_path
from .studies import compare as compare
from .studies import sweep as sweep
from .studies import tournament as tournament
from .studies import tune as tune
from .what_if import RegretMap as RegretMap
from .what_if import diff as diff

__version__: str
