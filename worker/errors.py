"""How the place where renders run fails. Trying again later helps with both."""

from renderer.errors import RenderError


class OverloadedError(RenderError):
    """The queue is full."""

    retryable = True

    def __init__(self, message: str, *, retry_after: int = 1) -> None:
        super().__init__(message)
        self.retry_after = retry_after
        """Seconds after which the queue should have room."""


class UnavailableError(RenderError):
    """Nothing can render now: Redis is away or full, no worker runs, or the process is stopping."""

    retryable = True
