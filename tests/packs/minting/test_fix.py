import random

import pytest

from core.errors import MissingFontError
from packs.colour.maths import from_oklch, swatch
from packs.gates import check, colour_failures
from packs.importing.files import read_theme
from packs.minting.completing import completed, with_fonts_pinned
from packs.minting.fix import STEP, fix
from packs.tokens import COLOURS, MODES, Base
from tests.packs.edits import SOUND, edited


def test_a_pack_that_passes_is_left_alone():
    assert fix(SOUND) == (SOUND, ())


@pytest.mark.parametrize(
    ("mode", "token", "colour"),
    [
        ("light", "muted-foreground", "#8a93a6"),
        ("light", "input", "#e2e8f0"),
        ("dark", "destructive", "#dc2626"),
        ("dark", "card", "#050505"),
    ],
)
def test_one_bad_colour_moves_no_further_than_it_must(mode, token, colour):
    pack, changes = fix(edited(**{mode: {token: colour}}))
    assert check(pack).passed
    [change] = changes
    assert (change.mode, change.token, change.before) == (mode, token, colour)
    before, after = swatch(colour), swatch(change.after)
    assert after.chroma < 0.01 or after.hue == pytest.approx(before.hue, abs=5)
    short = from_oklch(after.lightness - 2 * STEP * (1 if change.lightness > 0 else -1), before.chroma, before.hue)
    assert not check(edited(**{mode: {token: short}})).passed


def test_a_faint_white_line_gains_opacity():
    pack, [change] = fix(edited(dark={"input": "#ffffff26"}))
    assert check(pack).passed
    assert change.after.startswith("#ffffff") and change.lightness == 0 < change.opacity < 0.25


def test_a_fill_gives_way_where_that_is_less_than_turning_its_text_over():
    _, changes = fix(edited({"accent": "#3b82f6", "accent-foreground": "#ffffff"}))
    assert [(change.token, change.lightness < 0) for change in changes] == [("accent", True)]


@pytest.mark.parametrize("seed", range(6))
def test_a_palette_of_chance_is_mended(seed):
    chance = random.Random(seed)

    def shaken(colour):
        return from_oklch(swatch(colour).lightness + chance.uniform(-0.2, 0.2), chance.uniform(0, 0.1), seed * 90)

    blocks = {mode: {name: shaken(getattr(SOUND.base, mode)[name]) for name in COLOURS} for mode in MODES}
    assert [str(failure) for failure in colour_failures(fix(edited(**blocks))[0].base)] == []


def test_completing_keeps_what_is_declared_and_supplies_colours_that_pass():
    theme = read_theme(b":root{--background:#e8e0d0;--foreground:#222;--primary:#6b2d0f;--radius:0}").pack
    pack, supplied = completed(theme)
    assert theme.base.light.items() <= pack.base.light.items()
    assert "success" in supplied["light"] and "primary" not in supplied["light"]
    assert check(pack).failures == ()


def test_a_theme_that_is_dark_by_default_becomes_the_dark_mode():
    pack, _ = completed(read_theme(b":root{--background:#101418;--foreground:#f5f5f5;--primary:#7ee0c0}").pack)
    assert pack.base.dark["background"] == "#101418"
    assert check(pack).failures == ()


def test_a_fallback_font_is_pinned_after_the_designers_own():
    base = Base(light={"font-sans": '"House Sans", sans-serif'})
    assert with_fonts_pinned(base, (), stand_in=False).light["font-sans"] == '"House Sans", "Inter", sans-serif'
    assert with_fonts_pinned(base, {"House Sans"}, stand_in=False) == base


def test_a_font_without_a_fallback_needs_a_stand_in():
    base = Base(light={"font-sans": '"House Sans"'})
    with pytest.raises(MissingFontError, match="House Sans"):
        with_fonts_pinned(base, (), stand_in=False)
    assert with_fonts_pinned(base, (), stand_in=True).light["font-sans"] == '"House Sans", "Inter"'
