"""Whatever a file holds, reading it gives a pack that every format can carry, or an `InputError`."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import InputError
from packs.dtcg import problems, write_pack
from packs.exporting import FORMATS, export
from packs.importing.files import read_theme
from packs.knobs import Vector
from packs.minting.mint import mint
from packs.theme.resolving import resolve
from packs.tokens import TOKENS

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

PIECES = (
    "red #abc #1234 0 1 .5 -3 1e9 1e999 50% 4px 1rem 9deg none from in srgb oklch inset Inter 'a' serif r l "
    'rgb( hsl( oklch( lab( color( color-mix( light-dark( calc( min( var( --ring --radius --alpha( ( ; { } \\ " <'
)
VALUES = st.lists(st.sampled_from(PIECES.split()), min_size=1, max_size=8).map(" ".join)
KEYS = st.sampled_from(["$value", "$ref", "$type", "$extends", "$root", "light", "primary", "items", "sources"])
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.floats()
    | VALUES
    | st.sampled_from(["{light}", "{shape.radius}", "#/ramp", "\ud800"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=5,
)
PACK = mint(Vector())


def assert_usable(text):
    try:
        pack = read_theme(text.encode()).pack
    except InputError as error:
        assert str(error).startswith("theme cannot be used as a theme: ")
        return
    assert resolve(pack.base, Vector(contrast=1), None, "dark").tokens.keys() == set(TOKENS)
    assert problems(write_pack(pack)) == []
    for format in FORMATS.keys() - {"zip"}:
        assert read_theme(export(pack, format)).pack.base.light.keys() == pack.base.light.keys()


@settings(seeded, max_examples=500)
@given(st.sampled_from(["primary", "ring", "radius", "spacing", "shadow-sm", "font-sans", "tracking-normal"]), VALUES)
def test_any_value_in_a_stylesheet(token, value):
    assert_usable(f":root {{ --card: white; --{token}: {value}; }}")


@settings(seeded, max_examples=80)
@given(st.sampled_from(["dtcg", "shadcn"]), st.randoms(use_true_random=False), JSON)
def test_any_part_of_a_json_file_replaced(format, random, part):
    root = node = json.loads(export(PACK, format))
    while True:
        key = random.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not (node[key] and isinstance(node[key], dict | list)) or random.random() < 0.2:
            break
        node = node[key]
    node[key] = part
    assert isinstance(problems(json.dumps(root)), list)
    assert_usable(json.dumps(root))


@seeded
@given(st.dictionaries(KEYS | st.sampled_from(["cssVars", "resolutionOrder", "$extensions", "files"]), JSON))
def test_any_json(root):
    assert isinstance(problems(json.dumps(root)), list)
    assert_usable(json.dumps(root))
