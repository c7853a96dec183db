"""Trials spread over processes."""

import multiprocessing
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor


def spread[Task, Outcome](
    work: Callable[[Task], Outcome], tasks: Sequence[Task], jobs: int, progress: Callable[[int, int], None]
) -> list[Outcome]:
    """The outcomes, in the order of the tasks."""
    outcomes = []
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn")) if jobs > 1 else ThreadPoolExecutor(1)
    try:
        for outcome in pool.map(work, tasks):
            outcomes.append(outcome)
            progress(len(outcomes), len(tasks))
    finally:
        pool.shutdown(cancel_futures=True)
    return outcomes
