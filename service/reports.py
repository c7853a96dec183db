"""Fills the templates of the reports that commands write."""

import base64
import re

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from packs.colour.maths import is_colour, to_hex

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def _code(text: object) -> str:
    """As a Markdown code span, inside which nothing is markup."""
    line = " ".join(str(text).split())
    fence = "`" * (max(map(len, re.findall("`+", line)), default=0) + 1)
    return f"{fence} {line} {fence}" if "`" in line else f"`{line}`"


_TEMPLATES = Environment(
    loader=PackageLoader("service"),
    autoescape=select_autoescape(),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.filters.update(
    code=_code,
    colour=lambda value: to_hex(value) if value and is_colour(value) else None,
    png_url=lambda picture: f"data:image/png;base64,{base64.b64encode(picture).decode()}",
)


def fill(template: str, **values: object) -> bytes:
    return _NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", _TEMPLATES.get_template(template).render(values)).encode()
