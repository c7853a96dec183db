"""The usual ways to take themed screenshots, which bench/speed.py measures fourup beside."""

import asyncio
import json
import os
import subprocess
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from playwright.async_api import Browser, async_playwright

from packs.knobs import Vector
from packs.theme.resolving import resolve
from packs.tokens import Base
from renderer.browser.typefaces import write_fontconfig
from renderer.environment import find_chromium
from renderer.scheduling.engine import cores

OFFLINE = "--host-resolver-rules=MAP * ~NOTFOUND"


def override(knobs: Vector) -> str:
    tokens = resolve(Base(), knobs, None, "light").tokens
    return f":root{{{';'.join(f'--{name}:{value}' for name, value in tokens.items())}}}"


class Baseline:
    """One warm browser per core, and a new page per picture. It waits for the load event and for nothing after it."""

    def __init__(self, browsers: Sequence[Browser]) -> None:
        self._browsers = browsers

    async def seconds(self, page: Path, vectors: Sequence[Vector]) -> float:
        styles = iter([override(knobs) for knobs in vectors])

        async def work(browser: Browser) -> None:
            for css in styles:
                async with await browser.new_page(viewport={"width": 1440, "height": 900}) as tab:
                    await tab.goto(page.as_uri())
                    await tab.add_style_tag(content=css)
                    await tab.screenshot()

        started = time.perf_counter()
        await asyncio.gather(*map(work, self._browsers))
        return time.perf_counter() - started


@asynccontextmanager
async def baseline(folder: Path) -> AsyncIterator[Baseline]:
    """With fourup's browser and fonts."""
    env = {**os.environ, "FONTCONFIG_FILE": str(write_fontconfig(folder))}
    async with async_playwright() as playwright, AsyncExitStack() as stack:
        launches = (
            playwright.chromium.launch(executable_path=find_chromium(), args=[OFFLINE], env={**env})
            for _ in range(cores())
        )
        yield Baseline([await stack.enter_async_context(await launch) for launch in launches])


def shot_scraper_seconds(program: Path, page: Path, vectors: Sequence[Vector], folder: Path) -> float:
    """One `shot-scraper multi` per core, start-up included. Playwright must be able to find a browser for it."""
    commands = []
    for core in range(cores()):
        shots = [
            {
                "url": str(page),
                "output": str(folder / f"shot-{core}.png"),
                "width": 1440,
                "height": 900,
                "javascript": f"document.head.append(Object.assign(document.createElement('style'), {style}))",
            }
            for style in (json.dumps({"textContent": override(knobs)}) for knobs in vectors[core :: cores()])
        ]
        plan = folder / f"shots-{core}.yml"
        plan.write_text(json.dumps(shots))
        commands.append([program, "multi", plan, "--silent", "--browser-arg", OFFLINE])
    started = time.perf_counter()
    processes = [subprocess.Popen(command) for command in commands]
    assert {process.wait() for process in processes} == {0}, "shot-scraper failed."
    return time.perf_counter() - started
