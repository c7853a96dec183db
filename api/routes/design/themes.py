"""A designer's own theme, posted for previews."""

import asyncio
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Path, Query, Request
from pydantic import BaseModel, Field

from api.dependencies import ContextDep
from packs.dtcg.reading import Guide
from packs.gates import Report, check
from packs.knobs import Vector
from packs.minting.completing import completed
from packs.pack import MAX_NAME, Pack
from packs.tokens import Base
from service.context import Context
from service.stimuli.looks.fonts import added_faces, fonts_for
from service.stimuli.looks.themes import store_theme, stored_theme

router = APIRouter(tags=["packs"])

_EXAMPLE = ":root { --primary: oklch(0.55 0.2 150); --primary-foreground: white; --radius: 1rem; }"
_BODY = frozendict(
    required=True,
    description="The file itself: a stylesheet, a shadcn registry item, a token file, or a ZIP of token files.",
    content={"text/plain": {"schema": {"type": "string"}, "example": _EXAMPLE}},
)


class ThemeView(BaseModel):
    id: str = Field(description="Give it as `theme` wherever a stimulus is asked for.")
    name: str
    position: Vector
    brand: str
    tokens: Base = Field(description="As declared. The dark mode takes its shapes and type from the light one.")
    needs_stand_in: bool = Field(description="A font is missing: add it, or render with `stand_in`.")
    notes: tuple[str, ...]
    gates: Report = Field(description="Of the theme with its missing tokens filled in, and with no browser.")


@router.post("/v1/themes", status_code=201, openapi_extra={"requestBody": _BODY})
async def add_theme(
    request: Request,
    context: ContextDep,
    name: Annotated[str, Query(max_length=MAX_NAME, description="Used where the file gives none.")] = "theme",
    map: Annotated[tuple[str, ...], Query(description="Which token is a role, as `primary=brand.600`.")] = (),
    select: Annotated[tuple[str, ...], Query(description="Which theme to read, where token files hold several.")] = (),
) -> ThemeView:
    """Store a theme. It can be previewed whether or not it passes the gates, and is never recommended."""
    id, imported = await asyncio.to_thread(store_theme, context, await request.body(), name, Guide.of(map, select))
    return await asyncio.to_thread(_view, context, id, imported.pack, imported.notes)


@router.get("/v1/themes/{id}")
def get_theme(context: ContextDep, id: Annotated[str, Path(description="As posting the theme gave it.")]) -> ThemeView:
    """A stored theme."""
    return _view(context, id, stored_theme(context, id), ())


def _view(context: Context, id: str, pack: Pack, notes: tuple[str, ...]) -> ThemeView:
    fonts = fonts_for(context.settings, pack.base, stand_in=True)
    return ThemeView(
        id=id,
        name=pack.name,
        position=pack.position,
        brand=pack.brand,
        tokens=pack.base,
        needs_stand_in=bool(fonts.missing),
        notes=(*notes, *fonts.notes),
        gates=check(
            completed(pack if fonts.missing else replace(pack, base=fonts.base))[0], added_faces(context.settings)
        ),
    )
