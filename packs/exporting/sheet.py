"""What the stylesheets for both Tailwind versions share."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from coloraide import Color

from packs.colour.maths import swatch
from packs.exporting.target import Form, Target
from packs.label import sealed_label_of
from packs.pack import Pack
from packs.parsing.lengths import number_text
from packs.parsing.values import plain
from packs.theme.building import built
from packs.theme.mends import MENDS
from packs.tokens import COLOURS, SHADES, TOKENS, Base, Mode

type Rules = dict[str, Any]
"""CSS as the shadcn registry writes it: a key holds a declaration's value or a block, and a statement holds `{}`."""

CONTROL_STEPS = range(7, 17)
"""The sizes on Tailwind's scale that follow density. A smaller box is an icon, and a larger one a panel."""

# As in a stimulus, a card's title and a large figure are headings, whatever their tags.
_HEADINGS = (
    ':where(h1, h2, h3, h4, [role="heading"], [data-slot$="-title"], '
    ":is(.text-xl, .text-2xl, .text-3xl, .text-4xl, .text-5xl, .text-6xl):is(.font-medium, .font-semibold, .font-bold))"
)
_LITERALS = frozendict(
    {
        '[class~="rounded-[2px]"]': ("border-radius", "radius-xs", "{}"),
        '[class~="rounded-[4px]"]': ("border-radius", "radius-sm", "{}"),
        '[class~="p-[3px]"]': ("padding", "spacing", "calc({} * 0.75)"),
        '[data-slot="chart"] text[fill="#666"]': ("fill", "muted-foreground", "{}"),
        '[role="switch"]': ("--border-width", "border-width", "1px"),
    }
)
"""Where shadcn's own parts hold a literal that a stimulus moves: a legend's key, a checkbox, a list of tabs, the labels
of an axis. A switch is drawn to a size, and keeps its line."""
_IN_COMMENT = str.maketrans({"*": r"\u002a", "<": r"\u003c"})
_PLACES = 4  # Enough to give back every 8-bit colour.


def variables(pack: Pack, mode: Mode) -> dict[str, str]:
    """The custom properties of `:root` or of `.dark`, without their dashes."""
    tokens: Mapping[str, str] = getattr(built(pack.base), mode)
    ramps = {f"ramp-{name}-{step}": colour for name, steps in pack.ramps.items() for step, colour in steps.items()}
    own = {name: plain(name, tokens[name]) for name in TOKENS if name in tokens}
    return own | {name: tokens[name] for name in SHADES if name in tokens} | (ramps if mode == "light" else {})


def dashed(values: Mapping[str, str]) -> dict[str, str]:
    return {f"--{name}": value for name, value in values.items()}


def is_colour(name: str) -> bool:
    return name in COLOURS or name in SHADES or name.startswith("ramp-")


def spelt(colour: str, form: Form) -> str:
    if form == "whole":
        return colour
    seen = swatch(colour)
    channels = Color("srgb", seen.rgb).convert("srgb" if form == "rgb" else form).coords(nans=False)
    if form == "hsl":
        scaled = (channel * times for channel, times in zip(channels, (1, 100, 100), strict=True))
        text = "{} {}% {}%".format(*(number_text(round(number, _PLACES)) for number in scaled))
    else:
        text = " ".join(str(round(channel * 255)) if form == "rgb" else f"{channel:.5f}" for channel in channels)
    return text + ("" if seen.alpha == 1 else f" / {number_text(seen.alpha)}")


def shared_rules(pack: Pack, target: Target) -> Rules:
    """What no utility reaches: the canvas, all text, all headings, and the mends."""
    light = variables(pack, "light")

    def declarations(**tokens: str) -> dict[str, str]:
        # The stack itself is written, since next/font sets --font-sans again on <html> or <body>.
        values = {name.replace("_", "-"): token for name, token in tokens.items() if token in light}
        return {name: target.colour(token) if token in COLOURS else light[token] for name, token in values.items()}

    base = {
        "*": declarations(border_color="border"),
        ":where(body)": declarations(background_color="background", color="foreground"),
        _HEADINGS: declarations(font_family="font-heading", letter_spacing="tracking-heading"),
    }
    rules: Rules = {
        "@layer base": {selector: block for selector, block in base.items() if block},
        ":root body": declarations(font_family="font-sans", letter_spacing="tracking-normal"),
    }
    for selector, (name, token, value) in _LITERALS.items():
        read = target.colour(token) if token in COLOURS else f"var(--{token})"
        rules[selector] = {name: value.format(read)} if token in light else {}
    for mend in (mend for mend in MENDS if mend.tokens <= light.keys()):
        colours = {token: target.colour(token) for token in mend.tokens}
        names = {token: f"var(--{token})" for token in mend.tokens}
        block = {name: it.format_map(names if name[:2] == "--" else colours) for name, it in mend.declarations.items()}
        for within in target.dark if mend.dark_only else [()]:
            nest(rules, within, block, mend.selector)
    return {name: block for name, block in rules.items() if block}


def nest(rules: Rules, within: tuple[str, ...], block: Mapping[str, str], selector: str = "") -> None:
    """Adds declarations under conditions and selectors, as `Target.dark` has them, for the root or a part of it."""
    root = ""
    for step in within:
        if step.startswith("@"):
            rules = rules.setdefault(step, {})
        else:
            root = step.replace("&", root) if "&" in step else f"{root} {step}".strip()
    rules.setdefault(f"{root} {selector}".strip() or ":root", {}).update(block)


def label_of(pack: Pack) -> dict[str, Any]:
    """Sealed with the steps of radius that an export adds, since those are read back as the pack's own."""
    light = {name: value for name, value in built(pack.base).light.items() if name in TOKENS}
    return sealed_label_of(replace(pack, base=Base(light=light, dark=pack.base.dark)))


def label_text(pack: Pack) -> str:
    return json.dumps(label_of(pack), ensure_ascii=False).translate(_IN_COMMENT)


def comment(text: str) -> str:
    return f"/* {' '.join(text.replace('*', ' ').replace('<', ' ').split())} */"


def css_of(rules: Rules) -> str:
    blocks = ("\n".join(_lines(name, body, "")) for name, body in rules.items() if body or name[0] == "@")
    return "".join(f"{block}\n" if block.endswith(";") else f"\n{block}\n" for block in blocks)


def _lines(name: str, body: Any, indent: str) -> Iterator[str]:
    if isinstance(body, str):
        yield f"{indent}{name}: {body};"
    elif body:
        yield f"{indent}{name} {{"
        for key, part in body.items():
            yield from _lines(key, part, indent + "  ")
        yield f"{indent}}}"
    elif name.startswith("@"):
        yield f"{indent}{name};"
