"""Doing steps on a Playwright page, with a real pointer and real keys."""

from playwright.async_api import Error, Locator, Page

from core.errors import VisitFailedError
from corpus.sites.steps import Step
from renderer.messages import Aim
from renderer.runtime import exported

PAUSE = 1000  # Milliseconds after each step. Tooltips have opened by then, and toasts have not yet gone.
_TRIES = 10  # Each with a pause.
_OUTSIDE = (-1.0, -1.0)


class Stepper:
    """This one waits in real time. A page on another clock overrides `advance`."""

    def __init__(self, page: Page) -> None:
        self._page = page

    async def advance(self, milliseconds: int) -> None:
        await self._page.wait_for_timeout(milliseconds)

    async def move(self, x: float, y: float) -> None:
        await self._page.mouse.move(x, y)

    async def hover(self, x: float, y: float) -> None:
        await self.move(x, y)

    async def do(self, step: Step, number: int) -> None:
        """`number` counts from 1, and names the step in an error."""
        try:
            await self._act(step)
        except (_StuckError, Error) as error:
            if self._page.is_closed() or "crashed" in str(error):
                raise
            cause = f"cannot be done: {cause_of(error)}" if isinstance(error, Error) else error
            raise VisitFailedError(f"Step {number}, {str(step)[:200]!r}, {cause}.", field="steps") from None
        await self.advance(int(step.value) if step.verb == "wait" and step.value else PAUSE)

    async def _act(self, step: Step) -> None:
        if not step.selector:
            return await self._act_on_page(step)
        target, aim = await self._find(step)
        if step.verb == "click":
            await self._click(aim)
        elif step.verb == "hover":
            await self.hover(aim["x"], aim["y"])
        elif step.verb == "fill":
            await target.fill(step.value, force=True)
        elif step.verb == "press":
            await target.focus()
            await self._page.keyboard.press(step.value)
        elif step.verb == "select":
            await self._select(target, aim, step.value)

    async def _act_on_page(self, step: Step) -> None:
        if step.verb == "press":
            await self._page.keyboard.press(step.value)
        elif step.verb == "scroll" and not await self._page.evaluate(
            exported("visits/aim.js", "scrollMain"), int(step.value)
        ):
            raise _StuckError("finds nothing that scrolls: the page fits its viewport")

    async def _find(self, step: Step) -> tuple[Locator, Aim]:
        """The first visible match, once it can be acted on."""
        matches = self._page.locator(step.selector)
        target = matches.filter(visible=True).first
        for _ in range(_TRIES):
            if await target.count():
                if step.verb == "wait":
                    return target, Aim(x=0, y=0, cover="", disabled=False, options=None)
                aim: Aim = await target.evaluate(exported("visits/aim.js", "aim"), step.verb == "scroll")
                if not (problem := _hindrance(step, aim)):
                    return target, aim
            else:
                problem = "finds only hidden elements" if await matches.count() else "finds nothing on the page"
            await self.advance(PAUSE)
        raise _StuckError(f"{problem}: check its selector, and the steps before it")

    async def _click(self, aim: Aim) -> None:
        await self.move(aim["x"], aim["y"])
        await self._page.mouse.down()
        await self._page.mouse.up()
        await self.move(*_OUTSIDE)  # Or it would hover whatever comes to lie there, which differs between themes.

    async def _select(self, target: Locator, aim: Aim, wanted: str) -> None:
        if aim["options"] is None:  # A component that draws its own list.
            await self._click(aim)
            await self.advance(PAUSE)
            name = wanted.replace("\\", "\\\\").replace('"', '\\"')
            try:
                _, option = await self._find(Step("click", f'role=option[name="{name}"]'))
            except _StuckError:
                raise _StuckError(f"opens no list with the option {wanted!r}") from None
            return await self._click(option)
        index = next((at for at, names in enumerate(aim["options"]) if wanted in names), None)
        if index is None:
            labels = ", ".join(label for _, label in aim["options"][:20])
            raise _StuckError(f"finds no such option: there are {labels}")
        await target.select_option(index=index, force=True)


class _StuckError(Exception):
    """The words that follow the step's name."""


def _hindrance(step: Step, aim: Aim) -> str:
    if aim["disabled"] and step.verb not in ("hover", "scroll"):
        return "finds an element that is disabled"
    if aim["cover"] and step.verb in ("click", "hover"):
        return f"finds an element that is hidden by {aim['cover']}"
    return ""


def cause_of(error: Error) -> str:
    return error.message.partition("\n")[0].partition(": ")[2].removeprefix("Error: ").rstrip(".")[:300]
