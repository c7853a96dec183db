"""Goldens beside a plain Playwright script with pixelmatch: seeded changes, false alarms and speed.

The peer needs `pixelmatch-fast`, a compiled port of pixelmatch, which fourup does not install.
"""

import argparse
import asyncio
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, pairwise, product
from pathlib import Path

from bench.goldens_peer import differs
from core.settings import Settings
from corpus.bundle import Bundle
from corpus.screens import builtin
from packs.knobs import KNOBS, Vector
from packs.theme.resolving import resolve
from packs.tokens import MODES, Base
from renderer.job import Frame, Job, Look
from renderer.pictures.diff import diff
from service.context import Context, open_context
from service.pool import finished

CORES = len(os.sched_getaffinity(0))
MIDDLE = Vector(contrast=2, radius=2, shadow=1, border=1, typography=0, density=1, chroma=2)
VECTORS = [
    Vector.of({name: (step + place) % len(knob.levels) for place, (name, knob) in enumerate(KNOBS.items())})
    for step in range(5)
]
VIEWPORTS = ((1440, 900), (390, 844))
MOTION = Path(__file__).with_name("goldens_motion.html").read_text()


def seeded(context: Context, screen: Bundle) -> Iterator[tuple[str, Job, Job]]:
    """The kind of each change, and the jobs before and after it."""

    def edited(html: str) -> Job:
        return Job(bundle=context.hold(Bundle("", html).pack()), frame=Frame(full_page=True))

    def styled(css: str) -> Job:
        return edited(screen.html.replace("</head>", f"<style>{css}</style></head>"))

    digest = context.hold(screen.pack())
    for mode, knob in product(MODES, KNOBS.values()):
        looks = [Look(knobs=Vector.of({knob.name: level}).over(MIDDLE), mode=mode) for level in range(knob.top + 1)]
        for before, after in pairwise(looks):
            yield f"one level of {knob.name}", Job(bundle=digest, look=before), Job(bundle=digest, look=after)
    yield "`#fff` to `#f5f5f5`", styled(":root { --card: #fff }"), styled(":root { --card: #f5f5f5 }")
    yield "a one-pixel border", styled(""), styled("h1 { box-shadow: 0 1px 0 #e5e5e5 }")
    head, main = screen.html.split("<main", 1)
    other = re.sub(r"(>[^<>&\d]*)(\d)", lambda found: found[1] + str((int(found[2]) + 5) % 10), main, count=1)
    yield "one digit", edited(screen.html), edited(f"{head}<main{other}")


async def caught(screens: list[Bundle], home: Path) -> dict[str, list[tuple[bool, bool]]]:
    """Both tools judge the same two pictures. fourup's is told nothing of the tokens, so it forgives rounding."""
    verdicts = defaultdict(list)
    async with open_context(Settings(home=home, redis_url=None)) as context:

        async def pictures(change: tuple[str, Job, Job]) -> tuple[str, bytes, bytes]:
            return change[0], await context.renders.get(change[1]), await context.renders.get(change[2])

        changes = (change for screen in screens for change in seeded(context, screen))
        async for kind, before, after in finished(changes, pictures, context.renders.window):
            verdicts[kind].append((diff(before, after).difference.pixels > 0, differs(before, after)))
    return verdicts


