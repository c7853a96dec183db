"""From a move of a slider to the frame that shows it, in a real browser against a real server on the same machine."""

import argparse
import random
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from playwright.sync_api import Page, sync_playwright

from packs.knobs import KNOBS
from renderer.environment import find_chromium
from tests.processes import PATIENCE, Api

DRAG = Path(__file__).with_suffix(".js").read_text()
BUNDLES = ("fourup__analytics", "fourup__inventory", "fourup__landing")


@contextmanager
def studio_page(scale: float = 1) -> Iterator[Page]:
    """A desktop window on a server with nothing in its cache."""
    with tempfile.TemporaryDirectory() as folder, Api(Path(folder)) as api, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(None))
        page = browser.new_page(base_url=api.url, viewport={"width": 1440, "height": 900}, device_scale_factor=scale)
        page.set_default_timeout(PATIENCE * 1000)
        yield page


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="one bundle, and three moves of each slider")
    quick, chance = parser.parse_args().quick, random.Random(0)
    moves: dict[str, list[float]] = {name: [] for name, knob in KNOBS.items() if knob.ordered}
    rests = []
    with studio_page() as page:
        for bundle in BUNDLES[: 1 if quick else None]:
            page.goto(f"/?bundle={bundle}")
            page.wait_for_selector("[data-source=screenshot]")
            for name, times in moves.items():
                # No level comes twice, so that nothing is answered from a cache.
                levels = [tenths / 10 for tenths in chance.sample(range(KNOBS[name].top * 10 + 1), 3 if quick else 20)]
                timed = page.evaluate(DRAG, [name, levels])
                times += timed["moves"]
                rests.append(timed["rest"])
    rows = {f"{name}: move to preview": times for name, times in moves.items()}
    rows["all: move to preview"] = [time for times in moves.values() for time in times]
    rows["last move to screenshot, with the 250 ms of rest"] = rests
    print("| what | count | median, ms | 95th percentile, ms |\n| --- | --- | --- | --- |")
    for what, times in rows.items():
        print(f"| {what} | {len(times)} | {np.median(times):.0f} | {np.percentile(times, 95):.0f} |")


if __name__ == "__main__":
    main()
