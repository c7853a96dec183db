"""Values as Tokens Studio writes them: references inside text, maths, `rgba()` of a colour, and colour modifiers.

See https://docs.tokens.studio/manage-tokens/token-values. None of this is in the format, so gate A does not use it.
"""

import re
from collections.abc import Mapping
from typing import Any, override

from coloraide import Color

from core.errors import InputError, TokenError
from packs.colour.maths import parse, to_hex
from packs.dtcg.document import Document, Path, Token, extension
from packs.dtcg.values import css_text
from packs.geometry import REM
from packs.parsing.lengths import evaluate, nodes_of, number_text
from packs.tokens import MAX_VALUE

_REFERENCE = re.compile(r"\{([^{}]+)\}")
_WITH_ALPHA = re.compile(r"rgba?\(\s*((?:#|[a-z]).*),\s*([\d.]+%?)\s*\)", re.IGNORECASE)
_MATHS = re.compile(r"(?:[-+*/(), \d.]|px|rem|min|max|round(?:To)?)+")
_OPERATOR = re.compile(r"(?<=[\d)xm])\s*(?:([+*/])|(-)(?=\s)|(?<!\s)(-))\s*")  # In `0 -1px`, the minus is a sign.
_ROUNDED = re.compile(r"round(?:To)?\((.*?)(?:,\s*(\d))?\)")
_UNITS = frozendict({"px": 1, "rem": REM, "%": 0.01})
_SPACES = frozendict(srgb="srgb", p3="display-p3", hsl="hsl", lch="lch")


class StudioDocument(Document):
    @override
    def resolved(self, value: Any, trail: tuple[Path, ...] = ()) -> Any:
        if not isinstance(value, str):
            return super().resolved(value, trail)
        if _REFERENCE.fullmatch(value := value.strip()):
            return super().resolved(self._alias(value), trail)
        text = ""
        for index, part in enumerate(_REFERENCE.split(value)):
            text += _text_of(self.resolved(f"{{{part}}}", trail)) if index % 2 else part
            if len(text) > MAX_VALUE:
                raise TokenError(f"it is longer than {MAX_VALUE} characters")
        if found := _WITH_ALPHA.fullmatch(text):
            return _modified(found[1], {"type": "alpha", "value": found[2]})
        return _worked_out(text)

    @override
    def value_of(self, token: Token, trail: tuple[Path, ...] = ()) -> Any:
        value = super().value_of(token, trail)
        if modifier := extension(token.node, "studio.tokens").get("modify"):
            return _modified(value, self.resolved(modifier, trail))
        if "alpha" in token.node:  # Style Dictionary projects keep it beside the value.
            return _modified(value, {"type": "alpha", "value": token.node["alpha"]})
        return value

    def _alias(self, text: str) -> str:
        """Style Dictionary 3 ends a reference in `.value`, and Figma keeps the spaces round a name's slashes."""
        short = re.sub(r"\s*\.\s*", ".", re.sub(r"\.value}$", "}", text))
        return short if self.target_of(text) is None and self.target_of(short) else text


def _text_of(value: Any) -> str:
    if isinstance(value, dict):
        return css_text("primary" if "colorSpace" in value else "radius", value)
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)


def _worked_out(text: str) -> str:
    """A sum as its result, in px if any of its terms has a unit. Other text is left for its role's own reader."""
    if not (_MATHS.fullmatch(text) and re.search(r"\d", text) and (_OPERATOR.search(text) or "(" in text)):
        return text
    rounded = _ROUNDED.fullmatch(text)
    try:
        number = _number(rounded[1] if rounded else text)
    except InputError:
        return text
    return number_text(round(number, int(rounded[2] or 0)) if rounded else number) + "px" * bool(
        re.search("px|rem", text)
    )


def _number(value: Any) -> float:
    spaced = _OPERATOR.sub(lambda found: f" {found[0].strip()} ", str(value))
    try:
        return evaluate(nodes_of(f"({spaced})")[0], _UNITS, {})
    except RecursionError:
        raise TokenError("its calculation is nested too deeply") from None


def _modified(value: Any, modifier: Mapping[str, Any]) -> str:
    try:
        colour, amount = parse(css_text("primary", value)), min(max(_number(modifier["value"]), 0), 1)
        space = _SPACES[modifier.get("space", "srgb")]
        match modifier["type"]:
            case "alpha":
                colour = colour.set("alpha", amount)
            case "mix":
                colour = colour.mix(parse(css_text("primary", modifier["color"])), amount, space=space)
            case kind:
                colour = _shaded(colour.convert(space), {"lighten": 1, "darken": 0}[kind], amount)
    except InputError as error:
        raise TokenError(str(error).rstrip(".")) from None
    except LookupError, TypeError, AttributeError:
        raise TokenError(f"its modifier is not lighten, darken, mix or alpha, in {', '.join(_SPACES)}") from None
    return to_hex(colour.convert("srgb").to_string())


def _shaded(colour: Color, end: int, amount: float) -> Color:
    """Goes `amount` of the way to black (0) or white (1), on the channels that the plugin moves in each space."""
    ends = {"hsl": {"l": end}, "lch": {"l": 100 * end, "c": 0}}.get(colour.space(), dict.fromkeys("rgb", end))
    return colour.set({name: colour[name] + (last - colour[name]) * amount for name, last in ends.items()})
