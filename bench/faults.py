"""Seconds from a fault under load to the next new picture. A killed process is started again at once."""

import argparse
import signal
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from tests.processes import Worker
from tests.system import deployment as faults
from tests.system.deployment import Deployment
from tests.system.load import Load

TARGET = 30  # Seconds.


def freeze_worker(deployment: Deployment) -> None:
    """It keeps its connections open, as one does whose host has lost power. Another runs beside it."""
    frozen = deployment.worker
    frozen.popen.send_signal(signal.SIGSTOP)
    deployment.callback(frozen.popen.kill)
    deployment.enter_context(Worker(frozen.options["cwd"], deployment.redis.url))


def freeze_browser(deployment: Deployment) -> None:
    for browser in deployment.renderer.browsers():
        browser.suspend()


FAULTS: dict[str, list[Callable[[Deployment], None]]] = {
    "embedded": [faults.kill_browser, faults.kill_driver, faults.stop_api, faults.kill_api, freeze_browser],
    "fleet": [
        faults.kill_browser,
        faults.kill_worker,
        faults.stop_worker,
        faults.kill_redis,
        faults.flush_redis,
        faults.fill_redis,
        faults.kill_api,
        freeze_worker,
    ],
}


def suffer(deployment: Deployment, fault: Callable[[Deployment], None]) -> tuple[float, float, int]:
    """Seconds to resume, seconds of the slowest request, and how many requests failed."""
    with Load(deployment.api.url, callers=8) as load:
        load.wait_for_pictures(16)
        struck = time.monotonic()
        fault(deployment)
        resumed = min(outcome.ended for outcome in load.wait_for_pictures(16))
    slowest = max(outcome.ended - outcome.sent for outcome in load.outcomes if outcome.ended > struck)
    return resumed - struck, slowest, sum(not outcome.ok for outcome in load.outcomes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    count, worst = 1 if parser.parse_args().quick else None, 0.0
    print("| way | fault | resumes after | slowest request | requests to repeat |\n| --- | --- | --- | --- | --- |")
    for way, listed in FAULTS.items():
        with tempfile.TemporaryDirectory() as folder, Deployment(Path(folder), way == "fleet") as deployment:
            for fault in listed[:count]:
                resumed, slowest, failed = suffer(deployment, fault)
                worst = max(worst, resumed)
                name = fault.__name__.replace("_", " ")
                print(f"| {way} | {name} | {resumed:.1f} s | {slowest:.1f} s | {failed} |", flush=True)
    sys.exit(worst > TARGET)


if __name__ == "__main__":
    main()
