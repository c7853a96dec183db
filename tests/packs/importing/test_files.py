import json

import pytest

from core.errors import InputError
from packs.importing.css import root_variables
from packs.importing.files import read_theme
from packs.parsing.variables import reading_of
from packs.tokens import Base

LIGHT = "--background: #fff; --primary: #123456; --radius: 0.5rem; --font-sans: Inter, sans-serif;"
DARK = "--background: #000; --primary: #abcdef;"
CSS = f":root {{ {LIGHT} }}\n.dark {{ {DARK} }}\n"
BASE = Base(
    light={"background": "#ffffff", "primary": "#123456", "radius": "0.5rem", "font-sans": '"Inter", sans-serif'},
    dark={"background": "#000000", "primary": "#abcdef"},
)
VARS = {
    "theme": {"font-sans": "Inter, sans-serif"},
    "light": {"background": "0 0% 100%", "primary": "#123456", "radius": "0.5rem"},
    "dark": {"--background": "black", "primary": "#abcdef"},
}


def read(content, name="theme.css"):
    return read_theme((content if isinstance(content, str) else json.dumps(content)).encode(), name)


@pytest.mark.parametrize(
    "css",
    [
        CSS,
        CSS.upper().replace("INTER", "Inter"),
        f"@tailwind base; @layer base {{ {CSS} }}",
        f".dark {{ {DARK} }} :root, :host {{ {LIGHT} }}",
        f"html {{ {LIGHT} }} [data-theme=dark] {{ {DARK} }}",
        f':root {{ {LIGHT} }} html[data-mode="dark"] {{ {DARK} }}',
        f":root {{ {LIGHT} }} @media (prefers-color-scheme: dark) {{ :root:not(.light) {{ {DARK} }} }}",
        f":root {{ {LIGHT} @variant dark {{ {DARK} }} }}",
        f":root {{ {LIGHT} &.dark {{ {DARK} }} }}",
        f".theme-ocean {{ {LIGHT} }} .dark .theme-ocean {{ {DARK} }}",
        f"npx shadcn add https://themes.example/a.json\n\n{CSS}",
        f"{CSS} @theme {{ --font-mono: var(--font-mono), monospace; }}",
        CSS + "a, b, c, d, e, f {" * 14 + "--radius: 9px" + "}" * 14,
        f"{LIGHT} .dark {{ {DARK} }}",
        CSS.replace(" ", "\N{NO-BREAK SPACE}"),
        f"```css\n{CSS}```",
        f"<style lang='scss'>\n// It's the theme\n{CSS}</style>",
        f"@import url(//fonts.example/a;b); /* // */ {CSS}",
        f":root {{ --primary: red; }} {CSS} @layer base {{ :root {{ --radius: 9px; }} }}",
        f"{CSS} @media print {{ :root {{ --primary: red; }} }} .card {{ --radius: 9px; }}",
        f"{CSS} @theme inline {{ --color-ring: var(--ring); --font-sans: var(--font-sans); }}",
        f"@theme {{ {LIGHT.replace('--b', '--color-b').replace('--p', '--color-p')} }}"
        f".dark {{ {DARK.replace('--', '--color-')} }}",
        ":root { --ink: light-dark(#123456, #abcdef); --background: light-dark(white, black);"
        "--primary: var(--ink); --radius: var(--unset, .5rem); --font-sans: Inter, sans-serif }",
    ],
)
def test_a_stylesheet_gives_the_same_theme_however_it_is_laid_out(css):
    assert read(css).pack.base == BASE


@pytest.mark.parametrize(
    "item",
    [
        {"name": "a", "type": "registry:theme", "cssVars": VARS},
        {"cssVars": {"light": {"primary": "red"}}, "cssVarsV4": VARS},
        {"styles": VARS},
        VARS,
        {"items": [{"name": "button"}, {"cssVars": VARS}]},
        {"type": "registry:file", "files": [{"path": "theme.css", "content": CSS}]},
    ],
)
def test_a_registry_item_gives_the_same_theme(item):
    imported = read(item, "named-wrongly.css")
    assert (imported.format, imported.pack.base) == ("shadcn", BASE)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", [CSS, json.dumps({"cssVars": VARS}, indent=1)])
def test_a_file_saved_on_windows_is_read(text, encoding):
    assert read_theme(text.replace("\n", "\r\n").encode(encoding)).pack.base == BASE


def test_a_partial_theme_keeps_to_what_it_declares_and_says_what_it_lacks():
    imported = read({"title": "Forest Green", "cssVars": {"light": {"primary": "#008000", "primry": "red"}}})
    assert (imported.pack.id, imported.pack.brand) == ("forest-green", "#008000")
    assert imported.pack.base == Base(light={"primary": "#008000"})
    assert "no colours for dark mode" in imported.notes[0]
    assert "--primry" in imported.notes[1]


def test_a_theme_is_named_for_its_file_and_placed_in_knob_space():
    square, round_ = (read(f"--radius: {size};", "themes/Acme Web.css").pack for size in ("0", "1.5rem"))
    assert (square.id, square.position.radius, round_.position.radius) == ("acme-web", 0, 4)


def in_a_bundle(css):
    return reading_of(root_variables(css, "light"), {}, {}).base


def test_variables_that_the_build_sets_are_known_in_a_file_but_not_guessed_in_a_bundle():
    css = ":root { --primary: var(--color-blue-600); --font-mono: var(--font-geist-mono); }"
    assert read(css).pack.base.light == {
        "primary": "oklch(54.6% 0.245 262.881)",
        "font-mono": '"Geist Mono", monospace',
    }
    assert in_a_bundle(css) == Base()


DOUBLING = "".join(f"--v{n}: var(--v{n + 1}) var(--v{n + 1});" for n in range(60))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "sets none of the shadcn tokens"),
        ("body { color: red }", "sets none of the shadcn tokens"),
        (":root { --primary: #12; }", "--primary is '#12', but it is not a CSS colour"),
        (":root { --primary: red\n --ring: blue; }", "--primary is"),
        (":root { --radius: 0.5; }", "not a length"),
        (":root { --primary: var(--acme); }", "does not set --acme"),
        (":root { --primary: var(--ring); --ring: var(--primary); }", "refers to itself"),
        (f":root {{ --primary: var(--v0); {DOUBLING} --v60: red; }}", "longer than"),
        (":root { --font-sans: 'a</style>', 'b{}'; }", "not a font family"),
        (".a { --primary: red } .b { --primary: blue }", r"several themes \(.a, .b\)"),
        ('{"cssVars": {"light": {"primary": "red",}}}', "not valid JSON.*trailing comma.*line 1 column 40"),
        ('// Ours\n{"cssVars": {}}', "not valid JSON.*line 1"),
        ('{"a":' * 5000 + "1" + "}" * 5000, "nested more than"),
        ({"cssVars": {"light": ["red"]}}, "must be objects"),
        ({"items": [{"name": "a", "cssVars": VARS}, {"name": "b", "cssVars": VARS}]}, r"several themes \(a, b\)"),
        ({"cssVars": VARS, "meta": {"fourup": {"format": 2}}}, "format 2, and this fourup reads 1"),
    ],
    ids=lambda given: str(given)[:40],
)
def test_an_unusable_file_is_refused_with_its_name_and_the_cause(content, cause):
    with pytest.raises(InputError, match=f"^acme.css cannot be used as a theme: .*{cause}"):
        read(content, "acme.css")


def test_a_bundles_stylesheet_loses_only_the_token_that_is_unreadable():
    assert in_a_bundle(":root { --primary: #12; --ring: red }") == Base(light={"ring": "#ff0000"})
