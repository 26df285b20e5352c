"""`MapEditor`: draw a map, and play it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from powargrid_lab.api.match import Match
from powargrid_lab.engine import names as n
from powargrid_lab.engine.maps import map_checks
from powargrid_lab.engine.maps.map import Map
from powargrid_lab.engine.maps.map_files import MapLike, load_map, users_file
from powargrid_lab.engine.missions import Objectives
from powargrid_lab.engine.moves import Move
from powargrid_lab.engine.rules import MAX_ROUNDS
from powargrid_lab.errors import ArgumentError, FileError, MapError, unknown
from powargrid_lab.players.ai import AILike, bundled_ais
from powargrid_lab.tools.editor import edits, mirrors, problems, scenes
from powargrid_lab.tools.editor.judging import Judge
from powargrid_lab.tools.editor.problems import Problem
from powargrid_lab.tools.editor.saving import MapFiles
from powargrid_lab.util.arguments import file_path, flag, is_several, listed, whole_number
from powargrid_lab.util.copying import Independent
from powargrid_lab.views.bundles import Bundle
from powargrid_lab.views.scenes.editor_records import BalanceScene, EditorScene

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from powargrid_lab.views.widgets.editor_widget import EditorPanel

MIN_SIDE, MOST_UNDOS = 2, 200
USUAL_WIDTH, USUAL_HEIGHT = 15, 11

# The editors that have been shown, oldest first. One outlives its variable for as long as its widget is open.
_SHOWN: "WeakValueDictionary[int, MapEditor]" = WeakValueDictionary()


class MapEditor(Independent):
    """Draw a map: `MapEditor()` starts with open land, 15 by 11 tiles, and `MapEditor("isle")` with a copy.

    The methods do what the widget's controls do. `map` is the result, and `match` the latest game on it.
    `matches` has that game and every earlier one in which a human has moved, newest first.
    """

    def __init__(self, map: MapLike | None = None, *, width: int | None = None, height: int | None = None) -> None:
        if map is not None and (width is not None or height is not None):
            raise ArgumentError("width= and height= are for a new map. To change the size of this one, use resize().")
        size = _checked_size(USUAL_WIDTH if width is None else width, USUAL_HEIGHT if height is None else height)
        self._draft = edits.blank(*size) if map is None else load_map(map)
        if self._draft.position:
            raise ArgumentError(
                "The editor draws the start of a game, and this map starts from a position in mid-game."
            )
        self._past: list[Map] = []
        self._undone: list[Map] = []
        self._first_draft = self._draft
        self._files = MapFiles(self._draft, None if map is None else users_file(map))
        self._panel: EditorPanel | None = None
        self._judge: Judge | None = None
        self.match: Match | None = None
        self.matches: list[Match] = []

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_panel": None, "_judge": None}

    @property
    def draft(self) -> Map:
        """The map as it is drawn, unchecked: it may have problems that keep it from being played."""
        return self._draft

    @property
    def unsaved(self) -> bool:
        """Whether the drawing has changed since it was opened or last saved."""
        return self._draft != self._files.kept

    def works_on(self, map: Map, file: Path | None) -> bool:
        """Whether this editor began with `map`, or last opened or saved `file`."""
        return map == self._first_draft or (file is not None and file == self._files.path)

    @property
    def map(self) -> Map:
        """The map as it is now. Raises `MapError` while it cannot be played."""
        if fatal := [problem.text for problem in self.problems if problem.fatal]:
            raise MapError(" ".join(fatal))
        return Map.from_dict(self._draft.to_dict())

    @property
    def problems(self) -> list[Problem]:
        """What is wrong with the map, or may be: each has its `text`, its `tiles`, and whether it is `fatal`."""
        return problems.find(self._draft)

    def paint(
        self,
        brush: str,
        tiles: Iterable[Sequence[int]],
        seat: int = 0,
        *,
        mirror: str | None = None,
        direction: str = "north",
        name: str = "wall",
        hp: int = 10,
    ) -> None:
        """Paint tiles with a terrain, a piece, `"structure"`, `"forbidden"` or `"erase"`. A `"plant"` is a plant site.

        `mirror` paints their images too. `direction` is for a cannon, and `name` and `hp` for a structure.
        """
        kind, ground = _one_of("brush", brush, edits.BRUSHES), map_checks.Ground(self._draft.grid)
        if not is_several(tiles):
            raise ArgumentError(f"tiles must be a list such as [(3, 4)], not {tiles!r}.")
        places = [ground.tile(at, "The tile") for at in listed(tiles)]
        if kind == "structure":
            sample = {"name": name, "owner": 0, "hp": hp, "tiles": [[0, 0]]}
            hp = map_checks.structures([sample], map_checks.Ground(["."]), players=1)[0].hp
        loaded = edits.Brush(kind, self._seat(seat), _one_of("direction", direction, n.DIRECTIONS), name, hp)
        if places and mirror is not None:
            self._change(mirrors.paint(self._draft, loaded, places, _mirror(mirror)))
        elif places:
            self._change(edits.paint(self._draft, loaded, places))

    def mirror(self, how: str = "half turn") -> None:
        """Copy the first half of the board over the second: `"left-right"`, `"top-bottom"` or `"half turn"`."""
        self._change(mirrors.reflect(self._draft, _mirror(how)))

    def resize(self, width: int, height: int) -> None:
        """Add land, or cut the board, at the right and the bottom."""
        self._change(edits.resize(self._draft, *_checked_size(width, height)))

    def set(self, *, name: str | None = None, briefing: str | None = None, players: int | None = None) -> None:
        """Change the map's name, its briefing or its number of seats."""
        name = self._draft.name if name is None else name
        briefing = self._draft.briefing if briefing is None else briefing
        if not isinstance(name, str) or not isinstance(briefing, str):
            raise ArgumentError("name and briefing must be text.")
        draft = replace(self._draft, name=name, briefing=briefing)
        if players is not None:
            draft = edits.set_players(draft, whole_number("players", players, 2, n.MAX_PLAYERS))
        self._change(draft)

    def set_seat(self, seat: int, **settings: object) -> None:
        """Change a seat's `team`, `ai`, `destroy`, `protect` or `survive`, as in a map file. None removes one."""
        seat, draft = self._seat(seat), self._draft
        for key, value in settings.items():
            if _one_of("setting", key, ("team", "ai", *Objectives._fields)) == "team":
                draft = edits.with_seat(draft, seat, team=whole_number(key, seat if value is None else value, 0, 99))
            elif key == "ai":
                draft = edits.with_seat(draft, seat, ai=None if value is None else _one_of("AI", value, bundled_ais()))
            else:
                goals = _changed(draft.seats[seat].objectives, key, value)
                draft = edits.set_objectives(draft, seat, goals)
        self._change(draft)

    def undo(self) -> None:
        """Take back the latest change, if there is one."""
        self._travel(self._past, self._undone)

    def redo(self) -> None:
        """Make again the change that was last undone."""
        self._travel(self._undone, self._past)

    def recover(self) -> None:
        """Take over the unsaved drawing of an earlier editor of the same map, as after running its cell again."""
        earlier = self._predecessor()
        if earlier is None:
            raise ArgumentError("No earlier editor of this map has unsaved changes.")
        del _SHOWN[id(earlier)]
        self._change(earlier.draft)
        self._show(self._draft)

    def save(self, path: str | PathLike[str] | None = None, *, overwrite: bool = False) -> None:
        """Write the map as TOML, by default to the file that was opened or last saved.

        Without `overwrite`, it replaces only a file that is as this editor read or wrote it, and has no comments.
        """
        map, file = self.map, self._file(path)
        if not flag("overwrite", overwrite) and (objection := self._files.objection(file)):
            raise FileError(f"{path or file} {objection}. Choose another name, or pass overwrite=True.")
        self._files.write(map, file)
        self._files.kept = self._draft
        self._show(self._draft)

    def play(self, ais: Sequence["AILike | None"] | None = None, seed: int | None = None, **options: Any) -> Match:
        """Play the map, by default with its own AIs, and show the game under the editor. The rest is as for `Match`."""
        self.match = Match(self.map, ais, seed, **options).play()
        self.matches = [self.match, *filter(_has_human_moves, self.matches)]
        self._watch()
        return self.match

    def draw(self) -> "Figure":
        """The map and its problems, as a matplotlib figure."""
        from powargrid_lab.views.figures.editor_figure import editor_figure

        return editor_figure(self._scene())

    def close(self) -> None:
        """Close the widget. The editor keeps its map, and can be shown again."""
        if self._judge:
            self._judge.drop()
        if self._panel:
            self._panel.close()
        self._panel = self._judge = None
        _SHOWN.pop(id(self), None)

    def _seat(self, seat: int) -> int:
        return whole_number("seat", seat, 0, len(self._draft.seats) - 1)

    def _change(self, draft: Map) -> None:
        if draft != self._draft:
            self._past, self._undone = [*self._past[1 - MOST_UNDOS :], self._draft], []
            self._show(draft)

    def _travel(self, towards: list[Map], away: list[Map]) -> None:
        if towards:
            away.append(self._draft)
            self._show(towards.pop())

    def _show(self, draft: Map) -> None:
        if self._judge and draft != self._draft:
            self._judge.drop()
        self._draft = draft
        if self._panel:
            self._panel.show(self._scene())

    def _show_balance(self, scene: BalanceScene | None) -> None:
        if panel := self._panel:
            panel.show_balance(scene)

    def _watch(self) -> None:
        """Show the latest game, and under it those that a human has yet to finish."""
        if self._panel and self.matches:
            latest, *earlier = self.matches
            self._panel.watch([match.controller() for match in (latest, *(m for m in earlier if not m.result))])

    def _predecessor(self) -> "MapEditor | None":
        """The latest editor shown before this one that began with the same map or file, and has unsaved changes."""
        found = None
        for other in list(_SHOWN.values()):
            if other is self:
                break
            if other.unsaved and other.works_on(self._first_draft, self._files.path):
                found = other
        return found

    def _scene(self) -> EditorScene:
        return {
            **scenes.scene(self._draft, self.problems),
            "canUndo": bool(self._past),
            "canRedo": bool(self._undone),
            "ais": bundled_ais(),
            "file": self._files.name,
            "unsaved": self.unsaved,
            "canRecover": self._predecessor() is not None,
        }

    def _file(self, path: str | PathLike[str] | None) -> Path:
        if path is not None:
            return Path(file_path(path, "pond.toml")).expanduser().resolve()
        if self._files.path is None:
            raise ArgumentError('This map has no file yet. Name one, as in save("pond.toml").')
        return self._files.path

    def _save_for_widget(self, path: str | None, overwrite: bool) -> dict[str, str]:
        """Where the map was `saved`, or the `objection` that the user must first overrule."""
        file = self._file(path)
        if not overwrite and (objection := self._files.objection(file)):
            return {"objection": objection}
        self.save(file, overwrite=overwrite)
        return {"saved": str(file)}

    def _play_for_widget(self, human: bool) -> str:
        """Start a game, with a human in seat 0 if asked, and say how it went."""
        if not human:
            return repr(self.play())[1:-1]
        self.play(["human", *[None] * (len(self._draft.seats) - 1)])
        return "Your game is below. You are player 0."

    def _repr_mimebundle_(self, **options: object) -> Bundle:
        """The widget, and a still for wherever widgets cannot be shown."""
        from powargrid_lab.views.bundles import with_still
        from powargrid_lab.views.figures.picture import bundle
        from powargrid_lab.views.widgets.editor_widget import EditorPanel

        if self._panel is None:
            names = ("paint", "mirror", "resize", "set", "set_seat", "undo", "redo", "recover")
            actions = {name: getattr(self, name) for name in names}
            actions |= {"scene": self._scene, "save": self._save_for_widget, "play": self._play_for_widget}
            judge = self._judge = Judge(self._show_balance)
            actions["judge"] = lambda: judge.start(self.map)
            actions |= {"stop_judging": judge.drop, "report_judging": judge.report}
            self._panel = EditorPanel(actions)
            _SHOWN[id(self)] = self
            self._watch()
        return with_still(self, self._panel._repr_mimebundle_(**options), bundle(self.draw()))

    def __repr__(self) -> str:
        width, height = edits.size(self._draft)
        return f"<MapEditor of {self._draft.name}: {width}×{height}, {len(self._draft.seats)} players>"


def _has_human_moves(match: Match) -> bool:
    return any(isinstance(change.effect, Move) for change in match.cursor.record.setup.interventions)


def _checked_size(width: int, height: int) -> tuple[int, int]:
    return whole_number("width", width, MIN_SIDE, n.MAX_SIDE), whole_number("height", height, MIN_SIDE, n.MAX_SIDE)


def _one_of(what: str, value: object, valid: Sequence[str]) -> str:
    if not isinstance(value, str) or value not in valid:
        raise ArgumentError(unknown(what, value, valid))
    return value


def _mirror(how: object) -> mirrors.Mirror:
    return mirrors.MIRRORS[_one_of("mirror", how, list(mirrors.MIRRORS))]


def _changed(goals: Objectives, key: str, value: object) -> Objectives:
    if key == "survive":
        return goals._replace(survive=None if value is None else whole_number(key, value, 1, MAX_ROUNDS))
    names = () if value is None else tuple(listed(value))
    if not all(isinstance(name, str) for name in names):
        raise ArgumentError(f"{key} must be the name of a structure, or a list of names, not {value!r}.")
    return goals._replace(destroy=names) if key == "destroy" else goals._replace(protect=names)
