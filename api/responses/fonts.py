"""Font files for a snapshot, which is shown in a browser that has none of them.

Addresses are relative to a page one folder below `/v1`, so that they hold behind a proxy's prefix.
"""

import asyncio
import re
from functools import cache

from pydantic import BaseModel

from packs.fonts import FONT_DIR, GENERICS, Face, face_of, shipped_faces
from packs.fonts.stacks import KEYWORDS
from service.context import Context
from service.signed_urls import Recipe

_LINK = b'<link rel="stylesheet" href="../fonts/all.css" data-fourup>'
_HEAD = re.compile(rb"<head\b[^>]*>|(?=<body\b)|$", re.IGNORECASE)


class AddedFont(BaseModel):
    digest: str


def with_fonts(snapshot: bytes) -> bytes:
    """The link goes first, so that a face which the bundle brings wins over a shipped one of its name."""
    return _HEAD.sub(lambda head: head[0] + _LINK, snapshot, count=1)


@cache
def shipped_css() -> str:
    """Each face under its own name, and under the names of the system fonts that it stands in for."""
    return "".join(
        _rule(name, face, face.path.relative_to(FONT_DIR).as_posix())
        for face in shipped_faces()
        for name in (face.family, *(name for name, family in GENERICS.items() if family == face.family))
        if face.path and name not in KEYWORDS
    )


async def added_css(context: Context, digests: tuple[str, ...]) -> str:
    """Added fonts may be licensed to the operator alone, so their addresses are signed."""
    for digest in digests:
        if ("font-face", digest) not in context.derived:
            face = await asyncio.to_thread(face_of, await context.asset(digest))
            name = context.urls.signer.sign(Recipe(AddedFont(digest=digest), ""), "font")
            context.derived["font-face", digest] = _rule(face.family, face, f"added/{name}")
    return "".join(context.derived["font-face", digest] for digest in digests)


def _rule(family: str, face: Face, name: str) -> str:
    weights, style = "{} {}".format(*face.weights), "italic" if face.italic else "normal"
    return f'@font-face{{font-family:"{family}";font-weight:{weights};font-style:{style};src:url("../fonts/{name}")}}\n'
