"""The program of a sandbox process: answer requests until the caller goes away."""

import gc
import os
import sys
from typing import IO, Any

from powargrid_lab.engine.state import State
from powargrid_lab.players.budget import Budget
from powargrid_lab.players.lua import wire
from powargrid_lab.players.lua.confinement import allow_memory, confine
from powargrid_lab.players.lua.runtime import Runtime
from powargrid_lab.players.lua.services import warm_up
from powargrid_lab.players.protocol import Place
from powargrid_lab.players.scripts import Script
from powargrid_lab.util.lifeline import serve_only


def serve(requests: IO[bytes], replies: IO[bytes]) -> None:
    scripts: dict[str, Script] = {}
    runtime = None

    def ask(question: str, details: object) -> Any:
        try:
            wire.send(replies, (question, details))
            return wire.receive(requests)
        except (EOFError, OSError):
            os._exit(0)

    wire.send(replies, os.getpid())
    while True:
        opening, method, *arguments = wire.receive(requests)
        if opening:
            forget, digest, source, params, memory, player, seed, budget, moves = opening
            if forget:
                scripts.clear()
            if source:
                scripts[digest] = Script(*source)
            if runtime:
                runtime.close()
            limits = Budget(*budget)
            allow_memory(limits.megabytes + limits.log_megabytes)
            runtime = Runtime(scripts[digest], params, Place(State(memory), player, seed, limits, opening=moves), ask)
        wire.send(replies, (None, getattr(runtime, method)(*arguments)))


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
