import powargrid_lab as pl
from powargrid_lab.engine.missions import Structure
from powargrid_lab.views.scenes import mission_scene, scene


def texts(match):
    return [text.get_text() for text in match.draw().axes[0].texts]


def test_a_still_names_each_standing_structure_once_and_gives_the_orders(write):
    match = pl.Match("temple", [write("idle.lua", "function turn() end"), None], seed=0)
    before = texts(match)
    assert (before.count("wall"), before.count("idol")) == (1, 1)
    assert "Player 0: protect the idol; survive round 16.\nPlayer 1: destroy the idol." in before
    assert any(text.startswith("Raiders mean to") for text in before)
    assert not {"wall", "idol"} & set(texts(match.play()))
    assert [each["hp"] for each in scene.ground(match.state)["structures"]] == [12, 10]


def test_a_structure_is_drawn_joined_up_with_its_name_on_its_widest_row():
    ell = Structure("ell", 0, 5, ((0, 0), (0, 1), (1, 1)))
    ground = mission_scene.ground([ell], [[(3, 3)], [(3, 3), (4, 3)]])
    (drawn,) = ground["structures"]
    assert [slab for slab in drawn["slabs"] if any(slab[2:])] == [(0, 0, 0, 1), (0, 1, 1, 0)]
    assert drawn["plate"] == (0.5, 1, 2)
    assert ground["forbidden"] == [(3, 3, [0, 1]), (4, 3, [1])]
