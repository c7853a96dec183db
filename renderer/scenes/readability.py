"""The last check of a themed page: text that the theme has made unreadable is mended, or its picture refused."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from core.errors import BundleFailedError
from renderer.browser.typefaces import AddedFont
from renderer.measure.measurements import Unreadable
from renderer.measure.text_contrast import LEGIBLE, Reading, TextKey, is_lost, readings_of
from renderer.messages import MEND_TEXTS, SHOWN_TEXTS
from renderer.pictures.encoding import Shot
from renderer.scenes.warm_page import SceneAnalysis, WarmPage
from renderer.theming.skin import Skin

_ROUNDS = 3  # A text may need its second colour, and a mend may cost a text that inherits it.
_MOST_REPORTED = 20


@dataclass(frozen=True)
class Readability:
    """Of a page that shows this skin."""

    page: WarmPage
    analysis: SceneAnalysis
    skin: Skin
    fonts: Sequence[AddedFont]
    shoot: Callable[[], Awaitable[Shot]]

    async def unreadable(self) -> tuple[Unreadable, ...]:
        """What the pixels show as the page stands."""
        lost = (await self._look())[1] if self.skin.paint else {}
        return tuple(it for it, _ in lost.values())[:_MOST_REPORTED]

    @asynccontextmanager
    async def mended(self) -> AsyncIterator[Shot]:
        """Gives a frame in which no text is lost. The page stays as in that frame until the block ends."""
        shot, lost = await self._look()
        tries: dict[int, list[str]] = {}
        try:
            for _ in range(_ROUNDS):
                if not lost:
                    break
                for _, reading in lost.values():
                    tries[reading.number] = tries.get(reading.number, reading.inks()[::-1])[::-1]
                await self.page.tab.call(MEND_TEXTS, [(number, inks[0]) for number, inks in tries.items()])
                shot, lost = await self._look()
            if lost:
                raise BundleFailedError(
                    f"This theme makes text unreadable, and no colour mends it: {next(iter(lost.values()))[0]} A "
                    "filter, a blend or a box over the text hides it: take that away, or ask for another mode or level."
                )
            yield shot
        finally:
            if tries and self.page.tab.is_sound:
                await self.page.tab.call(MEND_TEXTS, [])

    async def _look(self) -> tuple[Shot, Mapping[TextKey, tuple[Unreadable, Reading]]]:
        shot, readings = await self._read(checks_cover=False)
        if all(it.ratio >= LEGIBLE for it in readings.values()):
            return shot, {}
        layout = self.skin.layout, tuple(self.fonts)
        if layout not in self.analysis.contrasts:
            await self.page.show(self.analysis, replace(self.skin, shapes="", colours=""), self.fonts)
            _, own = await self._read(checks_cover=True)
            self.analysis.contrasts[layout] = {key: it.ratio for key, it in own.items()}
            await self.page.show(self.analysis, self.skin, self.fonts)
            shot, readings = await self._read(checks_cover=False)
        drawn = self.analysis.contrasts[layout]
        return shot, {
            key: (Unreadable(text=key[0], ratio=round(it.ratio, 2), drawn_ratio=round(drawn[key], 2)), it)
            for key, it in readings.items()
            if is_lost(it.ratio, drawn.get(key, 0))
        }

    async def _read(self, *, checks_cover: bool) -> tuple[Shot, Mapping[TextKey, Reading]]:
        screen = self.page.scene.screen
        shot = await self.shoot()
        texts = await self.page.tab.call(SHOWN_TEXTS, {"wholePage": screen.full_page, "checksCover": checks_cover})
        return shot, readings_of(texts, shot.pixels(), screen.scale)
