"""A frame read from the compositor is the frame that a screenshot gives."""

import numpy as np
import psutil
import pytest
from PIL import Image

from core.errors import BrowserLostError
from renderer.browser import compositor_buffer
from renderer.job import Frame
from renderer.pictures.bitmap import Bitmap
from tests.renderer.camera import GREEN, KINDS, MIDDLE, SMALL, Camera, look, page, pixels

pytestmark = pytest.mark.anyio

FIELD = "<div style='height:100vh;background:green'></div>"


@pytest.fixture
async def reads(camera, monkeypatch):
    """The surfaces that have been read."""
    if not (await camera.engine._slots[0].start()).can_pace:
        pytest.skip("This browser draws no single frames.")
    seen, read = [], compositor_buffer.CompositorBuffer.read
    monkeypatch.setattr(compositor_buffer.CompositorBuffer, "read", lambda it: seen.append(it) or read(it))
    return seen


@pytest.mark.parametrize(("width", "height"), [(1, 1), (3, 70_000), (1441, 91), (70_000, 2)])
def test_a_png_holds_its_pixels(width, height):
    drawn = np.random.default_rng(1).integers(0, 256, (height, width, 3), np.uint8)
    bitmap = Bitmap.of(Image.fromarray(drawn))
    assert (pixels(bitmap.png()) == drawn).all()
    assert (np.asarray(bitmap.image()) == drawn).all()


@pytest.mark.parametrize(
    "frame",
    [Frame(), Frame(width=1280, height=720, format="webp"), Frame(width=390, height=844, scale=2, thumbnail=300)],
)
async def test_the_bytes_are_the_same_where_the_system_forbids_reading(camera, reads, monkeypatch, frame):
    def forbid(*_):
        raise PermissionError

    read = await camera.picture(KINDS["layers"], look(**MIDDLE), frame, fresh=True)
    monkeypatch.setattr(compositor_buffer, "_copy", forbid)
    assert await camera.picture(KINDS["layers"], look(**MIDDLE), frame, fresh=True) == read
    assert [(it.width, it.height) for it in reads] == [(frame.width * frame.scale, frame.height * frame.scale)]


@pytest.mark.parametrize(
    "meddling",
    [
        "<script>resizeTo(500, 400); moveTo(50, 40)</script>",
        "<iframe hidden></iframe><script>frames[0].resizeBy.call(top, -90, -90)</script>",
        "<style>::backdrop{background:red}html{zoom:1.5}</style>",
        "<script>HTMLElement.prototype.showPopover = null</script>",
        """<div id=old style='position:fixed;inset:0;background:red'></div>
           <script>document.startViewTransition(() => old.remove())</script>""",
    ],
)
async def test_a_page_cannot_change_its_window_or_keep_the_marks_that_find_it(camera, meddling):
    picture = await camera.pixels(page(FIELD + meddling))
    assert picture.shape == (SMALL.height, SMALL.width, 3)
    assert (picture == GREEN).all()


async def test_pages_that_once_looked_alike_keep_their_own_frames(reads):
    camera = Camera(slots=1)
    async with camera.engine:
        pages = [KINDS["v4"] + f"<!--{number}-->" for number in range(3)]
        assert len({await camera.picture(html) for html in pages}) == 1
        assert len({await camera.picture(html, look(radius=at * 2)) for at, html in enumerate(pages)}) == 3
        assert len({it.address for it in reads}) == 3


async def test_a_lost_compositor_gives_an_error_and_then_the_right_picture(reads):
    camera = Camera(slots=1, deadline=4)
    async with camera.engine:
        expected = await camera.picture(KINDS["v4"], look(radius=4), fresh=True)
        await camera.picture(KINDS["v4"])
        psutil.Process(reads[-1].process).kill()
        with pytest.raises(BrowserLostError):
            await camera.picture(KINDS["v4"], look(radius=4))
        assert await camera.picture(KINDS["v4"], look(radius=4)) == expected


async def test_fewer_large_pages_stay_warm():
    camera = Camera(slots=1)
    async with camera.engine:
        for number in range(4):
            await camera.picture(page(str(number)), frame=Frame(scale=2))
        assert len(camera.engine._slots[0].pages) == 3
