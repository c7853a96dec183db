"""Runs a command's work inside a context."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from service.context import Context

T = TypeVar("T")


def run(work: "Callable[[Context], Awaitable[T]]") -> T:
    """Ctrl-C and SIGTERM cancel the work, so that the browser is closed before the command ends."""
    import asyncio
    import signal

    from service.context import open_context
    from worker.settings import read_settings

    async def in_context() -> T:
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, signal.raise_signal, signal.SIGINT)
        async with open_context(read_settings()) as context:
            return await work(context)

    return asyncio.run(in_context())
