"""The API's reference. Its addresses are relative, so that they hold behind a proxy's prefix."""

from fastapi import APIRouter, Request, Response
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.responses import JSONResponse

public_router = APIRouter(include_in_schema=False)


@public_router.get("/docs")
async def reference_page() -> Response:
    return get_swagger_ui_html(
        title="fourup API",
        openapi_url="docs/openapi.json",
        swagger_js_url="docs/static/swagger-ui-bundle.js",
        swagger_css_url="docs/static/swagger-ui.css",
        swagger_favicon_url="studio/favicon.svg",
    )


@public_router.get("/docs/openapi.json")
def reference_document(request: Request) -> Response:
    """With no server named, "Try it out" would call the root of the host."""
    return JSONResponse(request.app.openapi() | {"servers": [{"url": "../"}]})
