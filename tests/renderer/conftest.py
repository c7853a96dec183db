import pytest

from renderer.browser.chromium import Browser
from renderer.environment import find_chromium
from tests.renderer.camera import SMALL, Camera, pixels


@pytest.fixture(scope="package")
async def camera():
    camera = Camera()
    async with camera.engine:
        yield camera


@pytest.fixture(scope="package")
async def plain():
    """Shoots a page as Playwright does, with the same fonts and none of our script or rewriting."""
    browser = await Browser.launch(find_chromium())
    page, _ = await browser.open(SMALL.width, SMALL.height, paced=False)
    await page.set_viewport_size({"width": SMALL.width, "height": SMALL.height})

    async def shoot(html):
        await page.set_content(html)
        return pixels(await page.screenshot(animations="disabled"))

    yield shoot
    await browser.close()
