"""The corpus: built-in and imported bundles behind one interface. Safe to share between threads and processes."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from difflib import get_close_matches
from functools import cached_property, partial
from pathlib import Path

from core.database.access import Database
from core.errors import CorpusError, DamagedError, InputError, UnknownBundleError
from core.settings import Settings
from corpus.bundle import MAX_ID, Bundle, id_from
from corpus.entry import Change, Entry, Outcome, Page
from corpus.intake.loading import MAX_BYTES
from corpus.intake.sources import Intake, Source
from corpus.meta import meta_of, title_of
from corpus.screens import builtin
from corpus.sites.pages import Choice, SitePage, pages_of
from corpus.sites.site import Site
from corpus.sites.visit import Visit
from corpus.storage.blobs import Blobs
from corpus.storage.records import Record
lazy from corpus.storage import erasure
lazy from corpus.storage.index import Index

_READERS = 8  # Importing mostly waits for the disk to confirm writes, and it confirms several at once.
_BATCH = 128  # Bundles per transaction: commits cost little, and an interrupted import loses under a second.


class Corpus:
    def __init__(self, home: Path, max_bytes: int = MAX_BYTES, database_url: str | None = None) -> None:
        self.database = Database.at(home, database_url)
        self.blobs = Blobs(self.database)
        self.max_bytes = max_bytes

    @classmethod
    def of(cls, settings: Settings) -> Corpus:
        return cls(settings.home, settings.max_bundle_bytes, settings.database_url)

    @cached_property
    def _index(self) -> Index:
        """The built-ins are stored like any bundle, once per edition, so their cards outlive an upgrade."""
        index = Index(self.database)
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

    def entries(self, ids: Iterable[str]) -> list[Entry]:
        """Of those that exist."""
        return self._index.find_all(ids)

    def get(self, id: str) -> Bundle:
        entry = self.entry(id)
        content = Bundle.unpack(self.packed(self._site_of(entry.digest)))
        return Bundle(entry.id, content.html, content.files, entry.meta())

    def packed(self, digest: str) -> bytes:
        try:
            return self.blobs.get(digest)
        except UnknownBundleError, DamagedError:
            if not self._restore_builtin(digest):
                raise
        return self.blobs.get(digest)

    def has(self, digest: str) -> bool:
        return digest in self.blobs or self._restore_builtin(digest)

    def keep(self, data: bytes, source: str | None = None) -> str:
        """Store bytes, to be erased with the `source` that they were made from. That of a visit is its site."""
        if (source := source or Visit.of("", data).site) in self.blobs:
            erasure.record_derivation(self.database, source, hashlib.sha256(data).hexdigest())
        return self.blobs.put(data)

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
        """Add one bundle. If a different one has its id, it `replaces` that, or else gets an id of its own.

        Of a site with no home page, such as a Storybook, it shows the first page.
        """
        _check_id(bundle.id)
        title, site = title_of(bundle.html), Site(bundle)
        pages = pages_of(site)[:1] if site.stories or not bundle.html else [SitePage(bundle.id, "/", bundle.meta)]
        (record,) = self._records(self.blobs.put(bundle.pack()), pages, Choice())
        record = replace(record, id=bundle.id, replaces=replaces, keywords=f"{file_name} {title}", default_name=title)
        return _outcome(record, bundle.id, *self._index.record([record])[0])

    def put_pages(self, site: Site, digest: str, choice: Choice) -> list[Outcome]:
        """Add screens of a site that is stored under this digest. They replace only screens of that same site."""
        _check_id(site.bundle.id)
        records = self._records(digest, choice.pages(site), choice)
        held = self.entries(it.id for it in records)
        own = {it.id for it in held if it.digest == digest or self._site_of(it.digest) == digest}
        records = [replace(it, replaces=it.id in own) for it in records]
        return [_outcome(it, it.id, *change) for it, change in zip(records, self._index.record(records), strict=True)]

    def add(
        self,
        paths: Iterable[Path],
        progress: Callable[[int, int], None] = lambda done, total: None,
        *,
        replaces: bool = False,
        choice: Choice | None = None,
    ) -> Iterator[Outcome]:
        """Import HTML files, bundle folders, built sites, harvests and ZIP archives of any of them.

        Each bundle is stored for good by the time its outcome is given. It updates the one that came from its path
        before. Only with `replaces` does it take the id of one from elsewhere.
        """
        with Intake(self.max_bytes) as intake, ThreadPoolExecutor(_READERS) as pool:
            found = [source for path in paths for source in intake.sources(path)]
            seen: set[str] = set()
            for start in range(0, len(found), _BATCH):
                batch = found[start : start + _BATCH]
                taken = pool.map(partial(self._take, choice=choice or Choice()), batch)
                items = [(source, item) for source, its in zip(batch, taken, strict=True) for item in its]
                records = []
                for _, item in items:
                    if isinstance(item, Record):
                        records.append(replace(item, replaces=replaces and item.id not in seen))
                        seen.add(item.id)
                changes = iter(self._index.record(records))
                for source, item in items:
                    if isinstance(item, Record):
                        yield _outcome(item, source.name, *next(changes))
                    else:
                        yield Outcome(id_from(source.path.name), source.name, "failed", problem=item)
                progress(start + len(batch), len(found))

    def content_of(self, ids: Sequence[str]) -> set[str]:
        """The digests of all that removing these bundles would erase."""
        self._require_imported(ids)
        return erasure.content_of(self.database, ids)

    def remove(self, *ids: str) -> None:
        """Erase imported bundles: every version, its audit, and the copies that were made of it."""
        self._require_imported(ids)
        erasure.erase(self.database, ids)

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

    def _require_imported(self, ids: Sequence[str]) -> None:
        for id in ids:
            if self.entry(id).builtin:
                raise CorpusError(f"{id} is built in: only imported bundles can be removed.")

    def _restore_builtin(self, digest: str) -> bool:
        """A built-in can be made again, so one that is lost or damaged heals."""
        ours = self.database.remembered("built-ins", lambda: {it.digest for it in self.page(builtin=True).entries})
        return digest in ours and any(self.blobs.put(it.pack()) for it in builtin.bundles() if it.digest == digest)

    def _take(self, source: Source, choice: Choice) -> Sequence[Record | str]:
        """Its stored screens, or what is wrong with it."""
        try:
            bundle = source.load(self.max_bytes)
            _check_id(bundle.id)
            pages = choice.pages(Site(bundle if source.is_site or choice.paths else replace(bundle, files={})))
        except InputError as error:
            return [str(error)]
        # The title of a site's home page says nothing of its other pages.
        keywords = f"{source.path.name} {title_of(bundle.html) if len(pages) == 1 else ''}"
        records = self._records(self.blobs.put(bundle.pack()), pages, choice)
        # Two routes may ask for one id, and each must find its own bundle again.
        origins = (source.origin if page.path == "/" else f"{source.origin}#{page.path}" for page in pages)
        return [replace(it, path=origin, keywords=keywords) for it, origin in zip(records, origins, strict=True)]

    def _site_of(self, digest: str) -> str:
        return Visit.of(digest, self.packed(digest)).site

    def _records(self, site: str, pages: Sequence[SitePage], choice: Choice) -> list[Record]:
        def record(page: SitePage) -> Record:
            visit = choice.visit(site, page)
            if visit.is_plain:
                return Record(page.id, site, page.meta)
            return Record(page.id, self.blobs.put(visit.pack()), page.meta, parts=visit.parts())

        with ThreadPoolExecutor(_READERS) as pool:
            return list((pool.map if len(pages) > 1 else map)(record, pages))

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
