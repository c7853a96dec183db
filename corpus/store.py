"""The corpus: built-in and imported bundles behind one interface. Safe to share between threads and processes."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from difflib import get_close_matches
from functools import cached_property
from itertools import islice
from pathlib import Path

from corpus import builtin
from corpus.blobs import Blobs
from corpus.bundle import MAX_ID, Bundle, id_from
from corpus.entry import Entry, Outcome, Page
from corpus.errors import CorpusError, UnknownBundleError
from corpus.harvest import sources
from corpus.index import Index, Record
from corpus.loading import MAX_BYTES, load

_READERS = 8  # Importing mostly waits for the disk to confirm writes, and it confirms several at once.
_BATCH = 128  # Bundles per transaction: commits cost little, and an interrupted import loses under a second.


class Corpus:
    def __init__(self, home: Path, max_bytes: int = MAX_BYTES) -> None:
        self.blobs = Blobs(home / "blobs")
        self._home, self._max_bytes = home, max_bytes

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
        filters = dict(tag=tag, archetype=archetype, verdict=verdict, knob=knob, kind=kind, builtin=builtin)  # noqa: C408
        return self._index.page(q or "", filters, limit, offset)

    def put(self, bundle: Bundle) -> Outcome:
        """Add one bundle, or replace the one that has its id."""
        _check_id(bundle.id)
        record = self._store(bundle)
        return Outcome(bundle.id, bundle.id, self._index.record([record])[0], record[1])

    def add(
        self, paths: Iterable[Path], complete: Callable[[Bundle], Bundle] = lambda bundle: bundle
    ) -> Iterator[Outcome]:
        """Import HTML files, bundle folders and harvests. Each is stored for good by the time its outcome is given.

        `complete` may add to a bundle before it is stored. It is called from several threads.
        """

        def take(source: Path) -> Record | CorpusError:
            try:
                bundle = load(source, self._max_bytes)
                _check_id(bundle.id)
                return self._store(complete(bundle))
            except CorpusError as error:
                return error.with_traceback(None)  # Its frames hold the bundle.

        waiting = (source for path in paths for source in sources(Path(path)))
        first: dict[str, tuple[str, Path]] = {}
        with ThreadPoolExecutor(_READERS) as pool:
            while batch := list(islice(waiting, _BATCH)):
                taken = [_unless_twin(*pair, first) for pair in zip(batch, pool.map(take, batch), strict=True)]
                changes = iter(self._index.record([item for item in taken if isinstance(item, tuple)]))
                for source, item in zip(batch, taken, strict=True):
                    if isinstance(item, tuple):
                        yield Outcome(item[0], str(source), next(changes), item[1])
                    else:
                        yield Outcome(id_from(source.name), str(source), "failed", problem=str(item))

    def record_audit(self, digest: str, verdict: str, visible_knobs: Iterable[str], report_json: str) -> None:
        """An audit belongs to content, so a changed bundle is unaudited again."""
        self._index.record_audit(digest, verdict, list(visible_knobs), report_json)

    def audit(self, digest: str) -> str | None:
        """The report that was recorded for this content."""
        return self._index.audit(digest)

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


def _unless_twin(source: Path, item: Record | CorpusError, first: dict[str, tuple[str, Path]]) -> Record | CorpusError:
    """Two different bundles of one name in one import: the second would silently replace the first."""
    if isinstance(item, tuple):
        digest, earlier = first.setdefault(item[0], (item[1], source))
        if digest != item[1]:
            return CorpusError(f"{source} has the same id as {earlier}, {item[0]!r}: rename one of them.")
    return item
