"""A token's value between its CSS spelling and its form in a token file."""

from typing import Any

from core.errors import TokenError
from packs.colour.maths import parse, swatch
from packs.dtcg.types import SPACES
from packs.fonts.stacks import families_of
from packs.parsing.lengths import number_text
from packs.parsing.values import Layer, layers_of, plain
from packs.tokens import COLOURS, SHADOWS

_PLACES = 5  # Decimals. They tell every 8-bit value from its neighbours, with room to spare.
_SIZES = ("offsetX", "offsetY", "blur", "spread")
_OF_STUDIO = frozendict(x="offsetX", y="offsetY")
_IN_PERCENT = ("hsl", "hwb")
_OWN_FUNCTION = (*_IN_PERCENT, "lab", "lch", "oklab", "oklch")


def typed_value(token: str, text: str) -> tuple[str, Any]:
    """The `$type` and `$value` of a role's CSS value."""
    text = plain(token, text)
    if token in COLOURS:
        return "color", colour_value(text)
    if token in SHADOWS:  # The format has no empty list of layers.
        return "shadow", [_layer_value(layer) for layer in layers_of(text) or [Layer((0, 0, 0, 0), "#0000")]]
    if token.startswith("font-"):
        return "fontFamily", list(families_of(text))
    if token.startswith("tracking-"):  # A dimension cannot be in em.
        return "number", _number(float(text.removesuffix("em")), 6)
    unit = "rem" if text.endswith("rem") else "px"
    return "dimension", dimension(float(text.removesuffix(unit)), unit)


def colour_value(text: str) -> dict[str, Any]:
    """In the colour's own space, so that one outside sRGB is kept."""
    colour = parse(text)
    if colour.space() not in SPACES or colour.space().startswith("xyz"):  # White is outside the format's XYZ range.
        colour = colour.convert("oklab")
    space, components = colour.space(), []
    for index, (channel, (low, high)) in enumerate(zip(colour.coords(nans=False), SPACES[space], strict=True)):
        channel *= 100 if space in _IN_PERCENT and index else 1
        components.append(_number(round(channel, _PLACES) % high if high == 360 else min(max(channel, low), high)))
    alpha = {} if colour.alpha() == 1 else {"alpha": _number(colour.alpha(nans=False))}
    return {"colorSpace": space, "components": components, **alpha, "hex": swatch(text).hex[:7]}


def css_text(token: str, value: Any) -> str:
    """The CSS for a resolved `$value`, still to be checked by `plain`. Strings, as in earlier drafts, pass through."""
    try:
        if token in COLOURS:
            return _colour_text(value)
        if token in SHADOWS or token.startswith("font-"):
            parts = value if isinstance(value, list) else [value]
            return ", ".join(part if isinstance(part, str) else _layer_text(part) for part in parts)
        return _length_text(value)
    except LookupError, TypeError, ValueError, AttributeError, OverflowError:
        raise TokenError(f"{str(value)[:80]} is not a value for {token}") from None


def _number(number: float, places: int = _PLACES) -> float:
    number = round(number, places)
    return int(number) if number == int(number) else number


def dimension(size: float, unit: str = "px") -> dict[str, Any]:
    return {"value": _number(size, 6), "unit": unit}


def _layer_value(layer: Layer) -> dict[str, Any]:
    sizes = dict(zip(_SIZES, map(dimension, layer.sizes), strict=True))
    return {"color": colour_value(layer.colour), **sizes, **({"inset": True} if layer.inset else {})}


def _colour_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    space, alpha = value["colorSpace"], value.get("alpha", 1)
    words = [
        "none" if part == "none" else number_text(float(part)) + "%" * (space in _IN_PERCENT and index > 0)
        for index, part in enumerate(value["components"])
    ]
    inside = " ".join(words) + ("" if alpha == 1 else f" / {number_text(float(alpha))}")
    text = f"{space}({inside})" if space in _OWN_FUNCTION else f"color({space} {inside})"
    # Tools round components to two or three places. Where they round to the hex beside them, that is the colour meant.
    if space == "srgb" and alpha == 1 and "none" not in words:
        channels = bytes(min(max(round(float(word) * 255), 0), 255) for word in words)
        if f"#{channels.hex()}" == str(value.get("hex")).lower():
            return f"#{channels.hex()}"
    return text


def _length_text(value: Any) -> str:
    if isinstance(value, str):
        return f"{value}px" if value.lstrip("-").replace(".", "").isdecimal() else value
    size, unit = (value["value"], value["unit"]) if isinstance(value, dict) else (value, "px")
    return f"{number_text(float(size))}{unit}"


def _layer_text(layer: dict[str, Any]) -> str:
    layer = {_OF_STUDIO.get(name, name): part for name, part in layer.items()}
    sizes = [_length_text(layer[name] if name.startswith("offset") else layer.get(name, 0)) for name in _SIZES]
    inset = layer.get("inset") is True or layer.get("type") == "innerShadow"
    return " ".join(["inset"] * inset + sizes + [_colour_text(layer["color"])])
