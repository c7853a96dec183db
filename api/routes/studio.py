"""The studio's pages. They hold no data, so they need no key: their scripts call the same API as any frontend."""

from functools import cache
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.staticfiles import StaticFiles

import api.studio
from api.dependencies import ContextDep
from packs.catalogue.store import Catalogue
from packs.exporting.sheet import dashed, variables
from packs.fonts.systems import TYPE_SYSTEMS
from packs.knobs import KNOBS

public_router = APIRouter(include_in_schema=False)

PACK = "graphite"  # It has no hue, so the only colour on a page is that of the design being judged.

_FOLDER = Path(api.studio.__file__).parent
_FILES = StaticFiles(directory=_FOLDER / "static")
_TEMPLATES = Environment(
    loader=FileSystemLoader(_FOLDER / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals.update(knobs={name: vars(knob) for name, knob in KNOBS.items()}, type_systems=TYPE_SYSTEMS)

_REVALIDATE = frozendict({"cache-control": "no-cache"})
_PAGE_HEADERS = _REVALIDATE | {
    "content-security-policy": "default-src 'self'; img-src 'self' blob:; object-src 'none'; base-uri 'none'",
    "referrer-policy": "same-origin",  # A pick page's address is the key to its elicitation.
}
_UNFRAMED = frozendict(
    {"x-frame-options": "SAMEORIGIN"}
)  # Another site could lead a click onto the operator's buttons.


@public_router.get("/")
@public_router.get("/packs")
@public_router.get("/corpus")
@public_router.get("/clients")
@public_router.get("/invite")
def designer_page(request: Request, context: ContextDep) -> Response:
    name = request.scope["route"].path.strip("/") or "explore"
    page = _TEMPLATES.get_template(f"{name}.html").render(root="./", page=name, locked=bool(context.settings.api_key))
    return HTMLResponse(page, headers=_PAGE_HEADERS | _UNFRAMED)


@public_router.get("/pick/{id}")
@public_router.get("/join/{id}")
def client_page() -> Response:
    return HTMLResponse(_TEMPLATES.get_template("pick.html").render(root="../", page="pick"), headers=_PAGE_HEADERS)


@public_router.get("/studio/theme.css")
def studio_theme() -> Response:
    return Response(_theme(), headers=_REVALIDATE, media_type="text/css")


@public_router.get("/studio/{path:path}")
async def studio_file(request: Request, path: str) -> Response:
    response = await _FILES.get_response(path, request.scope)
    response.headers.update(_REVALIDATE)
    return response


@cache
def _theme() -> str:
    pack = Catalogue().get(PACK)
    light, dark = dashed(variables(pack, "light")), dashed(variables(pack, "dark"))
    return _TEMPLATES.get_template("theme.css").render(light=light, dark=dark)
