"""Uncached stimuli per second over HTTP: the fleet beside the embedded way, on the same cores."""

import argparse
import contextlib
import random
import statistics
import tempfile
from pathlib import Path

import psutil

from bench.traffic import CALLERS, random_path, rate_of
from tests.system.deployment import Deployment

BUNDLES = ("fourup__analytics", "fourup__crm", "fourup__settings")


def cpu_seconds(deployment: Deployment) -> float:
    """Of the API, the worker and Redis, without the browser, which does the same work either way."""
    return sum(sum(psutil.Process(process.popen.pid).cpu_times()[:2]) for process in deployment.processes)


def measure(deployment: Deployment, paths: list[str]) -> tuple[float, float]:
    spent = cpu_seconds(deployment)
    return rate_of(deployment.client, paths), (cpu_seconds(deployment) - spent) / len(paths) * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    rounds, each = (1, 10) if parser.parse_args().quick else (5, 50)
    rng = random.Random(1)
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
        ways = {
            way: stack.enter_context(Deployment(Path(folder, way), way == "fleet")) for way in ("embedded", "fleet")
        }
        turns = []
        for _ in range(1 + rounds):  # In turns, so that a drift in the machine's speed falls on both alike.
            paths = [random_path(bundle, rng) for bundle in BUNDLES for _ in range(each)]
            turns.append([measure(deployment, paths) for deployment in ways.values()])
    medians = [[*map(statistics.median, zip(*runs, strict=True))] for runs in zip(*turns[1:], strict=True)]
    print(f"{len(paths)} stimuli from {CALLERS} callers, the median of {rounds} runs after one to warm up.\n")
    print("| way | stimuli a second | of embedded | CPU each, outside the browser |\n| --- | --- | --- | --- |")
    for way, (rate, cpu) in zip(ways, medians, strict=True):
        print(f"| {way} | {rate:.1f} | {rate / medians[0][0]:.0%} | {cpu:.1f} ms |")


if __name__ == "__main__":
    main()
