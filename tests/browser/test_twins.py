"""What is worked out both in Python and in the browser gives the same answer, for one list of values."""

import json
import random

import pytest

import powargrid_lab as pl
from powargrid_lab.analysis import weighting
from powargrid_lab.analysis.why_not import why_not
from powargrid_lab.play.locating import FoundDecision
from powargrid_lab.players.log import Candidate, Decision
from powargrid_lab.views import assets
from powargrid_lab.views.art import mix
from powargrid_lab.views.scenes import field_scene, options
from powargrid_lab.views.scenes.candidates import as_columns
from powargrid_lab.views.scenes.heat import heat, short

HALVES = [0.125, 0.375, 0.5, 1.125, 2.5, 10.25, 12.75, 102.5, 103.5, 12250, 12350, 1.25e6, 1234.5, 1234567.5, 1.015625]
EDGES = [0, 0.00999, 0.01, 0.996, 2.675, 99.96, 100, 9999.5, 1e4, 999_499, 999_500, 999_999.7]
EDGES += [1e-6, 7.1e-15, 1e15, 3e24]
_random = random.Random(1)
OTHERS = [round(_random.random(), _random.randint(1, 9)) * 10.0 ** _random.randint(-8, 9) for _ in range(200)]
VALUES = [sign * float(value) for value in HALVES + EDGES + OTHERS for sign in (1, -1)]
SMALL = [0, 1, 3, -7, 0.1, 0.2, -0.3, 0.3, 102.5, 49, 1 / 3]


@pytest.fixture
def in_browser(page):
    """Calls a JavaScript function on each row of arguments. It can use all that the viewer's screen imports."""

    def in_browser(function, rows):
        calls = f"return JSON.parse(rows).map((row) => ({function})(...row));"
        return page.evaluate(f"(rows) => {{ {assets.module('viewer/screen.js')}\n{calls} }}", json.dumps(rows))

    return in_browser


def plain(data):
    return json.loads(json.dumps(data))


def test_numbers_and_names_are_written_alike(in_browser):
    assert in_browser("tileLabel", [[value] for value in VALUES]) == [short(value) for value in VALUES]
    rows = [(value, digits) for value in VALUES for digits in (1, 4, 6, 10)]
    assert in_browser("formatScore", rows) == [weighting.format_score(*row).replace("-", "−") for row in rows]
    names = [(place, option) for place in (None, (0, 0), (3, 4)) for option in (None, "", "tower")]
    assert in_browser("(...row) => candidateName(row)", names) == [weighting.candidate_name(*row) for row in names]


@pytest.mark.parametrize("scores", [False, True])
def test_heatmaps_are_coloured_alike(in_browser, scores):
    shades = [("#000103", "#010204", share / 16) for share in range(17)]
    assert in_browser("mix", shades) == [mix(*row) for row in shades]
    choose = random.Random(2)
    lists = [choose.sample(pool, size) for pool in (VALUES, SMALL, HALVES) for size in (1, 2, 3, 8) for _ in range(25)]
    lists += [list(range(129)), [1000.1, 1000.3], [1e12, 1e12 + 1], [1e-5, 1.001e-5]]
    lists += [choose.choices(VALUES, k=40), *(list(range(-90, top)) for top in (-5, 1, 9))]
    rows = [([(x, 0, value) for x, value in enumerate(values)], None, scores) for values in lists]
    for values, theirs in zip(lists, in_browser("heatOfValues", rows), strict=True):
        ours = plain(heat({(x, 0): value for x, value in enumerate(values)}, scores=scores))
        ours["legend"]["ticks"] = [[pytest.approx(at, abs=1e-4), label] for at, label in ours["legend"]["ticks"]]
        assert theirs == ours, values


def test_fields_are_coloured_alike(in_browser):
    cases = [
        (values, key) for key in field_scene.every_key() for values in ([1], [0, 0.07, 0.5], [1, 2, 300], [-1, 0.3])
    ]
    drawn = in_browser("heatOfValues", [([(x, 0, at) for x, at in enumerate(values)], key) for values, key in cases])
    for (values, key), theirs in zip(cases, drawn, strict=True):
        ours = plain(heat({(x, 0): value for x, value in enumerate(values)}, key))
        ours["legend"]["ticks"] = [[pytest.approx(at, abs=1e-4), label] for at, label in ours["legend"]["ticks"]]
        assert theirs == ours


LABELS = [None, "plant", "tower", "tower, two charges", "cannon east", "cannon west", "constructor", *"abcde"]


