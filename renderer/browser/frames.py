"""The frames of a page that draws only when it is asked to."""

import asyncio
import secrets
from base64 import b64decode
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from playwright.async_api import CDPSession

from core.errors import BrowserLostError, BundleFailedError
from renderer.browser import compositor_buffer
from renderer.browser.chromium import Browser
from renderer.pictures.encoding import Screenshot, Shot

FAST_PNG = frozendict(format="png", optimizeForSpeed=True)

# A page that has just loaded may need a few frames before it has one to give.
_MARK_TRIES = 6
_SCREENSHOT_TRIES = 20


class Frames:
    def __init__(
        self,
        browser: Browser,
        session: CDPSession,
        mark_corners: Callable[[tuple[str, str] | None], Awaitable[None]],
        *size: int,
    ) -> None:
        self._browser = browser
        self._session = session
        self._mark_corners = mark_corners
        self._width, self._height = size
        self._is_findable = self._width * self._height >= compositor_buffer.MIN_PIXELS
        self._buffer: compositor_buffer.CompositorBuffer | None = None
        self._has_looked = False

    def reset(self) -> None:
        """The window goes on showing the last document until the next has drawn."""
        self._buffer, self._has_looked = None, False

    async def take(self) -> Shot:
        if self._is_findable and not self._has_looked:
            with suppress(OSError, BundleFailedError):
                self._buffer = await self._find_buffer()
            self._has_looked = True
        if self._buffer:
            await self.draw()
            return self._buffer.read()
        for tried in range(_SCREENSHOT_TRIES):
            if data := (await self.draw(screenshot=FAST_PNG)).get("screenshotData"):
                return Screenshot(b64decode(data), is_final=not self._is_findable)
            await asyncio.sleep(0.005 * tried)
        raise BrowserLostError("The browser gives no frame. Try again.")

    async def _find_buffer(self) -> compositor_buffer.CompositorBuffer | None:
        """Only a buffer that shows two colours which this document has just been given is known to be its own."""
        first, last = secrets.token_bytes(3), secrets.token_bytes(3)
        try:
            await self._mark_corners((first.hex(), last.hex()))
            for tried in range(_MARK_TRIES):
                await self.draw()
                if found := compositor_buffer.find(
                    await self._browser.compositor(), self._width, self._height, first, last
                ):
                    return found
                await asyncio.sleep(0.005 * tried)
            return None
        finally:
            await self._mark_corners(None)

    async def draw(self, **options: object) -> dict[str, Any]:
        return await self._session.send("HeadlessExperimental.beginFrame", options)
