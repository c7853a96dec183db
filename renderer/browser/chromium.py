"""One Chromium process: how it is started, closed off from the network, and bounded."""

import asyncio
import os
import shutil
import signal
import sys
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

import psutil
from playwright.async_api import Browser as Chromium
from playwright.async_api import BrowserContext, CDPSession, Error, Page, Playwright, async_playwright

from core.errors import BrowserMissingError
from renderer.browser.typefaces import write_fontconfig
from renderer.environment import WAY_OUT

MAX_MEMORY = 3 << 30  # Bytes that the process of a browser's pages may set aside.
_PATIENCE = 5  # Seconds for an answer from a browser that is not frozen.

SAME_TEXT = ("--disable-lcd-text", "--font-render-hinting=none")
_SAME_PIXELS = (
    "--disable-gpu",
    "--disable-partial-raster",
    "--ui-disable-partial-swap",
    *SAME_TEXT,
    "--disable-checker-imaging",
    "--disable-threaded-animation",
    "--disable-blink-features=CompositeBGColorAnimation,CompositeClipPathAnimation",  # They blend edges differently.
    "--disable-threaded-scrolling",
    "--disable-new-content-rendering-timeout",
    "--disable-skia-runtime-opts",  # Otherwise the processor's features choose how edges are blended.
    "--run-all-compositor-stages-before-draw",
    # No animated pictures. The rest are Playwright's settings for a mouse, which this flag would otherwise replace.
    "--blink-settings=imageAnimationPolicy=2,"
    "primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
)
_CLOSED_OFF = (
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
)
_SCRIPT_ENGINE = (
    # In MB. Each theme leaves a page's worth of styles behind. A smaller heap collects them every few pictures, and a
    # larger one lets them take a slot to 1 GB.
    "--initial-old-space-size=24",
    "--max-semi-space-size=8",
    "--max-old-space-size=768",
    # A bundle's script runs once a load, so optimising it pays only in long loops.
    "--invocation-count-for-maglev=10000",
    "--invocation-count-for-turbofan=60000",
)
_FEATURES_OFF = (
    "RenderDocument",  # It gives each load a new compositor and new tiles.
    "ThreadedPreloadScanner",
    # This list replaces Playwright's, of which these matter here.
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsUpgrades",
    "MediaRouter",
    "OptimizationHints",
    "PaintHolding",
)
_FAST = (
    # A slot runs one job at a time, so its pages share one process, with its glyphs and compiled script.
    "--num-raster-threads=1",
    "--renderer-process-limit=1",
    "--process-per-site",
    "--skia-font-cache-limit-mb=32",  # The default does not hold the glyphs of six type systems.
    f"--js-flags={' '.join(_SCRIPT_ENGINE)}",
    f"--disable-features={','.join(_FEATURES_OFF)}",
)
_FOR_RENDERS = (*_SAME_PIXELS, *_CLOSED_OFF, *_FAST)


