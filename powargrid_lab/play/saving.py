"""Saved matches: a zip of JSON, which holds the set-up and every turn with its log."""

import json
import math
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from os import PathLike
from pathlib import Path
from typing import Any

from powargrid_lab.engine import stored_rules
from powargrid_lab.engine.maps.map import Map
from powargrid_lab.engine.moves import Move
from powargrid_lab.errors import FileError, PowargridError
from powargrid_lab.play.record import Record
from powargrid_lab.play.setup import Setup
from powargrid_lab.play.timeline import Moment, Timeline
from powargrid_lab.players import log
from powargrid_lab.players.ai import AI
from powargrid_lab.players.brain import Brain
from powargrid_lab.players.budget import Budget
from powargrid_lab.players.interventions import Effect, ForcedChoice, Intervention, NewParams, NewScript, NewSeed
from powargrid_lab.players.protocol import Turn
from powargrid_lab.players.scripts import EDITION, Script
from powargrid_lab.players.search_change import SearchChange
from powargrid_lab.util.files import replacing

FORMAT, VERSION = "powargrid match", 2
MAX_UNPACKED_BYTES = 2**30
HEAD, TURNS = "match.json", "turns.jsonl"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, LookupError, TypeError, OverflowError, PowargridError)


def save(path: str | PathLike[str], record: Record, moment: Moment) -> None:
    head = {"format": FORMAT, "version": VERSION, "setup": setup_to_json(record.setup), "moment": moment}
    head["result"] = record.result and asdict(record.result)
    with replacing(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(HEAD, json.dumps(head))
        with archive.open(TURNS, "w", force_zip64=True) as lines:
            lines.writelines(json.dumps(turn_to_json(turn)).encode() + b"\n" for turn in record.turns)
        _check_size(archive, path)


def load(path: str | PathLike[str]) -> tuple[Record, Moment]:
    """Read a saved match. No Lua runs."""
    with reading(path, "saved match"), zipfile.ZipFile(Path(path).expanduser()) as archive:
        _check_size(archive, path)
        with archive.open(HEAD) as file:
            head = json.loads(file.read(archive.getinfo(HEAD).file_size))  # no further, whatever the stream holds
        check_version(path, head, FORMAT, VERSION)
        record = Record(setup_from_json(head["setup"]))
        with archive.open(TURNS) as lines:
            for line in lines:
                record.append(turn_from_json(json.loads(line)))
        moment, latest = Moment(*head["moment"]), Timeline(record).pending_turn or Moment(len(record.turns))
        if head["result"] != (record.result and asdict(record.result)) or moment > latest:
            raise ValueError("its turns do not lead to the end that it states")
        return record, moment


@contextmanager
def reading(path: str | PathLike[str], what: str) -> Iterator[None]:
    """Turn whatever goes wrong with a file into a FileError that names it."""
    try:
        yield
    except FileError:
        raise
    except OSError as error:
        raise FileError(f"Cannot read {path}: {error.strerror or error}.") from error
    except _DAMAGE as error:
        raise FileError(f"{path} is not a {what}, or is damaged or cut short: {error}") from error


def check_version(path: str | PathLike[str], head: dict[str, Any], format: str, version: int) -> None:
    if head["format"] != format:
        raise ValueError(f"it says that it is a {head['format']!r}")
    if head["version"] > version:
        raise FileError(
            f"{path} has format version {head['version']}, and this powargrid_lab reads up to {version}. Upgrade it."
        )


def _check_size(archive: zipfile.ZipFile, path: str | PathLike[str]) -> None:
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise FileError(f"{path} unpacks to more than the limit of {MAX_UNPACKED_BYTES // 2**20} MB.")


def setup_to_json(setup: Setup) -> dict[str, Any]:
    return {
        "map": setup.map.to_dict(),
        "ais": [ai_to_json(ai) for ai in setup.ais],
        "seed": setup.seed,
        "plants": setup.plants,
        "rules": setup.map.rules.changed_by(setup.rules).to_dict(),
        "budget": asdict(setup.budget),
        "interventions": [
            (change.turn, change.step, change.player, *_effect_to_json(change.effect)) for change in setup.interventions
        ],
    }


def setup_from_json(data: dict[str, Any]) -> Setup:
    board, ais = Map.from_dict(data["map"]), [ai_from_json(ai) for ai in data["ais"]]
    rules = stored_rules.changes_to_restore(board.rules.changed_by(data["rules"]), board.rules)
    setup = Setup.checked(board, ais, data["seed"], data["plants"], rules, Budget(**data["budget"]))
    changes = [
        Intervention(turn, step, player, _effect_from_json(kind, value))
        for turn, step, player, kind, value in data["interventions"]
    ]
    return replace(setup, interventions=tuple(changes))


def _effect_to_json(effect: Effect) -> tuple[str, object]:
    """The kind and the value under which an intervention's effect is stored."""
    match effect:
        case NewParams(ai):
            return "params", ai_to_json(ai)
        case NewScript(ai):
            return "script", ai_to_json(ai)
        case NewSeed(seed):
            return "seed", seed
        case ForcedChoice(decision, candidate):
            return "force", (decision, candidate)
    return "move", effect


def _effect_from_json(kind: str, value: Any) -> Effect:
    match kind:
        case "params":
            return NewParams(ai_from_json(value))
        case "script":
            return NewScript(ai_from_json(value))
        case "seed":
            return NewSeed(value)
        case "force":
            return ForcedChoice(*value)
        case "move":
            return Move(*value)
    raise ValueError(f"it has an intervention of the unknown kind {kind!r}")


def script_to_json(script: Script) -> dict[str, Any]:
    files = {name: source.decode(errors="surrogateescape") for name, source in script.files.items()}
    return {"main": script.main, "files": files, "edition": script.edition}


def script_from_json(data: dict[str, Any]) -> Script:
    edition = data.get("edition", 1)  # format version 1 had no other
    if edition not in range(1, EDITION + 1):
        raise ValueError(f"a script is for edition {edition!r} of the sandbox, and this one has 1 to {EDITION}")
    files = {name: text.encode(errors="surrogateescape") for name, text in data["files"].items()}
    return Script(data["main"], files, edition)


def ai_to_json(ai: AI) -> dict[str, Any]:
    described = {"name": ai.name, "label": ai.label, "params": ai.params, "script": script_to_json(ai.script)}
    changes = {"changes": [_change_to_json(change) for change in ai.changes]} if ai.changes else {}
    return described | {"python": list(ai.python), "version": ai.version, "banned": ai.banned} | changes


def ai_from_json(data: dict[str, Any]) -> AI:
    brain = Brain(script_from_json(data["script"]), data["params"], dict.fromkeys(data["python"]), data["version"])
    brain.changes = tuple(_change_from_json(change) for change in data.get("changes", ()))
    brain.banned = tuple(data.get("banned", ()))
    return AI.of(brain, data["name"], data["label"])


def _change_to_json(change: SearchChange) -> dict[str, Any]:
    return {
        "purpose": change.purpose,
        "numbers": {name: value if value < math.inf else "inf" for name, value in change.numbers.items()},
        "forbidden": change.forbidden,
        "lua": {job: script_to_json(script) for job, script in change.lua.items()},
        "words": change.words,
    }


def _change_from_json(data: dict[str, Any]) -> SearchChange:
    return SearchChange(
        purpose=str(data["purpose"]),
        numbers={name: float(value) for name, value in dict(data["numbers"]).items()},
        forbidden=tuple((int(x), int(y)) for x, y in data["forbidden"]),
        lua={job: script_from_json(script) for job, script in dict(data["lua"]).items()},
        words=str(data["words"]),
    )


def turn_to_json(turn: Turn) -> dict[str, Any]:
    fields = {name: getattr(turn, name) for name in turn.__dataclass_fields__ if name != "packed_log"}
    rows = turn.log()
    return fields | rows._asdict() | {"decisions": [log.decision_row(each, for_json=True) for each in rows.decisions]}


def turn_from_json(data: dict[str, Any]) -> Turn:
    rows = {name: data.pop(name) for name in log.TurnLog._fields}
    return Turn(packed_log=log.pack(log.from_rows(**rows)), **data)