class Suite:
    """The same pictures as a `fourup.toml` and as the peer's plan. One screen in five is animated."""

    def __init__(self, folder: Path, screens: list[Bundle], vectors: list[Vector]) -> None:
        self.folder, self.homes = folder, 0
        plan = []
        for place, screen in enumerate(screens):
            page = folder / f"{screen.id}.html"
            page.write_text(screen.html.replace("</body>", f"{MOTION}</body>") if place % 5 == 0 else screen.html)
            for (width, height), mode, knobs in product(VIEWPORTS, MODES, vectors):
                tokens = resolve(Base(), knobs, None, mode).tokens
                css = f":root {{ {' '.join(f'--{name}: {value};' for name, value in tokens.items())} }}"
                viewport = {"width": width, "height": height}
                plan.append({"name": len(plan), "url": page.as_uri(), "viewport": viewport, "css": css})
        self.size = len(plan)
        (folder / "plan.json").write_text(json.dumps(plan))
        tables = (", ".join(f"{name} = {level}" for name, level in knobs.levels().items()) for knobs in vectors)
        (folder / "fourup.toml").write_text(
            f'[[suite]]\nname = "bench"\nbundles = ["*.html"]\nmodes = {list(MODES)}\n'
            f"viewports = {[f'{width}x{height}' for width, height in VIEWPORTS]}\n"
            f"knobs = [{', '.join(f'{{{table}}}' for table in tables)}]\n"
        )

    def fourup(self, verb: str = "check", *, cached: bool = False) -> tuple[int, float]:
        """False alarms, and the seconds that the whole command took."""
        self.homes += not cached
        environment = {"FOURUP_HOME": str(self.folder / f"home-{self.homes}"), "FOURUP_REDIS_URL": ""}
        command = [Path(sys.executable).with_name("fourup"), "golden", verb, "--config", self.folder, "--json"]
        printed, seconds = _timed(command, environment)
        return self.size - json.loads(printed)["counts"].get("unchanged", 0), seconds

    def peer(self, browsers: int = CORES) -> tuple[int, float]:
        arguments = [self.folder / "plan.json", self.folder / "peer", str(browsers)]
        printed, seconds = _timed([sys.executable, "-m", "bench.goldens_peer", *arguments], {})
        return int(printed), seconds


def _timed(command: list[Path | str], environment: dict[str, str]) -> tuple[str, float]:
    started = time.perf_counter()
    printed = subprocess.run(command, env=os.environ | environment, stdout=subprocess.PIPE, text=True).stdout
    return printed, time.perf_counter() - started


@contextmanager
def busy_cores() -> Iterator[None]:
    burners = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(CORES)]
    try:
        yield
    finally:
        for burner in burners:
            burner.kill()
            burner.wait()


def print_changes(screens: list[Bundle], folder: Path) -> None:
    verdicts = asyncio.run(caught(screens, folder / "home"))
    print("| seeded change | seeded | fourup caught | pixelmatch caught |\n| --- | --- | --- | --- |")
    for kind, found in (*verdicts.items(), ("all", [*chain(*verdicts.values())])):
        print(f"| {kind} | {len(found)} | {sum(ours for ours, _ in found)} | {sum(peer for _, peer in found)} |")
    print(flush=True)


def print_runs(suite: Suite, idle_runs: int, busy_runs: int) -> None:
    suite.fourup("update")
    suite.peer()
    idle = [(suite.fourup(), suite.peer()) for _ in range(idle_runs)]
    again, plain = suite.fourup(cached=True)[1], suite.peer(browsers=1)[1]
    with busy_cores():
        busy = [(suite.fourup(), suite.peer()) for _ in range(busy_runs)]

    print(
        "| unchanged screens, uncached | comparisons | fourup's false alarms | the peer's |\n| --- | --- | --- | --- |"
    )
    for label, runs in (("idle cores", idle), ("busy cores", busy)):
        ours, theirs = (sum(run[tool][0] for run in runs) for tool in (0, 1))
        print(f"| {label} | {suite.size * len(runs)} | {ours} | {theirs} |")
    cold, parallel = (statistics.median(run[tool][1] for run in idle) for tool in (0, 1))
    print(f"\n| checking {suite.size} pictures | seconds | against the plain script |\n| --- | --- | --- |")
    for label, seconds in (
        ("the plain script", plain),
        (f"the same in {CORES} browsers", parallel),
        ("fourup, empty cache", cold),
        ("fourup, unchanged and again", again),
    ):
        print(f"| {label} | {seconds:.1f} | {plain / seconds:.1f}x |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="one screen, and one run of each kind")
    parser.add_argument("--only", choices=("changes", "runs"), help="the seeded changes, or false alarms and speed")
    options = parser.parse_args()
    screens = [bundle for bundle in builtin.bundles() if bundle.meta.kind == "screen"][: 1 if options.quick else None]
    with tempfile.TemporaryDirectory() as scratch:
        if options.only != "runs":
            print_changes(screens, Path(scratch))
        if options.only != "changes":
            suite = Suite(Path(scratch), screens[:10], VECTORS[: 2 if options.quick else None])
            print_runs(suite, *((1, 1) if options.quick else (3, 2)))


if __name__ == "__main__":
    main()
