"""Runs a command's work inside a context."""

from collections.abc import Awaitable, Callable
lazy import asyncio
lazy import signal

lazy from core.settings import read_settings
lazy from service.context import Context, open_context


def run[T](work: Callable[[Context], Awaitable[T]]) -> T:
    """Ctrl-C and SIGTERM cancel the work, so that the browser is closed before the command ends."""

    async def in_context() -> T:
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, signal.raise_signal, signal.SIGINT)
        async with open_context(read_settings()) as context:
            return await work(context)

    return asyncio.run(in_context())
