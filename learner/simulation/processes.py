"""Trials spread over processes, which end when the command does."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.process import BaseProcess


def spread[Task, Outcome](
    work: Callable[[Task], Outcome], tasks: Sequence[Task], jobs: int, progress: Callable[[int, int], None]
) -> list[Outcome]:
    """The outcomes, in the order of the tasks. Ctrl-C does not wait for the trials under way."""

    def collect(coming: Iterable[Outcome]) -> list[Outcome]:
        outcomes = []
        for outcome in coming:
            outcomes.append(outcome)
            progress(len(outcomes), len(tasks))
        return outcomes

    if jobs == 1:
        return collect(map(work, tasks))
    with (
        _interrupted_by_sigterm(),
        ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _follow_parent) as pool,
    ):
        try:
            # Not `pool.map`: it cancels its futures, and a pool that loses its workers then fails on them.
            return collect(future.result() for future in [pool.submit(work, task) for task in tasks])
        except BaseException:
            pool.kill_workers()
            raise


@contextmanager
def _interrupted_by_sigterm() -> Iterator[None]:
    """So that the pool is closed, as it is for Ctrl-C. Only the main thread may handle signals."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _follow_parent() -> None:
    """The parent decides about Ctrl-C. If it is killed, nobody else would end this process."""

    def end_after(parent: BaseProcess) -> None:
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_after, args=[multiprocessing.parent_process()], daemon=True).start()
