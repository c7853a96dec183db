"""Do stimuli in shuffled order, on warm pages, have the pixels that another browser gives on a new page?"""

import argparse
import asyncio
import itertools
import random
import sys
from pathlib import Path

from bench.speed import vectors
from corpus.intake.loading import load
from corpus.screens import builtin
from renderer.job import Frame, Look
from tests.renderer.camera import Camera, pixels


async def run(options: argparse.Namespace) -> int:
    rng, warm, fresh = random.Random(options.seed), Camera(), Camera()
    fresh.assets = warm.assets
    bundles = [*map(load, options.bundles), *(it for it in builtin.bundles() if it.meta.kind == "screen")]
    jobs = [
        (bundle.id, warm.job(bundle.html, Look(knobs=knobs, mode=rng.choice(("light", "dark"))), Frame(), bundle.files))
        for knobs, bundle in zip(vectors(options.stimuli, rng), itertools.cycle(bundles))
    ]
    rng.shuffle(jobs)
    async with warm.engine, fresh.engine:
        pictures = await asyncio.gather(*(warm.engine.run(job) for _, job in jobs))
        again = await asyncio.gather(*(fresh.engine.run(job, fresh=True) for _, job in jobs))
    differing = [
        job for job, one, other in zip(jobs, pictures, again, strict=True) if (pixels(one) != pixels(other)).any()
    ]
    for name, job in differing:
        print(f"{name} differs under {job.look.model_dump_json()}")
    print(f"{len(jobs) - len(differing)} of {len(jobs)} stimuli of {len(bundles)} bundles are equal in every pixel.")
    return int(bool(differing))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bundles", nargs="*", type=Path, help="Compiled bundles, beside the built-in screens.")
    parser.add_argument("--stimuli", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    sys.exit(asyncio.run(run(parser.parse_args())))


if __name__ == "__main__":
    main()
