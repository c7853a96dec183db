"""Token files as Figma, Tokens Studio and Terrazzo save them."""

import json

import pytest

from core.errors import InputError
from packs.dtcg import problems
from packs.dtcg.reading import Guide
from packs.importing.files import read_theme

DAY = {"background": "#fdfaf5", "foreground": "#1a1a1a", "primary": "#b91c1c"}
NIGHT = {"background": "#101014", "foreground": "#f4f4f5", "primary": "#f87171"}
PALETTE = {"sand.50": "#fdfaf5", "sand.950": "#1a1a1a", "brand.400": "#f87171", "brand.600": "#b91c1c"}


def tree(values, key="$value", **properties):
    root = {}
    for path, value in values.items():
        *groups, name = path.split(".")
        node = root
        for group in groups:
            node = node.setdefault(group, {})
        node[name] = {key: value, **properties}
    return root


def studio(values):
    return tree(values, "value", type="color")


def figma(mode, values):
    return tree(values, **{"$extensions": {"com.figma.variableId": "1"}}) | {
        "$extensions": {"com.figma.modeName": mode}
    }


def imported(root, *pairs, select=()):
    several = all(name.endswith(".json") for name in root)
    data = {name: json.dumps(each).encode() for name, each in root.items()} if several else json.dumps(root).encode()
    return read_theme(data, "tokens", Guide.of(pairs, select))


def read(root, *pairs, select=()):
    base = imported(root, *pairs, select=select).pack.base
    return dict(base.light), dict(base.dark)


def theme(name, *sets, group=None):
    return {"name": name, "group": group, "selectedTokenSets": {"core": "source"} | dict.fromkeys(sets, "enabled")}


ALIASED = {"background": "{sand.50}", "foreground": "{sand.950}", "primary": "{brand.600}"}
SETS = {"core": studio(PALETTE), "a": studio(ALIASED), "b": studio(NIGHT | {"primary": "{brand.400}"})}
THEMES = [theme("Light", "a"), theme("Dark", "b")]
CONTEXTS = {"light": [{"$ref": "./modes/a.json"}], "dark": [{"$ref": "modes/b.json"}], "dark-dimmed": [tree(DAY)]}
RESOLVER = {"resolutionOrder": [{"sources": [{"$ref": "core.json#/in"}]}, {"contexts": CONTEXTS, "default": "light"}]}


@pytest.mark.parametrize(
    "root",
    [
        SETS | {"$themes": THEMES},
        {f"tokens/{name}.json": each for name, each in (SETS | {"$themes": THEMES, "$metadata": {}}).items()},
        {"core": SETS["core"], "light": SETS["a"], "dark": SETS["b"], "$themes": []},
        {"core": SETS["core"], "light": SETS["a"], "dark": SETS["b"], "$themes": [theme("Primitives")]},
        {"core": SETS["core"], "Dark Mode": SETS["b"], "semantic": SETS["a"]},
        {"1.json": figma("Dark", NIGHT), "2.json": figma("Light", ALIASED), "3.json": figma("Value", PALETTE)},
        {
            "light.json": tree(DAY),
            "dark.json": tree(NIGHT),
            "en.json": tree({"greeting": "Hello"}),
            "de.json": tree({"greeting": "Hallo"}),
        },
        {"r.json": RESOLVER, "core.json": {"in": SETS["core"]}, "modes/a.json": SETS["a"], "modes/b.json": SETS["b"]},
        {"light": tree(DAY), "shared": tree(NIGHT), "dark": {"$ref": "#/shared"}},
    ],
)
def test_sets_files_and_themes_give_each_mode_its_own_colours(root):
    assert read(root) == (DAY, NIGHT)


def test_a_groups_ref_passes_the_format_gate():
    colour = {"$type": "color", "$value": {"colorSpace": "srgb", "components": [0, 0, 0]}}
    assert problems(json.dumps({"a": {"ink": colour}, "b": {"$ref": "#/a", "more": colour}})) == []


def test_a_reference_leaves_out_the_name_of_its_set():
    root = {"global": tree({"teal": "#0f766e"}), "light": tree({"background": "#fff", "primary": "{teal}"})}
    assert read(root | {"$metadata": {"tokenSetOrder": ["global", "light"]}})[0]["primary"] == "#0f766e"


def test_of_several_brands_one_has_to_be_selected():
    root = SETS | {"c": studio({"primary": "#0f766e"})}
    root["$themes"] = [theme("Acme Light", "a"), theme("Acme Dark", "b"), theme("Zeta Light", "a", "c")]
    with pytest.raises(InputError, match=r"several themes \(Acme Light, Zeta Light\).*--select"):
        read(root)
    assert read(root, select=["acme"]) == (DAY, NIGHT)
    assert read(root, select=["Zeta"]) == (DAY | {"primary": "#0f766e"}, {})
    with pytest.raises(InputError, match="no theme called Beta, only Acme Light"):
        read(root, select=["Acme", "Beta"])


@pytest.mark.parametrize(
    "names",
    [
        ("surface.background", "content.primary", "action.primary.background"),
        ("BG.Primary", "Text.Primary", "BG.Brand"),
        ("color.bg.default", "color.text.default", "color.bg.primary.default"),
        ("bgColor.default", "fgColor.default", "button.primary.bgColor.rest"),
        ("Acme.Surface.Page", "Acme.Text.Body", "Acme.Brand.Main"),
        ("md.sys.color.surface", "md.sys.color.on-surface", "md.sys.color.primary"),
    ],
)
def test_roles_are_found_under_the_names_that_design_systems_use(names):
    found = imported(tree(dict(zip(names, DAY.values(), strict=True))))
    assert found.pack.base.light == DAY
    assert f"background={names[0]}" in found.notes[0]


