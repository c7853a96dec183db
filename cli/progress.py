"""Progress of a long command, on standard error."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import typer
lazy from rich.console import Console
lazy from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

LOG_EVERY = 10  # Seconds between lines where there is no terminal, as in a CI log.


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with how many pieces are done, and how many there are."""
    console = Console(stderr=True)
    if not console.is_terminal:
        yield _lines(label)
        return
    with Progress(
        label, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), console=console, transient=True
    ) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _lines(label: str) -> Callable[[int, int], None]:
    last = time.monotonic()

    def tell(done: int, total: int) -> None:
        nonlocal last
        if time.monotonic() - last >= LOG_EVERY:
            last = time.monotonic()
            typer.echo(f"{label} {done}/{total}", err=True)

    return tell
