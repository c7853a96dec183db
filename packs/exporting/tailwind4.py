"""A pack for Tailwind v4: a whole `globals.css`, or a shadcn registry item that adds the same to one.

Variables alone do not give a build the look of its stimulus. Tailwind writes line widths as literals, has one
`rounded-full` for avatars and badges, and sizes icons and sidebars by the `--spacing` that pads them.
"""

import json

from packs.exporting.sheet import (
    CONTROL_STEPS,
    Rules,
    base_rules,
    css_of,
    dashed,
    font_advice,
    header,
    is_colour,
    variables,
)
from packs.label import KEY, sealed_label_of
from packs.pack import Pack
from packs.parsing.lengths import number_text, pixels

_SCHEMA = "https://ui.shadcn.com/schema/registry-item.json"
_KEYS = frozendict(
    {
        "border-width": ("default-border-width", "default-ring-width", "ring-width-1"),
        "shadow-sm": ("shadow-sm", "shadow"),
        "radius": (),
        "radius-pill": (),
    }
)
"""Tailwind's names for the tokens that it knows by others, or by none."""

_UNIT = "0.25rem"  # Tailwind's own step.
_HIT_TARGET = 6  # Steps: the 24 px of WCAG 2.2, success criterion 2.5.8.
_SCALED = frozendict(control=CONTROL_STEPS, edge=range(1, 7))
"""The steps that follow density. A wider edge is there to clear an icon."""
_UTILITIES = frozendict(
    {
        "w": ("control", "width"),
        "h": ("control", "height"),
        "size": ("control", "width", "height"),
        "min-w": ("control", "min-width"),
        "min-h": ("control", "min-height"),
        "pl": ("edge", "padding-left"),
        "pr": ("edge", "padding-right"),
        "max-w": ("", "max-width"),
        "max-h": ("", "max-height"),
        "left": ("", "left"),
        "right": ("", "right"),
        "leading": ("", "line-height"),
    }
)


def stylesheet(pack: Pack) -> str:
    statements: Rules = {'@import "tailwindcss"': {}, "@custom-variant dark (&:is(.dark *))": {}}
    blocks = {
        ":root": dashed(variables(pack, "light")),
        ".dark": dashed(variables(pack, "dark")),
        "@theme inline": dashed(_theme(pack)),
        **_rules(pack),
    }
    return header(pack) + css_of(statements | {name: block for name, block in blocks.items() if block})


def registry_item(pack: Pack) -> str:
    item = {
        "$schema": _SCHEMA,
        "name": pack.id,
        "type": "registry:theme",
        "title": pack.name,
        "description": pack.description,
        "cssVars": {"theme": _theme(pack), "light": variables(pack, "light"), "dark": variables(pack, "dark")},
        "css": {name: block for name, block in _rules(pack).items() if block},
        "docs": font_advice(pack),
        "meta": {KEY: sealed_label_of(pack)},
    }
    return json.dumps({key: value for key, value in item.items() if value}, indent=2, ensure_ascii=False) + "\n"


def _theme(pack: Pack) -> dict[str, str]:
    """Points Tailwind's utilities at the variables, so that they follow the mode."""
    theme: dict[str, str] = {}
    for name in variables(pack, "light") | variables(pack, "dark"):
        keys = (f"color-{name}",) if is_colour(name) else _KEYS.get(name, (name,))
        theme |= dict.fromkeys(keys, f"var(--{name})")
    if "border-width" in pack.base.light:  # An emphasised line stays heavier than the rest.
        theme |= {f"border-width-{width}": f"calc(var(--border-width) + {width - 1}px)" for width in (2, 4)}
    if (density := _density(pack)) != 1:
        for scale, steps in _SCALED.items():
            least = _HIT_TARGET if scale == "control" else 0
            theme |= {f"steps-{scale}-{step}": number_text(max(least, step * density)) for step in steps}
    return theme


def _rules(pack: Pack) -> Rules:
    rules: Rules = {"@layer base": base_rules(pack)}
    if "radius-pill" in pack.base.light:  # A badge or a bar takes the pack's corners, while an avatar stays round.
        rules["@utility rounded-full"] = {'&:is([class*="px-"], .w-full)': {"border-radius": "var(--radius-pill)"}}
    if "border-width" in pack.base.light:
        rules["@utility h-px"] = {"height": "var(--border-width)"}
        rules["@utility w-px"] = {"width": "var(--border-width)"}
    if _density(pack) != 1:
        for name, (scale, *properties) in _UTILITIES.items():
            steps = f"--value(--steps-{scale}-*, number)" if scale else "--value(number)"
            rules[f"@utility {name}-*"] = dict.fromkeys(properties, f"calc({steps} * {_UNIT})")
    return rules


def _density(pack: Pack) -> float:
    return pixels(pack.base.light.get("spacing", _UNIT)) / pixels(_UNIT)
