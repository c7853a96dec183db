"""What an exported file says of its pack beside the tokens, and the pack that a file makes with or without that."""

import hashlib
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any

from pydantic import ConfigDict, TypeAdapter, ValidationError

from core.errors import InputError
from packs.colour.brand import fill_of
from packs.colour.maths import is_colour, swatch, to_hex
from packs.knobs import KNOBS, Vector
from packs.pack import MAX_NAME, TEXT_STYLES, Pack, TextStyle, id_of
from packs.parsing.text import printable
from packs.parsing.values import plain
from packs.parsing.variables import Reading
from packs.theme.position import brand_of, estimate
from packs.tokens import COLOURS, Base

KEY = "fourup"
FORMAT = 1
MAX_DESCRIPTION = 2000  # Characters.
_FAULTS_SHOWN = 5
_STYLES = TypeAdapter(dict[str, TextStyle], config=ConfigDict(allow_inf_nan=False))


@dataclass(frozen=True)
class Source:
    """What a reader found in a file. Only `reading` has been checked."""

    reading: Reading
    label: dict[str, Any] | None = None
    name: Any = None
    description: Any = None
    notes: tuple[str, ...] = ()


def label_of(pack: Pack) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "id": pack.id,
        "name": pack.name,
        "position": {
            knob: int(level) if level.is_integer() else level for knob, level in pack.position.levels().items()
        },
        "brand": pack.brand,
        **({"exact_brand": True} if pack.exact_brand else {}),
    }


def sealed_label_of(pack: Pack) -> dict[str, Any]:
    """For files that people edit without a thought for the label. Its position holds only for these values."""
    text = {name: asdict(style) for name, style in pack.text.items() if style != TEXT_STYLES.get(name)}
    return (
        label_of(pack) | {"description": pack.description, "seal": _seal(pack.base)} | ({"text": text} if text else {})
    )


def pack_of(source: Source, fallback_name: str) -> Pack:
    """Raises `InputError` with a clause."""
    label, base = source.label or {}, source.reading.base
    if (version := label.get("format", FORMAT)) not in (FORMAT, str(FORMAT)):
        raise InputError(f"it has format {str(version)[:20]}, and this fourup reads {FORMAT}: upgrade fourup")
    if faults := source.reading.faults:
        more = f"; and {len(faults) - _FAULTS_SHOWN} more" if len(faults) > _FAULTS_SHOWN else ""
        raise InputError("; ".join(faults[:_FAULTS_SHOWN]) + more)
    if not (base.light or base.dark):
        raise InputError("it sets none of the shadcn tokens, such as background, primary or radius")
    description = _line(label.get("description") or source.description)[:MAX_DESCRIPTION]
    name = _first_name(label.get("name"), source.name, fallback_name)
    if "seal" in label and label["seal"] != _seal(base):
        label = label | {"position": None, "brand": None}
    position = Vector.of(label["position"]) if isinstance(label.get("position"), dict) else Vector()
    brand = _line(label.get("brand"))
    return Pack(
        id=id_of(_first_name(label.get("id"), name)),
        name=name,
        description=description,
        position=position if len(position.levels()) == len(KNOBS) else position.over(estimate(base)),
        brand=brand if is_colour(brand) else brand_of(base),
        base=base,
        ramps=source.reading.ramps,
        text=_text_styles(label.get("text")),
        exact_brand=label.get("exact_brand") in (True, "true") and _is_primary(brand, base),
    )


def _is_primary(brand: str, base: Base) -> bool:
    """Someone may have edited the colour and not the label."""
    primary = base.light.get("primary", "")
    return is_colour(brand) and is_colour(primary) and fill_of(swatch(brand), "light").colour.hex == to_hex(primary)


def _text_styles(given: Any) -> dict[str, TextStyle]:
    try:
        return {**TEXT_STYLES, **_STYLES.validate_python(given or {})}
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
        raise InputError(f"its text style {place[:80]} cannot be read: {error.errors()[0]['msg'].lower()}") from None


def _seal(base: Base) -> str:
    values = [
        sorted((token, to_hex(text) if token in COLOURS else plain(token, text)) for token, text in tokens.items())
        for tokens in (base.light, {**base.light, **base.dark})
    ]
    return hashlib.sha256(repr(values).encode()).hexdigest()[:12]


def _line(text: Any) -> str:
    return printable(text) if isinstance(text, str) else ""


def _first_name(*candidates: Any) -> str:
    for candidate in candidates:
        with suppress(InputError):
            id_of(name := _line(candidate)[:MAX_NAME].strip())
            return name
    return "theme"
