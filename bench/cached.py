"""Cached pictures per second over HTTP, beside a bare FastAPI route that sends the same bytes."""

import argparse
import asyncio
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

import httpx
import psutil
from fastapi import FastAPI, Response

from tests.processes import PATIENCE, Api, Process, free_port

CONNECTIONS = 8
PICTURES = 32  # Taken in turn, so that no answer is only the last one again.
BUNDLE = "fourup__analytics"


def bare_app() -> FastAPI:
    app, pictures = FastAPI(), {path.name: path.read_bytes() for path in Path().glob("*.png")}

    @app.get("/{name}")
    async def picture(name: str) -> Response:
        return Response(pictures[name], media_type="image/png")

    return app


class Bare(Process):
    def __init__(self, folder: Path) -> None:
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        app = ["--factory", "bench.cached:bare_app", "--app-dir", Path(__file__).parents[1]]
        super().__init__([sys.executable, "-m", "uvicorn", *app, "--port", port, "--no-access-log"], folder)

    def ready(self) -> bool:
        return "Uvicorn running" in self.log.read_text()


async def fetch(urls: list[httpx.URL], until: float) -> int:
    """Plain sockets: an HTTP client in Python would be slower than either server."""
    requests = [b"GET %s HTTP/1.1\r\nHost: %s\r\n\r\n" % (url.raw_path, url.netloc) for url in urls]
    reader, writer = await asyncio.open_connection(urls[0].host, urls[0].port, limit=1 << 22)
    count = 0
    while time.perf_counter() < until:
        writer.write(requests[count % len(requests)])
        head = re.match(rb"HTTP/1.1 200 .*content-length: (\d+)", await reader.readuntil(b"\r\n\r\n"), re.DOTALL)
        assert head, "A picture was refused."
        await reader.readexactly(int(head[1]))
        count += 1
    writer.close()
    return count


async def measure(server: Process, urls: list[str], seconds: float) -> tuple[float, float]:
    """Pictures per second, and the server's CPU microseconds for each."""
    process = psutil.Process(server.popen.pid)
    spent, started = sum(process.cpu_times()[:2]), time.perf_counter()
    counts = await asyncio.gather(*(fetch([*map(httpx.URL, urls)], started + seconds) for _ in range(CONNECTIONS)))
    return sum(counts) / (time.perf_counter() - started), (sum(process.cpu_times()[:2]) - spent) / sum(counts) * 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    rounds, seconds, pictures = (1, 2.0, 4) if parser.parse_args().quick else (5, 3.0, PICTURES)
    with (
        tempfile.TemporaryDirectory() as folder,
        Api(Path(folder)) as api,
        httpx.Client(timeout=PATIENCE, trust_env=False) as client,
    ):
        queries = [f"radius={step / 8}&chroma=3&mode=dark" for step in range(pictures)]
        cards = [client.get(f"{api.url}/v1/skin/{BUNDLE}?{query}").json()["url"] for query in queries]
        sizes = [Path(folder, f"{n}.png").write_bytes(client.get(card).content) for n, card in enumerate(cards)]
        with Bare(Path(folder)) as bare:
            ways: dict[str, tuple[Process, list[str]]] = {
                "bare FastAPI": (bare, [f"{bare.url}/{n}.png" for n in range(pictures)]),
                "card URL": (api, cards),
                "`/v1/render`": (api, [f"{api.url}/v1/render/{BUNDLE}.png?{query}" for query in queries]),
            }
            # In turns, so that a drift in the machine's speed falls on all alike.
            turns = [[asyncio.run(measure(*way, seconds)) for way in ways.values()] for _ in range(rounds)]
    medians = [[*map(statistics.median, zip(*runs, strict=True))] for runs in zip(*turns, strict=True)]
    print(f"{pictures} pictures of {statistics.mean(sizes) / 1000:.0f} KB, {CONNECTIONS} connections, ", end="")
    print(f"the median of {rounds} runs of {seconds:g} s.\n")
    print("| route | pictures a second | of bare | server CPU each |\n| --- | --- | --- | --- |")
    for name, (rate, cpu) in zip(ways, medians, strict=True):
        print(f"| {name} | {rate:,.0f} | {rate / medians[0][0]:.0%} | {cpu:.0f} µs |")


if __name__ == "__main__":
    main()
