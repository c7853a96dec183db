"""A running fourup of real processes, and the faults that can befall it."""

import contextlib
import signal

import httpx

from tests.processes import PATIENCE, Api, Redis, Worker, alive, wait_for
from worker.fleet.redis_cache import CACHE


class Deployment(contextlib.ExitStack):
    """An API, with Redis and one worker behind it if it is a fleet."""

    def __init__(self, folder, fleet, **settings):
        super().__init__()
        self.redis = Redis(folder) if fleet else None
        self.worker = Worker(folder, self.redis.url, **settings) if fleet else None
        self.api = Api(folder, redis_url=self.redis.url if fleet else None, **settings)
        self.processes = [process for process in (self.redis, self.worker, self.api) if process]
        self.renderer = self.worker or self.api

    def __enter__(self):
        with contextlib.ExitStack() as stack:
            for process in self.processes:
                stack.enter_context(process)
            self.client = stack.enter_context(httpx.Client(base_url=self.api.url, timeout=PATIENCE, trust_env=False))
            self.push(stack.pop_all())
        return self

    def wait_until_ready(self):
        wait_for(lambda: self.client.get("/readyz").is_success, "/readyz")


def restart(process, how):
    """Start it again as a supervisor would, and check that it left nothing running."""
    children = process.descendants()
    status = process.stop(how)
    assert how == signal.SIGKILL or status in (0, -how), process.log.read_text()
    assert "Traceback" not in process.log.read_text(), process.log.read_text()
    wait_for(lambda: not alive(children), "its browser to end")
    process.start()


def kill_browser(deployment):
    for browser in wait_for(deployment.renderer.browsers, "a browser"):
        browser.kill()


def kill_driver(deployment):
    """Playwright's own process, between fourup and the browser."""
    for browser in wait_for(deployment.renderer.browsers, "a browser"):
        driver = next(parent for parent in browser.parents() if parent.ppid() == deployment.renderer.popen.pid)
        driver.kill()


def kill_api(deployment):
    restart(deployment.api, signal.SIGKILL)


def stop_api(deployment):
    restart(deployment.api, signal.SIGTERM)


def kill_worker(deployment):
    restart(deployment.worker, signal.SIGKILL)


def stop_worker(deployment):
    restart(deployment.worker, signal.SIGTERM)


def kill_redis(deployment):
    deployment.redis.stop(signal.SIGKILL)
    wait_for(lambda: "Redis at" in deployment.client.get("/readyz").text, "/readyz to name Redis")
    deployment.redis.start()


def flush_redis(deployment):
    with deployment.redis.client() as client:
        client.flushall()


def fill_redis(deployment):
    """Another program takes all of its memory, and gives it back once fourup has noticed."""
    with deployment.redis.client() as client:
        client.set("filler", bytes(8_000_000))
        client.config_set("maxmemory", "8mb")
        wait_for(lambda: "is full" in deployment.client.get("/readyz").text, "/readyz to say that Redis is full")
        wait_for(lambda: not client.keys(CACHE + "*"), "the cache to give way")
        client.delete("filler")
        client.config_set("maxmemory", 0)
