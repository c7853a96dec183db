"""The thirteen token types, as they are once references are followed."""

import math
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter, ValidationError, model_validator

_UNIT, _PERCENT, _HUE = (0, 1), (0, 100), (0, 360)
_CHROMA, _ANY = (0, math.inf), (-math.inf, math.inf)
_RGB_AND_XYZ = ("srgb", "srgb-linear", "display-p3", "a98-rgb", "prophoto-rgb", "rec2020", "xyz-d65", "xyz-d50")

SPACES: Mapping[str, tuple[tuple[float, float], ...]] = frozendict(
    {
        **dict.fromkeys(_RGB_AND_XYZ, (_UNIT, _UNIT, _UNIT)),
        "hsl": (_HUE, _PERCENT, _PERCENT),
        "hwb": (_HUE, _PERCENT, _PERCENT),
        "lab": (_PERCENT, _ANY, _ANY),
        "lch": (_PERCENT, _CHROMA, _HUE),
        "oklab": (_UNIT, _ANY, _ANY),
        "oklch": (_UNIT, _CHROMA, _HUE),
    }
)
"""The range of each component, by colour space: https://www.designtokens.org/tr/2025.10/color/."""

_WEIGHT_NAMES = frozendict(
    {
        100: "thin hairline",
        200: "extra-light ultra-light",
        300: "light",
        400: "normal regular book",
        500: "medium",
        600: "semi-bold demi-bold",
        700: "bold",
        800: "extra-bold ultra-bold",
        900: "black heavy",
        950: "extra-black ultra-black",
    }
)
WEIGHTS: Mapping[str, int] = frozendict(
    {name: weight for weight, names in _WEIGHT_NAMES.items() for name in names.split()}
)

_Number = Annotated[float, Field(strict=True, allow_inf_nan=False)]
_Share = Annotated[_Number, Field(ge=0, le=1)]
_Listed = BeforeValidator(lambda value: value if isinstance(value, list) else [value])
_Family = Annotated[list[str], Field(min_length=1), _Listed]
type _Bezier = tuple[_Share, _Number, _Share, _Number]
_Weight = Annotated[_Number, Field(ge=1, le=1000), BeforeValidator(lambda value: WEIGHTS.get(str(value), value))]


class _Closed(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class _Colour(_Closed):
    colorSpace: str
    components: Annotated[list[_Number | Literal["none"]], Field(min_length=3, max_length=3)]
    alpha: _Share = 1
    hex: Annotated[str, Field(pattern="^#[0-9a-fA-F]{6}$")] = "#000000"

    @model_validator(mode="after")
    def _in_range(self) -> Self:
        if self.colorSpace not in SPACES:
            raise ValueError(f"colorSpace should be one of {', '.join(SPACES)}")
        for component, (low, high) in zip(self.components, SPACES[self.colorSpace], strict=True):
            if component != "none" and (not low <= component <= high or component == high == _HUE[1]):
                raise ValueError(f"the component {component:g} is outside its range, {low:g} to {high:g}")
        return self


class _Dimension(_Closed):
    value: _Number
    unit: Literal["px", "rem"]


class _Duration(_Closed):
    value: _Number
    unit: Literal["ms", "s"]


class _Dashes(_Closed):
    dashArray: Annotated[list[_Dimension], Field(min_length=1)]
    lineCap: Literal["round", "butt", "square"]


_Stroke = _Dashes | Literal["solid", "dashed", "dotted", "double", "groove", "ridge", "outset", "inset"]


class _Border(_Closed):
    color: _Colour
    width: _Dimension
    style: _Stroke


class _Transition(_Closed):
    duration: _Duration
    delay: _Duration
    timingFunction: _Bezier


class _Layer(_Closed):
    color: _Colour
    offsetX: _Dimension
    offsetY: _Dimension
    blur: _Dimension
    spread: _Dimension
    inset: Annotated[bool, Field(strict=True)] = False


class _Stop(_Closed):
    color: _Colour
    position: _Number


class _Typography(_Closed):
    fontFamily: _Family
    fontSize: _Dimension
    fontWeight: _Weight
    letterSpacing: _Dimension
    lineHeight: _Number


TYPES: Mapping[str, Any] = frozendict(
    color=_Colour,
    dimension=_Dimension,
    fontFamily=_Family,
    fontWeight=_Weight,
    duration=_Duration,
    cubicBezier=_Bezier,
    number=_Number,
    strokeStyle=_Stroke,
    border=_Border,
    transition=_Transition,
    shadow=Annotated[list[_Layer], Field(min_length=1), _Listed],
    gradient=Annotated[list[_Stop], Field(min_length=1)],
    typography=_Typography,
)


def fault_in(kind: str, value: Any) -> str | None:
    """What keeps a value from being of this type."""
    try:
        _adapter(kind).validate_python(value)
    except ValidationError as error:
        finding = error.errors()[0]
        place = ".".join(str(step) for step in finding["loc"] if str(step).isalnum() and step != "float")
        cause = finding["msg"].removeprefix("Value error, ")
        cause = "it should be an object" if finding["type"] == "model_type" else cause[0].lower() + cause[1:]
        return f"at {place}, {cause}" if place else cause
    return None


@cache
def _adapter(kind: str) -> TypeAdapter[Any]:
    return TypeAdapter(TYPES[kind])
