"""What the stylesheets for both Tailwind versions share."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from packs.fonts import SHIPPED
from packs.fonts.stacks import families_of
from packs.label import KEY, sealed_label_of
from packs.pack import Pack
from packs.parsing.values import plain
from packs.tokens import COLOURS, TOKENS, Mode

type Rules = dict[str, Any]
"""CSS as the shadcn registry writes it: a key holds a declaration's value or a block, and a statement holds `{}`."""

CONTROL_STEPS = range(7, 17)
"""The sizes on Tailwind's scale that follow density. A smaller box is an icon, and a larger one a panel."""

# As in a stimulus, a card's title and a large figure are headings, whatever their tags.
_HEADINGS = (
    ':where(h1, h2, h3, h4, [role="heading"], [data-slot$="-title"], '
    ":is(.text-xl, .text-2xl, .text-3xl, .text-4xl, .text-5xl, .text-6xl):is(.font-medium, .font-semibold, .font-bold))"
)
_BASE = frozendict(
    {
        "*": {"border-color": "border"},
        "body": {
            "background-color": "background",
            "color": "foreground",
            "font-family": "font-sans",
            "letter-spacing": "tracking-normal",
        },
        _HEADINGS: {"font-family": "font-heading", "letter-spacing": "tracking-heading"},
    }
)
_IN_COMMENT = str.maketrans({"*": r"\u002a", "<": r"\u003c"})


def variables(pack: Pack, mode: Mode) -> dict[str, str]:
    """The custom properties of `:root` or of `.dark`, without their dashes."""
    tokens: Mapping[str, str] = getattr(pack.base, mode)
    ramps = {f"ramp-{name}-{step}": colour for name, steps in pack.ramps.items() for step, colour in steps.items()}
    return {token: plain(token, tokens[token]) for token in TOKENS if token in tokens} | (
        ramps if mode == "light" else {}
    )


def dashed(values: Mapping[str, str]) -> dict[str, str]:
    return {f"--{name}": value for name, value in values.items()}


def is_colour(name: str) -> bool:
    return name in COLOURS or name.startswith("ramp-")


def base_rules(pack: Pack, colour: str = "var(--{})") -> Rules:
    """What no utility reaches: the canvas, all text, all headings. `colour` is how a variable is read as one."""
    rules = {
        selector: {
            name: (colour if token in COLOURS else "var(--{})").format(token)
            for name, token in declarations.items()
            if token in pack.base.light
        }
        for selector, declarations in _BASE.items()
    }
    return {selector: declarations for selector, declarations in rules.items() if declarations}


def font_advice(pack: Pack) -> str:
    """An export fetches nothing itself: a link to a font service would tell that service of every visitor."""
    stacks = [
        pack.base.light[token] for token in ("font-sans", "font-heading", "font-mono") if token in pack.base.light
    ]
    families = [family for family in dict.fromkeys(families_of(stack)[0] for stack in stacks) if family in SHIPPED]
    packages = " ".join(f"@fontsource/{family.lower().replace(' ', '-')}" for family in families)
    return f"Load {', '.join(families)} at weights 400 to 700, as from: npm install {packages}" if families else ""


def header(pack: Pack) -> str:
    label = json.dumps(sealed_label_of(pack), ensure_ascii=False).translate(_IN_COMMENT)
    return "".join(f"/* {line} */\n" for line in (f"{KEY} {label}", font_advice(pack)) if line)


def css_of(rules: Rules) -> str:
    return (
        "\n\n".join("\n".join(_lines(name, body, "")) for name, body in rules.items() if body or name[0] == "@") + "\n"
    )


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
