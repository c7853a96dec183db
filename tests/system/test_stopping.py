"""Signals to a server with requests that wait, and to commands with work under way."""

import signal
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest

from tests.processes import FOURUP, PATIENCE, Api, Process, Redis, Worker, alive, environment, wait_for
from tests.system.load import assert_retryable


def test_requests_that_outlast_a_stop_get_a_retryable_problem(tmp_path):
    start = {"prefetch": False, "brand": "#0f766e", "viewport": "400x300", "bundles": ["fourup__settings"]}
    with (
        Redis(tmp_path) as redis,
        Worker(tmp_path, redis.url, slots=1, deadline=PATIENCE) as worker,
        Api(tmp_path, redis_url=redis.url, deadline=0.5, max_wait=PATIENCE) as api,
        httpx.Client(base_url=api.url, timeout=PATIENCE, trust_env=False) as client,
        ThreadPoolExecutor() as callers,
    ):
        url = client.post("/v1/elicitations", json=start).raise_for_status().headers["location"]
        done = client.post(f"{url}/answers", json={"round": 1, "pick": "done"}).raise_for_status().json()
        worker.popen.send_signal(signal.SIGSTOP)
        try:
            paths = (f"{url}?wait=true", done["profile"]["packs"][0]["exports"]["css"])
            waiting = [callers.submit(client.get, path) for path in paths]
            wait_for(lambda: "fourup_renders_running 0.0" not in client.get("/metrics").text, "the gates to begin")
            api.stop()
        finally:
            worker.popen.send_signal(signal.SIGCONT)
        for each in waiting:
            assert_retryable(each.result())
    assert "Traceback" not in api.log.read_text()


class Study(Process):
    """It is ready once a trial is under way in each of its processes."""

    def __init__(self, folder, arguments, children):
        self.children = children
        super().__init__([FOURUP, "study", *arguments.split()], folder, env=environment(home=folder))

    def ready(self):
        working = self.descendants() if self.children else [psutil.Process(self.popen.pid)]
        return sum(process.cpu_times().user > 2 for process in alive(working)) >= max(1, self.children)


@pytest.mark.parametrize(
    ("arguments", "children", "how"),
    [
        ("simulate --jobs 2", 2, signal.SIGTERM),
        ("simulate --jobs 2", 2, signal.SIGKILL),
        ("rehearse", 0, signal.SIGINT),
    ],
)
def test_a_study_stops_at_once_and_leaves_no_process(tmp_path, arguments, children, how):
    with Study(tmp_path, arguments, children) as study:
        process = psutil.Process(study.popen.pid)
        study.descendants()
        before = process.cpu_times().user
        study.popen.send_signal(how)
        wait_for(lambda: not alive([process, *study.seen]), "it and its children to end")
        assert process.cpu_times().user - before < 2
    assert "Traceback" not in study.log.read_text()
