"""Small pages, and a way to look at pictures of them."""

from io import BytesIO

from PIL import Image

SCREEN = "fourup__analytics"
SMALL = {"bundle": SCREEN, "viewport": "800x500"}

TEXT_ONLY = """<!doctype html>
<style>:root { --background: #fff; --foreground: #111 } body { background: var(--background); color: var(--foreground) }
</style><h1>Nothing here has a corner or a shadow</h1><p>It is only words on a page, line after line.</p>"""


def opened(picture):
    with Image.open(BytesIO(picture)) as image:
        image.load()
        return image
