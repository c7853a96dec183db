"""How long does a page of the list of clients take, among very many elicitations?"""

import argparse
import asyncio
import time
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from core.database.schema import directory, elicitations, events
from core.settings import Settings
from learner import session
from learner.history import History
from learner.log import Screen, Setup
from learner.simulation.clients import Client
from service.clients.listing import ClientSearch, page_of
from service.context import open_context
from service.elicitations.running import Elicitations

LOT = 1000


def fill(service: Elicitations, count: int) -> None:
    """Copies of one simulated client's finished run, each under a name of its own."""
    history, client = session.advance(History.new(Setup(screens=[Screen(id="a")], mint=True))), Client.draw(1)
    while history.round:
        history = session.answer(history, history.round.number, client.answer(history.round))
    log = history.log.model_dump(mode="json")
    for first in range(0, count, LOT):
        started = {f"{n:032x}": history.now + timedelta(seconds=n) for n in range(first, min(first + LOT, count))}
        heads = [{"id": id, "version": 1, "started": at, "setup": log["setup"]} for id, at in started.items()]
        words = [{"elicitation": id, "started": at, "words": f"no{int(id, 16)}x portal"} for id, at in started.items()]
        tails = [
            {"elicitation": id, "position": n, "event": it} for id in started for n, it in enumerate(log["events"])
        ]
        with service.store.transaction() as connection:
            for table, rows in ((elicitations, heads), (directory, words), (events, tails)):
                connection.execute(table.insert(), rows)


async def run(count: int, home: Path) -> None:
    async with open_context(Settings(home=home)) as context:
        service = Elicitations(context)
        fill(service, count)
        for asked in ({}, {"offset": count - 25}, {"q": "portal"}, {"q": "no7x"}, {"q": "nobody"}):
            page_of(service, search := ClientSearch(**asked))  # Stores these results, as finishing would have.
            began = time.process_time()
            page = page_of(service, search)
            print(f"{asked}: {(time.process_time() - began) * 1000:.0f} ms of CPU, {page.total:,} matches", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int, nargs="?", default=100_000)
    with TemporaryDirectory() as home:
        asyncio.run(run(parser.parse_args().count, Path(home)))


if __name__ == "__main__":
    main()
