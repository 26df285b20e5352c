"""The `powargrid` command: a thin layer over the same calls that a notebook makes."""

import argparse
import io
import json
import re
import shlex
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import powargrid_lab as pl

if TYPE_CHECKING:
    from powargrid_lab.players.ai import AI

AI_HELP = "a bundled name, a .lua file or a folder, with any parameters after a colon: skirmish:enemy_cost=8,jitter=0"
RULES_HELP = "such as cannon_cost=60,round_limit=50"
INTERRUPTED = 130


def lab(options: argparse.Namespace) -> int:
    """Copy the notebooks and example AIs into a folder, and open it in JupyterLab."""
    from powargrid_lab.cli import workspace

    copied = workspace.fill(options.folder)
    print(f"Copied {len(copied)} new files into {options.folder}. Files that were there are as you left them.")
    return 0 if options.no_open else workspace.open_in_jupyter(options.folder, options.jupyter_arguments)


def new(options: argparse.Namespace) -> int:
    """Start an AI of your own, in a new folder, from the example."""
    from powargrid_lab.cli import workspace

    main = workspace.new_ai(options.folder)
    print(f"Edit {main}, then try it:\n  powargrid compare {shlex.quote(str(options.folder))} daft_wullie")
    return 0


def play(options: argparse.Namespace) -> int:
    """Play a match, and print its turns and its last position."""
    from powargrid_lab.play.narration import narrate

    ais = [_ai(text) for text in options.ais] or None
    plants = options.plants[0] if options.plants and len(options.plants) == 1 else options.plants
    match = pl.Match(options.map, ais, options.seed, plants=plants, rules=_settings(",".join(options.rules)))
    if any(ai.human for ai in match.ais):
        raise pl.ArgumentError('A human needs a notebook: run "powargrid lab", and show pl.Match(...).controller().')
    match.play()
    if options.save is not None:
        match.save(options.save)
    print(*narrate(match.cursor.timeline), sep="\n")
    return 0


def tournament(options: argparse.Namespace) -> int:
    """Play a round robin, and print the standings and ratings."""
    against = options.against and [_ai(text) for text in options.against]
    runs = pl.tournament([_ai(text) for text in options.ais], against=against, **_experiment(options))
    print(runs, runs.ratings()[["elo", "low", "high"]].to_string(float_format="{:.0f}".format), sep="\n\n")
    return 0 if runs.complete else INTERRUPTED


def compare(options: argparse.Namespace) -> int:
    """Play until it is known whether the first AI is better than the second."""
    print(pl.compare(_ai(options.ai), _ai(options.opponent), margin=options.margin, **_experiment(options)))
    return 0


def balance(options: argparse.Namespace) -> int:
    """Judge whether maps and rules make a fair and decisive game."""
    found = pl.balance(ai=_ai(options.ai), weaker=_ai(options.weaker), **_experiment(options))
    print(found)
    return 0 if found.runs.complete else INTERRUPTED


def grade(options: argparse.Namespace) -> int:
    """Play a class's submissions against a fixed ladder, and write a gradebook and a page for each student."""
    print(pl.grade(**{name: value for name, value in vars(options).items() if name != "run" and value is not None}))
    return 0


def doctor(_: argparse.Namespace) -> int:
    """Check that this installation works."""
    print(checkup := pl.doctor())
    return 0 if checkup else 1


def _experiment(options: argparse.Namespace) -> dict[str, Any]:
    given = {name: vars(options).get(name) for name in ("maps", "games", "seed", "plants", "store", "workers")}
    rules = _settings(",".join(options.rules))
    return {name: value for name, value in given.items() if value is not None} | {"rules": rules}


