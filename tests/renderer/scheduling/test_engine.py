import asyncio
from contextlib import suppress
from io import BytesIO

import psutil
import pytest
from PIL import Image

from core.errors import BrowserLostError, BrowserMissingError, InputError
from packs.fonts import FONT_DIR
from renderer.environment import environment
from renderer.job import Frame
from renderer.scheduling.browser_slot import PAGES
from renderer.theming.skin import skin_for
from tests.renderer.camera import GREEN, KINDS, Camera, look, page

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize(
    ("frame", "format", "size"),
    [
        ({}, "PNG", (390, 200)),
        ({"format": "webp", "scale": 3}, "WEBP", (1170, 600)),
        ({"format": "jpeg", "scale": 1.5}, "JPEG", (585, 300)),
        ({"thumbnail": 195}, "PNG", (195, 100)),
        ({"full_page": True, "scale": 2}, "PNG", (780, 1400)),
    ],
)
async def test_formats_and_sizes(camera, frame, format, size):
    picture = await camera.picture(page("<div style='height:700px'>"), frame=Frame(width=390, height=200, **frame))
    assert (Image.open(BytesIO(picture)).format, Image.open(BytesIO(picture)).size) == (format, size)


async def test_masks_are_painted_and_a_bad_one_is_named(camera):
    html = page("<p style='margin:0;width:20px;height:10px'>")
    picture = await camera.pixels(html, frame=Frame(width=99, height=99, scale=2, mask=("p",)))
    assert (picture == (255, 0, 255)).all(axis=2).sum() == 800
    with pytest.raises(InputError, match="'p >> 1' is not a CSS selector"):
        await camera.picture(html, frame=Frame(mask=("p", "p >> 1")))


async def test_nothing_is_hovered(camera):
    html = page("<style>div{height:100vh;background:green}div:hover{background:red}</style><div>")
    for density in (None, 0, 2):
        assert (await camera.pixels(html, look(density=density)) == GREEN).all()


async def test_webgl_is_drawn_and_stays_drawn(camera):
    html = page("""<canvas id=art></canvas><script>const gl = art.getContext("webgl");
        gl.clearColor(0, 0, 1, 1); gl.clear(gl.COLOR_BUFFER_BIT)</script>""")
    for radius in (0, 4):
        assert (await camera.pixels(html, look(radius=radius)))[50, 50].tolist() == [0, 0, 255]
    assert (await camera.measurements(html)).contexts == ("webgl",)


@pytest.mark.parametrize("kind", ["v4", "v3", "plain", "baked"])
async def test_a_snapshot_has_no_script_and_takes_any_skin(camera, plain, kind):
    html = KINDS[kind] + "<script>text.onclick = null</script><a hidden href='javascript:1' onfocus='2'></a>"
    snapshot = (await camera.picture(html, kind="snapshot")).decode()
    assert not any(word in snapshot for word in ("<script", "javascript:", "onfocus"))
    other = look(contrast=4, radius=4, shadow=3, border=2, typography=2, density=0, chroma=4)
    skin = skin_for(await camera.survey(html), other).css
    dressed = snapshot.replace('<style id="fourup-skin">', f"<style>{skin}")
    assert (await plain(dressed) == await camera.pixels(html, other)).all()


async def test_urgent_jobs_go_first_and_cancelled_ones_never_run():
    camera, order = Camera(slots=1), []

    async def run(radius, priority):
        await camera.engine.run(camera.job(KINDS["v4"], look(radius=radius)), priority)
        order.append(radius)

    async with camera.engine:
        tasks = [asyncio.create_task(run(*it)) for it in ((0, 2), (1, 2), (2, 2), (3, 2), (4, 0))]
        await asyncio.sleep(0)
        tasks[1].cancel()
        camera.engine.lift(camera.job(KINDS["v4"], look(radius=3)), 1)
        await asyncio.wait(tasks)
        assert order == [0, 4, 3, 2]

        first = await camera.picture(KINDS["v4"])
        for number in range(PAGES + 2):
            await camera.picture(page(f"<script>localStorage.theme = 'dark'; window.name = {number}</script>"))
        assert len(camera.engine._slots[0].pages) == PAGES
        assert await camera.picture(KINDS["v4"]) == first


async def test_a_browser_is_replaced_after_many_scenes_but_not_after_many_pictures(monkeypatch):
    monkeypatch.setattr("renderer.scheduling.browser_slot.SCENES", 2)
    camera, browsers = Camera(slots=1), []
    async with camera.engine:
        for text in "abbbc":
            await camera.picture(page(text))
            browsers.append(camera.engine._slots[0]._browser)
    assert [it is browsers[0] for it in browsers] == [True, True, True, True, False]


@pytest.mark.parametrize("fate", [psutil.Process.kill, psutil.Process.suspend])
async def test_a_lost_or_frozen_browser_is_replaced(fate):
    camera, before = Camera(deadline=4, slots=1), set(psutil.Process().children(recursive=True))
    async with camera.engine:
        first = await camera.picture(KINDS["v4"])
        stuck = asyncio.create_task(camera.picture(page("<script>for (;;);</script>")))
        await asyncio.sleep(0.3)
        for process in set(psutil.Process().children(recursive=True)) - before:
            if "chrom" in process.name():
                with suppress(psutil.NoSuchProcess):
                    fate(process)
        with pytest.raises(BrowserLostError):
            await stuck
        assert await camera.picture(KINDS["v4"]) == first


def test_a_missing_browser_is_named_with_the_way_out(tmp_path):
    with pytest.raises(BrowserMissingError, match="scripts/setup"):
        environment(tmp_path / "chromium")


async def test_type_systems_show_on_a_system_without_fontconfig(camera, monkeypatch):
    html, editorial = page("<h1>Tide tables</h1><p>High water at noon</p>"), look(typography=3)
    expected = await camera.picture(html, editorial)
    monkeypatch.setattr("renderer.browser.typefaces.USES_FONTCONFIG", False)
    monkeypatch.setattr("renderer.browser.typefaces.FONT_DIR", FONT_DIR / "inter")
    bare = Camera()
    async with bare.engine:
        assert await bare.picture(html, editorial) == expected
