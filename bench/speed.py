"""Uncached stimuli per second over HTTP, beside the usual Playwright service, in one run."""

import argparse
import asyncio
import itertools
import random
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import httpx
import psutil

from bench.traffic import rate_of
from bench.usual import Baseline, baseline, shot_scraper_seconds
from corpus.bundle import Bundle
from corpus.intake.loading import load
from corpus.screens import builtin
from packs.knobs import KNOBS, Vector
from tests.processes import Api

PAGE, COMPOSITE, MESSAGES, ENCODE, LOOP = PARTS = (
    "style, layout, raster",
    "composite",
    "Playwright and messages",
    "encode and store",
    "theme, read, HTTP",
)
SETS = 7


@dataclass(frozen=True)
class Row:
    name: str
    kind: str
    first: float
    """The rate over a new bundle's first pictures, with its loads."""
    later: float
    usual: float
    scraper: float | None
    four_up: float
    """Seconds for a set on a warm bundle, over the baseline's for one picture."""
    cpu: Counter[str]


def vectors(count: int, rng: random.Random) -> list[Vector]:
    """All different, so that none is a cache hit."""
    every = list(itertools.product(*(range(knob.top + 1) for knob in KNOBS.values())))
    return [Vector.of(dict(zip(KNOBS, levels, strict=True))) for levels in rng.sample(every, count)]


def cpu_seconds(api: Api) -> Counter[str]:
    server = psutil.Process(api.popen.pid)
    loop = next(it.user_time + it.system_time for it in server.threads() if it.id == server.pid)
    spent: dict[str, float] = Counter({LOOP: loop, ENCODE: sum(server.cpu_times()[:2]) - loop})
    for process in api.descendants():
        line = " ".join(process.cmdline())
        part = PAGE if "type=renderer" in line else COMPOSITE if "type=gpu-process" in line else MESSAGES
        spent[part] += sum(process.cpu_times()[:2])
    return Counter(spent)


def set_seconds(client: httpx.Client, name: str, knob: str, held: Vector) -> float:
    """From the request to the last byte of the fourth picture, control report included."""
    started = time.perf_counter()
    knobs = {other: level for other, level in held.levels().items() if other != knob}
    made = client.post("/v1/sets", json={"bundle": name, "vary": [knob], "knobs": knobs, "control": "report"})
    for card in made.raise_for_status().json()["cards"]:
        client.get(card["url"]).raise_for_status()
    return time.perf_counter() - started


async def measure(bundle: Bundle, api: Api, usual: Baseline, folder: Path, options: argparse.Namespace) -> Row:
    name, page = bundle.id, folder / "page.html"
    page.write_text(bundle.html)
    chosen = vectors(2 * options.pictures + SETS, random.Random(f"{options.seed} {name}"))
    few = chosen[: max(options.pictures // 5, 4)]
    alone = statistics.median([await usual.seconds(page, [knobs]) for knobs in few[:3]])
    usual_rate = len(few) / await usual.seconds(page, few)
    scraper = options.shot_scraper and len(few) / shot_scraper_seconds(options.shot_scraper, page, few, folder)
    with httpx.Client(base_url=api.url, timeout=120) as client:
        if not name.startswith("fourup__"):
            client.put(f"/v1/bundles/{name}", content=bundle.html).raise_for_status()
        paths = [f"/v1/render/{name}.png?{httpx.QueryParams(knobs.levels())}" for knobs in chosen[SETS:]]
        first, before = rate_of(client, paths[::2]), cpu_seconds(api)
        later, spent = rate_of(client, paths[1::2]), cpu_seconds(api) - before
        cpu = Counter({part: seconds * 1000 / options.pictures for part, seconds in spent.items()})
        four_up = statistics.median(set_seconds(client, name, *each) for each in zip(KNOBS, chosen, strict=False))
        reactive = client.get(f"/v1/skin/{name}").json()["reactive"]
    kind = "laid out by script" if reactive else "built in" if name.startswith("fourup__") else "compiled"
    return Row(name, kind, first, later, usual_rate, scraper, four_up / alone, cpu)


def line(label: str, rows: Sequence[Row]) -> str:
    first, later, usual, four_up = (
        statistics.geometric_mean(getattr(it, x) for it in rows) for x in ("first", "later", "usual", "four_up")
    )
    scraper = f"{statistics.geometric_mean(row.scraper for row in rows if row.scraper):.1f}" if rows[0].scraper else ""
    ours = " | ".join(f"{rate:.1f} ({rate / usual:.1f}x)" for rate in (first, later))
    return f"| {label} | {scraper} | {usual:.1f} | {ours} | {four_up:.2f} |"


async def run(options: argparse.Namespace) -> None:
    screens = [it for it in builtin.bundles() if it.meta.kind == "screen"][: options.screens]
    ours = f"fourup, first {options.pictures} | fourup, next {options.pictures}"
    print(f"| pictures a second | shot-scraper | baseline | {ours} | a 4-up, in baseline pictures |\n{'| --- ' * 6}|")
    rows = []
    with tempfile.TemporaryDirectory() as folder, Api(Path(folder, "api")) as api:
        async with baseline(Path(folder)) as usual:
            for bundle in (*screens, *map(load, options.bundles)):
                rows.append(await measure(bundle, api, usual, Path(folder), options))
                print(line(bundle.id, rows[-1:]), flush=True)
    kinds = {kind: [row for row in rows if row.kind == kind] for kind in dict.fromkeys(row.kind for row in rows)}
    for kind, alike in {**kinds, "all": rows}.items():
        print(line(f"**{kind}** ({len(alike)}, geometric mean)", alike))
    print(f"\n| CPU ms a warm picture | {' | '.join(PARTS)} |\n" + "| --- " * (len(PARTS) + 1) + "|")
    for kind, alike in kinds.items():
        print(f"| {kind} | {' | '.join(f'{statistics.fmean(row.cpu[part] for row in alike):.1f}' for part in PARTS)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bundles", nargs="*", type=Path, help="Compiled bundles, beside the built-in screens.")
    parser.add_argument("--pictures", type=int, default=160)
    parser.add_argument("--screens", type=int, default=12)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--shot-scraper", type=Path, help="Its program, installed in an environment of its own.")
    parser.add_argument("--quick", action="store_true")
    options = parser.parse_args()
    if options.quick:
        options.pictures, options.screens = 20, 1
    asyncio.run(run(options))


if __name__ == "__main__":
    main()