def _settings(text: str) -> dict[str, Any]:
    """Read `name=value,name=value`. A value is JSON or else text, and may hold commas itself."""
    settings = {}
    for setting in re.split(r",\s*(?=[A-Za-z_]\w*=)", text) if text else ():
        name, equals, value = setting.partition("=")
        if not equals:
            raise pl.ArgumentError(f"Expected name=value, not {setting!r}.")
        if name.strip() in settings:
            raise pl.ArgumentError(f"{name.strip()} is given twice in {text!r}.")
        settings[name.strip()] = value
        with suppress(ValueError):
            settings[name.strip()] = json.loads(value.lower() if value.strip().lower() in ("true", "false") else value)
    return settings


def _ai(text: str) -> "AI":
    source, colon, settings = text.rpartition(":")
    has_settings = colon and "=" in settings and not Path(text).exists()
    return pl.AI(source, **_settings(settings)) if has_settings else pl.AI(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="powargrid", description=pl.__doc__)
    parser.add_argument("--version", action="version", version=pl.__version__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(run: Callable[[argparse.Namespace], int | None]) -> argparse.ArgumentParser:
        subparser = commands.add_parser(run.__name__, help=run.__doc__, description=run.__doc__)
        subparser.set_defaults(run=run)
        return subparser

    add = command(lab).add_argument
    add("folder", nargs="?", type=Path, default=Path("powargrid"), help="default: %(default)s")
    add("--no-open", action="store_true", help="only copy the files")
    add("--jupyter", dest="jupyter_arguments", nargs=argparse.REMAINDER, default=[], help="pass the rest to JupyterLab")

    command(new).add_argument("folder", type=Path, metavar="NAME")

    add = command(play).add_argument
    add("ais", nargs="*", metavar="AI", help=f"one for each seat, by default the map's own or skirmish: {AI_HELP}")
    add("--map", default="isle", help="a bundled name or a file; default: %(default)s")
    add("--seed", type=int, help="default: a new one")
    add("--plants", type=int, nargs="+", metavar="N", help="starting plants: one number for all, or one for each seat")
    add("--rules", action="append", default=[], help=RULES_HELP)
    add("--save", metavar="FILE", help="write the match for pl.load")

    for run in (tournament, compare):
        add = command(run).add_argument
        if run is tournament:
            add("ais", nargs="+", metavar="AI", help=AI_HELP)
            add("--against", action="extend", nargs="+", metavar="AI", help="play each AI against this field only")
        else:
            add("ai", help=AI_HELP)
            add("opponent")
            add("--margin", type=float, help="such as 0.05: call them equivalent if within that of an even score")
        add("--maps", action="extend", nargs="+", metavar="MAP", help="default: the four skirmish maps")
        add("--games", type=int, help="matches for each pair on each map; for compare, the most")
        add("--seed", type=int)
        add("--plants", type=int, nargs=2, metavar="N", help="starting plants for the first AI and the second")
        add("--rules", action="append", default=[], help=RULES_HELP)
        add("--store", metavar="FOLDER", help="keep the results there, and resume from it")
        add("--workers", type=int, help="default: every core")

    add = command(balance).add_argument
    add("--maps", action="extend", nargs="+", metavar="MAP", help="default: the four skirmish maps")
    add("--rules", action="append", default=[], help=RULES_HELP)
    add("--ai", default="skirmish", help=f"default: %(default)s; {AI_HELP}")
    add("--weaker", default="daft_wullie", metavar="AI", help="default: %(default)s")
    add("--games", type=int, help="matches for each question on each map")
    add("--seed", type=int)
    add("--workers", type=int, help="default: every core")

    add = command(grade).add_argument
    add("path", metavar="FOLDER", help="has a .lua file, a folder or a zip for each student")
    add("--one", action="store_true", help="FOLDER is one student's submission")
    add("--out", help="default: FOLDER-grades")
    add("--games", type=int, help="for each student; rounded up to cover every rung, map and seat alike")
    add("--seed", type=int)
    add("--round-robin", action="store_true", help="also rate the students against each other")
    add("--workers", type=int, help="default: every core")

    command(doctor)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name may hold letters that the terminal lacks
    try:
        return int(options.run(options))
    except pl.PowargridError as error:
        print(f"powargrid: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return INTERRUPTED
