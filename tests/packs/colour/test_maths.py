import pytest
from coloraide import Color
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import InputError
from packs.colour.maths import apca, as_glaze, at_luminance, from_oklch, over, swatch, wcag

colours = st.binary(min_size=3, max_size=3).map(lambda codes: f"#{codes.hex()}")
seeded = settings(derandomize=True, deadline=None, max_examples=60)


@pytest.mark.parametrize(
    ("text", "surface", "lc"),
    [  # The test values that apca-w3 publishes for 0.0.98G-4g.
        ("#888", "#fff", 63.056469930209424),
        ("#fff", "#888", -68.54146436644962),
        ("#000", "#aaa", 58.146262578561334),
        ("#aaa", "#000", -56.24113336839742),
        ("#123", "#def", 91.66830811481631),
        ("#def", "#123", -93.06770049484275),
        ("#123", "#444", 8.32326136957393),
        ("#444", "#123", -7.526878460278154),
    ],
)
def test_apca_gives_the_published_values(text, surface, lc):
    assert apca(swatch(text), swatch(surface)) == pytest.approx(lc, abs=1e-9)


@seeded
@given(colours, colours)
def test_measures_agree_with_coloraide(one, other):
    assert wcag(swatch(one), swatch(other)) == pytest.approx(Color(one).contrast(other), rel=1e-3)
    assert swatch(one)[3:5] == pytest.approx(Color(one).convert("oklch").coords()[:2], abs=1e-3)


@seeded
@given(colours)
def test_a_colour_is_made_again_from_its_measures(colour):
    known = swatch(colour)
    for made in (
        from_oklch(known.lightness, known.chroma, known.hue),
        at_luminance(known.luminance, known.chroma, known.hue),
    ):
        assert Color(made).delta_e(colour, method="ok") < 0.05


@seeded
@given(st.floats(0.01, 0.95), st.floats(0, 360))
def test_too_much_chroma_is_given_up_and_luminance_is_kept(luminance, hue):
    assert swatch(at_luminance(luminance, 0.5, hue)).luminance == pytest.approx(luminance, abs=0.005)


@seeded
@given(colours, colours)
def test_a_glaze_looks_like_its_colour(colour, below):
    painted = over(swatch(as_glaze(swatch(colour), swatch(below))), swatch(below))
    assert painted.rgb == pytest.approx(swatch(colour).rgb, abs=1.01 / 255)


@pytest.mark.parametrize("text", ["#F00", " Red ", "rgb(255 0 0)", "0 100% 50%", "oklch(62.8% 0.2577 29.23deg)"])
def test_any_spelling_is_read(text):
    assert swatch(text).hex == "#ff0000"


@pytest.mark.parametrize("text", ["", "reddish", "#12", "rgb(1e999 0 0)x", "oklch(1e300 1e300 0)"])
def test_what_is_no_colour_is_refused(text):
    with pytest.raises(InputError, match="is not a colour"):
        swatch(text)
