"""One controlled set of each of many new bundles, and their audits, beside the usual Playwright service in one run."""

import argparse
import asyncio
import itertools
import random
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx

from bench.speed import set_seconds, vectors
from bench.usual import baseline
from corpus.intake.loading import load
from packs.knobs import KNOBS, Vector
from renderer.scheduling.engine import cores
from service.sets.vectors import CARDS
from tests.processes import FOURUP, Api


def audit_seconds(client: httpx.Client, name: str) -> float:
    started = time.perf_counter()
    client.post(f"/v1/bundles/{name}/audit").raise_for_status()
    return time.perf_counter() - started


async def run(options: argparse.Namespace) -> None:
    bundles, rng = [load(path) for path in options.bundles], random.Random(options.seed)
    with tempfile.TemporaryDirectory() as folder:
        usual_seconds, page = 0.0, Path(folder, "page.html")
        async with baseline(Path(folder)) as usual:
            page.write_text("<p>Warms every browser.")
            await usual.seconds(page, vectors(CARDS, rng))
            for bundle in bundles:
                page.write_text(bundle.html)
                usual_seconds += await usual.seconds(page, vectors(CARDS, rng))
        with Api(Path(folder, "api"), options.program) as api, httpx.Client(base_url=api.url, timeout=120) as client:
            for knob in ("radius", "typography"):  # Starts every browser.
                set_seconds(client, "fourup__crm", knob, Vector())
            for bundle in bundles:
                client.put(f"/v1/bundles/{bundle.id}", content=bundle.html).raise_for_status()
            asked = zip(bundles, itertools.cycle(KNOBS))
            with ThreadPoolExecutor(2 * cores()) as callers:
                started = time.perf_counter()
                list(callers.map(lambda it: set_seconds(client, it[0].id, it[1], Vector()), asked))
                ours = time.perf_counter() - started
            audits = [audit_seconds(client, bundle.id) for bundle in bundles[: options.audits]]
    print("| bundles | baseline, s a set | fourup, s a set | ratio |\n" + "| --- " * 4 + "|")
    count = len(bundles)
    print(f"| {count} | {usual_seconds / count:.2f} | {ours / count:.2f} | {usual_seconds / ours:.1f}x |")
    if audits:
        print(f"\nAn audit takes {statistics.median(audits):.1f} s, as the median of {len(audits)}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bundles", nargs="+", type=Path, help="Bundles of one file each. Each varies the next knob.")
    parser.add_argument("--audits", type=int, default=5, help="How many of them to audit.")
    parser.add_argument("--program", default=FOURUP, help="Another `fourup` to measure.")
    parser.add_argument("--seed", type=int, default=1)
    asyncio.run(run(parser.parse_args()))


if __name__ == "__main__":
    main()
