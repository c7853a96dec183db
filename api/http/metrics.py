"""Requests and renders, counted for Prometheus."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from prometheus_client import Histogram, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from worker.renders import Health

_REQUESTS = Histogram(
    "fourup_http_request_seconds",
    "Time from a request's arrival to the start of its answer.",
    ("method", "route", "status"),
    buckets=(0.001, 0.005, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30),
)


@cache
def request_times(method: str, route: str, status: int) -> Histogram:
    """Cached, because finding the labelled child costs more than observing."""
    return _REQUESTS.labels(method, route, str(status))


def exposition(health: Health) -> bytes:
    return generate_latest() + generate_latest(_Rendering(health))


@dataclass
class _Rendering(Collector):
    health: Health

    def collect(self) -> Iterator[Metric]:
        health = self.health
        yield GaugeMetricFamily("fourup_ready", "1 while pictures can be rendered.", int(health.ready))
        yield GaugeMetricFamily("fourup_workers", "Processes that render.", health.workers)
        yield GaugeMetricFamily("fourup_renders_queued", "Renders that wait.", health.queued)
        yield GaugeMetricFamily("fourup_renders_running", "Renders under way.", health.running)
        yield GaugeMetricFamily("fourup_cache_bytes", "Size of the picture cache.", health.cache_bytes)
        yield CounterMetricFamily("fourup_cache_hits", "Results that came from the cache.", health.hits)
        yield CounterMetricFamily("fourup_renders", "Results that were rendered.", health.rendered)
        yield CounterMetricFamily("fourup_renders_failed", "Renders that ended in an error.", health.failed)
        yield CounterMetricFamily("fourup_renders_refused", "Renders refused by a full queue.", health.refused)
