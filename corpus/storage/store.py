"""The corpus: built-in and imported bundles behind one interface. Safe to share between threads and processes."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path

from core.errors import CorpusError, UnknownBundleError
from corpus.bundle import MAX_ID, Bundle, id_from
from corpus.entry import Change, Entry, Outcome, Page
from corpus.intake.loading import MAX_BYTES
from corpus.intake.sources import Intake, Source
from corpus.meta import meta_of, title_of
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

    def put(self, bundle: Bundle, file_name: str = "", *, replaces: bool = True) -> Outcome:
        """Add one bundle. If a different one has its id, it `replaces` that, or else gets an id of its own."""
        _check_id(bundle.id)
        title = title_of(bundle.html)
        record = replace(self._store(bundle), replaces=replaces, keywords=f"{file_name} {title}", default_name=title)
        return _outcome(record, bundle.id, *self._index.record([record])[0])

    def add(
        self,
        paths: Iterable[Path],
        progress: Callable[[int, int], None] = lambda done, total: None,
        *,
        replaces: bool = False,
    ) -> Iterator[Outcome]:
        """Import HTML files, bundle folders, harvests and ZIP archives of any of them.

        Each bundle is stored for good by the time its outcome is given. It updates the one that came from its path
        before. Only with `replaces` does it take the id of one from elsewhere.
        """
        with Intake(self.max_bytes) as intake, ThreadPoolExecutor(_READERS) as pool:
            found = [source for path in paths for source in intake.sources(path)]
            seen: set[str] = set()
            for start in range(0, len(found), _BATCH):
                batch = found[start : start + _BATCH]
                taken = list(pool.map(self._take, batch))
                records = []
                for item in taken:
                    if isinstance(item, Record):
                        records.append(replace(item, replaces=replaces and item.id not in seen))
                        seen.add(item.id)
                changes = iter(self._index.record(records))
                for source, item in zip(batch, taken, strict=True):
                    if isinstance(item, Record):
                        yield _outcome(item, source.name, *next(changes))
                    else:
                        yield Outcome(id_from(source.path.name), source.name, "failed", problem=item)
                progress(start + len(batch), len(found))

    def remove(self, id: str) -> None:
        """Take an imported bundle off the list. Its content stays, since a card's URL may name it."""
        if self.entry(id).builtin:
            raise CorpusError(f"{id} is built in: only imported bundles can be removed.")
        self._index.remove(id)

    def rename(self, id: str, name: str) -> Entry:
        """Give an imported bundle another name. Its id stays, since links and programs hold that."""
        if self.entry(id).builtin:
            raise CorpusError(f"{id} is built in: only imported bundles can be renamed.", field="id")
        printable = meta_of({"name": name}).name
        if not 0 < len(printable) <= MAX_ID:
            raise CorpusError(f"A name has 1 to {MAX_ID} characters.", field="name")
        self._index.rename(id, printable)
        return self.entry(id)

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
        return replace(self._store(bundle), path=source.origin, keywords=f"{source.path.name} {title_of(bundle.html)}")

    def _store(self, bundle: Bundle) -> Record:
        return Record(bundle.id, self.blobs.put(bundle.pack()), bundle.meta)


def _check_id(id: str) -> None:
    if id != id_from(id):
        raise CorpusError(
            f"{id[:MAX_ID]!r} cannot be an id, which must do as a file name and in a URL: use {id_from(id)!r}.",
            field="id",
        )
    if id.startswith(builtin.PREFIX):
        raise CorpusError(f"Ids that start with {builtin.PREFIX} are the built-ins': rename {id!r}.", field="id")


def _outcome(record: Record, source: str, id: str, change: Change) -> Outcome:
    return Outcome(id, source, change, record.digest, namesake=record.id if id != record.id else None)
