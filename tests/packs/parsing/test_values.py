import pytest

from core.errors import InputError
from packs.colour.maths import to_hex
from packs.parsing.colours import colour
from packs.parsing.lengths import pixels
from packs.parsing.values import plain


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("#F00", "#ff0000"),
        ("#ff0000FF", "#ff0000"),
        ("RebeccaPurple", "#663399"),
        ("transparent", "#00000000"),
        ("rgba(255, 0, 0, .2)", "#ff000033"),
        ("hsl(0.5turn 100% 50%)", "#00ffff"),
        ("hwb(120 0% 0%)", "#00ff00"),
        ("color(srgb 0 0 1 / 20%)", "#0000ff33"),
        ("oklch(100% 0 0/.2)", "#ffffff33"),
        ("oklch(62.8% 64.4% 29.23deg)", "#ff0000"),
        ("oklch(1 0 none)", "#ffffff"),
        ("0 100% 50%", "#ff0000"),
        ("240deg, 100%, 50%", "#0000ff"),
        ("0 0% 100% / 20%", "#ffffff33"),
        ("0 0% 100", "#ffffff"),
        ("37 99 235", "#2563eb"),
        ("0.628 0.2577 29.23", "#ff0000"),
        ("color-mix(in srgb, red 20%, transparent)", "#ff000033"),
        ("color-mix(in srgb, red, blue 80%)", "#3300cc"),
        ("rgb(from #102030 b g r / calc(alpha / 5))", "#30201033"),
        ("hsl(calc(60 * 2) 100% 50%)", "#00ff00"),
        ("--alpha(#000 / 20%)", "#00000033"),
        ("light-dark(#111, #eee)", "#111111"),
    ],
)
def test_every_spelling_of_a_colour_is_read_with_its_alpha(written, meant):
    assert to_hex(colour(written)) == meant


def test_a_colour_that_eight_bits_cannot_hold_is_kept_as_written():
    assert colour("oklch(0.7 0.35 150 / 10%)") == "oklch(0.7 0.35 150 / 10%)"


@pytest.mark.parametrize(
    "written",
    [
        "",
        "#12",
        "bleu",
        "currentColor",
        "url(x)",
        "red blue",
        "color-mix(in srgb, red, 5%)",
        "lab(50 1 1e999)",
        "rgb(1e999 0 0)",
    ],
)
def test_what_is_no_colour_is_refused(written):
    with pytest.raises(InputError):
        colour(written)


@pytest.mark.parametrize(
    ("written", "size"),
    [
        (".625rem", 10),
        ("0", 0),
        ("6PT", 8),
        ("calc(1rem - 2 * 3px)", 10),
        ("clamp(2px, 1rem, 8px)", 8),
        ("calc(infinity * 1px)", 9999),
    ],
)
def test_lengths_are_worked_out(written, size):
    assert pixels(written) == size


@pytest.mark.parametrize("written", ["0.5", "50%", "1vw", "calc(1px / 0)", "calc(1rem -2px)", "1px 2px", "calc()"])
def test_a_length_that_is_ambiguous_or_needs_a_page_is_refused(written):
    with pytest.raises(InputError):
        pixels(written)


@pytest.mark.parametrize(
    ("token", "written", "meant"),
    [
        ("radius-sm", "calc(0rem - 4px)", "0px"),
        ("tracking-normal", "0.8px", "0.05em"),
        ("tracking-normal", "normal", "0em"),
        ("font-serif", "Source Serif 4, 'PT Serif', SERIF", '"Source Serif 4", "PT Serif", serif'),
        ("shadow-sm", "none", "0 0 #0000"),
        ("shadow-sm", "black 0 .25rem, inset 0 0 0 1px #fff", "0px 4px 0px 0px #000000, inset 0px 0px 0px 1px #ffffff"),
    ],
)
def test_values_get_one_plain_form(token, written, meant):
    assert plain(token, written) == meant
    assert plain(token, meant) == meant
