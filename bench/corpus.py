"""Importing and serving a harvest of 10,000 bundles of 330 KB. It needs 7 GB of temporary disk."""

import argparse
import json
import os
import random
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import httpx
import psutil

from corpus.storage.store import Corpus
from tests.processes import FOURUP, Api, environment

BUNDLES = 10_000
SIZE = 330_000
WORDS = ("hero", "pricing", "card", "table", "dialog", "chart", "form", "sidebar", "animated", "glass", "minimal")
LISTINGS = {
    "first page": {},
    "last page": {"offset": BUNDLES - 100},
    "search for two words": {"q": "pricing animated"},
    "tag, verdict and knob": {"tag": "chart", "verdict": "good", "knob": "shadow"},
}


def write_harvest(folder: Path, count: int) -> None:
    chance = random.Random(0)
    script = chance.randbytes(SIZE // 2).hex()
    for number in range(count):
        bundle = folder / f"author-{number % 500}__component-{number}"
        bundle.mkdir(parents=True)
        (bundle / "bundle.html").write_text(f"<!doctype html><title>{number}</title><script>/*{script}*/</script>")
        meta = {"name": f"Component {number}", "description": " ".join(chance.choices(WORDS, k=20))}
        (bundle / "meta.json").write_text(json.dumps({**meta, "tags": chance.sample(WORDS, 3)}))
        (bundle / "demo.tsx").touch()
    os.sync()  # Or the import would wait for these writes as well as its own.


def add(harvest: Path, home: Path) -> str:
    started = time.perf_counter()
    command = subprocess.Popen(
        [FOURUP, "corpus", "add", harvest], env=environment(home=home), stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(command.pid, 0)
    command.returncode = os.waitstatus_to_exitcode(status)
    assert command.returncode == 0, "The import failed."
    return f"{time.perf_counter() - started:.1f} s, peak {usage.ru_maxrss / 1024:.0f} MB"


def listing(client: httpx.Client, query: dict) -> str:
    times = [client.get("/v1/bundles", params=query).raise_for_status().elapsed.total_seconds() for _ in range(21)]
    return f"{statistics.median(times) * 1000:.1f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="300 bundles")
    count = 300 if parser.parse_args().quick else BUNDLES
    print("| step | result |\n| --- | --- |")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        home, small = folder / "home", folder / "small"
        write_harvest(small, count // 10)
        write_harvest(folder / "harvest", count)
        print(f"| import {count // 10:,} bundles | {add(small, folder / 'small-home')} |")
        print(f"| import {count:,} bundles | {add(folder / 'harvest', home)} |")
        print(f"| import them again | {add(folder / 'harvest', home)} |")

        corpus = Corpus(home)
        for entry in corpus.page().entries[::5]:
            corpus.record_audit(entry.digest, "good", ["radius", "shadow"], "{}")
        started = time.perf_counter()
        with Api(folder, home=home) as api, httpx.Client(base_url=api.url, trust_env=False) as client:
            client.get("/v1/bundles").raise_for_status()
            print(f"| from `fourup serve` to the first listing | {time.perf_counter() - started:.2f} s |")
            for name, query in LISTINGS.items():
                print(f"| listing of 100, {name} (median) | {listing(client, query)} |")
            print(
                f"| server's memory, without its browser | {psutil.Process(api.popen.pid).memory_info().rss >> 20} MB |"
            )


if __name__ == "__main__":
    main()