class Browser:
    def __init__(self, context: BrowserContext, session: CDPSession, executable: Path) -> None:
        self._context = context
        self._session = session
        self._stack = AsyncExitStack()
        self._process: psutil.Process | None = None
        self._compositor: psutil.Process | None = None
        self._renderers: list[psutil.Process] = []
        # Only the headless shell can draw single frames, and not on macOS.
        self.can_pace = sys.platform == "linux" and "shell" in executable.name

    @classmethod
    async def launch(cls, executable: Path) -> Self:
        async with AsyncExitStack() as stack:
            folder = Path(stack.enter_context(TemporaryDirectory(prefix="fourup-")))
            playwright = await stack.enter_async_context(async_playwright())
            chromium = await start_chromium(playwright, executable, write_fontconfig(folder), _FOR_RENDERS)
            stack.push_async_callback(chromium.close)
            context = await chromium.new_context(
                no_viewport=True, locale="en-US", timezone_id="UTC", color_scheme="null", accept_downloads=False
            )
            browser = cls(context, await chromium.new_browser_cdp_session(), executable)
            (browser._process,) = await browser._processes("browser")
            browser._stack = stack.pop_all()
            return browser

    async def is_alive(self) -> bool:
        try:
            await asyncio.wait_for(self._session.send("Browser.getVersion"), _PATIENCE)
        except Exception:  # Playwright raises a plain Exception once its driver has gone.
            return False
        return True

    async def close(self) -> None:
        """It holds nothing worth saving, and a frozen or busy one would not answer a request to close."""
        if self._process is not None and self._process.is_running():
            with suppress(ProcessLookupError):
                os.killpg(os.getpgid(self._process.pid), signal.SIGKILL)  # Playwright gives it a group of its own.
        with suppress(Exception):
            await self._stack.aclose()

    async def open(self, width: int, height: int, *, paced: bool) -> tuple[Page, CDPSession]:
        """A paced page draws a frame only when it is asked for one."""
        (context,) = (await self._session.send("Target.getBrowserContexts"))["browserContextIds"]
        target = {"url": "about:blank", "browserContextId": context, "enableBeginFrameControl": paced}
        window = {"newWindow": True, "width": width, "height": height}
        async with self._context.expect_page() as opened:
            await self._session.send("Target.createTarget", target | window)
        page = await opened.value
        return page, await self._context.new_cdp_session(page)

    async def compositor(self) -> int:
        """The id of the process that puts frames together."""
        if self._compositor is None or not self._compositor.is_running():
            self._compositor = next(iter(await self._processes("GPU")), None)
        if self._compositor is None:
            raise ProcessLookupError
        return int(self._compositor.pid)

    async def bound_memory(self) -> None:
        """V8's own limit covers neither array buffers nor the DOM."""
        if sys.platform == "linux":
            self._renderers = await self._processes("renderer")
            for renderer in self._renderers:
                with suppress(psutil.Error):
                    renderer.rlimit(psutil.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))

    def confine(self, core: int) -> None:
        """A picture passes from thread to thread. On one core it stays in that core's cache, and wakes no other."""
        if sys.platform == "linux" and self._process is not None:
            with suppress(psutil.Error):
                for process in (self._process, *self._process.children(recursive=True)):
                    for thread in process.threads():
                        with suppress(OSError):
                            os.sched_setaffinity(thread.id, {core})

    def memory(self) -> int:
        """What counts against `MAX_MEMORY`, in bytes."""
        with suppress(psutil.Error):
            return int(max((it.memory_info().data for it in self._renderers), default=0))
        return 0

    async def _processes(self, kind: str) -> list[psutil.Process]:
        found = []
        for process in (await self._session.send("SystemInfo.getProcessInfo"))["processInfo"]:
            if process["type"] == kind:
                with suppress(psutil.NoSuchProcess):
                    found.append(psutil.Process(process["id"]))
        return found


def _has_shared_memory() -> bool:
    """Frames pass between processes faster through /dev/shm, but a container has only 64 MB of it by default."""
    return Path("/dev/shm").is_dir() and shutil.disk_usage("/dev/shm").total >= 1 << 30


async def start_chromium(playwright: Playwright, executable: Path, fontconfig: Path, flags: Sequence[str]) -> Chromium:
    async def launch(sandbox: bool) -> Chromium:
        return await playwright.chromium.launch(
            executable_path=executable,
            args=flags,
            ignore_default_args=["--disable-dev-shm-usage"] if _has_shared_memory() else [],
            env={**os.environ, "FONTCONFIG_FILE": str(fontconfig)},
            chromium_sandbox=sandbox,
            handle_sigint=False,
            handle_sigterm=False,
            handle_sighup=False,
        )

    try:
        # Chromium has no sandbox as root, nor in a container without user namespaces.
        if os.geteuid() != 0:
            try:
                return await launch(sandbox=True)
            except Error as error:
                if "sandbox" not in error.message.lower():
                    raise
        return await launch(sandbox=False)
    except Error as error:
        raise BrowserMissingError(f"{executable} does not start: {error.message[:300]}\n{WAY_OUT}") from None
