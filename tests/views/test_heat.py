from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from powargrid_lab.views.scenes.heat import heat, short


def overlay(*values):
    return heat({(x, 0): value for x, value in enumerate(values)})


def colours(*values):
    return [bytes.fromhex(colour[1:]) for _, _, colour, _, _ in overlay(*values)["cells"]]


def test_small_scores_can_be_told_apart_beside_a_huge_one():
    lightness = [sum(colour) for colour in colours(5, 10, 150, 2000)]
    assert all(lighter - darker > 25 for lighter, darker in pairwise(lightness))
    legend = overlay(5, 10, 150, 2000)["legend"]
    assert legend["log"]
    assert [label for _, label in legend["ticks"]] == ["5", "100", "2000"]


def test_close_scores_use_the_whole_ramp_and_distinct_labels():
    assert colours(1000.1, 1000.3) == colours(1, 2)
    labels = [label for _, label in overlay(1000.1, 1000.3)["legend"]["ticks"]]
    assert len(set(labels)) == len(labels)


def test_one_score_has_a_legend_of_one_colour():
    assert set(overlay(7)["legend"]["colours"]) == {overlay(7)["cells"][0][2]}


@settings(derandomize=True, deadline=None)
@given(st.lists(st.floats(-1e15, 1e15) | st.integers(-3000, 3000), min_size=1, max_size=6))
def test_any_scores_get_a_legend_and_the_hue_of_their_sign(values):
    places = [place for place, _ in overlay(*values)["legend"]["ticks"]]
    assert places == sorted(places)
    assert 0 <= places[0] <= places[-1] <= 1
    for value, (_, green, blue) in zip(values, colours(*values), strict=True):
        if abs(value) > 1e-6 * max(1, *map(abs, values)):
            assert (green > blue) == (value > 0)


def test_labels_fit_on_a_tile():
    values = [0, -0.0, 5, -2.5, 0.125, 2000, 12345, 3e9, 1e-5]
    assert [short(value) for value in values] == ["0", "0", "5", "−2.5", "0.12", "2000", "12.3k", "3e9", "1e−5"]
