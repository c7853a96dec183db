"""Importing a site of 500 pages and a Storybook of 2,000 stories, and what they take on disk."""

import json
import random
import tempfile
from pathlib import Path

from bench.corpus import add
from tests.corpus.apps import storybook
from tests.corpus.folders import write

PAGES, PAGE_SIZE = 500, 100_000
STORIES, STORIES_PER_CHUNK, CHUNK_SIZE = 2000, 5, 50_000


def size_of(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6


def main() -> None:
    chance = random.Random(0)

    def filler(size: int) -> str:
        return json.dumps(chance.randbytes(size // 2).hex())

    pages = {f"docs/{number}.html": f"<title>{number}</title><p>{filler(PAGE_SIZE)}" for number in range(PAGES - 1)}
    chunks = {f"assets/{number}.js": filler(CHUNK_SIZE) for number in range(STORIES // STORIES_PER_CHUNK)}
    builds = {
        f"{PAGES} pages": {"index.html": "<p>Home", **pages},
        f"{STORIES:,} stories": storybook(STORIES - 2) | chunks,
    }
    print("| site | build | import | again | stored |\n| --- | --- | --- | --- | --- |")
    for name, files in builds.items():
        with tempfile.TemporaryDirectory() as scratch:
            build, home = write(Path(scratch, "site"), files), Path(scratch, "home")
            times = " | ".join(add(build, home) for _ in range(2))
            print(f"| {name} | {size_of(build):.0f} MB | {times} | {size_of(home):.0f} MB |")


if __name__ == "__main__":
    main()
