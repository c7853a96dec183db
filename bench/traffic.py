"""Uncached stimuli with random seven-knob vectors, asked of a running API."""

import random
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor

import httpx

from packs.knobs import KNOBS

CALLERS = 16


def random_path(bundle: str, rng: random.Random) -> str:
    knobs = {
        name: round(rng.uniform(0, knob.top), 2) if knob.ordered else rng.randint(0, knob.top)
        for name, knob in KNOBS.items()
    }
    return f"/v1/render/{bundle}.png?{httpx.QueryParams(knobs)}"


def fetch_all(client: httpx.Client, paths: Iterable[str]) -> list[str]:
    """Returns the errors."""

    def error_of(path: str) -> str:
        response = client.get(path)
        return "" if response.is_success else f"{path}: {response.text}"

    with ThreadPoolExecutor(CALLERS) as threads:
        return [error for error in threads.map(error_of, paths) if error]


def rate_of(client: httpx.Client, paths: Sequence[str]) -> float:
    started = time.perf_counter()
    errors = fetch_all(client, paths)
    assert not errors, errors[0]
    return len(paths) / (time.perf_counter() - started)
