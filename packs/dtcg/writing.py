"""A pack as a token file: colour primitives, the tokens of both modes, and then each mode's roles."""

import json
from bisect import bisect
from collections import defaultdict
from collections.abc import Mapping
from itertools import count
from typing import Any

from packs.colour.maths import GREY, swatch
from packs.colour.shades import shades_of
from packs.dtcg.values import colour_value, dimension, typed_value
from packs.geometry import REM
from packs.label import KEY, label_of
from packs.pack import Pack, TextStyle
from packs.parsing.lengths import pixels
from packs.parsing.values import plain
from packs.tokens import COLOURS, MODES, SHADES, SHADOWS, TOKENS, TYPE

_SCHEMA = "https://www.designtokens.org/schemas/2025.10/format.json"
_COLOURS = (*COLOURS, *SHADES)
_OF_COLOURS: frozendict[str, Any] = frozendict({"$type": "color"})
_HUE_ENDS = (10, 40, 70, 115, 170, 215, 275, 320)  # In OKLCH.
_HUE_NAMES = ("pink", "red", "orange", "yellow", "green", "teal", "blue", "violet", "pink")


def write_pack(pack: Pack) -> str:
    """The same pack gives the same text, with one token to a line."""
    ramps = {
        name: {step: {"$value": colour_value(colour)} for step, colour in steps.items()}
        for name, steps in pack.ramps.items()
    }
    palette = _Palette(pack.ramps)
    places: dict[str, dict[str, dict[str, Any]]] = {place: defaultdict(dict) for place in ("both", *MODES)}
    blocks = {mode: {**getattr(pack.base, mode), **shades_of(getattr(pack.base, mode))} for mode in MODES}
    for token in (*TOKENS, *SHADES):
        values = {mode: text for mode in MODES if (text := blocks[mode].get(token))}
        is_shared = (
            token not in _COLOURS and "light" in values and values["light"] == values.get("dark", values["light"])
        )
        for place, text in {"both": values["light"]}.items() if is_shared else values.items():
            places[place][_group_of(token)][token] = _token(token, text, palette)
    file: dict[str, Any] = {
        "$schema": _SCHEMA,
        "$description": pack.description,
        "$extensions": {KEY: label_of(pack)},
        "ramp": ramps and {**_OF_COLOURS, **ramps},
        "palette": palette.tokens and {**_OF_COLOURS, **dict(sorted(palette.tokens.items()))},
        **places.pop("both"),
        "text": {name: _text_style(pack, style) for name, style in pack.text.items() if style.font in pack.base.light},
        **places,
    }
    return _text({name: node for name, node in file.items() if node}, "") + "\n"


class _Palette:
    """The primitives that roles alias: a ramp's step where one has the colour, and else one named for its looks."""

    def __init__(self, ramps: Mapping[str, Mapping[str, str]]) -> None:
        self.tokens: dict[str, Any] = {}
        self._paths = {colour: f"ramp.{name}.{step}" for name in ramps for step, colour in ramps[name].items()}

    def alias(self, colour: str) -> str:
        if colour not in self._paths:
            seen = swatch(colour)
            hue = "grey" if seen.chroma < GREY else _HUE_NAMES[bisect(_HUE_ENDS, seen.hue)]
            stem = f"{hue}-{round(seen.lightness * 100)}" + (f"-a{round(seen.alpha * 100)}" if seen.alpha < 1 else "")
            names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
            name = next(name for name in names if name not in self.tokens)
            self.tokens[name] = {"$value": colour_value(colour)}
            self._paths[colour] = f"palette.{name}"
        return f"{{{self._paths[colour]}}}"


def _group_of(token: str) -> str:
    return "color" if token in _COLOURS else "elevation" if token in SHADOWS else "type" if token in TYPE else "shape"


def _token(token: str, text: str, palette: _Palette) -> dict[str, Any]:
    kind, value = ("color", palette.alias(plain("primary", text))) if token in _COLOURS else typed_value(token, text)
    return {"$type": kind, "$value": value, **({"$description": "In em."} if kind == "number" else {})}


def _text_style(pack: Pack, style: TextStyle) -> dict[str, Any]:
    tokens = pack.base.light
    tracking = tokens.get("tracking-heading" if style.font == "font-heading" else "tracking-normal", "0")
    is_shared = pack.base.dark.get(style.font, tokens[style.font]) == tokens[style.font]
    value = {
        "fontFamily": f"{{{'' if is_shared else 'light.'}{_group_of(style.font)}.{style.font}}}",
        "fontSize": dimension(style.size),
        "fontWeight": style.weight,
        "letterSpacing": dimension(pixels(tracking) / REM * style.size),
        "lineHeight": style.line_height,
    }
    return {"$type": "typography", "$value": value}


def _text(node: Any, indent: str) -> str:
    if not isinstance(node, dict) or "$value" in node or not any(isinstance(part, dict) for part in node.values()):
        return json.dumps(node, ensure_ascii=False)
    inner = indent + "  "
    lines = [f"{inner}{_text(name, inner)}: {_text(part, inner)}" for name, part in node.items()]
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
