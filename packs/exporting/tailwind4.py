"""A pack for Tailwind v4: a whole `globals.css`, or a shadcn registry item that adds the same to one."""

import json

from packs.exporting.sheet import Rules, css_of, dashed, font_advice, header, type_rules, variables
from packs.importing.label import KEY, sealed_label_of
from packs.pack import Pack
from packs.tokens import COLOURS

_SCHEMA = "https://ui.shadcn.com/schema/registry-item.json"
# Tailwind's own names for tokens: those of `border`, `divide` and a plain `shadow`.
_KEYS = {
    "border-width": ("default-border-width",),
    "shadow-sm": ("shadow-sm", "shadow"),
    "radius": (),
    "radius-pill": (),
}


def stylesheet(pack: Pack) -> str:
    base = {"*": {"@apply border-border outline-ring/50": {}}} if {"border", "ring"} <= pack.base.light.keys() else {}
    rules = _rules(pack)
    if {"background", "foreground"} <= pack.base.light.keys():
        rules["@layer base"]["body"] = {"@apply bg-background text-foreground": {}} | rules["@layer base"].get(
            "body", {}
        )
    rules["@layer base"] = base | rules["@layer base"]
    blocks = {
        ":root": dashed(variables(pack, "light")),
        ".dark": dashed(variables(pack, "dark")),
        "@theme inline": dashed(_theme(pack)),
        **rules,
    }
    statements: Rules = {'@import "tailwindcss"': {}, "@custom-variant dark (&:is(.dark *))": {}}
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
    theme = {}
    for name in variables(pack, "light") | variables(pack, "dark"):
        keys = (f"color-{name}",) if name in COLOURS or name.startswith("ramp-") else _KEYS.get(name, (name,))
        theme |= dict.fromkeys(keys, f"var(--{name})")
    return theme


def _rules(pack: Pack) -> Rules:
    return {"@layer base": type_rules(pack)}
