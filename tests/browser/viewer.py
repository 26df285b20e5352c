"""The viewer of a match, as a user handles it."""

from playwright.sync_api import expect


class Viewer:
    def __init__(self, within):
        self.root = within.locator(".pg-viewer")
        self.canvas = self.root.locator("canvas")
        expect(self.canvas).to_be_visible()

    def part(self, *names):
        """The elements of class `pg-<name>`, each name inside the one before."""
        return self.root.locator(" ".join(f".pg-{name}" for name in names))

    def button(self, label):
        return self.root.get_by_role("button", name=label, exact=True)

    def press(self, *keys):
        for key in keys:
            self.root.press(key)

    def expect_moment(self, turn, step=0):
        expect(self.root).to_have_attribute("data-moment", f"{turn},{step}")

    def pick(self, decision):
        self.root.locator(f"[data-decision='{decision}']").click()

    def point(self, x, y):
        """Where a point of the board is on the canvas. Whole numbers are the centres of tiles."""
        origin, tile = (float(self.canvas.get_attribute(f"data-{name}")) for name in ("origin", "tile"))
        return {"x": origin + (x + 0.5) * tile, "y": origin + (y + 0.5) * tile}

    def hover(self, x, y):
        self.canvas.hover(position=self.point(x, y))

    def colour(self, x, y):
        pixel = self.canvas.evaluate(
            """(canvas, { x, y }) =>
                [...canvas.getContext("2d").getImageData(x * devicePixelRatio, y * devicePixelRatio, 1, 1).data]""",
            self.point(x, y),
        )
        return "#" + bytes(pixel[:3]).hex()
