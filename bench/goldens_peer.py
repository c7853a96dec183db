"""The peer of bench/goldens.py: a plain Playwright script that compares with pixelmatch at its default threshold.

python -m bench.goldens_peer PLAN FOLDER BROWSERS

It stores the pictures that FOLDER lacks, compares the others, and prints how many differ.
"""

import io
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Lock
from typing import Any

from PIL import Image
from pixelmatch import pixelmatch
from playwright.sync_api import sync_playwright

from renderer.environment import find_chromium

_ONE_AT_A_TIME = Lock()  # Numba's parallel loops cannot be entered from two threads.


def differs(before: bytes, after: bytes) -> bool:
    first, second = (Image.open(io.BytesIO(picture)).convert("RGBA") for picture in (before, after))
    with _ONE_AT_A_TIME:
        return first.size != second.size or pixelmatch(first, second) > 0


def check(plan: list[dict[str, Any]], folder: Path) -> int:
    alarms = 0
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=find_chromium(None)) as browser:
        context = browser.new_context()
        for shot in plan:
            with context.new_page() as page:
                page.set_viewport_size(shot["viewport"])
                page.goto(shot["url"])
                page.add_style_tag(content=shot["css"])
                picture = page.screenshot(animations="disabled")
            baseline = folder / f"{shot['name']}.png"
            if baseline.exists():
                alarms += differs(baseline.read_bytes(), picture)
            else:
                baseline.write_bytes(picture)
    return alarms


def main() -> None:
    plan, folder, browsers = json.loads(Path(sys.argv[1]).read_text()), Path(sys.argv[2]), int(sys.argv[3])
    folder.mkdir(exist_ok=True)
    with ThreadPoolExecutor(browsers) as pool:
        print(sum(pool.map(lambda share: check(plan[share::browsers], folder), range(browsers))))


if __name__ == "__main__":
    main()
