"""Text that a theme makes unreadable is mended on the pixels, or its picture refused."""

from io import BytesIO

import pytest
from PIL import Image

from core.errors import BundleFailedError
from renderer.job import Frame
from tests.renderer.camera import look, page

pytestmark = pytest.mark.anyio

TINY = Frame(width=300, height=200)
STYLE = """<style>body { background: #fff; color: #111; font: 24px sans-serif }
div { position: relative; height: 40px }</style><div>Plain words on the page</div>"""


def paper():
    Image.new("RGB", (4, 4), "#f4f4f4").save(saved := BytesIO(), "png")
    return {"paper.png": saved.getvalue()}


@pytest.mark.parametrize("frame", [TINY, Frame(width=300, height=100, scale=2, full_page=True)])
async def test_text_on_a_ground_that_no_rule_reaches_is_mended(camera, frame):
    html = page(
        f"""{STYLE}<div style="background:url(paper.png)">Tiled</div>
        <div style="border-image:url(paper.png) 1 fill;color:#111!important">Framed</div>
        <div style="background:url(paper.png);color:#eee">Watermark</div>"""
    )
    dark = await camera.pixels(html, look("dark"), frame, paper())
    rows = [dark[int(top * frame.scale) : int((top + 36) * frame.scale)] for top in range(0, 160, 40)]
    assert rows[0].max() > 200
    assert rows[1].min() < 40
    assert rows[2].min() < 40
    assert (await camera.measurements(html, look("dark"), frame, paper())).unreadable == ()
    soft = look("dark", radius=0, contrast=0)
    assert await camera.picture(html, soft, frame, paper()) == await camera.picture(
        html, soft, frame, paper(), fresh=True
    )


async def test_an_odd_pair_of_tokens_is_mended(camera):
    html = page(
        """<style>:root { --background: #fff; --foreground: #111; --primary: #fde047; --primary-foreground: #111 }
        body { background: var(--background); color: var(--foreground); font: 24px sans-serif }</style>
        <div style="width:90px;height:40px;background:var(--primary)">Save</div><p>Words on the page, and more"""
    )
    button = (await camera.pixels(html, look(brand="#0a1030", contrast=2), TINY))[4:36, 4:86]
    assert button[-1, -1].max() < 60
    assert button.max() > 200


async def test_a_picture_whose_text_no_colour_mends_is_refused(camera):
    html = page(f'{STYLE}<div style="mix-blend-mode:multiply">Blended</div>')
    with pytest.raises(BundleFailedError, match=r"unreadable.*'Blended' has a contrast of 1"):
        await camera.picture(html, look("dark"), TINY)
    assert (await camera.pixels(html, look(), TINY))[40:80].min() < 40


async def test_text_behind_a_modal_is_not_meant_to_be_read(camera):
    scrim = "<p style=position:fixed;inset:0;margin:0;background:#0007>"
    html = page(f"{STYLE}<style>body {{ pointer-events: none }}</style>{scrim}")
    assert (await camera.measurements(html, look(contrast=0), TINY)).unreadable == ()
