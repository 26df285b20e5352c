"""A run's report, opened from disk."""

from playwright.sync_api import expect

import powargrid_lab as pl

MARKUP = '"></iframe><img src=x>'


def test_a_report_works_offline_on_a_narrow_screen(page, tmp_path):
    ais = {MARKUP: "random", "a_long_name_" * 12: "random"}
    runs = pl.tournament(ais, "isle", 2, rules={"round_limit": 2}, workers=1, progress=False)
    runs.report(path := tmp_path / "report.html", title=MARKUP, private=True)
    requests, errors = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error.message))
    page.set_viewport_size({"width": 820, "height": 700})
    page.goto(path.as_uri())
    expect(page.locator("h1")).to_have_text(MARKUP)
    expect(page.locator("tbody th")).to_have_text(list(ais))
    assert page.evaluate("[scrollY, document.documentElement.scrollWidth <= innerWidth]") == [0, True]
    page.locator("summary").click()
    expect(page.frame_locator("iframe").locator("canvas").first).to_be_visible()
    assert (requests, errors) == ([path.as_uri()], [])
