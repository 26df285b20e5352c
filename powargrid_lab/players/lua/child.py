"""The program of a sandbox process: answer requests until the caller goes away."""

import gc
import os
import sys
from typing import IO

from powargrid_lab.engine.state import State
from powargrid_lab.lifeline import serve_only
from powargrid_lab.players.budget import Budget
from powargrid_lab.players.lua import wire
from powargrid_lab.players.lua.runtime import Runtime
from powargrid_lab.players.lua.services import warm_up
from powargrid_lab.players.scripts import Script


def serve(requests: IO[bytes], replies: IO[bytes]) -> None:
    scripts: dict[str, Script] = {}
    runtime = None
    wire.send(replies, os.getpid())
    while True:
        opening, method, *arguments = wire.receive(requests)
        if opening:
            forget, digest, source, params, memory, player, seed, budget = opening
            if forget:
                scripts.clear()
            if source:
                scripts[digest] = Script(*source)
            if runtime:
                runtime.close()
            runtime = Runtime(scripts[digest], params, State(memory), player, seed, Budget(*budget))
        wire.send(replies, getattr(runtime, method)(*arguments))


def main() -> None:
    serve_only(int(sys.argv[1]))
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a stray print must not reach the pipe
    warm_up()
    gc.freeze()
    try:
        serve(sys.stdin.buffer, replies)
    except (EOFError, BrokenPipeError):
        os._exit(0)


if __name__ == "__main__":
    main()
