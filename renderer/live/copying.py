"""Opening a running page, taking it through its steps, and copying what it then shows."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import parse_qsl, urlsplit

from playwright.async_api import Error, Frame, Page, Request, Response, StorageState, async_playwright

from core.errors import InputError
from corpus.bundle import Bundle
from corpus.meta import Meta
from corpus.sites.steps import Step
from packs.tokens import Mode
from renderer.browser.chromium import SAME_TEXT, start_chromium
from renderer.browser.typefaces import write_fontconfig
from renderer.job import Frame as Viewport
from renderer.live.credentials import Credentials
from renderer.live.files import Files
from renderer.live.saving import page_of
from renderer.messages import CopiedDocument
from renderer.runtime import exported
from renderer.visits.stepping import Stepper, cause_of

_QUIET = 500  # Milliseconds without a request or a change, after which a page counts as drawn.
_LONGEST = 10_000  # For a page that never rests, such as one with a ticker.
_DATA = ("fetch", "xhr", "script", "stylesheet", "font", "image", "document")
_LOGIN = "Give a saved login with --storage-state, or log in with --step."


@dataclass(frozen=True)
class LivePage:
    url: str
    viewport: Viewport
    steps: Sequence[Step] = ()
    mode: Mode | None = None
    login: StorageState | None = None


async def copy_page(live: LivePage, chromium: Path, *, deadline: float, max_bytes: int) -> Bundle:
    """The page has the fonts that a render has, so that what its script lays out will still fit."""
    with TemporaryDirectory(prefix="fourup-") as scratch:
        async with async_playwright() as playwright:
            browser = await start_chromium(playwright, chromium, write_fontconfig(Path(scratch)), SAME_TEXT)
            try:
                context = await browser.new_context(
                    viewport={"width": live.viewport.width, "height": live.viewport.height},
                    device_scale_factor=live.viewport.scale,
                    color_scheme=live.mode,
                    storage_state=live.login,
                    accept_downloads=False,
                )
            except Error as error:
                raise InputError(f"The saved login cannot be used: {_cause(error)}.", field="storage_state") from None
            context.set_default_timeout(deadline * 1000)
            await context.add_init_script(f"{exported('live/records.js', 'startRecording')}()")
            session = _Session(await context.new_page(), max_bytes)
            try:
                await session.reach(live)
                return await session.copy()
            except Error as error:
                raise InputError(f"{session.name(live.url)} cannot be copied: {_cause(error)}.", field="url") from None


class _Session(Stepper):
    def __init__(self, page: Page, max_bytes: int) -> None:
        super().__init__(page)
        self._credentials = Credentials()
        self._loaded: dict[str, Response] = {}
        self._pending: set[Request] = set()
        self._errors: list[str] = []
        self._status = 200
        self._files = Files(self._loaded, page.context.request, self._credentials, max_bytes)
        page.on("request", self._on_request)
        page.on("response", self._on_response)
        page.on("requestfinished", lambda request: self._pending.discard(request))
        page.on("requestfailed", lambda request: self._pending.discard(request))
        page.on("pageerror", lambda error: self._errors.append(error.message))

    def name(self, url: str) -> str:
        return self._credentials.clean_url(url)

    async def reach(self, live: LivePage) -> None:
        await self._page.goto(live.url)
        await self._rest()
        for number, step in enumerate(live.steps, 1):
            await self.do(step, number)
        if live.steps:
            await self._rest()
        await self._check(live)

    async def copy(self) -> Bundle:
        for cookie in await self._page.context.cookies():
            self._credentials.note_cookie(cookie)
        html = await self._copy(self._page.main_frame)
        name = self._credentials.clean(await self._page.title())
        return Bundle("", html, self._files.stored, Meta(name=name, kind="screen"))

    async def _rest(self) -> None:
        """An app fetches, draws, and fetches again, and may go on to another document."""
        for _ in range(_LONGEST // _QUIET):
            known = len(self._loaded)
            with suppress(Error):
                rested = await self._page.evaluate(exported("live/copy.js", "staysQuiet"), _QUIET)
                is_drawn = self._errors or not await self._is_blank()
                if rested and is_drawn and not self._pending and known == len(self._loaded):
                    return

    async def _check(self, live: LivePage) -> None:
        page, asked, ended = self._page, self.name(live.url), self.name(self._page.url)
        if self._status >= 400:
            advice = _LOGIN if self._status in (401, 403) else "Check the address."
            raise InputError(f"{ended} answers with status {self._status}. {advice}", field="url")
        has_moved = _place(page.url) != _place(live.url) and not live.steps
        if has_moved and await page.locator("input[type=password]:visible").count():
            raise InputError(f"{asked} leads to {ended}, which asks for a password. {_LOGIN}", field="url")
        if await self._is_blank():
            error = self._credentials.clean("".join(self._errors[:1]).partition("\n")[0])[:300]
            cause = f"Its script threw: {error}" if error else "If it is slow, add --step 'wait SELECTOR'."
            raise InputError(f"{ended} stays blank. {cause}", field="url")

    async def _is_blank(self) -> bool:
        shown = self._page.locator("img, svg, canvas, video, iframe, input, button").filter(visible=True)
        return not await self._page.get_by_text(re.compile(r"\S")).filter(visible=True).or_(shown).count()

    async def _copy(self, frame: Frame) -> str:
        frames = []
        for child in frame.child_frames:
            if not child.is_detached() and await (holder := await child.frame_element()).is_visible():
                frames.append([holder, self._files.keep((await self._copy(child)).encode(), ".html")])
        document: CopiedDocument = json.loads(await frame.evaluate(exported("live/copy.js", "copy"), frames))
        self._credentials.note(document["storage"])
        return await page_of(document, self._files, self._credentials)

    def _on_request(self, request: Request) -> None:
        self._credentials.note(request.headers)
        self._credentials.note(dict(parse_qsl(urlsplit(request.url).query)))
        if request.resource_type in _DATA:
            self._pending.add(request)

    def _on_response(self, response: Response) -> None:
        self._loaded[response.url] = response
        if response.request.is_navigation_request() and response.frame == self._page.main_frame:
            self._status = response.status


def _place(url: str) -> tuple[str, str]:
    parts = urlsplit(url)
    return parts.path.rstrip("/"), parts.fragment


def _cause(error: Error) -> str:
    """Without the address that Playwright ends it with, which may hold a token."""
    return cause_of(error).partition(" at http")[0]
