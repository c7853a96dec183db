"""The wait from posting an answer to holding all four next pictures, for simulated people on a real server."""

import argparse
import asyncio
import tempfile
import time
from pathlib import Path

import httpx
import numpy as np

from bench.speed import ENCODE, LOOP, cpu_seconds
from learner import session
from learner.history import History
from learner.log import Format, Round, Setup
from learner.simulation.clients import Client
from learner.simulation.trial import SCREENS
from tests.processes import PATIENCE, Api

CASES: tuple[tuple[Format, int, bool, int], ...] = (
    # Format, people, prefetch, and the share of `--rounds` that each answers, as a divisor.
    ("pick", 1, True, 1),
    ("pick", 2, True, 3),
    ("pick", 4, True, 4),
    ("pick", 8, True, 5),
    ("best_worst", 1, True, 3),
    ("best_worst", 4, True, 5),
    ("pick", 1, False, 2),
)
PREFETCHED = 1.5  # Seconds in which all of a lone person's prefetch is done.
ROUNDS_EACH = 7  # Then a person leaves and another starts, before a finish would set off the packs' gates.


async def person(
    http: httpx.AsyncClient, seed: int, format: Format, prefetch: bool, rounds: int, think: float
) -> list[float]:
    """Milliseconds of each wait."""
    waits: list[float] = []
    while len(waits) < rounds:
        client = Client.draw([seed, len(waits)])
        state = await start(http, client, format, prefetch)
        path = f"/v1/elicitations/{state['id']}"
        while state["round"] and state["answered"] < ROUNDS_EACH and len(waits) < rounds:
            await asyncio.sleep(think if prefetch else 0)
            answer, started = answer_to(state["round"], client, format), time.perf_counter()
            state = await step(http, f"{path}/answers", answer)
            if state["round"]:
                waits.append(1000 * (time.perf_counter() - started))
        await http.delete(path)
    return waits


async def start(http: httpx.AsyncClient, client: Client, format: Format, prefetch: bool) -> dict:
    """The brand is the person's own, so no picture is shared with another."""
    brand, seed = f"oklch(0.55 0.15 {client.random.uniform(0, 360):.1f})", int(client.random.integers(1 << 30))
    return await step(http, "/v1/elicitations", {"format": format, "prefetch": prefetch, "brand": brand, "seed": seed})


def answer_to(shown: dict, client: Client, format: Format) -> dict[str, object]:
    round = Round(**shown | {"screen": shown["bundle"], "cards": [card["knobs"] for card in shown["cards"]]})
    return {"round": round.number, **client.answer(round, worst=format == "best_worst").model_dump()}


async def cost(api: Api, seed: int, prefetch: bool) -> tuple[float, ...]:
    """Of one whole elicitation: its rounds, and CPU seconds for them, for its packs, and of both in Python."""
    async with httpx.AsyncClient(base_url=api.url, timeout=PATIENCE, trust_env=False) as http:
        client, before = Client.draw(seed), cpu_seconds(api)
        state = await start(http, client, "pick", prefetch)
        path = f"/v1/elicitations/{state['id']}"
        while state["round"]:
            await asyncio.sleep(PREFETCHED if prefetch else 0)
            between = cpu_seconds(api)
            state = await step(http, f"{path}/answers", answer_to(state["round"], client, "pick"))
        (await http.get(path, params={"wait": "recommended"})).raise_for_status()
    after = cpu_seconds(api)
    spent = after - before
    return state["answered"], (between - before).total(), (after - between).total(), spent[LOOP] + spent[ENCODE]


async def step(http: httpx.AsyncClient, path: str, body: dict[str, object]) -> dict:
    state = (await http.post(path, json=body)).raise_for_status().json()
    cards = state["round"]["cards"] if state["round"] else ()
    for picture in await asyncio.gather(*(http.get(card["url"]) for card in cards)):
        picture.raise_for_status()
    return state


async def crowd(
    url: str, seed: int, format: Format, people: int, prefetch: bool, rounds: int, think: float
) -> list[float]:
    async def arriving(number: int) -> list[float]:
        await asyncio.sleep(think * number / people)
        limits = httpx.Limits(keepalive_expiry=60)  # As a browser does.
        async with httpx.AsyncClient(base_url=url, timeout=PATIENCE, trust_env=False, limits=limits) as http:
            return await person(http, seed + 100 * number, format, prefetch, rounds, think)

    return [wait for waits in await asyncio.gather(*map(arriving, range(people))) for wait in waits]


def choosing(format: Format, clients: int) -> list[float]:
    """Milliseconds from an answer to the next round, without storage or HTTP."""
    times = []
    for seed in range(clients):
        client, history = Client.draw(seed), session.advance(History.new(Setup(format=format, screens=SCREENS)))
        while history.round:
            answer, started = client.answer(history.round, worst=format == "best_worst"), time.perf_counter()
            history = session.answer(history, history.round.number, answer)
            times.append(1000 * (time.perf_counter() - started))
    return times


def row(label: str, times: list[float]) -> None:
    median, high = np.percentile(times, [50, 95])
    print(f"| {label} | {len(times)} | {median:.0f} | {high:.0f} | {max(times):.0f} |", flush=True)


def costs() -> None:
    print(f"| prefetch | rounds | CPU s for them | for the packs | of both, in Python |\n{'| --- ' * 5}|")
    with tempfile.TemporaryDirectory() as folder, Api(Path(folder)) as api:
        for prefetch in (False, True):
            runs = [asyncio.run(cost(api, 3 * prefetch + number, prefetch)) for number in range(3)]
            print(f"| {prefetch} |", *(f"{mean:.1f} |" for mean in np.mean(runs, axis=0)), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="one person, three rounds")
    parser.add_argument("--rounds", type=int, default=20, help="answers of the lone person in the pick format")
    parser.add_argument("--think", type=float, default=5, help="seconds before each answer")
    parser.add_argument("--cost", action="store_true", help="the CPU of whole elicitations, in place of the waits")
    given = parser.parse_args()
    if given.cost:
        return costs()
    print("| what | answers | median ms | 95th percentile ms | longest ms |\n| --- | --- | --- | --- | --- |")
    for format in ("pick", "best_worst"):
        row(f"choosing a round, {format}", choosing(format, 3 if given.quick else 30))
    with tempfile.TemporaryDirectory() as folder, Api(Path(folder)) as api:
        for number, (format, people, prefetch, share) in enumerate(CASES[:1] if given.quick else CASES):
            rounds = 3 if given.quick else max(given.rounds // share, 1)
            waits = asyncio.run(crowd(api.url, 1000 * number, format, people, prefetch, rounds, given.think))
            row(f"wait, {format}, {people} at once{'' if prefetch else ', no prefetch'}", waits)


if __name__ == "__main__":
    main()
