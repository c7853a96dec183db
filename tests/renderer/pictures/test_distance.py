import numpy as np
import pytest
from coloraide import Color

from renderer.pictures.distance import FLARE, VISIBLE, as_seen, decode, distances, is_blank, oklab
from tests.renderer.pictures.drawing import picture


def distance(first, second, css_width=200):
    return distances([as_seen(first, css_width), as_seen(second, css_width)])[0, 1]


@pytest.mark.parametrize("colour", ["#ffffff", "#000000", "#2563eb", "#dc2626", "#737373"])
def test_oklab_agrees_with_coloraide(colour):
    lit = Color("srgb-linear", [FLARE + (1 - FLARE) * light for light in Color(colour).convert("srgb-linear").coords()])
    found = oklab(decode(picture(colour, size=(1, 1))).ravel())[:, 0]
    assert np.allclose(found, lit.convert("oklab").coords(), atol=1e-3)


def test_every_pair_is_measured():
    found = distances([as_seen(picture(grey), 200) for grey in ("#ffffff", "#eeeeee", "#cccccc", "#ffffff")])
    assert list(found) == [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)]
    assert found[0, 2] > found[0, 1] > found[0, 3] == 0


def test_empty_canvas_does_not_thin_a_change():
    button = ("#2563eb", 10, 10, 80, 32)
    small, large = (distance(picture(size=size), picture("#ffffff", button, size=size), size[0]) for size in SIZES)
    assert small == large > VISIBLE


SIZES = ((200, 120), (1440, 900))


def test_the_device_scale_does_not_count():
    once = distance(picture(), picture("#ffffff", ("gray", 10, 10, 40, 20)))
    twice = distance(picture(size=(400, 240)), picture("#ffffff", ("gray", 20, 20, 80, 40), size=(400, 240)))
    assert once == twice


def test_a_speck_is_invisible():
    assert 0 < distance(picture(), picture("#ffffff", ("#dddddd", 10, 10, 2, 2))) < VISIBLE


def test_a_picture_with_one_mark_is_not_blank():
    assert is_blank(picture("#101010"))
    assert not is_blank(picture("#101010", ("#202020", 9, 9, 1, 1)))