def test_a_text_colour_is_never_the_primary_nor_a_tint_a_status():
    ink = {"content.primary": "#1a1a1a", "content.secondary": "#555555", "content.accent": "#075985"}
    fills = {"surface.background": "#fdfaf5", "surface.success": "#f0fdf4", "surface.warning": "#fffbeb"}
    light, _ = read(tree(ink | fills | {"content.success": "#15803d", "action.primary.background": "#b91c1c"}))
    assert light == DAY | {"muted-foreground": "#555555", "success": "#15803d"}


def test_groups_of_fills_and_of_inks_are_one_theme():
    fills = {"BG.Primary": "#fdfaf5", "BG.Secondary": "#f0f0f0", "BG.Info": "#eff6ff", "BG.Warning": "#fffbeb"}
    inks = {"Text.Primary": "#1a1a1a", "Text.Secondary": "#555555", "Text.Info": "#1d4ed8", "Text.Warning": "#92400e"}
    light, _ = read(tree(fills | inks))
    assert (light["background"], light["foreground"], light["info"]) == ("#fdfaf5", "#1a1a1a", "#1d4ed8")
    assert "primary" not in light


def test_a_palette_is_refused_with_candidates_and_then_read_by_a_mapping():
    with pytest.raises(InputError, match=r"background may be sand\.50 \(#fdfaf5\).*--map") as refusal:
        read(tree(PALETTE))
    assert {"foreground=sand.950", "primary=brand.600"} <= set(refusal.value.allowed)
    assert read(tree(PALETTE), "background=Sand/50", "foreground=sand.950", "primary=600") == (DAY, {})


def test_a_background_is_not_invented_while_the_file_may_have_one():
    root = tree({"primary": "#b91c1c", "foreground": "#1a1a1a", "surface.paper": "#fdfaf5", "surface.well": "#eee"})
    with pytest.raises(InputError, match=r"background may be surface\.paper \(#fdfaf5\), surface\.well"):
        read(root)
    assert "background" not in read(root, "background=none")[0]


def test_a_strong_accent_is_offered_as_the_primary_and_is_no_hover_fill():
    root = tree({"surface.page": "#fdfaf5", "text.default": "#1a1a1a", "accent": "#b91c1c"})
    with pytest.raises(InputError, match="primary may be accent"):
        read(root)
    assert read(root, "primary=accent") == (DAY, {})


def test_a_mapping_follows_the_modes_or_names_one():
    root = {"light": tree(DAY | {"cta": "#0f766e"}), "dark": tree(NIGHT | {"cta": "#5eead4"})} | tree(PALETTE)
    assert [mode["primary"] for mode in read(root, "primary=cta")] == ["#0f766e", "#5eead4"]
    assert [mode["primary"] for mode in read(root, "dark.primary=brand.600")] == ["#b91c1c", "#b91c1c"]
    assert read(root, "background=sand.50") == (DAY, NIGHT)


@pytest.mark.parametrize(
    ("pair", "cause"),
    [("primary=brand.650", r"no token is called that.*brand\.400"), ("primery=brand.600", "is not a mapping")],
)
def test_a_wrong_mapping_is_refused(pair, cause):
    with pytest.raises(InputError, match=cause):
        read(tree(PALETTE), pair)


@pytest.mark.parametrize(
    ("role", "value", "expected"),
    [
        ("radius", "{unit} * 2+1", "9px"),
        ("radius", "({unit}px + 0.5rem)/2", "6px"),
        ("radius", "roundTo({unit} * 1.3)", "5px"),
        ("radius", "8", "8px"),
        ("radius", "{unit.value}", "4px"),
        ("border", "rgba({red}, 0.2)", "#ff000033"),
        ("tracking-normal", -0.4, "-0.025em"),
        ("tracking-normal", -0.02, "-0.02em"),
        ("tracking-normal", "-2%", "-0.02em"),
        ("shadow-md", "0 -1px {unit}px {red}", "0px -1px 4px 0px #ff0000"),
        (
            "shadow-md",
            {"x": 0, "y": "{unit}/2", "color": "{red}", "type": "innerShadow"},
            "inset 0px 2px 0px 0px #ff0000",
        ),
    ],
)
def test_values_are_worked_out_as_the_design_tool_does(role, value, expected):
    assert read(tree(DAY | {"unit": "4", "red": "#f00", role: value}))[0][role] == expected


def test_figmas_tracking_is_in_pixels_of_its_own_text_size():
    light, _ = read(figma("Desktop", {"H1.Size": 40, "H1.Tracking": -0.8, "Body.Letter Spacing": -0.08}))
    assert light == {"tracking-heading": "-0.02em", "tracking-normal": "-0.005em"}


@pytest.mark.parametrize(
    ("modifier", "expected"),
    [
        ({"type": "lighten", "space": "srgb", "value": "0.2"}, "#3385d6"),
        ({"type": "darken", "space": "hsl", "value": "{half}"}, "#003366"),
        ({"type": "mix", "space": "srgb", "value": "0.5", "color": "{black}"}, "#003366"),
        ({"type": "alpha", "space": "lch", "value": "{half} - 0.3"}, "#0066cc33"),
    ],
)
def test_a_colour_modifier_holds_through_references(modifier, expected):
    root = tree({"half": "0.5", "black": "#000", "primary": "{link}"})
    root["link"] = {"$value": "#0066cc", "$extensions": {"studio.tokens": {"modify": modifier}}}
    assert read(root)[0]["primary"] == expected


def test_a_description_keeps_the_joiners_of_its_emoji_and_words():
    written = "Atelier \N{WOMAN}\N{ZERO WIDTH JOINER}\N{WRENCH} a\N{ZERO WIDTH NON-JOINER}b"
    assert imported(tree(DAY) | {"$description": f"{written}\x1b"}).pack.description == written
