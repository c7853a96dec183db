"""Any CSS spelling of a colour to one that needs no context (https://www.w3.org/TR/css-color-5/)."""

import re
from typing import Any

from coloraide import Color

from core.errors import InputError
from packs.colour.maths import parse
from packs.parsing.lengths import evaluate, nodes_of, number_text, significant, split
from packs.tokens import Mode

_HEX = re.compile(r"#[0-9a-f]{6}(?!ff)(?:[0-9a-f]{2})?")
_ROUNDING = 0.01  # Of an 8-bit step: what four decimals of HSL, or five of a channel, can be off by.
_LARGEST = 1e6  # Of a channel. Beyond it the conversions between spaces overflow.
_PLAIN = re.compile(r"#?[a-z0-9]+|[a-z]+\((?!--)[a-z0-9 .,%/+-]+\)")
_NUMBER = r"[-+]?[\d.]{1,30}(?:e-?\d+)?"
CHANNELS = re.compile(rf"({_NUMBER})(%|deg)?[ ,]+({_NUMBER})(%?)[ ,]+({_NUMBER})(%|deg)?(?: ?[/,] ?{_NUMBER}%?)?")
_ANGLES = frozendict(deg=1.0, turn=360.0, grad=0.9, rad=57.29578)
# For each colour function: its space, its channels' names, what CSS multiplies them by, and what 100% is in CSS.
_RELATIVE = frozendict(
    rgb=("srgb", "rgb", (255, 255, 255), (255, 255, 255)),
    hsl=("hsl", "hsl", (1, 100, 100), (360, 100, 100)),
    hwb=("hwb", "hwb", (1, 100, 100), (360, 100, 100)),
    lab=("lab", "lab", (1, 1, 1), (100, 125, 125)),
    lch=("lch", "lch", (1, 1, 1), (100, 150, 360)),
    oklab=("oklab", "lab", (1, 1, 1), (1, 0.4, 0.4)),
    oklch=("oklch", "lch", (1, 1, 1), (1, 0.4, 360)),
)
_NOT_A_COLOUR = "it is not a CSS colour, such as #2563eb or oklch(0.55 0.22 263)"


def colour(text: str, mode: Mode = "light") -> str:
    """Hex for an 8-bit sRGB colour; else as written, where that stands alone, or worked out. Raises `InputError`."""
    text = " ".join(text.lower().split())
    if _HEX.fullmatch(text):
        return text
    if channels := CHANNELS.fullmatch(text):
        text = f"{function_of(channels)}({text})"
    if _PLAIN.fullmatch(text) and "from " not in text:
        try:
            parsed = parse(text)
        except InputError:
            raise InputError(_NOT_A_COLOUR) from None
        if any(abs(channel) > _LARGEST for channel in parsed.coords(nans=False)):
            raise InputError(_NOT_A_COLOUR)
        return _eight_bit(parsed) or text
    nodes = nodes_of(text)
    if len(nodes) != 1 or nodes[0].type != "function":
        raise InputError(_NOT_A_COLOUR)
    try:
        return colour(_worked_out(nodes[0], mode))
    except InputError:
        raise
    except ValueError, LookupError, AttributeError, ArithmeticError, StopIteration:
        raise InputError(_NOT_A_COLOUR) from None


def _eight_bit(colour: Color) -> str | None:
    if colour.space() not in ("srgb", "hsl"):
        return None
    channels = [channel * 255 for channel in (*colour.convert("srgb").coords(nans=False), colour.alpha(nans=False))]
    if any(abs(channel - round(channel)) > _ROUNDING or not 0 <= round(channel) <= 255 for channel in channels):
        return None
    return "#" + bytes(map(round, channels)).removesuffix(b"\xff").hex()


def function_of(channels: re.Match[str]) -> str:
    """Tailwind v3 themes hold bare channels, and name the function in another file. Their ranges give it away."""
    first, first_unit, second, second_unit, _, third_unit = channels.groups()
    is_lightness = first_unit == "%" or re.fullmatch(r"0?\.\d+|1(\.0*)?", first)
    if is_lightness and third_unit != "%" and (second_unit or re.fullmatch(r"0|0?\.\d+", second)):
        return "oklch"
    return "hsl" if first_unit != "%" and (first_unit or second_unit or third_unit) else "rgb"


def _worked_out(function: Any, mode: Mode) -> str:
    parts = split(function.arguments)
    if function.lower_name == "light-dark":
        light, dark = parts
        return colour((dark if mode == "dark" else light)[0].serialize(), mode)
    if function.lower_name == "color-mix":
        result = _mix(parts, mode)
    elif function.lower_name == "--alpha":  # Tailwind v4's own function.
        (inner,), (share,) = split(function.arguments, "/")
        result = _operand(inner, mode)
        result.set("alpha", result.alpha() * evaluate(share, {"%": 0.01}, {}))
    else:
        result = _calculated(function, mode)
    oklch = result.convert("oklch")
    alpha = "" if oklch.alpha() == 1 else f" / {number_text(oklch.alpha(nans=False))}"
    return f"oklch({' '.join(map(number_text, oklch.coords(nans=False)))}{alpha})"


def _operand(node: Any, mode: Mode) -> Color:
    return Color(parse(colour(node.serialize(), mode)))


def _mix(parts: list[list[Any]], mode: Mode) -> Color:
    method = [word.value for word in parts[0]] if len(parts) == 3 else ["in", "oklab"]
    colours = [_operand(next(node for node in part if node.type != "percentage"), mode) for part in parts[-2:]]
    first, second = (next((node.value for node in part if node.type == "percentage"), None) for part in parts[-2:])
    first = first if first is not None else 50 if second is None else 100 - second
    second = second if second is not None else 100 - first
    mixed = colours[0].mix(
        colours[1],
        second / (first + second),
        space={"xyz": "xyz-d65"}.get(method[1], method[1]),
        hue=method[2] if len(method) > 2 else "shorter",
        powerless=True,
        carryforward=True,
    )
    return mixed.set("alpha", mixed.alpha() * min(1, (first + second) / 100))


def _calculated(function: Any, mode: Mode) -> Color:
    """A relative colour, or one with `calc()` in a channel."""
    space, names, scales, wholes = _RELATIVE[function.lower_name.removesuffix("a")]
    nodes = [node for node in significant(function.arguments) if node not in (",", "/")]
    known = {"none": 0.0, "alpha": 1.0}
    if nodes[0].type == "ident" and nodes[0].value == "from":
        origin = _operand(nodes[1], mode).convert(space)
        known |= {name: origin.coords(nans=False)[index] * scales[index] for index, name in enumerate(names)}
        known["alpha"] = origin.alpha()
        nodes = nodes[2:]
    channels = [
        evaluate(node, {"%": whole / 100, **_ANGLES}, known) / scale
        for node, whole, scale in zip(nodes[:3], wholes, scales, strict=True)
    ]
    (alpha,) = [evaluate(node, {"%": 0.01}, known) for node in nodes[3:]] or [known["alpha"]]
    return Color(space, channels, alpha)
