"""One page of the browser, driven over the DevTools protocol: load, call, shoot."""

import asyncio
import json
from base64 import b64decode, b64encode
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from math import prod
from typing import Any, Self

from playwright.async_api import CDPSession, Error, Page

from core.errors import BundleFailedError
from renderer.browser.chromium import Browser
from renderer.browser.frames import FAST_PNG, Frames
from renderer.browser.network import Network, Sent
from renderer.messages import MARK_CORNERS, SET_HIDDEN, Command, Config, Extent, Measured
from renderer.pictures.encoding import Screenshot, Shot
from renderer.runtime import measuring, runtime, start

_MAX_PACED = 3840 * 2160  # Pixels. A paced page keeps its whole frame, twice, for as long as it is warm.


@dataclass(frozen=True)
class Screen:
    width: int
    height: int
    scale: float
    full_page: bool

    @property
    def pixels(self) -> tuple[int, int]:
        return round(self.width * self.scale), round(self.height * self.scale)

    @property
    def fits_a_window(self) -> bool:
        is_whole = self.pixels == (self.width * self.scale, self.height * self.scale)
        return is_whole and not self.full_page and prod(self.pixels) <= _MAX_PACED


class Tab:
    def __init__(self, browser: Browser, page: Page, session: CDPSession, screen: Screen, paced: bool) -> None:
        self.screen = screen
        self.ended: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        """The page has crashed or closed."""
        self.page = page
        self._session = session
        self._frames = Frames(browser, session, partial(self.call, MARK_CORNERS), *screen.pixels) if paced else None
        self._drew_while_loading = False
        self._network: Network | None = None
        self._script: str | None = None
        self._world: int | None = None
        self._holds_hover = self._has_had_frame = False
        session.on("Fetch.requestPaused", self._answer)
        page.once("crash", self._end)
        page.once("close", self._end)

    @classmethod
    async def open(cls, browser: Browser, screen: Screen) -> Self:
        """Asking for single frames halves a picture's cost, but gives only the viewport."""
        paced = browser.can_pace and screen.fits_a_window
        tab = cls(browser, *await browser.open(*screen.pixels, paced=paced), screen, paced)
        size = {"width": screen.width, "height": screen.height}
        metrics = {"deviceScaleFactor": screen.scale, "mobile": False, "screenWidth": screen.width}
        # Enlarged for good, to fill the window. A screenshot that has to enlarge the page may lose a layer of it.
        metrics |= {"scale": screen.scale, "dontSetVisibleSize": True}
        await asyncio.gather(
            tab._send("Fetch.enable"),
            tab._send("Page.enable"),
            tab._send("Page.addScriptToEvaluateOnNewDocument", source=runtime()),
            tab._send("Input.setIgnoreInputEvents", ignore=True),  # Or a mouse at the origin hovers what lies there.
            tab._send("Emulation.setDeviceMetricsOverride", **size, **metrics, screenHeight=screen.height),
            browser.bound_memory(),
        )
        return tab

    @property
    def is_sound(self) -> bool:
        return not self.ended.done()

    async def close(self) -> None:
        with suppress(Error):
            await self.page.close()

    async def load(self, network: Network, config: Config) -> None:
        mode = config["mode"]
        self._network, self._world = network, None
        self._has_had_frame = False
        await self.hold_hover(False)
        self._drew_while_loading = not self._frames
        if self._frames:
            self._frames.reset()
        scheme = {"name": "prefers-color-scheme", "value": mode or "light"}
        added, *_ = await asyncio.gather(
            self._send("Page.addScriptToEvaluateOnNewDocument", source=start(config)),
            self._send("Emulation.setEmulatedMedia", features=[scheme]),
            self._send("Animation.setPlaybackRate", playbackRate=0),
            *(
                [self._send("Page.removeScriptToEvaluateOnNewDocument", identifier=self._script)]
                if self._script
                else []
            ),
        )
        self._script = added["identifier"]
        await self.page.goto(network.url(mode), timeout=0)

    async def call[Given, Result](self, command: Command[Given, Result], given: Given) -> Result:
        result: Result = json.loads(await self.evaluate(f"__fourup({json.dumps(command.name)}, {json.dumps(given)})"))
        return result

    @asynccontextmanager
    async def taking_input(self) -> AsyncIterator[None]:
        await self._send("Input.setIgnoreInputEvents", ignore=False)
        try:
            yield
        finally:
            with suppress(Error):
                await self._send("Input.setIgnoreInputEvents", ignore=True)

    async def wake(self) -> None:
        """The browser drops all input to a document that has had no frame."""
        if not self._has_had_frame:
            await self.forget_frames()
            self._drew_while_loading = self._has_had_frame = True

    async def move_pointer(self, x: float, y: float) -> None:
        """The browser may keep a move for its next frame."""
        await self.wake()
        moving = asyncio.ensure_future(self.page.mouse.move(x, y))
        try:
            while self._frames and (await asyncio.wait([moving], timeout=0.01))[1]:
                await self._frames.draw(noDisplayUpdates=True)
            await moving
        finally:
            moving.cancel()

    async def hold_hover(self, on: bool) -> None:
        """Keep `:hover` on the elements that have it now, wherever the pointer goes."""
        if on:
            root = (await self._send("DOM.getDocument", depth=0))["root"]["nodeId"]
            await self._send("CSS.enable")
            for node in (await self._send("DOM.querySelectorAll", nodeId=root, selector="*:is(:hover)"))["nodeIds"]:
                await self._send("CSS.forcePseudoState", nodeId=node, forcedPseudoClasses=["hover"])
        elif self._holds_hover:
            await self._send("CSS.disable")
            await self._send("DOM.disable")
        self._holds_hover = on

    async def measure(self) -> Measured:
        """Runs in a world of its own, where neither the bundle nor the runtime has changed any function."""
        if self._world is None:
            frame = (await self._send("Page.getFrameTree"))["frameTree"]["frame"]["id"]
            self._world = (await self._send("Page.createIsolatedWorld", frameId=frame))["executionContextId"]
        measured: Measured = json.loads(await self.evaluate(measuring(), contextId=self._world))
        return measured

    async def evaluate(self, expression: str, **where: object) -> Any:
        answer = await self._send(
            "Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True, **where
        )
        if failure := answer.get("exceptionDetails"):
            cause = failure.get("exception", {}).get("description", failure["text"])
            raise BundleFailedError(f"The bundle broke its page, so that it cannot be themed: {cause[:300]}")
        return answer["result"].get("value")

    async def shoot(self, extent: Extent | None, *, sticky: bool) -> Shot:
        """The viewport, or the page's whole height. The layers of a `sticky` page keep traces of earlier frames."""
        if sticky or self._drew_while_loading:
            await self.forget_frames()
        if self._frames:
            return await self._frames.take()
        beyond = {}
        if extent:
            clip = {"x": extent["left"], "y": 0, "width": self.screen.width, "height": extent["height"], "scale": 1}
            beyond = {"clip": clip, "captureBeyondViewport": True}
        answer = await self._send("Page.captureScreenshot", **FAST_PNG, **beyond)
        return Screenshot(b64decode(answer["data"]), is_final=True)

    async def forget_frames(self) -> None:
        """Has the browser drop its layers, and the fallbacks that anchored boxes took."""
        await self.call(SET_HIDDEN, {"on": True, "waits": not self._frames})
        if self._frames:
            await self._frames.draw()
        await self.call(SET_HIDDEN, {"on": False})
        self._drew_while_loading = False

    def _end(self, _: Page) -> None:
        if self.is_sound:
            self.ended.set_result(None)

    async def _send(self, method: str, /, **parameters: object) -> dict[str, Any]:
        return await self._session.send(method, parameters)

    async def _answer(self, paused: Mapping[str, Any]) -> None:
        request = paused["request"]
        sent = Sent(request["method"], request.get("postData", ""), request["headers"], paused["frameId"])
        answer = self._network.answer(request["url"], paused["resourceType"], sent) if self._network else None
        with suppress(Error):  # The page may have gone meanwhile.
            if answer is None:
                await self._send("Fetch.failRequest", requestId=paused["requestId"], errorReason="BlockedByClient")
                return
            await self._send(
                "Fetch.fulfillRequest",
                requestId=paused["requestId"],
                responseCode=answer.status,
                responseHeaders=[{"name": name, "value": value} for name, value in answer.headers.items()],
                body=b64encode(answer.body).decode(),
            )
