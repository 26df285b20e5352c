"""An experiment plays the Python code that its user means, wherever it runs, and never reuses other code's results."""

import importlib
import random
import sys
import threading
from functools import partial

import numpy as np
import pytest
from support import run_python

import powargrid_lab as pl
from powargrid_lab.players.search_change import SearchChange

SHORT = {"rules": {"round_limit": 3}, "progress": False}


def play(agent, workers=1, games=4, **options):
    return pl.tournament({"agent": agent, "other": "random"}, "isle", games, workers=workers, **SHORT | options)


def said(runs):
    console = runs.table("console")
    return console.groupby("match_id").text.agg(" ".join).tolist()


def notebook(source):
    names = {"__name__": "__main__"}
    exec(source, names)
    return names


@pytest.fixture
def module(write, tmp_path, monkeypatch):
    """Write a module, and import or reload it."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    names = set()

    def module(name, source, folder="."):
        write(f"{folder}/{name}.py", source)
        importlib.invalidate_caches()
        names.add(name)
        return importlib.reload(sys.modules[name]) if name in sys.modules else importlib.import_module(name)

    yield module
    for name in names:
        del sys.modules[name]


def test_two_functions_with_one_version_are_two_ais():
    idle, broken = pl.AI(lambda game: None, version=1), pl.AI(lambda game: 1 / 0, version=1)
    runs = pl.tournament({"idle": idle, "broken": broken}, "isle", 2, against="random", workers=1, **SHORT)
    assert runs.results.groupby("ai", observed=True).fault.count()[["idle", "broken"]].tolist() == [0, 2]


FORMS = {
    "constant": "def agent(game): game.print(WORD)",
    "global": "word = WORD\ndef agent(game): game.print(word)",
    "default": "def agent(game, words=[WORD]): game.print(*words)",
    "helper": "def word(): return WORD\nagent = lambda game: game.print(word())",
    "closure": "agent = (lambda word: lambda game: game.print(word))(WORD)",
    "partial": "import functools\nagent = functools.partial(lambda word, game: game.print(word), WORD)",
    "cached": "import functools\n@functools.cache\ndef word(): return WORD\ndef agent(game): game.print(word())",
    "array": "import numpy\nwords = numpy.array([WORD])\ndef agent(game): game.print(words[0])",
    "set": "words = {WORD, 'x', 'y', 'z'}\ndef agent(game): game.print(min(words))",
    "class": "class Base:\n word = WORD\nclass agent(Base):\n def turn(self, game): game.print(super().word)",
    "object": "import dataclasses\n@dataclasses.dataclass\nclass A:\n word: str\n"
    " def __call__(self, game): game.print(self.word)\nagent = A(WORD)",
    "method": "import functools\nclass A:\n @functools.cached_property\n def word(self): return WORD\n"
    " def go(self, game): game.print(self.word)\nagent = A().go",
    "enum": "import enum\nclass E(enum.Enum):\n A = WORD\ndef agent(game): game.print(E.A.value)",
    "decorated": "import contextlib\n@contextlib.contextmanager\ndef word(): yield WORD\n"
    "def agent(game):\n with word() as it: game.print(it)",
    "by name": "def word(): return WORD\ndef agent(game): game.print(globals()['word']())",
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("home", ["notebook", "module"])
def test_an_edit_is_played_even_under_the_same_version(module, tmp_path, form, home):
    for word in ("a", "b"):
        source = FORMS[form].replace("WORD", repr(word))
        agent = notebook(source)["agent"] if home == "notebook" else module("bot", source).agent
        runs = play(pl.AI(agent, version=1), 2, 2, store=tmp_path / "runs")
        assert said(runs) == said(pl.load(tmp_path / "runs")) == [f"{word} {word} {word}"] * 2


@pytest.mark.parametrize(
    "source",
    [
        "import helper\ndef agent(game): game.print(helper.word())",
        "def agent(game):\n from helper import word\n game.print(word())",
    ],
    ids=["imported first", "imported as it plays"],
)
def test_a_reloaded_helper_is_played(module, tmp_path, source):
    module("helper", "")
    agent = pl.AI(module("bot", source).agent, version=1)
    for word in ("a", "b"):
        module("helper", f"def word(): return {word!r}")
        assert said(play(agent, 2, 2, store=tmp_path / "runs")) == [f"{word} {word} {word}"] * 2


def test_workers_forget_a_reloaded_module_that_an_agent_loads_by_name(module):
    agent = notebook("import importlib\ndef agent(game): game.print(importlib.import_module('helper').word)")["agent"]
    for word in "ab":
        module("helper", f"word = {word!r}")
        assert said(play(agent, 2)) == [f"{word} {word} {word}"] * 4


def test_an_installed_agent_that_is_reloaded_is_played(module, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path / "site-packages")
    for word in ("a", "b"):
        agent = module("installed", f"def agent(game): game.print({word!r})", "site-packages").agent
        assert said(play(pl.AI(agent, version=1), 2, 2, store=tmp_path / "runs"))[0] == f"{word} {word} {word}"


def test_unchanged_code_has_one_identity_in_every_process():
    code = """
        import sys, powargrid_lab as pl
        for source in sys.argv[2:]:
            names = {"__name__": "__main__"}
            exec(compile("\\n" * len(sys.argv[1]) + source, sys.argv[1], "exec"), names)
            print(pl.AI(names["agent"], version=1).identity)
        print(pl.AI(pl.monte_carlo, version=1).identity)
    """
    sources = [source.replace("WORD", "'a'") for source in FORMS.values()]
    sources.append("from random import choice\ndef agent(game): choice([1, 2])")
    first, second = (run_python(code, cell, *sources, PYTHONHASHSEED=cell).splitlines() for cell in ("1", "22"))
    assert first == second
    assert len(set(first)) == len(sources) + 1


COUNTERS = {
    "global": "n = 0\ndef agent(game):\n global n\n n += 1\n game.print(n)",
    "default": "def agent(game, seen=[]):\n seen.append(0)\n game.print(len(seen))",
    "attribute": "def agent(game):\n agent.n += 1\n game.print(agent.n)\nagent.n = 0",
    "class": "class agent:\n n = 0\n def turn(self, game):\n  agent.n += 1\n  game.print(agent.n)",
    "closure": "def make(n):\n def add():\n  nonlocal n\n  n += 1\n return lambda game: add() or game.print(n)\n"
    "agent = make(0)",
    "helper": "import helper\ndef agent(game):\n helper.add()\n game.print(helper.n)",
}


@pytest.mark.parametrize("form", COUNTERS)
def test_memory_lasts_for_one_seat_of_one_match_on_any_number_of_workers(module, form):
    module("helper", "n = 0\ndef add():\n global n\n n += 1")
    agent = module("bot", COUNTERS[form]).agent
    for workers in (1, 2):
        runs = pl.tournament([agent, agent], "isle", 4, workers=workers, **SHORT)
        assert said(runs) == ["1 1 2 2 3 3"] * 4
    assert runs.match(0).fork(4).play().console.text.tolist() == list("112233")


@pytest.mark.parametrize("form", COUNTERS)
def test_a_fork_remembers_what_its_match_did_at_that_moment(module, form):
    module("helper", "n = 0\ndef add():\n global n\n n += 1")
    match = pl.Match("isle", [module("bot", COUNTERS[form]).agent, Locked], rules=SHORT["rules"]).play()
    for turn in (0, 2, 4):
        assert match.fork((turn, 0)).play().console.text.tolist() == list("112233")


def test_a_match_plays_the_very_function_and_so_does_a_fork_that_brings_it():
    rounds = []
    ai = pl.AI(lambda game: rounds.append(game.get_round()))
    match = pl.Match("isle", [ai, Locked], rules=SHORT["rules"]).play()
    match.fork((4, 0), ai=ai).play()
    assert rounds == [1, 2, 3, 3]


def test_a_regret_map_is_the_same_on_any_number_of_workers():
    turns = []

    def agent(game):
        turns.append(0)
        assert len(turns) == game.get_round()
        choice = game.decision("wait")
        for option in "ab":
            choice.add(None, {"same": 1}, option)
        choice.take_best(lambda tile, option: True)

    match = pl.Match("isle", [agent, lambda game: None], rules=SHORT["rules"]).play()
    for workers in (1, 2):
        assert pl.RegretMap(match, 1, games=4, workers=workers, progress=False).table.win_rate.tolist() == [0.5, 0.5]


def test_a_clusters_threads_share_no_memory(module):
    from dask.distributed import Client

    options = {"processes": False, "n_workers": 1, "threads_per_worker": 2, "dashboard_address": "127.0.0.1:0"}
    with Client(**options, host="127.0.0.1", protocol="tcp://") as client:
        assert said(play(module("bot", COUNTERS["global"]).agent, None, executor=client)) == ["1 2 3"] * 4
        with pytest.raises(pl.AIError, match="cannot be sent to workers"):
            play(Locked(), None, executor=client)


def test_a_cost_function_remembers_for_one_match():
    calls = []

    def cost(position):
        calls.append(0)
        return np.full(position.shape, float(len(calls)))

    ai = pl.AI("skirmish").with_change(SearchChange("advance"), {"cost": cost})
    one, two = (play(ai, workers).table("searches") for workers in (1, 2))
    assert one.equals(two)
    assert one.cost.nunique() > 1
    assert calls == []


def test_the_shared_random_generators_follow_the_seed():
    def agent(game):
        game.print(random.random(), np.random.rand())

    before = np.random.get_state()[1].copy()
    here = said(play(agent))
    assert (np.random.get_state()[1] == before).all()
    assert here == said(play(agent, 2))
    assert here[0] != here[2]


def test_workers_follow_the_callers_folder_and_environment(write, monkeypatch):
    agent = notebook("import os, pathlib\nagent = lambda g: g.print(pathlib.Path('w').read_text(), os.environ['W'])")
    for word in "ab":
        monkeypatch.chdir(write(f"{word}/w", word).parent)
        monkeypatch.setenv("W", word)
        assert set(said(play(agent["agent"], 2, 2))[0].split()) == {word}


class Locked:
    def __init__(self):
        self.lock, self.turns = threading.Lock(), 0

    def turn(self, game):
        with self.lock:
            self.turns += 1
        game.print(self.turns)


def test_an_unpicklable_agent_plays_here_and_is_refused_by_workers():
    assert said(play(Locked())) == ["1 2 3"] * 4
    assert pl.Match("isle", [Locked(), "random"]).step_turn().console.text.tolist() == ["1"]
    with pytest.raises(pl.AIError, match=r"agent cannot be sent to workers: it uses a _thread\.lock.*workers=1"):
        play(Locked(), 2)


def test_a_regret_map_names_an_agent_that_cannot_reach_its_workers():
    match = pl.Match("isle", ["skirmish", Locked()], seed=1).step_turn()
    with pytest.raises(pl.AIError, match="Locked cannot be sent to workers"):
        pl.RegretMap(match, 0, games=2, workers=2, progress=False)


def test_a_modules_own_lock_does_not_keep_it_from_workers(module):
    bot = module("bot", "import threading\nlock = threading.Lock()\ndef agent(game):\n with lock: game.print('a')")
    assert said(play(bot.agent, 2, 2)) == ["a a a"] * 2


def test_an_agent_that_exits_has_faulted():
    assert play(lambda game: sys.exit()).matches.reason.tolist() == ["script_error"] * 4


def test_odd_agents_are_named():
    def lazy(game):
        yield

    assert pl.AI(partial(pl.monte_carlo, turns=1)).label == "monte_carlo"
    with pytest.raises(pl.AIError, match="lazy uses yield"):
        pl.AI(lazy)


def test_tuning_and_sweeping_keep_memory_apart(module):
    agent = module("bot", "seen = []\ndef agent(game, limit=5):\n seen.append(0)\n assert len(seen) <= limit").agent
    options = {"against": Locked, "maps": "isle", "games": 2, "workers": 1, **SHORT, "rules": {"round_limit": 2}}
    assert pl.sweep(pl.AI(agent, version=1), {"limit": [1, 2]}, **options).table.score.tolist() == [0, 0.5]
    tuned = pl.tune(pl.AI(agent, version=1), {"limit": (2, 9)}, trials=2, **options)
    assert tuned.runs.matches.reason.tolist() == ["round_limit"] * 4
