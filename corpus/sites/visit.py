"""One screen of a site, as a small bundle of its own that names the site by its digest.

So a site is stored once, and all that takes a bundle's digest takes a route, a state or a story as well.
"""

import json
import re
from dataclasses import astuple, dataclass
from typing import Self

from core.errors import CorpusError
from corpus.sites.steps import Step

FORMAT = 1
_MAGIC = b"fourup-visit"


@dataclass(frozen=True)
class Visit:
    site: str
    """Digest of the packed `Bundle` that holds the files."""
    path: str = "/"
    """From the site's root, with any query and fragment."""
    steps: tuple[Step, ...] = ()
    mocks: tuple[str, ...] = ()
    """Digests of packed `Mocks`. The first that has an answer gives it."""
    allow_missing: tuple[str, ...] = ()
    """Patterns of what the page may lack, and still be rendered."""

    @classmethod
    def of(cls, digest: str, packed: bytes) -> Self:
        """What the bundle with this digest and these bytes shows. One that holds its own files shows its page."""
        head = re.match(rb"%s (\d+)\n" % _MAGIC, packed)
        if head is None:
            return cls(digest)
        if int(head[1]) > FORMAT:
            raise CorpusError(f"This page is stored in format {int(head[1])}, newer than {FORMAT}: upgrade fourup.")
        fields = json.loads(packed[head.end() :])
        steps = tuple(Step(*step) for step in fields["steps"])
        return cls(
            fields["site"], fields["path"], steps, tuple(fields["mocks"]), tuple(fields.get("allow_missing", ()))
        )

    @property
    def is_plain(self) -> bool:
        """Whether it adds nothing to its site, whose own digest then stands for it."""
        return self == Visit(self.site)

    def parts(self) -> tuple[str, ...]:
        """The digests of all that must be kept, and must reach a worker, for it to be rendered."""
        return (self.site, *self.mocks)

    def pack(self) -> bytes:
        fields = {"site": self.site, "path": self.path, "steps": list(map(astuple, self.steps)), "mocks": self.mocks}
        if self.allow_missing:
            fields["allow_missing"] = sorted(set(self.allow_missing))
        return b"%s %d\n%s" % (_MAGIC, FORMAT, json.dumps(fields).encode())