def test_options_are_narrowed_and_marked_alike(in_browser):
    choose, cases = random.Random(5), []
    for size in list(range(1, len(LABELS) + 1)) * 8:
        labels = choose.sample(LABELS, size)
        cases.append(([((x, 0), choose.choice(labels)) for x in range(20)], labels))
    assert in_browser("leadersOf", cases) == [plain(options.leaders(dict(best), all)._asdict()) for best, all in cases]
    pairs = [(Candidate(0, label, 0, {}, True, None), option) for label in LABELS for option in [*LABELS, "cannon"]]
    assert in_browser("isOfOption", pairs) == [options.is_of(*pair) for pair in pairs]


def test_candidates_come_out_of_their_columns_exactly_as_they_went_in(in_browser):
    choose, decisions = random.Random(6), []
    for size in (0, 1, 5, 300):
        candidates = []
        for _ in range(size):
            terms = {name: choose.choice([*SMALL, 3e24]) for name in choose.sample("abc", choose.randint(0, 3))}
            reason = choose.choice([None, "outscored", "outscored", "too dear"])
            tile, label = choose.choice([None, *range(9)]), choose.choice(LABELS[:3])
            candidates.append(Candidate(tile, label, float(sum(sorted(terms.values()))), terms, not reason, reason))
        decisions.append(Decision(0, "site", None, candidates))
    read = in_browser("readCandidates", [(as_columns(each.candidates), {"grid": ["." * 9]}) for each in decisions])
    for decision, theirs in zip(decisions, read, strict=True):
        rows = [(*decision.candidates[number], number) for number in decision.ranking()]
        assert theirs == plain([(None if tile is None else (tile, 0), *rest) for tile, *rest in rows])


def random_decision(choose):
    return logged([{name: choose.choice(SMALL[:8]) for name in choose.sample("abc", size)} for size in (2, 1, 0, 3)])


def logged(terms):
    """The best of four candidates was chosen, as the scoring module would log it."""
    scores = [sum(sorted(each.values())) for each in terms]
    best = scores.index(max(scores))
    reasons = [None if tile == best else "a better one was chosen" for tile in range(4)]
    candidates = [Candidate(at, None, scores[at], terms[at], at == best, reasons[at]) for at in range(4)]
    return Decision(0, "site", "m.lua:1", candidates)


def as_scene(decision):
    return {"candidates": [((n, 0), *decision.candidates[n][1:], n) for n in decision.ranking()]}


def test_weights_give_the_same_scores_and_order(in_browser):
    choose = random.Random(3)
    cases = [(random_decision(choose), {name: choose.randint(-10, 50) / 10 for name in "ab"}) for _ in range(300)]
    weigh = "(decision, weights) => reweighted(decision, new Map(Object.entries(weights))).candidates"
    found = in_browser(weigh, [(as_scene(decision), weights) for decision, weights in cases])
    for (decision, weights), theirs in zip(cases, found, strict=True):
        ours = weighting.reweighted(decision, weights)
        assert theirs == plain(as_scene(ours)["candidates"])
        assert all(weighting.score_of(each) == round(each.score, 6) for each in ours.candidates)


def test_a_card_and_why_not_give_the_same_reason_and_terms(in_browser):
    choose, board = random.Random(4), pl.load_map("isle").start()
    decisions = [random_decision(choose) for _ in range(150)]
    decisions.append(logged([{"a": 0.3}, {"a": 0.1, "b": 0.2}, {}, {}]))
    read = """(decision) => {
        const card = make("div", "", ...explanation(decision.candidates[1], decision));
        return [".pg-verdict", ".pg-why", ".pg-term .pg-name"].map((part) =>
            [...card.querySelectorAll(part)].map((each) => each.textContent));
    }"""
    reasons = set()
    for decision, card in zip(decisions, in_browser(read, [[as_scene(each)] for each in decisions]), strict=True):
        (verdict,), (why,), terms = card
        found = why_not(FoundDecision(0, None, decision), board, decision.ranking()[1])
        reasons.add(reason := verdict.removeprefix("Not chosen: "))
        assert f": {reason}." in found.answer
        assert terms == list(found.table.index)
        assert ("better" in reason) == ("loses most" in why) == ("lost most" in found.answer)
        assert "e-" not in repr(found)
    assert reasons == {
        "a better one was chosen",
        "an equal one was listed first",
        "an equal one led by a rounding error",
    }
