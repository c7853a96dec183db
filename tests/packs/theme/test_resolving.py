"""With every knob set: legibility everywhere, and each knob to its own channel."""

from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from packs.colour.maths import from_oklch, over, wcag
from packs.colour.palette import ROLES
from packs.gates import colour_failures, swatches
from packs.geometry import pixels
from packs.held import Held
from packs.knobs import KNOBS, Vector
from packs.minting.mint import MIDDLE
from packs.theme.position import estimate, shadow_level
from packs.theme.resolving import resolve
from packs.tokens import CHARTS, COLOURS, MODES, RADII, SHADOWS, STATUSES, TOKENS, TYPE, Base, is_inert

EMPTY = Base()
BRANDS = [from_oklch(0.6, 0.1, hue) for hue in range(5, 360, 20)]
LINES = ("border", "sidebar-border", "input")
COLOUR_KNOBS = ("contrast", "chroma", "border")
GROUPS = {
    COLOURS: COLOUR_KNOBS,
    RADII: ("radius",),
    SHADOWS: ("shadow",),
    TYPE: ("typography",),
    ("border-width",): ("border",),
    ("spacing",): ("density",),
}

every_mode = pytest.mark.parametrize("mode", MODES)


def tokens(mode, brand=None, **levels):
    return resolve(EMPTY, Vector(**levels).over(MIDDLE), Held(brand, exact_brand=False), mode).tokens


def both_modes(brand, **levels):
    return Base.model_construct(**{mode: tokens(mode, brand, **levels) for mode in MODES})


def levels_of(*knobs):
    for levels in product(*(range(KNOBS[knob].top + 1) for knob in knobs)):
        yield dict(zip(knobs, levels, strict=True))


def sweeps(knob, mode):
    """The colours at each level of a knob, for hues round the wheel and the ends of the other colour knobs."""
    others = [other for other in COLOUR_KNOBS if other != knob]
    for brand, ends in product(BRANDS[::2], product(*((0, KNOBS[other].top) for other in others))):
        held = dict(zip(others, ends, strict=True))
        yield [swatches(tokens(mode, brand, **held, **level)) for level in levels_of(knob)]


def tone(colour):
    return colour.luminance ** (1 / 3)


def rising(values, by=0):
    return all(after - before > by for before, after in pairwise(values))


def test_at_all_36000_vectors_each_token_depends_on_its_own_knobs_alone():
    """So the 100 vectors of the three colour knobs, in the next test, stand for all."""
    seen, count = {}, 0
    for levels in levels_of(*KNOBS):
        vector, count = Vector.model_construct(**levels), count + 1
        for mode in MODES:
            theme = resolve(EMPTY, vector, None, mode).tokens
            for group, (names, knobs) in enumerate(GROUPS.items()):
                values = [theme[name] for name in names]
                assert seen.setdefault((mode, group, *(levels[knob] for knob in knobs)), values) == values
    assert count == 36_000
    assert sorted(name for names in GROUPS for name in names) == sorted(TOKENS)
    assert all(is_inert(value) for values in seen.values() for value in values)


@pytest.mark.parametrize("brand", BRANDS)
def test_every_vector_passes_the_colour_gates(brand):
    for levels in levels_of(*COLOUR_KNOBS):
        base = both_modes(brand, **levels)
        assert [str(failure) for failure in colour_failures(base)] == [], levels
        for colours in (swatches(base.light), swatches(base.dark)):
            assert wcag(colours["muted-foreground"], colours["sidebar"]) >= 4.5


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.binary(min_size=3, max_size=3), st.floats(0, 4), st.floats(0, 4), st.floats(0, 3))
def test_so_do_decimal_levels_in_any_brand_colour(brand, contrast, chroma, border):
    assert not list(colour_failures(both_modes(f"#{brand.hex()}", contrast=contrast, chroma=chroma, border=border)))


@every_mode
def test_contrast_widens_the_gaps_and_leaves_chroma_and_lines(mode):
    for sweep in sweeps("contrast", mode):
        for one, other, step in (("foreground", "card", 0.025), ("card", "background", 0.01)):
            assert rising([abs(tone(colours[one]) - tone(colours[other])) for colours in sweep], step)
        assert rising([wcag(colours["muted-foreground"], colours["card"]) for colours in sweep])
        assert len({tuple(colours[name] for name in LINES) for colours in sweep}) == 1
        for name in COLOURS:
            # sRGB narrows towards black and white, where a colour has to give up chroma.
            chromas = [it[name].chroma for it in sweep if min(it[name].rgb) > 0.02 and max(it[name].rgb) < 0.99]
            assert max(chromas, default=0) - min(chromas, default=0) < 0.006, name


@every_mode
def test_chroma_adds_colour_and_leaves_luminance(mode):
    for sweep in sweeps("chroma", mode):
        assert rising([colours["primary"].chroma for colours in sweep], 0.004)
        for name in COLOURS:
            assert rising([colours[name].chroma for colours in sweep], -0.003), name
            tones = [tone(over(colours[name], colours["card"])) for colours in sweep]
            assert max(tones) - min(tones) < 0.012, name


@every_mode
def test_border_strengthens_lines_and_no_other_colour(mode):
    for sweep in sweeps("border", mode):
        for name in LINES:
            assert rising([wcag(over(colours[name], colours["card"]), colours["card"]) for colours in sweep])
        assert len({tuple(colours[name] for name in COLOURS if name not in LINES) for colours in sweep}) == 1


@every_mode
def test_the_shape_knobs_are_monotonic(mode):
    def sweep(knob, name):
        return [tokens(mode, **{knob: half / 2})[name] for half in range(2 * KNOBS[knob].top + 1)]

    for name in RADII:
        assert rising(map(pixels, sweep("radius", name)))
    assert rising(shadow_level(shadow, mode) for shadow in sweep("shadow", "shadow-sm"))
    assert rising(-pixels(unit) for unit in sweep("density", "spacing"))
    assert [pixels(width) for width in sweep("border", "border-width")] == [1, 1, 1, 2, 2, 3, 3]


def test_the_type_systems_share_no_body_or_heading_family():
    for name in ("font-sans", "font-heading"):
        assert len({tokens("light", **level)[name] for level in levels_of("typography")}) == 6


@every_mode
def test_at_no_chroma_only_statuses_and_charts_keep_their_colour(mode):
    for brand in BRANDS:
        for name, colour in swatches(tokens(mode, brand, chroma=0)).items():
            if name in STATUSES:
                assert colour.chroma > 0.08
                assert colour.hue == pytest.approx(ROLES[name].hue(0, mode), abs=3)
            else:
                assert colour.chroma > 0.03 if name in CHARTS else colour.chroma < 0.001


@pytest.mark.parametrize("knob", KNOBS)
def test_the_position_of_a_generated_theme_is_its_vector(knob):
    for level in levels_of(knob):
        found = estimate(both_modes(None, **level)).levels()
        assert found == pytest.approx(Vector(**level).over(MIDDLE).levels(), abs=0.3)
