"""Real servers for the tests and the benches: Redis, PostgreSQL, workers and the API, each on a free loopback port."""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx
import psutil
import redis

FOURUP = str(Path(sys.executable).with_name("fourup"))
PATIENCE = 120  # Seconds. Only a failing test waits this long, so it is set for a very busy machine.


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, what):
    """Poll until the condition gives something true, and return that."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.05)
    return result


def environment(**settings):
    """This process's environment, with these as the only settings of fourup beside the browser's path."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith("FOURUP_") or k == "FOURUP_CHROMIUM"}
    return kept | {f"FOURUP_{name.upper()}": str(value) for name, value in settings.items() if value is not None}


def alive(processes):
    def running(process):
        with contextlib.suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    return [process for process in processes if running(process)]


class Process:
    """A server that can be stopped and started again. As a context manager it leaves no descendant behind."""

    def __init__(self, command, folder, **options):
        self.command = [str(part) for part in command]
        self.options = {"cwd": folder, **options}
        folder.mkdir(parents=True, exist_ok=True)
        self.log = folder / f"{type(self).__name__.lower()}-{time.monotonic_ns()}.log"
        self.seen = set()
        self.survivors = []
        """The descendants that outlived it, and had to be killed."""

    def ready(self):
        raise NotImplementedError

    def start(self):
        with self.log.open("w") as log:
            self.popen = subprocess.Popen(
                self.command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **self.options
            )
        wait_for(lambda: self.popen.poll() is not None or self.ready(), self.command)
        assert self.popen.poll() is None, self.log.read_text()
        return self

    def descendants(self):
        found = psutil.Process(self.popen.pid).children(recursive=True) if self.popen.poll() is None else []
        self.seen.update(found)
        return found

    def browsers(self):
        """The main process of each Chromium."""
        found = []
        for process in self.descendants():
            with contextlib.suppress(psutil.NoSuchProcess):
                line = " ".join(process.cmdline())
                if "--remote-debugging" in line and "--type=" not in line:
                    found.append(process)
        return found

    def stop(self, how=signal.SIGTERM):
        self.descendants()
        self.popen.send_signal(how)
        return self.popen.wait(PATIENCE)

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.stop(signal.SIGKILL)
            raise

    def __exit__(self, *_):
        try:
            self.stop()
        finally:
            self.popen.kill()
            grace = time.monotonic() + 5  # A browser's children end a moment after it.
            wait_for(lambda: not alive(self.seen) or time.monotonic() > grace, "its children")
            self.survivors = alive(self.seen)
            for process in self.survivors:
                with contextlib.suppress(psutil.NoSuchProcess):
                    process.kill()


class Redis(Process):
    def __init__(self, folder, *options):
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        super().__init__(["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", "", *options], folder)

    def client(self):
        return redis.Redis.from_url(self.url, retry=None)

    def ready(self):
        with contextlib.suppress(redis.ConnectionError), self.client() as client:
            return client.ping()


class Worker(Process):
    """`fourup worker`, with a home that does not exist: it needs no disk in common with anybody."""

    def __init__(self, folder, redis_url, program=FOURUP, **settings):
        env = environment(redis_url=redis_url, home=folder / "no-home", **settings)
        super().__init__([program, "worker"], folder, env=env)

    def ready(self):
        return "is ready" in self.log.read_text()


class Api(Process):
    def __init__(self, folder, program=FOURUP, **settings):
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        env = environment(**{"home": folder / "home", **settings})
        super().__init__([program, "serve", "--port", port], folder, env=env)

    def ready(self):
        with contextlib.suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/healthz", trust_env=False).is_success


@contextlib.contextmanager
def postgres():
    """The URL of an empty PostgreSQL."""
    installed = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = shutil.which("initdb") or (installed[-1] if installed else None)
    assert initdb, "PostgreSQL is not installed. scripts/test installs it."
    tools, port = Path(initdb).resolve().parent, free_port()
    # PostgreSQL refuses to run as root, and no other user can enter pytest's temporary folders.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="fourup-postgres-") as folder:
        if user:
            shutil.chown(folder, user)

        def run(tool, *arguments):
            command = [tools / tool, "-D", f"{folder}/data", *arguments]
            done = subprocess.run(command, user=user, cwd=folder, capture_output=True, text=True)
            assert done.returncode == 0, done.stdout + done.stderr

        run("initdb", "--username=fourup", "--auth=trust", "--no-sync", "--encoding=UTF8", "--locale=C")
        run("pg_ctl", "start", "-l", f"{folder}/log", "-o", f"-h 127.0.0.1 -p {port} -k {folder} -F")
        try:
            yield f"postgresql://fourup@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "stop", "-m", "immediate")
