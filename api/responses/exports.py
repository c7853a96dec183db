"""A pack as an HTTP answer, in the format that the caller names."""

from typing import Annotated, Any
from urllib.parse import quote

from fastapi import Query, Response

from packs.exporting import FORMATS, format_named
from packs.pack import Pack

FormatName = Annotated[str, Query(description="css is for Tailwind v4.", json_schema_extra={"enum": list(FORMATS)})]
EXPORTED: dict[int | str, dict[str, Any]] = {200: {"content": {kind.media_type: {} for kind in FORMATS.values()}}}


def exported(pack: Pack, format: str) -> Response:
    kind = format_named(format)
    disposition = f"inline; filename*=UTF-8''{quote(pack.id + kind.suffix)}"
    return Response(kind.write(pack), media_type=kind.media_type, headers={"content-disposition": disposition})
