"""The program of a sandbox process: answer requests until the caller goes away."""

import gc
import os
import sys
from typing import IO, Any

from powargrid_lab.engine.state import State
from powargrid_lab.players.lua import wire
from powargrid_lab.players.lua.confinement import allow_memory, confine
from powargrid_lab.players.lua.messages import FirstJob
from powargrid_lab.players.lua.runtime import Runtime
from powargrid_lab.players.lua.services import warm_up
from powargrid_lab.players.protocol import Place
from powargrid_lab.players.scripts import Script
from powargrid_lab.util.lifeline import serve_only


def serve(requests: IO[bytes], replies: IO[bytes]) -> None:
    scripts: dict[str, Script] = {}
    runtime = None

    def ask(question: object) -> Any:
        try:
            wire.send(replies, question)
            return wire.receive(requests)
        except (EOFError, OSError):
            os._exit(0)

    wire.send(replies, os.getpid())
    while True:
        job = wire.receive(requests)
        if isinstance(job, FirstJob):
            seat, job = job
            if seat.forget_scripts:
                scripts.clear()
            if seat.source:
                scripts[seat.digest] = Script(seat.source.main, seat.source.files, seat.source.edition)
            if runtime:
                runtime.close()
            allow_memory(seat.budget.megabytes + seat.budget.log_megabytes)
            place = Place(State(seat.memory), seat.player, seat.seed, seat.budget, opening=seat.opening)
            runtime = Runtime(scripts[seat.digest], seat.params, place, ask)
        assert runtime
        wire.send(replies, runtime.do(job))


def main() -> None:
    serve_only(int(sys.argv[1]))
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a stray print must not reach the pipe
    warm_up()
    gc.freeze()
    confine()
    try:
        serve(sys.stdin.buffer, replies)
    except (EOFError, BrokenPipeError):
        os._exit(0)
