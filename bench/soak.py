"""10,000 uncached stimuli over 200 bundles: is memory flat, the cache within its bound, and no process left behind?"""

import argparse
import contextlib
import itertools
import random
import statistics
import sys
import tempfile
from pathlib import Path

import psutil

from bench.traffic import fetch_all, random_path
from corpus.bundle import Bundle
from corpus.loading import load
from corpus.store import Corpus
from renderer.engine import cores
from tests.system.deployment import Deployment
from worker.settings import MIB, Settings

PASSES = 5  # Over all the bundles. The first fills every cache, so growth is counted from the second.
CACHE_BYTES = 100 * MIB  # Far less than the pictures of one pass, so that eviction runs throughout.
GROWTH = 0.1
BYTES_PER_CORE = 1e9


def add_bundles(settings: Settings, folders: list[Path], count: int) -> list[str]:
    """Copies of the built-in screens and the given bundles. A comment makes each a bundle that shares nothing."""
    corpus = Corpus(settings.home, settings.max_bundle_bytes)
    originals = [load(folder, settings.max_bundle_bytes) for folder in folders]
    originals += [corpus.get(entry.id) for entry in corpus.page(kind="screen").entries]
    names = [f"soak-{number}" for number in range(count)]
    for name, original in zip(names, itertools.cycle(originals)):
        corpus.put(Bundle(name, f"{original.html}<!-- {name} -->", original.files))
    return names


def footprint(deployment: Deployment) -> tuple[int, int]:
    """Proportional set size, which counts shared pages once, and the number of processes."""
    tree = [it for top in deployment.processes for it in (psutil.Process(top.popen.pid), *top.descendants())]
    total = 0
    for process in tree:
        with contextlib.suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().pss
    return total, len(tree)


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
    print("| stimuli | median memory | peak memory | processes | cache |\n| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder, "home")
        bundles = add_bundles(Settings(home=home), arguments.folders, count)
        with Deployment(Path(folder), arguments.fleet, cache_bytes=bound) as deployment:
            for number in range(1, PASSES + 1):
                samples = []
                for start in range(0, count, 10):
                    paths = [random_path(bundle, rng) for bundle in bundles[start : start + 10] for _ in range(each)]
                    errors += fetch_all(deployment.client, paths)
                    samples.append((*footprint(deployment), cache_bytes(deployment, home)))
                memory, processes, cache = map(max, zip(*samples, strict=True))
                medians.append(statistics.median(sample[0] for sample in samples))
                peak, fullest = max(peak, memory), max(fullest, cache)
                figures = f"{medians[-1] / 1e6:,.0f} MB | {memory / 1e6:,.0f} MB | {processes} | {cache / MIB:.1f} MiB"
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
