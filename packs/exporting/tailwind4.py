"""What Tailwind v4 needs beside a pack's variables to give a build the look of its stimulus.

Tailwind writes line widths as literals, has one `rounded-full` for avatars and badges, and sizes icons and sidebars
by the `--spacing` that pads them. Every pack writes the same keys and selectors, since `shadcn add` deletes none.
"""

from packs.exporting.sheet import CONTROL_STEPS, Rules, is_colour, shared_rules, variables
from packs.exporting.target import Target
from packs.pack import Pack
from packs.parsing.lengths import number_text, pixels
from packs.theme.mends import USES

_KEYS = frozendict(
    {
        "border-width": ("default-border-width", "default-ring-width", "ring-width-1"),
        "shadow-sm": ("shadow-sm", "shadow"),
        "radius": (),
        "radius-pill": (),
    }
)
"""Tailwind's names for the tokens that it knows by others, or by none."""
_NAMESPACES = frozendict(
    text=("text-color",), fill=("background-color",), line=("border-color", "ring-color", "outline-color", "stroke")
)

_UNIT = "0.25rem"  # Tailwind's own step.
_SIZED_INLINE = '[style*="var(--spacing)"]'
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
        "ps": ("edge", "padding-inline-start"),
        "pe": ("edge", "padding-inline-end"),
        "max-w": ("", "max-width"),
        "max-h": ("", "max-height"),
        "left": ("", "left"),
        "right": ("", "right"),
        **dict.fromkeys(("start", "inset-s"), ("", "inset-inline-start")),
        **dict.fromkeys(("end", "inset-e"), ("", "inset-inline-end")),
        "leading": ("", "line-height"),
    }
)


def theme_of(pack: Pack, target: Target) -> dict[str, str]:
    """Points Tailwind's utilities at the variables, so that they follow the mode."""
    light, theme = variables(pack, "light"), {}
    for name in variables(pack, "dark") | light:
        if is_colour(name):
            theme[f"color-{name}"] = target.colour(name)
        else:
            # The stack itself is written, since next/font sets --font-sans again on <html> or <body>.
            value = light[name] if name.startswith("font-") and name in light else f"var(--{name})"
            theme |= dict.fromkeys(_KEYS.get(name, (name,)), value)
    for (use, token), shade in USES.items():
        theme |= {f"{space}-{token}": target.colour(shade) for space in _NAMESPACES[use] if shade in light}
    if "border-width" in light:  # An emphasised line stays heavier than the rest.
        theme |= {f"border-width-{width}": f"calc(var(--border-width) + {width - 1}px)" for width in (2, 4)}
    if "spacing" in light:
        density = pixels(light["spacing"]) / pixels(_UNIT)
        for scale, steps in _SCALED.items():
            least = _HIT_TARGET if scale == "control" else 0
            theme |= {f"steps-{scale}-{step}": number_text(max(least, step * density)) for step in steps}
    return theme


def rules_of(pack: Pack, target: Target) -> Rules:
    rules = shared_rules(pack, target)
    if "radius-pill" in pack.base.light:  # A badge or a bar takes the pack's corners, while an avatar stays round.
        rules["@utility rounded-full"] = {'&:is([class*="px-"], .w-full)': {"border-radius": "var(--radius-pill)"}}
    if "border-width" in pack.base.light:
        rules["@utility h-px"] = {"height": "var(--border-width)"}
        rules["@utility w-px"] = {"width": "var(--border-width)"}
    if "spacing" in pack.base.light:
        # A size in a style attribute, such as a sidebar's width, is a panel's.
        rules[_SIZED_INLINE] = {"--spacing": _UNIT}
        rules[f":where({_SIZED_INLINE}) > *"] = {"--spacing": pack.base.light["spacing"]}
        for name, (scale, *properties) in _UTILITIES.items():
            steps = f"--value(--steps-{scale}-*, number)" if scale else "--value(number)"
            rules[f"@utility {name}-*"] = dict.fromkeys(properties, f"calc({steps} * {_UNIT})")
    return rules
