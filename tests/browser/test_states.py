"""The viewer shows the state that each script says it is in."""

from playwright.sync_api import expect

import powargrid_lab as pl

LUA = """function turn()
  Debug.state("<b>look</b>")
  require("scoring").decision("site"):takeBest()
  Debug.state("build")
  Game.Build("line", 2, 2)
  Debug.state("rest")
end"""


def agent(game):
    game.show_state("waiting")


def test_states_follow_the_moment_and_the_picked_decision(export, write):
    viewer = export(pl.Match("isle", [write("mine.lua", LUA), agent], seed=1, rules={"round_limit": 2}).play())
    states = viewer.part("state")
    expect(states).to_have_count(0)
    viewer.button("Next action").click()
    expect(states).to_have_text(["build"])
    viewer.pick(0)
    expect(states).to_have_text(["<b>look</b>"])
    for expected in (["rest"], ["rest", "waiting"], ["build", "waiting"]):
        viewer.button("Next action").click()
        expect(states).to_have_text(expected)
