"""What is written to the index about one bundle."""

from dataclasses import dataclass

from corpus.meta import Meta


@dataclass(frozen=True)
class Record:
    id: str
    digest: str
    meta: Meta
    replaces: bool = True
    """Whether it may take the id from a different bundle. If not, it gets an id of its own."""
    path: str | None = None
    """Where the command found it. What is found there later is the same bundle."""
    keywords: str = ""
    """What else a search finds it by."""
    default_name: str = ""
    parts: tuple[str, ...] = ()
    """Digests of the content that its own names, such as its site. That stays for as long as any bundle has it."""
