import re

import pytest

from core.errors import InputError
from packs.colour.maths import to_hex
from packs.exporting import export
from packs.exporting.merging import merge
from packs.held import Held
from packs.importing.css import root_variables
from packs.importing.files import read_theme
from packs.knobs import Vector
from packs.minting.mint import mint

DEEP = mint(Vector(radius=4, shadow=3, density=0, border=3, typography=3), Held("#b91c1c"), "Deep")
FLAT = mint(Vector(radius=0, shadow=0, density=1, typography=0), Held("#0f766e"), "Flat")

V4 = """@import "tailwindcss";
@import "tw-animate-css";
@custom-variant dark (&:is(.dark *));
@theme inline { --color-primary: var(--primary); --radius-sm: calc(var(--radius) * 0.6); --animate-wobble: wobble 1s }
:root {
\t--background: oklch(1 0 0); /* Café */
\t--primary :  oklch(0.2 0 0) /* ours */ !important;
\t--sidebar: var(--background);
\t--hero: "a;}b";
\t--font-sans: "Old; Sans", serif;
\t--radius: .625rem}
.dark { --background: black; --ring: grey }
.banner { --primary: gold; color: var(--primary) }
"""
V3 = """@tailwind base;
@layer base {
  :root { --background: 0 0% 100%; --primary: 222.2 47.4% 11.2%; --sidebar-background: 0 0% 98%; --radius: 0.5rem; }
  .dark { --background: 222.2 84% 4.9%; }
}
"""
SHEETS = [
    V4,
    V3,
    "\N{ZERO WIDTH NO-BREAK SPACE}" + V4.replace("\n", "\r\n").rstrip(),
    V4.replace(".dark {", "[data-theme='dark'] {"),
    V4.replace(
        ".dark { --background: black; --ring: grey }", "@media (prefers-color-scheme: dark) { :root { --ring: red } }"
    ),
    "@import 'tailwindcss';\n@import './theme.css';",
]


def merged(text, *packs):
    data = text.encode(errors="surrogateescape")
    for pack in packs:
        data = merge(data, pack, [], "globals", "../tailwind.config.js").stylesheet
    return data.decode(errors="surrogateescape")


@pytest.mark.parametrize("sheet", SHEETS)
def test_a_merged_stylesheet_holds_the_pack_whatever_was_merged_before(sheet):
    result = merged(sheet, FLAT)
    assert merged(sheet, DEEP, FLAT) == result == merged(result, FLAT)
    assert read_theme(result.replace("!important", "").encode()).pack == FLAT


def test_only_the_values_of_tokens_and_the_block_change():
    sheet = V4.replace("é", "\udce9").replace("\n", "\r\n")  # As Windows once saved it, which is not UTF-8.
    light, dark = FLAT.base.light, FLAT.base.dark
    expected = sheet
    for old, new in {
        "oklch(1 0 0)": light["background"],
        "oklch(0.2 0 0)": "#0f766e",
        "var(--background)": light["sidebar"],
        '"Old; Sans", serif': '"Inter", sans-serif',
        ".625rem": "0rem",
        "black": dark["background"],
        "grey": dark["ring"],
    }.items():
        expected = expected.replace(old, new)
    result = merged(sheet, FLAT)
    assert result[: result.index("/* fourup:start")] == expected + "\r\n"
    assert not re.search("(?<!\r)\n", result)


def test_rules_after_the_block_stay_after_it():
    after = ":root { --ring: red }\n.mine { color: red }\n"
    result = merged(merged(V4, DEEP) + after, FLAT)
    assert result.endswith("/* fourup:end */\n" + after.replace("red", FLAT.base.light["ring"], 1))


def test_a_dark_value_is_restated_where_the_block_would_override_it():
    block = merged(V4, FLAT).partition("fourup:start")[2].partition("*/")[2]
    assert root_variables(block, "dark")["ring"] == FLAT.base.dark["ring"]


def test_the_stylesheets_own_way_into_the_dark_mode_is_used():
    result = merged("@import 'tailwindcss';\n@custom-variant dark (&:where([data-mode=dark] *));", FLAT)
    assert "\n[data-mode=dark] {\n" in result
    assert "[data-mode=dark] .bg-destructive" in result
    assert ".dark" not in result


@pytest.mark.parametrize(("form", "own"), [("hsl", "0 0% 9%"), ("rgb", "23 23 23"), ("oklch", "0.2 0 0")])
def test_bare_channels_stay_channels_of_their_space(form, own):
    sheet = f"@import 'tailwindcss'; :root {{ --primary: {own}; }}"
    result = merged(sheet, DEEP, FLAT)
    assert result == merged(sheet, FLAT)
    assert to_hex(f"{form}({root_variables(result, 'light')['primary']})") == "#0f766e"
    assert f"--color-card: {form}(var(--card));" in result


def test_v3_gets_a_configuration_on_top_of_the_apps_own():
    result = merge(V3.encode(), DEEP, [], "globals", "../tailwind.config.ts")
    assert b'@config "./globals.tailwind.mjs";' in result.stylesheet
    config = result.files["globals.tailwind.mjs"].decode()
    assert 'import own from "../tailwind.config.ts";' in config
    assert "hsl(var(--primary-as-text) / <alpha-value>)" in config


def test_a_whole_export_takes_another_pack():
    assert read_theme(merged(export(DEEP, "css").decode(), FLAT).encode()).pack == FLAT


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("", "not a Tailwind stylesheet"),
        (":root { --primary: red } /* @tailwind base; */", "not a Tailwind stylesheet"),
        (V4 + ".open { color: red", "ends inside"),
        (V4 + "/* open", "ends inside"),
        (V4 + "/* fourup:start */", "one fourup:start"),
        (V4.replace("oklch(1 0 0)", "light-dark(white, black)"), "--background has both modes"),
        (V3.replace("0 0% 100%", "255, 255, 255"), "three channels with spaces"),
        (V3 + '@config "./other.js";', "its own @config"),
        (V4 + "/* fourup:start */ :root { --mine: 1px } /* fourup:end */", "holds --mine: move"),
    ],
)
def test_a_stylesheet_that_cannot_be_merged_into_is_refused(sheet, cause):
    with pytest.raises(InputError, match=cause):
        merged(sheet, FLAT)
