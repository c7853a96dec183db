"""A bundle in memory, and the bytes that identify its content."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from core.errors import CorpusError
from corpus.meta import Meta

FORMAT = 1
_MAGIC = b"fourup-bundle"
MAX_ID = 200  # Leaves room for a suffix within the 255 bytes of a file name.

# An id goes into URL paths and into the names of written files, on any system.
_UNSAFE_IN_ID = re.compile(r'^[.\s]|\s$|[\x00-\x1f\x7f/\\?#%<>:"|*\ud800-\udfff]')


def id_from(name: str) -> str:
    """The id of a folder or file of this name."""
    return _UNSAFE_IN_ID.sub("-", name).encode()[:MAX_ID].decode(errors="ignore").rstrip() or "bundle"


@dataclass(frozen=True)
class Bundle:
    id: str
    html: str
    files: Mapping[str, bytes] = field(default_factory=dict)
    """By relative POSIX path, or by absolute URL for a stored remote picture."""
    meta: Meta = field(default_factory=Meta)

    def pack(self) -> bytes:
        """The content alone, so that renaming or describing a bundle keeps its pictures.

        One line with the format, one line of JSON with the sizes, then the page and the files end to end.
        """
        page, names = self.html.encode(), sorted(self.files)
        sizes = json.dumps([len(page), {name: len(self.files[name]) for name in names}]).encode()
        return b"".join([b"%s %d\n%s\n" % (_MAGIC, FORMAT, sizes), page, *(self.files[name] for name in names)])

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.pack()).hexdigest()

    @classmethod
    def unpack(cls, data: bytes) -> Self:
        """The reverse of `pack`. The result has no id and no meta."""
        head = re.match(rb"%s (\d+)\n(.*)\n" % _MAGIC, data)
        if head is None:
            raise CorpusError("These bytes are not a packed bundle: add the bundle with `fourup corpus add`.")
        if int(head[1]) > FORMAT:
            raise CorpusError(f"This bundle is stored in format {int(head[1])}, newer than {FORMAT}: upgrade fourup.")
        page_size, sizes = json.loads(head[2])
        end = head.end() + page_size
        html, files = data[head.end() : end].decode(), {}
        for name, size in sizes.items():
            files[name], end = data[end : end + size], end + size
        return cls("", html, files)
