"""10,000 uncached stimuli over 200 bundles: is memory flat, the cache within its bound, and no process left behind?"""

import argparse
import contextlib
import itertools
import random
import statistics
import sys
import tempfile
from collections import Counter
from pathlib import Path

import psutil

from bench.traffic import fetch_all, random_path
from core.settings import MIB, Settings
from corpus.bundle import Bundle
from corpus.intake.loading import load
from corpus.storage.store import Corpus
from renderer.scheduling.engine import cores
from tests.system.deployment import Deployment

PASSES = 5  # Over all the bundles. The first fills every cache, so growth is counted from the second.
CACHE_BYTES = 100 * MIB  # Far less than the pictures of one pass, so that eviction runs throughout.
PARTS = ("servers", "driver", "browser", "pages")
GROWTH = 0.1
BYTES_PER_CORE = 1e9


def add_bundles(settings: Settings, folders: list[Path], count: int) -> list[str]:
    """Copies of the built-in screens and the given bundles. A comment makes each a bundle that shares nothing."""
    corpus = Corpus.of(settings)
    originals = [load(folder, settings.max_bundle_bytes) for folder in folders]
    originals += [corpus.get(entry.id) for entry in corpus.page(kind="screen").entries]
    names = [f"soak-{number}" for number in range(count)]
    for name, original in zip(names, itertools.cycle(originals)):
        corpus.put(Bundle(name, f"{original.html}<!-- {name} -->", original.files))
    return names


def footprint(deployment: Deployment) -> Counter[str]:
    """The proportional set size, which counts shared pages once, of each of PARTS."""
    sizes: Counter[str] = Counter()
    for top in deployment.processes:
        sizes["servers"] += psutil.Process(top.popen.pid).memory_full_info().pss
        for child in top.descendants():
            with contextlib.suppress(psutil.NoSuchProcess):
                line = " ".join(child.cmdline())
                part = "driver" if "run-driver" in line else "pages" if "--type=renderer" in line else "browser"
                sizes[part] += child.memory_full_info().pss
    return sizes


def cache_bytes(deployment: Deployment, home: Path) -> int:
    """Counted from outside, not taken from the cache's own books."""
    if deployment.redis:
        with deployment.redis.client() as client:
            return sum(map(client.strlen, client.keys("fourup:cache:*")))
    return sum(file.stat().st_size for file in (home / "cache").rglob("*.val"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, help="bundles to use beside the built-in screens")
    parser.add_argument("--fleet", action="store_true", help="through Redis and a Celery worker")
    parser.add_argument("--bundles", type=int, default=200, help="how many; each gets 50 stimuli")
    parser.add_argument("--quick", action="store_true", help="too short for memory to level off")
    arguments = parser.parse_args()
    count, each, bound = (4, 4, 2 * MIB) if arguments.quick else (arguments.bundles, 10, CACHE_BYTES)
    rng, errors, medians, peak, fullest = random.Random(1), [], [], 0, 0
    columns = ("stimuli", *PARTS, "all", "peak", "cache")
    print(f"Median MB in each pass over {count} bundles.\n\n| {' | '.join(columns)} |\n|{' --- |' * len(columns)}")
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder, "home")
        bundles = add_bundles(Settings(home=home), arguments.folders, count)
        with Deployment(Path(folder), arguments.fleet, cache_bytes=bound) as deployment:
            for number in range(1, PASSES + 1):
                samples, cached = [], []
                for start in range(0, count, 10):
                    paths = [random_path(bundle, rng) for bundle in bundles[start : start + 10] for _ in range(each)]
                    errors += fetch_all(deployment.client, paths)
                    samples.append(footprint(deployment))
                    cached.append(cache_bytes(deployment, home))
                totals = [sample.total() for sample in samples]
                medians.append(statistics.median(totals))
                peak, fullest = max(peak, *totals), max(fullest, *cached)
                parts = [statistics.median(sample[part] for sample in samples) for part in PARTS]
                figures = " | ".join(f"{size / 1e6:,.0f}" for size in (*parts, medians[-1], max(totals), max(cached)))
                print(f"| {number * count * each:,} | {figures} |", flush=True)
        left = [child for process in deployment.processes for child in process.survivors]
    growth = medians[-1] / medians[1] - 1
    checks = {
        f"{len(errors)} errors {' '.join(errors[:3])}": not errors,
        f"memory moved by {growth:+.1%} from the second pass": growth < GROWTH or arguments.quick,
        f"{peak / cores() / 1e6:,.0f} MB a core at the peak": peak < BYTES_PER_CORE * cores(),
        f"the cache reached {fullest / bound:.0%} of its bound": fullest <= bound,
        f"{len(left)} processes left behind": not left,
    }
    print("", *(f"- {'ok' if passed else 'FAILED'}: {check.strip()}" for check, passed in checks.items()), sep="\n")
    sys.exit(not all(checks.values()))


if __name__ == "__main__":
    main()
