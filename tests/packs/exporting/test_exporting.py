import json
import re
from dataclasses import replace
from io import BytesIO
from itertools import takewhile
from zipfile import ZipFile

import pytest
import tinycss2
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import InputError
from packs import exporting
from packs.colour.maths import swatch
from packs.dtcg import problems
from packs.exporting import FORMATS
from packs.fonts import face_of
from packs.held import Held
from packs.importing.files import read_theme
from packs.knobs import KNOBS, Vector
from packs.minting.mint import mint
from packs.pack import TEXT_STYLES, TextStyle
from packs.tokens import RADII

VECTORS = st.builds(
    Vector, **{name: (st.floats if knob.ordered else st.integers)(0, knob.top) for name, knob in KNOBS.items()}
)
PACK = mint(Vector(radius=3, density=2, typography=1), Held("teal"), "Lagoon")


TEXTS = [name for name in FORMATS if name != "zip"]


def export(pack, format):
    return exporting.export(pack, format).decode()


def again(pack, format):
    return read_theme(export(pack, format).encode(), "other-name")


@settings(derandomize=True, database=None, deadline=None, max_examples=15)
@given(VECTORS, st.from_regex("#[0-9a-f]{6}", fullmatch=True))
def test_export_then_import_gives_the_same_pack(vector, brand):
    pack = mint(vector, Held(brand))
    assert problems(export(pack, "dtcg")) == []
    for format in TEXTS:
        imported = again(pack, format)
        assert (imported.pack, imported.notes) == (pack, ())


@pytest.mark.parametrize("format", TEXTS)
def test_a_partial_theme_keeps_its_alpha_and_gains_only_the_steps_of_its_radius(format):
    pack = read_theme(b":root { --border: oklch(1 0 0 / 10%); --radius: 3px } .dark { --radius: 5px }").pack
    base = again(pack, format).pack.base
    assert (base.light.keys() - set(RADII), base.dark) == ({"border"}, {"radius": "5px"})
    assert swatch(base.light["border"]).alpha == pytest.approx(0.1)


@pytest.mark.parametrize("format", ["css", "shadcn", "dtcg"])
def test_a_colour_outside_srgb_is_kept(format):
    pack = read_theme(b"--primary: oklch(0.7 0.35 150); --ring: color(display-p3 1 0 0)").pack
    assert again(pack, format).pack.base == pack.base


@pytest.mark.parametrize("format", TEXTS)
def test_a_name_and_a_description_stay_text(format):
    words = 'Café */ body { color: red } /* </style> "x"'
    pack = replace(
        PACK, name=words, description=words, text={**TEXT_STYLES, "body": TextStyle("font-sans", 17, 300, 1.6)}
    )
    assert again(pack, format).pack == pack
    if format.startswith("css"):
        rules = tinycss2.parse_stylesheet(export(pack, format), skip_comments=True)
        assert "color: red" not in tinycss2.serialize(rules)
        assert "</style" not in export(pack, format)


def test_an_edited_export_is_placed_afresh():
    edited = export(PACK, "css").replace("--radius: 1rem", "--radius: 0rem")
    pack = read_theme(edited.encode()).pack
    assert (pack.name, pack.position.radius) == ("Lagoon", 0)


def test_v4_points_tailwinds_utilities_at_the_variables():
    css = export(PACK, "css")
    for line in (
        ":root {",
        ".dark {",
        "--color-primary: var(--primary);",
        "--default-border-width: var(--border-width);",
    ):
        assert line in css
    assert "--text-color-primary: var(--primary-as-text);" in css


def test_a_whole_stylesheet_imports_what_shadcn_needs_and_its_fonts_before_any_rule():
    rules = tinycss2.parse_stylesheet(export(PACK, "css"), skip_comments=True, skip_whitespace=True)
    leading = [rule.prelude[1].value for rule in takewhile(lambda rule: rule.lower_at_keyword == "import", rules)]
    assert leading[:3] == ["tailwindcss", "tw-animate-css", "shadcn/tailwind.css"]
    assert {"@fontsource/poppins/400-italic.css", "@fontsource/montserrat/700.css"} <= set(leading)


def test_a_registry_item_sets_again_all_that_another_pack_set():
    flat, deep = (
        json.loads(export(mint(Vector(shadow=level, density=level // 2, typography=1)), "shadcn")) for level in (0, 3)
    )
    for block in ("theme", "light", "dark"):
        assert flat["cssVars"][block].keys() == deep["cssVars"][block].keys()
    assert flat["css"].keys() == deep["css"].keys()
    assert flat["cssVars"]["dark"]["shadow-sm"] == "0 0 #0000"
    assert flat["dependencies"] == ["@fontsource/poppins", "@fontsource/montserrat", "@fontsource/jetbrains-mono"]


def test_the_archive_holds_each_format_and_every_font_that_it_names_with_a_licence():
    pack = mint(Vector(typography=4), name="Wire")
    archive = ZipFile(BytesIO(exporting.export(pack, "zip")))
    assert archive.read("wire/wire.json").decode() == export(pack, "shadcn")
    assert "add ./wire/wire.json" in archive.read("wire/README.md").decode()
    files = re.findall(r'url\("\./(.+)"\)', archive.read("wire/fonts.css").decode())
    faces = [face_of(archive.read(f"wire/{file}")) for file in files]
    assert {(face.family, face.weights[0]) for face in faces} == {("JetBrains Mono", w) for w in (400, 500, 600, 700)}
    assert b"SIL OPEN FONT LICENSE" in archive.read("wire/fonts/jetbrains-mono/LICENSE.txt")


def test_v3_has_bare_channels_and_the_configuration_that_reads_them():
    css = export(read_theme(b"--primary: #ff0000; --spacing: 5px").pack, "css-v3")
    extension = json.loads(css[css.index("\n{\n") : css.rindex("*/")])["theme"]["extend"]
    assert "--primary: 0 100% 50%;" in css
    assert extension["colors"] == {"primary": {"DEFAULT": "hsl(var(--primary) / <alpha-value>)"}}
    assert extension["padding"]["4"] == "calc(var(--spacing) * 4)"


def test_an_unknown_format_lists_the_known_ones():
    with pytest.raises(InputError, match="css, css-v3, shadcn, dtcg"):
        export(PACK, "scss")
