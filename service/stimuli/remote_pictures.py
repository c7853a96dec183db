"""Pictures from the hosts that the operator allows. fourup fetches each once; a page never reaches the network."""

import asyncio
import hashlib
from collections.abc import Iterable
from dataclasses import replace
from fnmatch import fnmatchcase
from weakref import WeakValueDictionary

import httpx

from core.errors import BundleFailedError, BundleLimitError, PictureHostError
from corpus.sites.mocks import Asked, Mock, Mocks
from corpus.sites.visit import Visit
from renderer.job import Job
from service.context import Context
from service.stimuli.inspection import gaps_of, unthemed
from worker.renders import Priority

_ROUNDS = 3  # A picture's arrival can make script ask for another, as in a carousel.
_NOTES = "remote"
_REDIRECTS = 5
_PASSING = (408, 429)  # With 5xx, the statuses that say nothing of the picture.
_ABSENT = "-"  # In place of a digest: the host has no picture there.

_completing: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


def is_allowed(url: str, hosts: Iterable[str]) -> bool:
    """A host is `name`, `*.name` or either with `:port`. Without a port, it allows the scheme's own alone."""
    try:
        address = httpx.URL(url)
    except httpx.InvalidURL:
        return False
    name = address.netloc.decode()
    return address.scheme in ("http", "https") and any(
        fnmatchcase(name, host) if host.startswith("*.") else name == host
        for host in (host.lower().rpartition("//")[2].rstrip("/") for host in hosts)
    )


async def with_remote_pictures(context: Context, job: Job, priority: Priority) -> Job:
    """The job, on a bundle that also holds the pictures which its page asks the allowed hosts for.

    Only the page knows which those are, since script puts addresses together.
    """
    page = unthemed(job, "picture")
    subject = f"{sorted(context.settings.picture_hosts)} {page.model_dump_json()}"
    if not (digest := await _noted(context, subject)):
        async with _completing.setdefault(subject, asyncio.Lock()):
            if not (digest := await _noted(context, subject)):
                digest = await asyncio.to_thread(_note, context, subject, await _completed(context, page, priority))
    return job.model_copy(update={"bundle": digest})


async def _completed(context: Context, page: Job, priority: Priority) -> str:
    settings = context.settings
    asked: set[str] = set()
    for _ in range(_ROUNDS):
        blocked = [gap.name for gap in await gaps_of(context, page, priority)]
        urls = sorted({url for url in blocked if is_allowed(url, settings.picture_hosts)} - asked)
        if len(asked := asked | set(urls)) > settings.max_remote_pictures:
            raise BundleFailedError(
                f"The bundle asks for {len(asked):,} remote pictures, over the limit of "
                f"{settings.max_remote_pictures:,}: raise FOURUP_MAX_REMOTE_PICTURES."
            )
        if not (found := await _stored_pictures(context, urls)):
            break
        digest = await asyncio.to_thread(_joined, context, page.bundle, await context.asset(page.bundle), found)
        page = page.model_copy(update={"bundle": digest})
    return page.bundle


def _joined(context: Context, digest: str, packed: bytes, pictures: dict[str, str]) -> str:
    """The pictures come as mocks, so the site is not copied."""
    mocks, size = [], len(packed)
    for url, picture in pictures.items():
        data = context.corpus.blobs.get(picture)
        context.keep(data, digest)  # It is erased with the last bundle that shows it.
        media_type = "image/svg+xml" if b"<svg" in data[:1024] else "application/octet-stream"
        mocks.append(Mock(Asked.of("GET", url), data, headers={"content-type": media_type}))
        if (size := size + len(data)) > context.settings.max_bundle_bytes:
            raise BundleLimitError("The bundle, with its remote pictures,", context.settings.max_bundle_bytes)
    visit = Visit.of(digest, packed)
    return context.keep(replace(visit, mocks=(*visit.mocks, context.keep(Mocks(mocks).pack(), digest))).pack())


