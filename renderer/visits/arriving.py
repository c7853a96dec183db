"""Loading a visit's page on a tab, and taking it as far as its picture."""

import re
from dataclasses import dataclass, field, replace
from textwrap import shorten
from urllib.parse import unquote, urlsplit
from weakref import WeakKeyDictionary

from core.errors import InputError, VisitFailedError
from corpus.sites.opening import OpenVisit
from corpus.sites.site import INDEX, Place, Site
from renderer.browser.network import ORIGIN, Network
from renderer.browser.tab import Tab
from renderer.messages import ADVANCE, CARRY, MUTE_POINTER, SHOWN_TEXT, Config, Progress
from renderer.visits.stepping import Stepper

_REDIRECTS = 8
_NO_ROUTE = "no-such-route"
_ABOUT_ABSENCE = re.compile(r"404|not.?found", re.IGNORECASE)
_LOADED = ("Fetch", "XHR", "Script")


@dataclass(frozen=True)
class _Shown:
    """What an app makes of a path."""

    address: str = field(compare=False)
    """Where it ends."""
    text: str
    """Without the path, which a page for errors may quote."""
    elements: int
    lacks: frozenset[str]
    """A route that asks for data or code of its own exists, even if it is blank for want of that."""


_absences: WeakKeyDictionary[Site, dict[object, _Shown | None]] = WeakKeyDictionary()
"""What each site makes of a route that does not exist."""


async def arrive(tab: Tab, network: Network, opened: OpenVisit, config: Config) -> None:
    """After this, the page is ready to be settled."""
    visit, site = opened.visit, opened.site
    if replace(visit, allow_missing=()).is_plain and list(site.routes) == ["/"]:
        network.open(Place("/", INDEX))
        return await tab.load(network, config)
    tour = _Tour(tab, network, site, config)
    place = site.locate(visit.path)
    # A theme has no say in routing, so only the first load, which has none, is checked.
    if place.is_routed and not config["skin"] and not _ABOUT_ABSENCE.search(place.path):
        await tour.open_routed(place, (visit.mocks, tab.screen, config["mode"]))
    else:
        await tour.open(place)
    if site.stories:
        _check_story(await tab.call(ADVANCE, 0))
    if visit.steps:
        async with tab.taking_input():
            for number, step in enumerate(visit.steps, 1):
                tour.doing = f"Step {number}, {str(step)[:200]!r},", "steps"
                await tab.wake()
                await tour.do(step, number)


class _Tour(Stepper):
    """Steps on the page's virtual clock, which may lead from one document to another."""

    def __init__(self, tab: Tab, network: Network, site: Site, config: Config) -> None:
        super().__init__(tab.page)
        self.doing = "The page", "path"
        """What an error blames, and the field that it names."""
        self._tab, self._network, self._site, self._config = tab, network, site, config
        self._hovered: tuple[float, float] | None = None

    async def open(self, place: Place) -> Progress:
        self._network.open(place)
        await self._tab.load(self._network, self._config)
        return await self._follow(await self._tab.call(ADVANCE, 0))

    async def open_routed(self, place: Place, scene: object) -> None:
        """Only the app's script knows its routes. One that it shows just as it does a made-up one does not exist."""
        start = "".join(re.split("(#!?)/", place.path)[:2]) if re.search("#!?/", place.path) else ""
        known = _absences.setdefault(self._site, {})
        if (start, scene) not in known:
            try:
                known[start, scene] = await self._shown_at(Place(f"{start}/{_NO_ROUTE}", place.file))
            except VisitFailedError:
                known[start, scene] = None  # It is sent out of the site, and so would this route be if it were none.
        absent, shown = known[start, scene], await self._shown_at(place)
        if absent and absent == shown and absent.address.rstrip("/") != f"{self._site.base}{place.path}".rstrip("/"):
            what = f"shows {shorten(shown.text, 80, placeholder='...')!r}" if shown.text else "shows nothing"
            what = f"goes to {shown.address}" if shown.address == absent.address else what
            lack = f" It asked for {min(shown.lacks)[:200]}, and did not get it." if shown.lacks else ""
            raise VisitFailedError(
                f"The app has no route {unquote(place.path)[:200]}, or does not get as far: it {what}, "
                f"as it does for any made-up path.{lack}",
                field="path",
            )

    async def advance(self, milliseconds: int) -> None:
        await self._follow(await self._tab.call(ADVANCE, milliseconds))

    async def move(self, x: float, y: float) -> None:
        if self._hovered:
            await self._move_unheard(*self._hovered)
            await self._tab.hold_hover(False)
            self._hovered = None
        await self._tab.move_pointer(x, y)

    async def hover(self, x: float, y: float) -> None:
        """The element stays hovered wherever a theme moves it, so the pointer itself goes away."""
        await self.move(x, y)
        await self._tab.hold_hover(True)
        await self._move_unheard(-1, -1)
        self._hovered = x, y

    async def _move_unheard(self, x: float, y: float) -> None:
        await self._tab.call(MUTE_POINTER, True)
        await self._tab.move_pointer(x, y)
        await self._tab.call(MUTE_POINTER, False)

    async def _shown_at(self, place: Place) -> _Shown:
        address = (await self.open(place))["url"].removeprefix(ORIGIN)
        path = unquote(urlsplit(place.path).fragment or urlsplit(place.path).path)
        text, elements = await self._tab.call(SHOWN_TEXT, None), await self._page.locator("body *").count()
        lacks = frozenset(url.partition("?")[0] for url, kind in self._network.blocked.items() if kind in _LOADED)
        return _Shown(address, " ".join(text.replace(path, "").split()), elements, lacks)

    async def _follow(self, progress: Progress) -> Progress:
        subject, at_fault = self.doing
        for _ in range(_REDIRECTS):
            if not (url := progress["destination"]):
                return progress
            if not url.startswith(f"{ORIGIN}/"):
                elsewhere = url.partition("?")[0][:200]
                raise VisitFailedError(f"{subject} leads to {elsewhere}, which is outside the site.", field=at_fault)
            try:
                self._network.open(self._site.locate(url.removeprefix(ORIGIN)))
            except InputError as error:
                raise VisitFailedError(f"{subject} leads nowhere. {error}", field=at_fault) from None
            self._hovered = None
            await self._tab.load(self._network, {**self._config, "carried": await self._tab.call(CARRY, None)})
            progress = await self._tab.call(ADVANCE, 0)
        raise VisitFailedError(f"{subject} redirects more than {_REDIRECTS} times.", field=at_fault)


def _check_story(progress: Progress) -> None:
    if failure := progress["storyFailure"]:
        # Testing Library colours its messages, and ends them with the whole page.
        words = " ".join(re.sub(r"\x1b\[[\d;]*m", "", failure).partition("Ignored nodes:")[0].split())[:300]
        raise VisitFailedError(f"The story failed: {words}", field="path")
    if not progress["storyHasEnded"]:
        raise VisitFailedError("The story is never drawn, or its play function does not end.", field="path")
