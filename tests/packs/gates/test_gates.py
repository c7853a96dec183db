import json
from dataclasses import replace

import pytest

from packs.colour.maths import from_oklch, swatch
from packs.colour.pairs import LABEL, PAIRS, Pair
from packs.dtcg import write_pack
from packs.fonts import Face
from packs.gates import check, swatches
from packs.gates.tones import pairing_failures
from packs.minting.completing import with_fonts_pinned
from packs.pack import TextStyle
from packs.tokens import COLOURS
from tests.packs.edits import SOUND, edited


def with_ramp(*tones):
    return replace(SOUND, ramps={"grey": {str(step): from_oklch(tone, 0, 0) for step, tone in enumerate(tones, 1)}})


def with_body(size, line_height):
    return replace(SOUND, text={**SOUND.text, "body": TextStyle("font-sans", size, 400, line_height)})


def test_a_sound_pack_passes_and_says_which_gates_need_a_browser():
    report = check(SOUND)
    assert report.passed and not report.complete
    assert [gate.id for gate in report.gates if gate.status == "not run"] == ["H", "J"]


@pytest.mark.parametrize(
    ("gate", "token", "mode", "pack"),
    [
        ("B", "spacing", "light", edited({"spacing": None})),
        ("B", "ring", "light", edited({"ring": None}, {"ring": None})),
        ("C", "input", "light", edited({"input": "#aaaaaa"})),
        ("C", "input", "light", edited({"input": "#00000040"})),
        ("D", "muted-foreground", "dark", edited(dark={"muted-foreground": "#a1a1a1"})),
        ("E", "grey.3", None, with_ramp(0.9, 0.7, 0.75, 0.3)),
        ("E", "grey.4", None, with_ramp(0.9, 0.8, 0.7, 0.45)),
        ("F", "card", "dark", edited(dark={"card": "#050505"})),
        ("G", "font-sans", None, edited({"font-sans": '"No Such Sans", sans-serif'})),
        ("G", "font-heading", None, edited({"font-heading": '"Noto Sans Lao"'})),
        ("G", "text.body", None, with_body(11, 1.5)),
        ("G", "text.body", None, with_body(16, 1.1)),
        ("H", "spacing", "light", edited({"spacing": "2px"})),
        ("H", "border-width", "light", edited({"border-width": "1.5px"})),
        ("H", "radius-lg", "light", edited({"radius-lg": "3px"})),
        ("I", "success", "light", edited({"success": "#6b6400"})),
        ("I", "chart-2", "dark", edited(dark={"chart-2": SOUND.base.dark["chart-1"]})),
    ],
)
def test_a_pack_fails_one_gate_alone(gate, token, mode, pack):
    failures = check(pack).failures
    assert {failure.gate for failure in failures} == {gate}
    assert (token, mode) in {(failure.token, failure.mode) for failure in failures}


@pytest.mark.parametrize(
    "token",
    [
        {"$type": "color", "$value": "{nowhere}"},
        {"$type": "color", "$value": "{extra}"},
        {"$type": "dimension", "$value": "wide"},
    ],
)
def test_a_file_fails_gate_a_alone(token):
    source = json.dumps(json.loads(write_pack(SOUND)) | {"extra": token}).encode()
    assert {(failure.gate, failure.token) for failure in check(SOUND, source=source).failures} == {("A", "extra")}


def test_a_ratio_just_short_is_not_rounded_up():
    failures = check(edited({"card": "#ffffff", "card-foreground": "#777777"})).failures
    assert "C card-foreground (light): ratio 4.47 on card, below the 4.5 for body text" in map(str, failures)


def test_a_state_is_measured_over_what_lies_under_it():
    colours = swatches({"background": "#000", "card": "#fff", "primary": "#000", "primary-foreground": "#fff"})
    hover = Pair("primary-foreground", "primary", LABEL, 0.5, "card")
    assert hover.measure(colours)[0] == pytest.approx(3.98, abs=0.01)


def test_every_colour_but_the_dividers_is_in_the_table():
    assert set(COLOURS) - {name for pair in PAIRS for name in pair.tokens} == {"border", "sidebar-border"}


def test_gate_g_weighs_the_font_that_draws_the_text_and_not_the_emoji_behind_it():
    base = edited({"font-sans": '"House Sans", system-ui, "Apple Color Emoji", "Segoe UI Symbol"'}).base
    pinned = with_fonts_pinned(base, (), stand_in=False)
    assert pinned.light["font-sans"].startswith('"House Sans", "Inter", system-ui')
    assert check(replace(SOUND, base=pinned)).passed


def test_an_added_font_satisfies_gate_g():
    assert check(edited({"font-sans": '"House Sans", sans-serif'}), [Face("House Sans", (100, 900), False)]).passed


@pytest.mark.parametrize(
    "invert",
    [
        lambda colour: from_oklch(1 - colour.lightness, colour.chroma, colour.hue),
        lambda colour: "#" + bytes(round(255 - 255 * channel) for channel in colour.rgb).hex(),
    ],
)
def test_a_mere_inversion_is_no_dark_mode(invert):
    light = swatches(SOUND.base.light)
    failures = pairing_failures(light, {name: swatch(invert(colour)) for name, colour in light.items()})
    assert any("inverted" in failure.message for failure in failures)


def test_a_role_in_one_mode_only_is_unpaired():
    failures = check(edited(dark={"info": None})).failures
    assert {(failure.gate, failure.token, failure.mode) for failure in failures} == {
        ("B", "info", "dark"),
        ("F", "info", "dark"),
    }


def test_a_pack_of_the_first_release_passes_and_hears_what_is_new():
    report = check(edited({"radius-4xl": None}))
    assert report.passed and "Export it again to get radius-4xl (1.625rem)" in report.notes[0]
    assert check(SOUND).notes == ()


def test_it_hears_which_of_its_failures_are_new():
    report = check(edited({"radius-4xl": None, "sidebar": "#c4c4c4", "sidebar-foreground": "#000000"}))
    assert "The check of muted-foreground on sidebar (light) is new" in report.notes[1]
