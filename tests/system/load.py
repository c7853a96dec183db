"""Simulated callers that keep asking for pictures that nobody has asked for yet."""

import itertools
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import httpx

from tests.processes import PATIENCE, wait_for

BUNDLE = "fourup__settings"
VIEWPORT = "400x300"

_serial = itertools.count(1)


def new_knobs():
    number = next(_serial)
    return {"radius": round(number * 1.543 % 4, 3), "chroma": round(number * 0.9173 % 4, 3)}


def path_of(knobs, bundle=BUNDLE):
    return f"/v1/render/{bundle}.png?{httpx.QueryParams(knobs | {'viewport': VIEWPORT})}"


def assert_retryable(response):
    assert response.status_code in (429, 503), response.text
    assert response.json()["retryable"]
    assert int(response.headers["retry-after"]) >= 1


@dataclass(frozen=True)
class Outcome:
    path: str
    sent: float
    ended: float
    response: httpx.Response | None
    """None says that the connection failed."""

    @property
    def ok(self):
        return self.response is not None and self.response.is_success


class Load:
    def __init__(self, url, callers=3):
        self.outcomes = []
        self._url = url
        self._callers = callers
        self._done = threading.Event()

    def __enter__(self):
        self._threads = ThreadPoolExecutor(self._callers)
        self._calls = [self._threads.submit(self._call) for _ in range(self._callers)]
        return self

    def __exit__(self, *_):
        self._done.set()
        self._threads.shutdown()
        for call in self._calls:
            call.result()

    def wait_for_pictures(self, count=4):
        """The first pictures that are asked for from now on."""
        since = time.monotonic()

        def enough():
            pictures = [outcome for outcome in self.outcomes if outcome.ok and outcome.sent > since]
            return len(pictures) >= count and pictures

        return wait_for(enough, "pictures")

    def _call(self):
        with httpx.Client(base_url=self._url, timeout=PATIENCE, trust_env=False) as client:
            while not self._done.is_set():
                path, sent = path_of(new_knobs()), time.monotonic()
                try:
                    response = client.get(path)
                except httpx.NetworkError, httpx.RemoteProtocolError:
                    response = None
                self.outcomes.append(outcome := Outcome(path, sent, time.monotonic(), response))
                if not outcome.ok:
                    self._done.wait(0.1)
