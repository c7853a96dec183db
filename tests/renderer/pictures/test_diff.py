import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from renderer.pictures.diff import MAX_REGIONS, ROUNDING, diff
from renderer.pictures.distance import delta, oklab
from tests.renderer.pictures.drawing import picture


def boxes(difference):
    return [(region.x, region.y, region.width, region.height) for region in difference.regions]


def test_equal_pictures_have_no_difference():
    found = diff(picture(), picture(), 0).difference
    assert (found.pixels, found.largest, found.regions) == (0, 0, ())


@pytest.mark.parametrize(("before", "after"), [("#ffffff", "#f5f5f5"), ("#000000", "#0a0a0a"), ("#2563eb", "#2f63eb")])
def test_a_faint_change_of_colour_is_caught(before, after):
    assert diff(picture(before), picture(after)).difference.share == 1


def test_one_step_of_rounding_is_forgiven_for_any_colour():
    chance = np.random.default_rng(0)
    colours = chance.integers(1, 255, (200_000, 4))
    rounded = colours + chance.choice([-1, 1], colours.shape)
    first, second = (oklab(codes.astype(np.uint8).view(np.uint32).ravel()) for codes in (colours, rounded))
    assert delta(first, second).max() < ROUNDING


def test_no_tolerance_catches_one_step_in_one_channel():
    before, after = picture(), picture("#ffffff", ("#fffffe", 5, 5, 1, 1))
    assert diff(before, after).difference.pixels == 0
    assert diff(before, after, 0).difference.pixels == 1


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers(0, 150), st.integers(0, 90), st.integers(1, 50), st.integers(1, 30))
def test_a_region_is_the_exact_box(x, y, width, height):
    found = diff(picture(), picture("#ffffff", ("#e5e5e5", x, y, width, height))).difference
    assert boxes(found) == [(x, y, width, height)]
    assert found.pixels == found.regions[0].pixels == width * height


def test_near_changes_are_one_region_and_the_largest_is_first():
    after = picture("#ffffff", ("black", 2, 2, 2, 2), ("black", 100, 50, 5, 9), ("black", 108, 50, 5, 9))
    assert boxes(diff(picture(), after).difference) == [(100, 50, 13, 9), (2, 2, 2, 2)]


def test_regions_are_capped_and_pixels_are_not():
    dots = [("black", x, y, 1, 1) for x in range(0, 200, 25) for y in range(0, 120, 25)]
    found = diff(picture(), picture("#ffffff", *dots)).difference
    assert (len(found.regions), found.pixels) == (MAX_REGIONS, len(dots))


def test_what_only_one_picture_has_is_changed():
    found = diff(picture(size=(200, 120)), picture(size=(190, 130))).difference
    assert (found.before, found.after) == ((200, 120), (190, 130))
    assert found.pixels == 10 * 120 + 190 * 10


def test_a_change_far_down_a_long_page_is_found():
    size = (300, 9000)
    after = picture("#ffffff", ("#eeeeee", 0, 8990, 300, 1), size=size)
    assert boxes(diff(picture(size=size), after).difference) == [(0, 8990, 300, 1)]


def test_the_overlay_is_clear_where_nothing_changed():
    after = picture("#ffffff", ("black", 0, 0, 1, 1), ("#f5f5f5", 1, 0, 1, 1))
    overlay = Image.open(io.BytesIO(diff(picture(), after).overlay())).convert("RGBA")
    strong, faint, same = (overlay.getpixel((x, 0))[3] for x in range(3))
    assert strong > faint > same == 0
