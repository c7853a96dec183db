"""How long the learner takes over a rating, by how many came before. No picture is rendered."""

import argparse
import time
from collections.abc import Callable
from functools import partial
from statistics import median

import numpy as np

from learner import session
from learner.history import History
from learner.log import Setup
from learner.model.space import TOPS, as_vector
from learner.next_round.rating import Rating
from learner.rating.cards import scattered
from learner.scoring import score
from learner.simulation.clients import Client
from learner.simulation.ratings.knobs import POOL, play
from learner.simulation.tables import table
from learner.simulation.trial import SCREENS


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    clients, counts = (1, (12,)) if parser.parse_args().quick else (5, (12, 48, 96, 199))
    pool = [as_vector(card) for card in scattered([np.arange(top + 1.0) for top in TOPS], POOL, 0)]
    times: dict[int, list[list[float]]] = {count: [] for count in counts}
    for seed in range(clients):
        client = Client.draw(seed)
        history = session.advance(History.new(Setup(format="rating", seed=seed, screens=SCREENS)))
        for count in counts:
            history = play(history, client, count)
            steps = (Rating(history).next, Rating(history).profile, partial(score, history, pool))
            times[count].append([milliseconds(step) for step in steps])
    rows = ((str(count), *(f"{median(it):.0f}" for it in zip(*own, strict=True))) for count, own in times.items())
    print(table(("ratings", "next card, ms", "profile, ms", f"{POOL} scores, ms"), rows))


if __name__ == "__main__":
    main()
