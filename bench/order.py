"""Does a generated page give the same pixels after other themes as it does newly loaded?"""

import argparse
import asyncio
import random
import sys

from bench.speed import vectors
from bench.stacked_pages import stacked_page
from renderer.job import Frame, Look
from tests.renderer.camera import Camera, pixels


async def differences(camera: Camera, seed: int, looks: int, frame: Frame) -> list[int]:
    """How many pixels differ under each look, taken in order and in reverse. The last is compared with a new page."""
    chance = random.Random(seed)
    jobs = [camera.job(stacked_page(seed), Look(knobs=knobs), frame) for knobs in vectors(looks, chance)]
    forth = [await camera.engine.run(job) for job in jobs]
    back = [await camera.engine.run(job, fresh=job is jobs[-1]) for job in reversed(jobs)]
    return [_differing(*pair) for pair in zip(forth, reversed(back), strict=True)]


def _differing(one: bytes, other: bytes) -> int:
    first, second = pixels(one), pixels(other)
    return int((first != second).any(axis=2).sum()) if first.shape == second.shape else first.size // 3


async def run(options: argparse.Namespace) -> int:
    camera, failed = Camera(slots=1, deadline=120), 0
    frame = Frame(width=640, height=400, scale=options.scale, full_page=options.full_page)
    async with camera.engine:
        for seed in range(options.seed, options.seed + options.pages):
            if any(found := await differences(camera, seed, options.looks, frame)):
                failed += 1
                print(f"Page {seed} differs by {found} pixels.", flush=True)
    print(f"{options.pages - failed} of {options.pages} pages are equal in every pixel, under {options.looks} looks.")
    return int(bool(failed))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=135)
    parser.add_argument("--looks", type=int, default=4)
    parser.add_argument("--seed", type=int, default=0, help="Of the first page.")
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--full-page", action="store_true")
    sys.exit(asyncio.run(run(parser.parse_args())))


if __name__ == "__main__":
    main()
