"""The corpus: built-in and imported bundles behind one interface. Safe to share between threads and processes."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path

from core.errors import CorpusError, UnknownBundleError
from corpus.bundle import MAX_ID, Bundle, id_from
from corpus.entry import Entry, Outcome, Page
from corpus.intake.loading import MAX_BYTES
from corpus.intake.sources import Intake, Source
from corpus.screens import builtin
from corpus.storage.blobs import Blobs
from corpus.storage.index import Index, Record

_READERS = 8  # Importing mostly waits for the disk to confirm writes, and it confirms several at once.
_BATCH = 128  # Bundles per transaction: commits cost little, and an interrupted import loses under a second.


class Corpus:
    def __init__(self, home: Path, max_bytes: int = MAX_BYTES) -> None:
        self.blobs = Blobs(home / "blobs")
        self._home, self.max_bytes = home, max_bytes

    @cached_property
    def _index(self) -> Index:
        """The built-ins are stored like any bundle, once per edition, so their cards outlive an upgrade."""
        index = Index(self._home / "corpus.sqlite")
        if index.builtin_edition() != builtin.edition():
            with ThreadPoolExecutor(_READERS) as pool:
                index.replace_builtins(builtin.edition(), list(pool.map(self._store, builtin.bundles())))
        return index

    def entry(self, id: str) -> Entry:
        if found := self._index.find(id):
            return found
        near = [entry.id for entry in self.page(id, limit=3).entries]
        near = near or get_close_matches(
            builtin.PREFIX + id[:MAX_ID].removeprefix(builtin.PREFIX), builtin.IDS, 1, 0.85
        )
        hint = f" Did you mean {' or '.join(near)}?" if near else ""
        raise UnknownBundleError(
            f"There is no bundle {id[:MAX_ID]!r}.{hint} `fourup corpus list` and GET /v1/bundles list the ids, "
            "and `fourup corpus add` imports more."
        )

    def get(self, id: str) -> Bundle:
        entry = self.entry(id)
        content = Bundle.unpack(self.packed(entry.digest))
        return Bundle(entry.id, content.html, content.files, entry.meta())

    def packed(self, digest: str) -> bytes:
        if digest not in self.blobs:
            _ = self._index  # It may be a built-in, in a home that has not been opened yet.
        return self.blobs.get(digest)

    def page(
        self,
        q: str | None = None,
        tag: str | None = None,
        archetype: str | None = None,
        verdict: str | None = None,
        knob: str | None = None,
        limit: int | None = None,
        offset: int = 0,
        *,
        kind: str | None = None,
        builtin: bool | None = None,
    ) -> Page:
        """The entries that pass every filter and hold every word of `q`: built-ins first, then by id."""
        labels = {"tag": tag, "archetype": archetype, "verdict": verdict, "knob": knob, "kind": kind}
        return self._index.page(q or "", {**labels, "builtin": builtin}, limit, offset)

    def put(self, bundle: Bundle) -> Outcome:
        """Add one bundle, or replace the one that has its id."""
        _check_id(bundle.id)
        record = self._store(bundle)
        return Outcome(bundle.id, bundle.id, self._index.record([record])[0], record[1])

    def add(
        self, paths: Iterable[Path], progress: Callable[[int, int], None] = lambda done, total: None
    ) -> Iterator[Outcome]:
        """Import HTML files, bundle folders, harvests and ZIP archives of any of them.

        Each bundle is stored for good by the time its outcome is given.
        """
        with Intake(self.max_bytes) as intake, ThreadPoolExecutor(_READERS) as pool:
            found = [source for path in paths for source in intake.sources(path)]
            first: dict[str, tuple[str, str]] = {}
            for start in range(0, len(found), _BATCH):
                batch = found[start : start + _BATCH]
                stored = zip(batch, pool.map(self._take, batch), strict=True)
                taken = [_unless_twin(source.name, item, first) for source, item in stored]
                changes = iter(self._index.record([item for item in taken if isinstance(item, tuple)]))
                for source, item in zip(batch, taken, strict=True):
                    if isinstance(item, tuple):
                        yield Outcome(item[0], source.name, next(changes), item[1])
                    else:
                        yield Outcome(id_from(source.path.name), source.name, "failed", problem=item)
                progress(start + len(batch), len(found))

    def remove(self, id: str) -> None:
        """Take an imported bundle off the list. Its content stays, since a card's URL may name it."""
        if self.entry(id).builtin:
            raise CorpusError(f"{id} is built in: only imported bundles can be removed.")
        self._index.remove(id)

    def record_audit(self, digest: str, verdict: str, visible_knobs: Iterable[str], report_json: str) -> None:
        """An audit belongs to content, so a changed bundle is unaudited again."""
        self._index.record_audit(digest, verdict, list(visible_knobs), report_json)

    def audit(self, digest: str) -> str | None:
        """The report that was recorded for this content."""
        return self._index.audit(digest)

    def _take(self, source: Source) -> Record | str:
        """The stored bundle, or what is wrong with it."""
        try:
            bundle = source.load(self.max_bytes)
            _check_id(bundle.id)
        except CorpusError as error:
            return str(error)
        return self._store(bundle)

    def _store(self, bundle: Bundle) -> Record:
        return bundle.id, self.blobs.put(bundle.pack()), bundle.meta


def _check_id(id: str) -> None:
    if id != id_from(id):
        raise CorpusError(
            f"{id[:MAX_ID]!r} cannot be an id, which must do as a file name and in a URL: use {id_from(id)!r}.",
            field="id",
        )
    if id.startswith(builtin.PREFIX):
        raise CorpusError(f"Ids that start with {builtin.PREFIX} are the built-ins': rename {id!r}.", field="id")


def _unless_twin(source: str, item: Record | str, first: dict[str, tuple[str, str]]) -> Record | str:
    """Two different bundles of one name in one import: the second would silently replace the first."""
    if isinstance(item, tuple):
        digest, earlier = first.setdefault(item[0], (item[1], source))
        if digest != item[1]:
            return f"{source} has the same id as {earlier}, {item[0]!r}: rename one of them."
    return item
