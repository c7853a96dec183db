"""A pack as an HTTP answer, in the format that the caller names."""

import asyncio
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import Query, Response

from packs.exporting import FORMATS
from packs.pack import Pack
from service.context import Context
from service.packs.exports import export_as

FormatName = Annotated[
    str,
    Query(
        description="css is for Tailwind v4, and zip holds them all with the fonts.",
        json_schema_extra={"enum": list(FORMATS)},
    ),
]
EXPORTED: dict[int | str, dict[str, Any]] = {200: {"content": {kind.media_type: {} for kind in FORMATS.values()}}}


async def exported(context: Context, pack: Pack, format: str) -> Response:
    file = await asyncio.to_thread(export_as, context, pack, format)
    disposition = f"inline; filename*=UTF-8''{quote(file.filename)}"
    return Response(file.data, media_type=file.media_type, headers={"content-disposition": disposition})
