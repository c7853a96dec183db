"""A stimulus as users ask for it, in a body, a query or a command's options."""

import re
from collections.abc import Collection, Mapping
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    WithJsonSchema,
    field_validator,
    model_validator,
)

from core.errors import InputError
from corpus.sites.steps import read_steps
from packs.knobs import KNOBS, Knob, Vector, knob_named
from packs.tokens import Mode
from renderer.job import MAX_SIDE, Format

FORMATS: Mapping[str, Format] = frozendict(png="png", webp="webp", jpg="jpeg", jpeg="jpeg")
"""By file extension."""

_VIEWPORT = re.compile(r"\s*([0-9]{1,9})\s*[x\N{MULTIPLICATION SIGN}]\s*([0-9]{1,9})\s*", re.IGNORECASE)


def level_schema(knob: Knob) -> dict[str, Any]:
    number = {"type": "number" if knob.ordered else "integer", "minimum": 0, "maximum": knob.top}
    return {"anyOf": [number, {"type": "string", "enum": list(knob.levels)}], "description": knob.moves}


Knobs = Annotated[
    Vector,
    WithJsonSchema(
        {
            "type": "object",
            "properties": {name: level_schema(knob) for name, knob in KNOBS.items()},
            "additionalProperties": False,
        },
        mode="validation",
    ),
]
"""A vector in a request, where a level may be given by name."""


def _knob_names(given: object) -> object:
    names = given.split(",") if isinstance(given, str) else given
    if not isinstance(names, list | tuple):
        return given
    try:
        return tuple(dict.fromkeys(knob_named(name).name for name in names))
    except InputError as error:
        raise InputError(str(error), field="vary", allowed=error.allowed) from None


KnobNames = Annotated[
    tuple[str, ...],
    BeforeValidator(_knob_names),
    WithJsonSchema({"type": "array", "items": {"type": "string", "enum": list(KNOBS)}}),
]


def _checked_steps(given: tuple[str, ...]) -> tuple[str, ...]:
    read_steps(given)
    return given


Steps = Annotated[
    tuple[str, ...],
    BeforeValidator(lambda given: (given,) if isinstance(given, str) else given),
    AfterValidator(_checked_steps),
]


Patterns = Annotated[
    tuple[Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500)], ...],
    Field(max_length=100),
    BeforeValidator(lambda given: (given,) if isinstance(given, str) else given),
]


def _lower(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


class Request(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _known_fields(cls, given: Any) -> Any:
        """Pydantic's own refusal does not list the fields. A null, as many clients send for "unset", is left out."""
        if not isinstance(given, Mapping):
            return given
        for name in given:
            if name not in cls.model_fields:
                way_out = "put it inside `knobs`" if name in KNOBS else f"the fields are {', '.join(cls.model_fields)}"
                raise InputError(f"There is no field {name!r}: {way_out}.", field=name, allowed=cls.model_fields)
        return {name: value for name, value in given.items() if value is not None}


class StimulusRequest(Request):
    """One bundle under one theme at one viewport."""

    bundle: str = Field(min_length=1, description="A bundle's id, as `/v1/bundles` lists it.")
    path: str | None = Field(None, description="A page or a route of the bundle's site, or a story's id.")
    steps: Steps = Field((), description="What to do before the picture, such as `click #more`.")
    mocks: str | None = Field(None, min_length=1, description="The id of stored answers to the page's requests.")
    allow_missing: Patterns = Field((), description="What the page may lack and still be rendered, such as `*.woff2`.")
    knobs: Knobs = Field(default_factory=Vector, description="An unset knob leaves the base alone.")
    pack: str | None = Field(None, min_length=1, description="A pack as the base, in place of the bundle's own theme.")
    theme: str | None = Field(None, min_length=1, description="The id of a stored theme as the base.")
    stand_in: bool = Field(False, description="Use a shipped font where the theme's font is missing.")
    brand: str | None = Field(None, min_length=1, description="Any opaque CSS colour. It is `primary`, exactly.")
    font: str | None = Field(None, min_length=1, description="A family from `/v1/fonts`, for all text but code.")
    mode: Annotated[Mode | None, BeforeValidator(_lower)] = Field(None, description="Unset is the bundle as drawn.")
    viewport: str = Field("1440x900", description="WIDTHxHEIGHT in CSS pixels.")
    scale: float = Field(1.0, ge=1, le=3, description="Device pixels to a CSS pixel.")
    full_page: bool = Field(False, description="The whole height of the page.")
    format: Format = "png"
    thumbnail: int | None = Field(None, ge=16, le=MAX_SIDE, description="Reduce the picture to this width.")
    shell: bool = Field(False, description="Mount a small component in an application frame.")

    @field_validator("format", mode="before")
    @classmethod
    def _format(cls, given: object) -> object:
        return FORMATS.get(str(given).lower(), given)

    @field_validator("brand")
    @classmethod
    def _brand(cls, given: str | None) -> str | None:
        """A shell and a URL both take `#` for something else, so hex digits do without it."""
        return f"#{given}" if given and re.fullmatch("[0-9a-fA-F]{6}", given) else given

    @field_validator("viewport")
    @classmethod
    def _viewport(cls, given: str) -> str:
        sides = [int(side) for side in match.groups()] if (match := _VIEWPORT.fullmatch(given)) else [0]
        if not all(1 <= side <= MAX_SIDE for side in sides):
            raise InputError(
                f"{given!r} is not a viewport: give WIDTHxHEIGHT, such as 1440x900, each from 1 to {MAX_SIDE}.",
                field="viewport",
                allowed=(f"1x1..{MAX_SIDE}x{MAX_SIDE}",),
            )
        return f"{sides[0]}x{sides[1]}"


def require_free(request: StimulusRequest, varied: Collection[str]) -> None:
    """Raises `InputError` for a knob that the request's held font leaves nothing to move."""
    if request.font and "typography" in varied:
        raise InputError(
            "A held font sets all text, so typography has nothing to vary: leave `font` out, or vary another knob.",
            field="vary",
            allowed=[name for name in KNOBS if name != "typography"],
        )
