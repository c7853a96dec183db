"""A pack for Tailwind v3: a `globals.css` of HSL channels, ending in the part of the configuration that reads it."""

import json
from typing import Any

from coloraide import Color

from packs.colour.maths import swatch
from packs.exporting.sheet import CONTROL_STEPS, Rules, base_rules, css_of, dashed, header, is_colour, variables
from packs.pack import Pack
from packs.parsing.lengths import number_text
from packs.tokens import Mode

_PLACES = 4  # Enough to give back every 8-bit colour.
_STEPS = (0.5, 1, 1.5, 2, 2.5, 3, 3.5, *range(4, 13), 14, 16, 20, 24, 28, 32)  # Of its spacing scale.
_SECTIONS = frozendict(radius="borderRadius", shadow="boxShadow", font="fontFamily", tracking="letterSpacing")


def stylesheet(pack: Pack) -> str:
    rules: Rules = {f"@tailwind {layer}": {} for layer in ("base", "components", "utilities")}
    # Outside any layer, since the build drops a layered `.dark` unless a source file has that word.
    rules |= {":root": _block(pack, "light"), ".dark": _block(pack, "dark")}
    if base := base_rules(pack, "hsl(var(--{}))"):
        rules["@layer base"] = base
    config = json.dumps({"darkMode": "class", "theme": {"extend": _extension(pack)}}, indent=2)
    advice = f"/* Tailwind v3 reads its theme from tailwind.config.js. Merge this in:\n{config}\n*/"
    return f"{header(pack)}{css_of(rules)}\n{advice}\n"


def _block(pack: Pack, mode: Mode) -> dict[str, str]:
    values = {name: _channels(text) if is_colour(name) else text for name, text in variables(pack, mode).items()}
    # shadcn's sidebar for v3 reads its surface under this name.
    return dashed(values | ({"sidebar-background": "var(--sidebar)"} if "sidebar" in values else {}))


def _channels(colour: str) -> str:
    seen = swatch(colour)
    hue, saturation, lightness = Color("srgb", seen.rgb).convert("hsl").coords(nans=False)
    numbers = [number_text(round(number, _PLACES)) for number in (hue, saturation * 100, lightness * 100)]
    return "{} {}% {}%".format(*numbers) + ("" if seen.alpha == 1 else f" / {number_text(seen.alpha)}")


def _extension(pack: Pack) -> dict[str, Any]:
    light, dark = variables(pack, "light"), variables(pack, "dark")
    sections: dict[str, dict[str, str]] = {}
    for name in light | dark:
        kind, _, size = name.partition("-")
        if is_colour(name):
            sections.setdefault("colors", {})[name] = _colour_entry(name, [m[name] for m in (light, dark) if name in m])
        elif size and kind in _SECTIONS:
            sections.setdefault(_SECTIONS[kind], {})[size] = f"var(--{name})"
    if "shadow-sm" in light:  # Tailwind v4 moved the names of the small sizes down by one.
        sections["boxShadow"] |= {"DEFAULT": "var(--shadow-sm)"} | (
            {"sm": "var(--shadow-xs)"} if "shadow-xs" in light else {}
        )
    if "border-width" in light:
        sections["borderWidth"] = {"DEFAULT": "var(--border-width)"}
    if "spacing" in light:
        # Density moves the room between things and the size of controls. Icons and panels keep theirs.
        room = {str(step): f"calc(var(--spacing) * {step})" for step in _STEPS}
        sections |= dict.fromkeys(("padding", "margin", "gap", "space"), room)
        controls = {str(step): f"max(24px, {room[str(step)]})" for step in _STEPS if step in CONTROL_STEPS}
        sections |= dict.fromkeys(("width", "height", "size"), controls)
    return sections


def _colour_entry(name: str, colours: list[str]) -> str:
    """`hsl()` takes one alpha, so a class such as `border-border/50` has to mix a colour that has its own."""
    if all(swatch(colour).alpha == 1 for colour in colours):
        return f"hsl(var(--{name}) / <alpha-value>)"
    return f"color-mix(in srgb, hsl(var(--{name})) calc(<alpha-value> * 100%), transparent)"
