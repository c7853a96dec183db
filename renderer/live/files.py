"""The stylesheets, fonts and pictures that a copied page names, kept under names of their own."""

import asyncio
import hashlib
import mimetypes
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import urldefrag, urljoin, urlsplit

import tinycss2
from playwright.async_api import APIRequestContext, APIResponse, Error, Response
from tinycss2.bytes import decode_stylesheet_bytes
from tinycss2.serializer import serialize_string_value, serialize_url

from core.errors import BundleLimitError
from renderer.live.credentials import Credentials

PREFIX = "captured-"
_AT_ONCE = 8
_TYPES = mimetypes.MimeTypes()
_PICTURES = (".png", ".apng", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".bmp", ".ico", ".svg")
_FONTS = frozendict({b"wOF2": ".woff2", b"wOFF": ".woff", b"OTTO": ".otf", b"\0\1\0\0": ".ttf", b"true": ".ttf"})


class Files:
    """What the page did not load is fetched too, since another mode or weight may need it."""

    def __init__(
        self, loaded: Mapping[str, Response], client: APIRequestContext, credentials: Credentials, max_bytes: int
    ) -> None:
        self.stored: dict[str, bytes] = {}
        self._loaded, self._client, self._credentials, self._max_bytes = loaded, client, credentials, max_bytes
        self._downloads: dict[str, asyncio.Task[tuple[bytes, str, str] | None]] = {}
        self._turn = asyncio.Semaphore(_AT_ONCE)
        self._size = 0

    def keep(self, data: bytes, suffix: str) -> str:
        name = f"{PREFIX}{hashlib.sha256(data).hexdigest()[:16]}{suffix}"
        self.stored[name] = data
        return name

    async def name_for(self, url: str, importers: tuple[str, ...] = ()) -> str:
        """An address that gives nothing of use stays, so that a render can tell what the page lacks."""
        if not url.startswith(("http://", "https://")):
            return url
        address, fragment = urldefrag(url)
        if address in importers:
            return "data:text/css,"
        if address not in self._downloads:
            self._downloads[address] = asyncio.create_task(self._download(address))
        data, media_type, final = await self._downloads[address] or (b"", "", "")
        suffix = _suffix_of(data, media_type, address) if final else None
        if suffix is None:
            return self._credentials.clean_url(url)
        if suffix == ".css":
            data = (await self.css(decode_stylesheet_bytes(data)[0], final, (*importers, address))).encode()
        elif suffix == ".svg":
            data = self._credentials.clean_bytes(data)
        return self.keep(data, suffix) + (f"#{fragment}" if fragment else "")

    async def css(self, text: str, base: str, importers: tuple[str, ...] = ()) -> str:
        """The text with every address in it replaced."""
        tokens = tinycss2.parse_component_value_list(text)
        named = [it for it in _addresses(tokens) if it.value and not it.value.startswith(("#", "data:"))]
        names = await asyncio.gather(*(self.name_for(_joined(base, it.value), importers) for it in named))
        for token, name in zip(named, names, strict=True):
            token.value = name
            is_quoted = token.type == "string"
            token.representation = f'"{serialize_string_value(name)}"' if is_quoted else f"url({serialize_url(name)})"
        return self._credentials.clean(tinycss2.serialize(tokens) if named else text)

    async def _download(self, url: str) -> tuple[bytes, str, str] | None:
        """The bytes, their media type, and the address that redirects ended at."""

        async def content_of(answer: Response | APIResponse) -> tuple[bytes, str, str] | None:
            if not answer.ok:
                return None
            data = await answer.body()
            self._size += len(data)
            if self._size > self._max_bytes:
                raise BundleLimitError("The page, with its files,", self._max_bytes, "capture a smaller page")
            return data, answer.headers.get("content-type", "").partition(";")[0].strip().lower(), answer.url

        async with self._turn:
            with suppress(Error):  # The browser lets go of bodies, and has none for a redirect.
                if (answer := self._loaded.get(url)) and not 300 <= answer.status < 400:
                    return await content_of(answer)
            with suppress(Error):
                return await content_of(await self._client.get(url, timeout=10_000))
        return None


def _joined(base: str, address: str) -> str:
    try:
        return urljoin(base, address.strip())
    except ValueError:
        return ""


def _suffix_of(data: bytes, media_type: str, url: str) -> str | None:
    """None for all but stylesheets, fonts and pictures: an expired login answers with a page."""
    if font := _FONTS.get(data[:4]):
        return font
    suffix = _TYPES.guess_extension(media_type)
    if "octet-stream" in media_type or not media_type:
        suffix = PurePosixPath(urlsplit(url).path).suffix.lower()
    return suffix if suffix in (".css", *_PICTURES) else None


def _addresses(tokens: Iterable[Any], *, in_address: bool = False) -> Iterator[Any]:
    """The tokens that name a file: https://www.w3.org/TR/css-values-4/#urls"""
    keyword = ""
    for token in tokens:
        if token.type == "at-keyword" or token == ";" or token.type == "{} block":
            keyword = token.lower_value if token.type == "at-keyword" else ""
        if keyword == "namespace":
            continue
        if token.type == "url" or (token.type == "string" and (in_address or keyword == "import")):
            yield token
        elif token.type == "function":
            yield from _addresses(token.arguments, in_address=token.lower_name.endswith(("url", "image-set")))
        elif token.type.endswith("block"):
            yield from _addresses(token.content)
