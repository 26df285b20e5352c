"""Playing a human's turn in JupyterLab."""

from browser.viewer import Viewer
from playwright.sync_api import expect

from powargrid_lab.views.art import ART

LAND = ART["themes"]["light"]["land"]


class Player(Viewer):
    def click(self, x, y):
        self.ready()
        self.canvas.click(position=self.point(x, y))

    def ready(self):
        expect(self.part("hand")).not_to_have_attribute("aria-busy", "true")

    def expect_power(self, power):
        expect(self.part("who")).to_contain_text(f"{power} power")
        self.ready()


def test_a_human_plays_a_turn(open_notebook, page):
    notebook = open_notebook(
        [
            "import powargrid_lab as pl\n"
            "match = pl.Match('isle', ['human', 'daft_wullie'], seed=1, rules={'round_limit': 2})\n"
            "match.controller()",
            "match.controller()",
        ]
    )
    notebook.run()
    first, second = Player(notebook.cell(0)), Player(notebook.cell(1))

    # Legal tiles are marked, and a refusal gives the engine's reason.
    first.expect_power(70)
    assert first.colour(2.3, 2.3) != LAND == first.colour(2.3, 3.3)
    first.click(5, 5)
    expect(first.part("note")).to_have_text("No powered piece of yours is beside it")

    # Both views hold the one turn.
    first.click(2, 2)
    second.expect_power(60)
    second.button("Undo").click()
    first.expect_power(70)

    # A cannon is placed, aimed with its range on show, built and charged.
    first.press("5")
    first.click(2, 2)
    first.hover(4, 2)
    assert first.colour(6.3, 2.3) != LAND == first.colour(7.3, 2.7)
    first.click(4, 2)
    first.expect_power(30)
    first.click(2, 2)
    first.expect_power(10)
    first.button("Overcharge").click()
    first.click(8, 1)
    first.expect_power(30)
    expect(first.part("forecast")).to_have_text("If you end now: 1 damage taken, 30 power lost, 1 charge wasted.")

    # A click puts a hint's heatmap away, and a click on the past does nothing.
    first.press("1", "h")
    expect(first.part("advice")).to_contain_text("skirmish would")
    first.ready()
    first.root.get_by_label("Hint from").select_option("champion")  # it scores something even with so little power
    first.press("h")
    expect(first.part("advice")).to_contain_text("champion would")
    expect(first.part("legend")).to_be_visible()
    first.click(8, 2)
    expect(first.part("legend")).to_have_count(0)
    first.press("ArrowLeft")
    first.click(8, 2)
    first.button("Skip to now").click()
    second.expect_moment(0, 3)

    # Two views end the turn at once. It ends once, and the enemy's turn is animated.
    page.emulate_media(reduced_motion="no-preference")
    first.root.evaluate(
        """(root) => {
            window.moments = [];
            new MutationObserver(() => moments.push(root.dataset.moment)).observe(root, { attributes: true });
            document.querySelectorAll(".pg-end-turn").forEach((button) => button.click());
        }"""
    )
    expect(first.part("status")).to_contain_text("Round 2")
    first.expect_power(120)
    assert "1,1" in page.evaluate("moments")
    mine = notebook.evaluate("match.actions.query('player == 0').action.tolist()")
    assert mine == ["build", "charge", "overcharge", "end"]
    assert notebook.evaluate("match.actions.direction[0]") == "east"

    page.emulate_media(reduced_motion="reduce")
    first.press("Enter")
    expect(second.part("result")).to_contain_text("A draw")
