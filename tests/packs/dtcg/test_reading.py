import json

import pytest

from core.errors import InputError
from packs.dtcg import read_pack, write_pack
from packs.knobs import Vector
from packs.minting.mint import mint
from packs.tokens import Base

LIGHT = {"background": "#ffffff", "foreground": "#000000", "primary": "#123456", "primary-foreground": "#eeeeee"}
DARK = {"background": "#000000", "foreground": "#ffffff", "primary": "#abcdef", "primary-foreground": "#111111"}


def tokens(values):
    return {name: {"$value": value} for name, value in values.items()}


def read(root):
    return read_pack(json.dumps(root)).base


def resolver(light, dark):
    return {
        "version": "2025.10",
        "sets": {"base": {"sources": [{"color": tokens({"background": "#808080"})}]}},
        "modifiers": {"theme": {"contexts": {"light": [light], "dark": [dark]}, "default": "light"}},
        "resolutionOrder": [{"$ref": "#/sets/base"}, {"$ref": "#/modifiers/theme"}],
    }


@pytest.mark.parametrize(
    "root",
    [
        {"light": tokens(LIGHT), "dark": tokens(DARK)},
        {"color": {"semantic": tokens(LIGHT), "Dark Mode": tokens(DARK)}},
        {"Acme": {"Light": {"colors": tokens(LIGHT)}, "Dark": {"colors": tokens(DARK)}}},
        {name: tokens({"light": LIGHT[name], "dark": DARK[name]}) for name in LIGHT},
        {name: {"$value": LIGHT[name], "$extensions": {"mode": {"dark": DARK[name]}}} for name in LIGHT},
        {"light": tokens(LIGHT), "dark": {"$extends": "{light}", **tokens(DARK)}},
        {"light": tokens(LIGHT), "dark": tokens(DARK), "button": tokens({"background": "red"})},
        resolver({"color": tokens(LIGHT)}, {"color": tokens(DARK)}),
    ],
)
def test_a_designers_file_gives_the_same_theme_however_it_is_grouped(root):
    assert read(root) == Base(light=LIGHT, dark=DARK)


def test_roles_are_found_under_their_usual_names_and_values_in_any_draft():
    shadow = {"color": "{blue.500}", "offsetX": "0", "offsetY": {"value": 0.25, "unit": "rem"}, "blur": 8, "spread": 0}
    base = read(
        {
            "blue": tokens({"500": {"colorSpace": "hsl", "components": [240, 100, 50], "alpha": 0.2}}),
            "color": {
                "primary": tokens({"$root": "{blue.500}", "foreground": "white", "dark": "navy"}),
                "cardForeground": {"$value": {"colorSpace": "srgb", "components": [0.87, 0, 0], "hex": "#de0000"}},
                "text": tokens({"secondary": "grey"}),
            },
            "borderRadius": tokens({"default": 8, "sm": "0.25rem"}),
            "fontFamily": tokens({"body": ["Work Sans", "sans-serif"]}),
            "shadows": tokens({"md": shadow}),
        }
    )
    assert base == Base(
        light={
            "primary": "#0000ff33",
            "primary-foreground": "#ffffff",
            "card-foreground": "#de0000",
            "muted-foreground": "#808080",
            "radius": "8px",
            "radius-sm": "0.25rem",
            "font-sans": '"Work Sans", sans-serif',
            "shadow-md": "0px 4px 8px 0px #0000ff33",
        }
    )


@pytest.mark.parametrize(
    ("root", "cause"),
    [
        (tokens({"primary": "{gone}"}), "primary cannot be read: it refers to gone"),
        (tokens({"primary": {"value": 1, "unit": "px"}}), "not a value for primary"),
        ({"sea": tokens(LIGHT), "sand": tokens(LIGHT)}, r"several themes \(sea, sand\)"),
        (resolver({"$ref": "light.json"}, {}), "'light.json', outside this file"),
        ({**tokens(LIGHT), "$extensions": {"fourup": {"format": 2}}}, "upgrade fourup"),
    ],
)
def test_an_unusable_file_is_refused_with_the_cause(root, cause):
    with pytest.raises(InputError, match=cause):
        read(root)


def test_a_packs_roles_are_aliases_so_that_an_edit_to_a_primitive_reaches_them():
    root = json.loads(write_pack(mint(Vector())))
    node = root
    for step in root["light"]["color"]["primary"]["$value"].strip("{}").split("."):
        node = node[step]
    node["$value"] = {"colorSpace": "srgb", "components": [1, 0, 0]}
    assert read(root).light["primary"] == "#ff0000"


def test_sorting_a_files_keys_leaves_its_ramps_in_order():
    pack = mint(Vector())
    again = read_pack(json.dumps(json.loads(write_pack(pack)), sort_keys=True))
    assert again == pack
    assert list(again.ramps["brand"]) == list(pack.ramps["brand"])
