"""Draws the pictures of the README and of the guides, from a real set and the real studio."""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

from bench.studio import studio_page

IMAGES = Path(__file__).parents[1] / "docs" / "images"
WIDTH = 1600  # Twice a README's column.
SET = {
    "bundle": "fourup__analytics",
    "vary": ["radius", "chroma"],
    "knobs": {"shadow": 2, "contrast": 2},
    "brand": "#6d3df0",
    "seed": 7,
}
LOOK = "bundle=fourup__finance&brand=%230f766e&radius=3&shadow=1.6&typography=1&chroma=3.2"


def save(name: str, data: bytes, width: int = WIDTH) -> None:
    image = Image.open(io.BytesIO(data)).convert("RGB")
    image.thumbnail((width, image.height), Image.Resampling.LANCZOS)
    image.save(IMAGES / name, quality=80, method=6)
    print(f"{name}: {(IMAGES / name).stat().st_size // 1024} KB")


def photograph(page: Page, url: str, *awaited: str) -> bytes:
    page.goto(url)
    for selector in awaited:
        page.wait_for_selector(selector)
    page.evaluate("document.fonts.ready")
    return page.screenshot(animations="disabled")


def main() -> None:
    with studio_page(scale=2) as page:
        sheet = page.request.post("/v1/sets", data=SET, fail_on_status_code=True).json()["sheet"]
        save("four-up.webp", page.request.get(sheet, fail_on_status_code=True).body())
        save("studio.webp", photograph(page, f"/?{LOOK}", "[data-source=screenshot]", "#bundle img", "#nearest button"))
        id = page.request.post(
            "/v1/elicitations", data={"seed": 7, "prefetch": False, "bundles": [SET["bundle"]]}
        ).json()["id"]
        save("pick.webp", photograph(page, f"/pick/{id}", ".choice img"), 1200)


if __name__ == "__main__":
    main()
