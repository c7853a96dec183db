"""What Tailwind v3 needs beside a pack's variables: rules, and the part of its configuration that reads them."""

import json
from typing import Any

from packs.colour.maths import swatch
from packs.exporting.sheet import CONTROL_STEPS, Rules, is_colour, shared_rules, variables
from packs.exporting.target import Target
from packs.pack import Pack
from packs.theme.mends import USES

_STEPS = (0.5, 1, 1.5, 2, 2.5, 3, 3.5, *range(4, 13), 14, 16, 20, 24, 28, 32)  # Of its spacing scale.
_CLEARANCES = (7, 8, 9, 10, 11, 12)  # So wide a padding on one side clears an icon, whose size stays.
_SECTIONS = frozendict(radius="borderRadius", shadow="boxShadow", font="fontFamily", tracking="letterSpacing")
_OF_USE = frozendict(
    text=("textColor",), fill=("backgroundColor",), line=("borderColor", "ringColor", "outlineColor", "stroke")
)


def rules_of(pack: Pack, target: Target) -> Rules:
    rules = shared_rules(pack, target)
    if "radius-pill" in pack.base.light:  # A badge or a bar takes the pack's corners, while an avatar stays round.
        rules['.rounded-full:is([class*="px-"], .w-full)'] = {"border-radius": "var(--radius-pill)"}
    if "spacing" in pack.base.light:  # The configuration has one scale for all sides.
        edges = {f".p{side[0]}-{step}": (side, step) for side in ("left", "right") for step in _CLEARANCES}
        rules["@layer utilities"] = {
            name: {f"padding-{side}": f"{step / 4:g}rem"} for name, (side, step) in edges.items()
        }
    return rules


def configuration(pack: Pack, target: Target, own: str) -> str:
    """A module for `@config`, which has the app's `own` configuration under it and so leaves that file alone."""
    theme = json.dumps({"extend": extension_of(pack, target)}, indent=2)
    return (
        "// Written by `fourup packs export --into`, which will write it again. Your settings stay in your own file.\n"
        f"import own from {json.dumps(own)};\n\nconst theme = {theme};\n\n"
        "export default { presets: [own], content: own.content, theme };\n"
    )


def extension_of(pack: Pack, target: Target) -> dict[str, Any]:
    light, dark = variables(pack, "light"), variables(pack, "dark")
    sections: dict[str, dict[str, Any]] = {}

    def entry(name: str) -> dict[str, str]:
        """An object, so that it merges with the app's own shades of that colour."""
        if target.form_of(name) != "whole" and all(swatch(m[name]).alpha == 1 for m in (light, dark) if name in m):
            return {"DEFAULT": f"{target.form_of(name)}(var(--{name}) / <alpha-value>)"}
        # A colour takes one alpha, so a class such as `border-border/50` has to mix one that has its own.
        return {"DEFAULT": f"color-mix(in srgb, {target.colour(name)} calc(<alpha-value> * 100%), transparent)"}

    for name in light | dark:
        kind, _, size = name.partition("-")
        if is_colour(name):
            sections.setdefault("colors", {})[name] = entry(name)
        elif size and kind in _SECTIONS:
            value = light[name] if kind == "font" and name in light else f"var(--{name})"
            sections.setdefault(_SECTIONS[kind], {})[size] = value
    for (use, token), shade in USES.items():
        for section in _OF_USE[use] if shade in light else ():
            sections.setdefault(section, {})[token] = entry(shade)
    if "shadow-sm" in light:  # Tailwind v4 moved the names of the small sizes down by one.
        sections["boxShadow"] |= {"DEFAULT": "var(--shadow-sm)"} | (
            {"sm": "var(--shadow-xs)"} if "shadow-xs" in light else {}
        )
    if "radius-sm" in light:
        sections["borderRadius"]["DEFAULT"] = "var(--radius-sm)"
    if "spacing" in light:
        # Density moves the room between things and the size of controls. Icons and panels keep theirs.
        room = {str(step): f"calc(var(--spacing) * {step})" for step in _STEPS}
        sections |= dict.fromkeys(("padding", "margin", "gap", "space"), room)
        controls = {str(step): f"max(24px, {room[str(step)]})" for step in _STEPS if step in CONTROL_STEPS}
        sections |= dict.fromkeys(("width", "height", "size"), controls)
    if "border-width" in light:
        sections["borderWidth"] = {"DEFAULT": "var(--border-width)", "2": "calc(var(--border-width) + 1px)"}
        sections["ringWidth"] = {"1": "var(--border-width)"}
        sections |= {side: sections.get(side, {}) | {"px": "var(--border-width)"} for side in ("width", "height")}
    return sections
