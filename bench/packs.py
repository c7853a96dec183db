"""How well the catalogue covers knob space, and how long themes, gates and look-ups take."""

import argparse
import random
import time
from collections.abc import Callable, Iterable
from itertools import product
from statistics import median

import numpy as np

from packs.catalogue.nearest import CLOSE, nearest
from packs.catalogue.store import Catalogue
from packs.gates import check
from packs.held import Held
from packs.knobs import KNOBS, Vector
from packs.theme.resolving import resolve
from packs.tokens import Base

VECTORS = np.array(list(product(*(range(knob.top + 1) for knob in KNOBS.values()))), float)
TOPS = np.array([knob.top if knob.ordered else 1 for knob in KNOBS.values()])


def coverage(positions: Iterable[Iterable[float]]) -> tuple[float, float, float]:
    """Over all vectors: the mean and the worst distance to the nearest position, and the share that has a close one."""
    gaps = np.min([np.minimum(abs(VECTORS - list(at)) / TOPS, 1).mean(axis=1) for at in positions], axis=0)
    return gaps.mean(), gaps.max(), (gaps <= CLOSE).mean()


def timed[T](what: str, work: Callable[[T], object], items: Iterable[T]) -> None:
    times = []
    for item in items:
        start = time.perf_counter()
        work(item)
        times.append(1000 * (time.perf_counter() - start))
    print(f"| {what} | {median(times):.2f} | {max(times):.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    draws = 5 if parser.parse_args().quick else 100
    packs, chance = Catalogue().packs(), random.Random(0)

    def drawn(count: int) -> list[list[float]]:
        return [VECTORS[index].tolist() for index in chance.sample(range(len(VECTORS)), count)]

    rows = {
        f"the {len(packs)} shipped": coverage(pack.position.levels().values() for pack in packs),
        f"{len(packs)} random, mean of {draws} draws": np.mean([coverage(drawn(len(packs))) for _ in range(draws)], 0),
    }
    print("| packs | mean distance | worst | vectors with a close pack |\n| --- | --- | --- | --- |")
    for name, (mean, worst, close) in rows.items():
        print(f"| {name} | {mean:.3f} | {worst:.3f} | {close:.0%} |")

    vectors = [Vector.of(dict(zip(KNOBS, levels, strict=True))) for levels in drawn(5 * draws)]
    print("\n| step | median, ms | slowest, ms |\n| --- | --- | --- |")
    timed("browserless gates of one pack (the first opens the fonts)", check, packs)
    timed("nearest three", lambda vector: nearest(packs, vector), vectors)
    timed(
        "one theme in a new colour",
        lambda at: resolve(Base(), at, Held(f"#{chance.randbytes(3).hex()}"), "dark"),
        vectors,
    )


if __name__ == "__main__":
    main()
