"""With some knobs unset, over a base of the kind that bundles and designers bring."""

import pytest

from core.errors import InputError
from packs.colour.maths import over, swatch, wcag
from packs.colour.pairs import PAIRS
from packs.colour.palette import HOUSE_BRAND
from packs.gates import swatches
from packs.held import Held
from packs.knobs import KNOBS, Vector
from packs.minting.mint import MIDDLE
from packs.theme.resolving import resolve
from packs.tokens import COLOURS, MODES, RADII, SHADOWS, TOKENS, TYPE, Base

PAGE = {"background": "#ffffff", "foreground": "#0a0a0a", "card": "#ffffff", "border": "#e5e5e5", "radius": "0.5rem"}
GREY = Base(light=PAGE | {"primary": "#171717", "primary-foreground": "#fafafa", "destructive": "#e7000b"})
LOUD = Base(
    light=PAGE
    | {"primary": "#f59e0b", "primary-foreground": "#000000", "accent": "#0066ff", "accent-foreground": "#ffffff"},
    dark={"background": "#171717", "foreground": "#e5e5e5", "primary": "#f59e0b", "primary-foreground": "#000000"},
)


def colours(base, brand=None, mode="light", **levels):
    return swatches(resolve(base, Vector(**levels), Held(brand), mode).tokens)


def test_no_knobs_give_the_base_with_its_gaps_filled():
    theme = resolve(GREY, Vector(), None, "light")
    assert theme.moved == frozenset()
    assert tuple(theme.tokens) == TOKENS
    assert GREY.light.items() <= theme.tokens.items()


@pytest.mark.parametrize(
    ("knob", "own"),
    [
        ("contrast", COLOURS),
        ("radius", RADII),
        ("shadow", SHADOWS),
        ("border", ("border", "sidebar-border", "input", "border-width")),
        ("typography", TYPE),
        ("density", ("spacing",)),
        ("chroma", COLOURS),
    ],
)
def test_one_knob_moves_only_its_own_tokens(knob, own):
    before, after = (resolve(LOUD, Vector.of(levels), None, "light") for levels in ({}, {knob: KNOBS[knob].top}))
    changed = {name for name in TOKENS if before.tokens[name] != after.tokens[name]}
    assert changed and changed <= after.moved <= set(own)


@pytest.mark.parametrize("mode", MODES)
def test_levels_are_absolute(mode):
    assert resolve(GREY, MIDDLE, Held("teal"), mode) == resolve(LOUD, MIDDLE, Held("teal"), mode)


def test_chroma_alone_colours_a_grey_base_in_the_house_hue_at_its_own_luminance():
    before, after = colours(GREY), colours(GREY, chroma=4)
    assert after["primary"].chroma > 0.08
    assert after["primary"].hue == pytest.approx(swatch(HOUSE_BRAND).hue, abs=3)
    for name in COLOURS:
        assert after[name].luminance == pytest.approx(before[name].luminance, abs=0.006)


@pytest.mark.parametrize("level", range(5))
@pytest.mark.parametrize("brand", [None, "crimson"])
@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("base", [GREY, LOUD])
def test_contrast_alone_leaves_all_text_legible(base, mode, brand, level):
    found = colours(base, brand, mode, contrast=level)
    for pair in PAIRS:
        if pair.ink.endswith("foreground") and pair.opacity == 1:
            assert pair.measure(found)[0] >= 4.5, pair


def test_a_darker_canvas_swallows_neither_lines_nor_error_text():
    found = colours(GREY, contrast=4)
    assert wcag(found["destructive"], found["background"]) >= 4.5
    for surface in ("background", "card"):
        assert wcag(over(found["border"], found[surface]), found[surface]) == pytest.approx(1.26, abs=0.02)


def test_contrast_does_not_turn_an_amber_button_brown():
    assert colours(LOUD, contrast=4)["primary"] == swatch("#f59e0b")


def test_a_brand_colour_shows_on_a_black_button():
    primary = colours(GREY, "crimson")["primary"]
    assert primary.chroma > 0.15
    assert primary.hue == pytest.approx(swatch("crimson").hue, abs=2)


def test_a_base_without_a_dark_mode_gets_a_designed_one():
    found = colours(GREY, mode="dark")
    assert found["background"].luminance < found["card"].luminance < 0.05
    assert all(pair.holds(found) for pair in PAIRS)


def test_a_brand_that_is_no_colour_is_refused():
    with pytest.raises(InputError, match="brand 'blurple' is not a colour") as caught:
        resolve(GREY, Vector(), Held("blurple"), "light")
    assert caught.value.field == "brand"
