"""How loading, storing and finding bundles fail."""

from collections.abc import Iterable


class CorpusError(ValueError):
    """A bundle, or a question about bundles, cannot be used. The message names the cause and the way out."""

    def __init__(self, message: str, *, field: str | None = "bundle", allowed: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.field, self.allowed = field, tuple(allowed)


class UnknownBundleError(CorpusError):
    """An id, a path or a digest matches nothing."""


class BundleLimitError(CorpusError):
    """A bundle is larger than the operator allows."""

    def __init__(self, what: str, max_bytes: int, way_out: str = "leave out what the page does not use") -> None:
        super().__init__(f"{what} is larger than {max_bytes:,} bytes: {way_out}, or raise FOURUP_MAX_BUNDLE_BYTES.")