async def _stored_pictures(context: Context, urls: list[str]) -> dict[str, str]:
    """The digest of each picture that its host has."""
    digests = {url: digest for url in urls if (digest := await _noted(context, url))}
    missing = iter([url for url in urls if url not in digests])

    async def fetch_some(client: httpx.AsyncClient) -> None:
        for url in missing:
            data = await _fetch(context, client, url)
            digest = await asyncio.to_thread(context.keep, data) if data else _ABSENT
            digests[url] = await asyncio.to_thread(_note, context, url, digest)

    if urls:
        async with _client() as client:
            for failure in await asyncio.gather(*(fetch_some(client) for _ in range(6)), return_exceptions=True):
                if failure:
                    raise failure
    return {url: digests[url] for url in urls if digests[url] != _ABSENT}


def _client() -> httpx.AsyncClient:
    try:
        return httpx.AsyncClient(headers={"accept": "image/*", "accept-encoding": "identity"})
    except ValueError, httpx.InvalidURL:  # Its message may hold the proxy's password.
        raise PictureHostError(
            "Remote pictures cannot be fetched through the proxy in ALL_PROXY, HTTP_PROXY or HTTPS_PROXY: give an "
            "http://, https:// or socks5:// address, or unset it."
        ) from None


async def _fetch(context: Context, client: httpx.AsyncClient, url: str) -> bytes | None:
    settings = context.settings
    request = client.build_request("GET", url, timeout=None)
    try:
        async with asyncio.timeout(settings.deadline):
            for _ in range(_REDIRECTS):
                response = await client.send(request, stream=True)
                try:
                    if not response.next_request:
                        return await _picture_in(response, settings.max_picture_bytes)
                finally:
                    await response.aclose()
                if not is_allowed(str((request := response.next_request).url), settings.picture_hosts):
                    raise BundleFailedError(
                        f"{url} redirects to {request.url.netloc.decode()}: add that to FOURUP_PICTURE_HOSTS, or take "
                        "the first host out for a placeholder."
                    )
            return None
    except (httpx.HTTPError, TimeoutError) as error:
        cause = str(error).partition("\n")[0] or "no answer in time"
        raise PictureHostError(
            f"{url} cannot be fetched ({cause}): try again, or take its host out of FOURUP_PICTURE_HOSTS for a "
            "placeholder."
        ) from None


async def _picture_in(response: httpx.Response, limit: int) -> bytes | None:
    if response.is_server_error or response.status_code in _PASSING:
        response.raise_for_status()
    kind = response.headers.get("content-type", "image/").lower()
    if not (response.is_success and (kind.startswith("image/") or "octet-stream" in kind)):
        return None
    data = bytearray()
    async for chunk in response.aiter_bytes():
        data += chunk
        if len(data) > limit:
            raise BundleFailedError(f"{response.url} is over {limit:,} bytes: raise FOURUP_MAX_PICTURE_BYTES.")
    return bytes(data)


async def _noted(context: Context, subject: str) -> str | None:
    """The digest of what came of a URL or of a page, unless that has been erased."""
    note = await context.database.promptly(context.database.files(_NOTES).recall, _name_of(subject))
    digest = (note or b"").decode(errors="replace")
    return digest if digest == _ABSENT or (digest and await context.has(digest)) else None


def _note(context: Context, subject: str, digest: str) -> str:
    """Gives the digest that stands: of two nodes that fetch at once, the first one's."""
    notes, name = context.database.files(_NOTES), _name_of(subject)
    notes.add(name, digest.encode())
    first = (notes.get(name) or b"").decode(errors="replace")
    if first in (digest, _ABSENT) or first in context.corpus.blobs:
        return first
    notes.put(name, digest.encode())
    return digest


def _name_of(subject: str) -> str:
    return hashlib.sha256(subject.encode()).hexdigest()
