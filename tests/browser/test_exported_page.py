"""The exported page, opened from disk."""

import pytest
from playwright.sync_api import expect

import powargrid_lab as pl
from powargrid_lab.views.art import ART
from powargrid_lab.views.scenes.heat import heat

LIGHT = ART["themes"]["light"]
MARKUP = "</script></title><img src=x>"

TALKER = f"""
local scoring, text = require "scoring", "{MARKUP}"
function turn()
  print(text)
  Debug.warning("careful")
  local choice = scoring.decision(text)
  choice:add({{ x = 1, y = 1 }}, {{ [text] = 2000 }}, text)
  choice:add({{ x = 2, y = 1 }}, {{ small = 5 }})
  choice:add({{ x = 3, y = 1 }}, {{ bad = -2000 }})
  choice:add(nil, {{ small = 3000 }}, "wait")
  choice:takeBest(function(tile) return tile ~= nil, text end)
  scoring.decision("empty"):takeBest()
  Game.Build(text, 0, 1)
  error("oops")
end
"""


def field(side, sites, name="Field"):
    players = [{"plants": [site]} for site in sites]
    return pl.Map.from_dict({"name": name, "grid": f"{'.' * side}\n" * side, "players": players})


def test_it_steps_scrubs_and_shows_the_pieces_of_the_tables(export):
    match = pl.Match("isle", ["skirmish", "skirmish"], seed=1).play()
    viewer = export(match)
    viewer.expect_moment(0)
    viewer.button("Next action").click()
    viewer.expect_moment(0, 1)

    index = len(match.actions) // 2
    partway = pl.Match("isle", match.ais, match.seed)
    for _ in range(index):
        partway.step()
    viewer.root.get_by_label("Moment").fill(str(index))
    viewer.expect_moment(len(partway.turns), sum(partway.actions.turn == len(partway.turns)))
    assert viewer.part("power").all_inner_texts() == [str(power) for power in partway.state.each_player("power")]
    expect(viewer.canvas).to_have_accessible_name(
        f"The board in round {partway.state.round}, with {len(partway.pieces)} pieces"
    )
    for piece in partway.pieces.drop_duplicates(["piece", "player"]).itertuples():
        viewer.hover(piece.x, piece.y)
        expect(viewer.part("tile")).to_contain_text(f"({piece.x}, {piece.y}) {piece.player}{piece.piece}")
        expect(viewer.part("tile")).to_contain_text(f", {piece.hp}/")

    viewer.press("End", "ArrowRight")
    viewer.expect_moment(len(match.turns))
    expect(viewer.button("Next action")).to_be_disabled()


def test_a_volley_is_animated_and_then_leaves_the_plain_position(export, page):
    match = pl.Match("isle", ["daft_wullie", "daft_wullie"], seed=1).play()
    turn = match.events.query("event == 'destroyed'").turn.iloc[0]
    viewer = export(match)
    viewer.press(*["PageDown"] * (turn + 1))
    viewer.expect_moment(turn + 1)
    picture = "document.querySelector('canvas').toDataURL()"
    plain = page.evaluate(picture)

    page.emulate_media(reduced_motion="no-preference")
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    viewer.press("ArrowLeft", "ArrowRight")
    viewer.expect_moment(turn + 1)
    frames = set()
    for _ in range(3):
        page.clock.run_for(200)
        frames.add(page.evaluate(picture))
    assert len(frames - {plain}) == 3
    page.clock.run_for(3000)
    assert page.evaluate(picture) == plain


def test_scores_levels_and_markup_from_a_script(export, page, tmp_path):
    (tmp_path / "talker.lua").write_text(TALKER)
    ais = [pl.AI(tmp_path / "talker.lua", name=MARKUP), "random"]
    viewer = export(pl.Match(field(11, [[0, 0], [9, 9]], MARKUP), ais, seed=1).play())
    viewer.press("End")
    expect(viewer.part("caption")).to_contain_text("out of the game: script error")
    expect(viewer.part("message", "text")).to_contain_text([MARKUP, "careful", "oops"])
    assert len(set(viewer.part("message").evaluate_all("all => all.map((each) => getComputedStyle(each).color)"))) == 3

    viewer.press("ArrowDown")
    expect(viewer.part("ranked", "name").first).to_have_text("wait")
    expect(viewer.part("inspector")).to_contain_text(f"Not chosen: {MARKUP}")
    expect(viewer.part("tick")).to_contain_text(["−2000", "0", "2000"])
    strongest = [ART["heat"][sign][-1] for sign in ("positive", "negative")]
    assert [viewer.colour(x, 0.7) for x in (1, 3)] == strongest
    assert viewer.colour(1, 0.48) == LIGHT["ink"]  # the frame of the chosen tile
    assert viewer.colour(2, 0.7) not in (LIGHT["land"], *strongest)

    viewer.canvas.click(position=viewer.point(1, 1))
    viewer.part("header").hover()
    expect(viewer.part("verdict")).to_have_text("Chosen")
    for part in ("title", "players", "decisions", "term"):
        expect(viewer.part(part)).to_contain_text(MARKUP)
    assert MARKUP in page.title()
    expect(page.locator("img:not(#still > img)")).to_have_count(0)

    viewer.press("Escape", "ArrowUp")
    expect(viewer.part("inspector")).to_contain_text("There were no candidates.")


