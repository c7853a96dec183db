"""Uncached stimuli with random seven-knob vectors, asked of a running API."""

import random
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection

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
    """Returns the errors. The callers share the cores that are measured, so they use the leanest client."""
    waiting = iter(list(paths))

    def call(_: int) -> list[str]:
        errors = []
        with closing(HTTPConnection(client.base_url.host, client.base_url.port, client.timeout.read)) as connection:
            for path in waiting:
                connection.request("GET", path)
                response = connection.getresponse()
                body = response.read()
                if response.status != HTTPStatus.OK:
                    errors.append(f"{path}: {body.decode()}")
        return errors

    with ThreadPoolExecutor(CALLERS) as threads:
        return [error for errors in threads.map(call, range(CALLERS)) for error in errors]


def rate_of(client: httpx.Client, paths: Sequence[str]) -> float:
    started = time.perf_counter()
    errors = fetch_all(client, paths)
    assert not errors, errors[0]
    return len(paths) / (time.perf_counter() - started)
