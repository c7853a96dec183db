"""A stimulus as a query string, in which the knobs stand beside the other fields."""

from functools import lru_cache
from typing import Any
from urllib.parse import parse_qsl

from core.errors import InputError
from packs.knobs import KNOBS
from service.stimuli.requests import StimulusRequest, level_schema

_FIELDS = tuple(name for name in StimulusRequest.model_fields if name not in ("bundle", "knobs", "format"))


@lru_cache(maxsize=4096)  # Reading a query costs as much as sending a cached picture.
def stimulus_of(bundle: str, query: bytes, format: str = "png") -> StimulusRequest:
    given: dict[str, str] = {}
    lists: dict[str, list[str]] = {"steps": [], "allow_missing": []}  # They may be given many times.
    for spelling, value in parse_qsl(query.decode(errors="replace"), keep_blank_values=True):
        name = spelling.strip().lower()
        if (plural := "steps" if name == "step" else name) in lists:
            lists[plural].append(value)
            continue
        if name not in KNOBS and name not in _FIELDS:
            raise InputError(
                f"There is no knob or option {spelling!r}: the knobs are {', '.join(KNOBS)}, "
                f"and the options {', '.join(_FIELDS)}.",
                field=spelling,
                allowed=(*KNOBS, *_FIELDS),
            )
        if given.setdefault(name, value) != value:
            raise InputError(f"{name} is given twice, with different values: give it once.", field=name)
    if given.get("brand") == "":
        raise InputError("brand is empty. A # ends a URL's query: write it as %23, or leave it out.", field="brand")
    fields: dict[str, Any] = {name: value for name, value in given.items() if value}
    knobs = {name: fields.pop(name) for name in KNOBS if name in fields}
    return StimulusRequest.model_validate({**fields, "bundle": bundle, "knobs": knobs, **lists, "format": format})


def _parameters() -> list[dict[str, Any]]:
    properties = StimulusRequest.model_json_schema()["properties"]
    schemas = {name: level_schema(knob) for name, knob in KNOBS.items()} | {name: properties[name] for name in _FIELDS}
    return [
        {"name": name, "in": "query", "description": schema["description"], "schema": schema}
        for name, schema in schemas.items()
    ]


DOCUMENTED = {"parameters": _parameters()}
"""The `openapi_extra` of a route that calls `stimulus_of`."""
