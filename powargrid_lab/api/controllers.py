"""Connecting a controller's buttons to a match's cursor."""

from collections.abc import Callable

import powargrid_lab
from powargrid_lab.analysis.advice import advise_human
from powargrid_lab.analysis.chances.model import ChanceModel
from powargrid_lab.play.cursor import STEPPING, Cursor
from powargrid_lab.play.forking import as_move
from powargrid_lab.play.human_seat import HumanSeat
from powargrid_lab.players.ai import bundled_ai, bundled_ais
from powargrid_lab.views.widgets.controller import Branch, Controller
from powargrid_lab.views.widgets.playing import PlayController


def controller_for(cursor: Cursor, model: ChanceModel) -> Controller:
    """A new controller that follows the cursor. A game with humans has just one, until that is closed."""
    branch = Branch(cursor.timeline, lambda: cursor.moment, model)
    commands: dict[str, Callable[..., object]] = {
        "action": cursor.step,
        "turn": cursor.step_turn,
        "reload": cursor.reload,
        "retry": cursor.retry,
        # The lab is a tool, built on this layer. Its public name is only loaded when it is first used.
        "lab": lambda search: powargrid_lab.PathLab(cursor, search=search),
    }
    if not cursor.record.has_humans:
        controller = Controller([branch], commands)
        cursor.watchers.add(controller)
        return controller
    human = HumanSeat(cursor)
    commands |= {
        "act": lambda move: human.act(as_move(move)),
        "undo": human.undo,
        "end": human.end_turn,
        "play": cursor.play,
        "hint": lambda name: advise_human(cursor, bundled_ai(name)),
    }
    with STEPPING:
        for watcher in cursor.watchers:
            if isinstance(watcher, PlayController) and watcher.comm is not None:
                return watcher
        controller = PlayController(branch, commands, bundled_ais(), STEPPING)
        cursor.watchers.add(controller)
        return controller