def test_eight_players_on_the_largest_board_in_both_themes(export, page):
    sites = [[x, y] for x in (0, 40, 80, 127) for y in (0, 127)]
    viewer = export(pl.Match(field(128, sites), ["random"] * 8, seed=1))
    expect(viewer.part("player")).to_have_count(8)
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        expect(viewer.root).to_have_attribute("data-theme", theme)
        assert len({viewer.colour(x - 0.3, y + 0.1) for x, y in sites}) == 8
    viewer.hover(127, 127)
    expect(viewer.part("tile")).to_contain_text("(127, 127) 7plant")


WEIGHER = f"""
function turn()
  Debug.grid("{MARKUP}", function(tile) return tile.y == 7 and (tile.x - 3) ^ 5 / 7 end)
  Debug.mark({{ x = 5, y = 5 }}, "{MARKUP}")
  local choice = require("scoring").decision("site")
  choice:add({{ x = 1, y = 1 }}, {{ prize = 50, danger = -20 }})
  choice:add({{ x = 3, y = 1 }}, {{ prize = 22, cover = 3 }}, "tower")
  choice:add({{ x = 5, y = 1 }}, {{ prize = 4, danger = -9 }})
  choice:takeBest()
end
"""


@pytest.fixture
def weighed(export, write):
    viewer = export(pl.Match(field(11, [[0, 0], [9, 9]]), [write("w.lua", WEIGHER), "random"], seed=1).step_turn())
    viewer.press("End")
    return viewer


def assert_coloured_as_in_python(viewer, values):
    overlay = heat(values)
    expect(viewer.part("tick")).to_have_text([label for _, label in overlay["legend"]["ticks"]])
    for x, y, colour, *_ in overlay["cells"]:
        assert list(bytes.fromhex(viewer.colour(x, y - 0.3)[1:])) == pytest.approx([*bytes.fromhex(colour[1:])], abs=1)


def test_why_not_here(weighed):
    weighed.pick(0)
    weighed.hover(3, 1)
    expect(weighed.part("why")).to_have_text("Why not here? It loses most on prize to (1, 1).")
    assert [text.split() for text in weighed.part("versus").all_inner_texts()] == [
        ["term", "here", "chosen", "gap"],
        ["prize", "22", "50", "−28"],
        ["cover", "3", "0", "+3"],
        ["danger", "0", "−20", "+20"],
        ["score", "25", "30", "−5"],
    ]
    weighed.hover(8, 3)
    expect(weighed.part("why")).to_contain_text("It was never scored: w.lua:4")


def test_sliders_reweight_the_heatmap(weighed):
    weighed.pick(0)
    slider = weighed.root.get_by_label("Weight of danger")
    slider.press("ArrowRight")
    expect(weighed.part("outcome")).to_have_text("(1, 1) would still lead, with 28.")
    slider.fill("2")
    expect(weighed.part("outcome")).to_have_text("tower at (3, 1) would lead, with 25. It was ranked 2.")
    assert_coloured_as_in_python(weighed, {(1, 1): 10, (3, 1): 25, (5, 1): -14})
    assert weighed.colour(3, 0.48) == LIGHT["chalk"]
    weighed.button("Reset").click()
    expect(weighed.part("ranked", "score")).to_have_text(["30", "25", "−5"])


def test_a_scripts_marks_and_grids(weighed, page):
    weighed.hover(5, 5)
    expect(weighed.part("drawn")).to_have_text(f"mark: {MARKUP}")
    assert weighed.colour(5.46, 5) == LIGHT["chalk"]
    weighed.press("ArrowDown")
    assert_coloured_as_in_python(weighed, {(x, 7): (x - 3) ** 5 / 7 for x in range(11)})
    weighed.hover(10, 7)
    expect(weighed.part("why")).to_have_text(f"{MARKUP}: 2401")
    expect(page.locator("img:not(#still > img)")).to_have_count(0)
