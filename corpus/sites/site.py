"""A bundle's files as a static host serves them."""

import posixpath
import re
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from urllib.parse import quote, unquote, urlsplit

from core.errors import InputError, NotFoundError
from corpus.bundle import Bundle
from corpus.sites.storybook import Story, is_storybook, stories_of, story_path

INDEX, NOT_FOUND = "index.html", "404.html"
MAX_PATH = 2000

# What Surge and Nuxt, React Router and TanStack Start call the page that serves all routes which have no file.
_FALLBACKS = ("200.html", "__spa-fallback.html", "_shell.html")
_NO_ROUTES = (*_FALLBACKS, NOT_FOUND, "404/index.html", "500.html", "_not-found.html", "_not-found/index.html")
_ROOTED_CODE = re.compile(r"""(?:src|href)=["']?/([^/"'\s>?#][^"'\s>?#]{0,300}\.(?:m?js|css))\b""")
_NOT_TEXT = re.compile(r"<(script|style|noscript|title)\b(?:[^<]++|<(?!/\1))*+|<[^<>]*+>", re.IGNORECASE)
_SHELL_WORDS = 5  # A page that script fills may say "Loading, please wait".
_IN_URL = "/%?#&=:;,+@!$'()*[]~"


@dataclass(frozen=True)
class Place:
    """Where a path leads."""

    path: str
    """As the host would redirect it, with its query and fragment, and without the site's base."""
    file: str
    is_routed: bool = False
    """No file has this path, so only the page's script can tell whether it exists."""


class Site:
    """`index.html` is the bundle's page, whatever its file was called."""

    def __init__(self, bundle: Bundle) -> None:
        self.bundle = bundle

    @cached_property
    def base(self) -> str:
        """The folder that the site was built to be served from, such as `/docs`, or nothing."""
        files = self.bundle.files
        named = [unquote(name) for name in _ROOTED_CODE.findall(self.bundle.html)] if files else []
        if not any(name in files for name in named):
            for name in named:
                for slash in re.finditer("/", name):
                    if name[slash.end() :] in files:
                        return f"/{name[: slash.start()]}"
        return ""

    @cached_property
    def stories(self) -> dict[str, Story]:
        return stories_of(self.bundle) if is_storybook(self.bundle) else {}

    @cached_property
    def routes(self) -> dict[str, str]:
        """The file of each path that has a page of its own, without those for errors. The home page is first."""
        names = sorted(name for name in self.bundle.files if name.lower().endswith((".html", ".htm")))
        pages = [*([INDEX] if self.bundle.html else []), *(name for name in names if "://" not in name)]
        return {_route_of(name): name for name in pages if name not in _NO_ROUTES}

    def read(self, file: str) -> bytes | None:
        return (self.bundle.html.encode() or None) if file == INDEX else self.bundle.files.get(file)

    def file_at(self, path: str) -> str | None:
        """The file that a request for this path gets, which is decoded and may start with the base."""
        name = self._without_base(path).removeprefix("/")
        stem = name.rstrip("/")
        pages = (posixpath.join(stem, INDEX), f"{stem}.html", f"{stem}.htm")
        candidates = (name, *(pages if name != stem else pages[::-1]))
        return next((it for it in candidates if it in self.bundle.files or (it == INDEX and self.bundle.html)), None)

    def locate(self, given: str) -> Place:
        """Raises where the files alone tell that there is no such page."""
        if is_storybook(self.bundle):
            return Place(story_path(self.stories, given), INDEX)
        path, rest = _split(given)
        path = self._without_base(path)
        file = self.file_at(self.base + path)
        if file and file.lower().endswith((".html", ".htm")):
            address = path if path == f"/{file}" else _route_of(file)
            return Place(quote(address) + rest, file, is_routed=bool(re.search("#!?/.", rest)))
        if not file and self.fallback and not path.lower().endswith((".html", ".htm")):
            return Place(quote(path) + rest, self.fallback, is_routed=True)
        raise NotFoundError(self._absence(path), field="path", allowed=list(self.routes)[:100])

    @cached_property
    def fallback(self) -> str | None:
        """The page of a single-page app, which a host gives for every route."""
        html, files = self.bundle.html, self.bundle.files
        if named := next((name for name in _FALLBACKS if name in files), None):
            return named
        if "<script" not in html.lower():
            return None
        is_shell = len(_NOT_TEXT.sub(" ", html).split()) <= _SHELL_WORDS
        is_alone = len(self.routes) == 1 and NOT_FOUND not in files
        is_export = any(name.startswith("_next/") for name in files)  # Each route has a file, though it may be empty.
        return INDEX if (is_shell or is_alone) and not is_export else None

    def _without_base(self, path: str) -> str:
        return (path.removeprefix(self.base) or "/") if f"{path}/".startswith(f"{self.base}/") else path

    def _absence(self, path: str) -> str:
        routes = list(self.routes)
        if near := get_close_matches(path.lower(), routes, 1, 0.75):
            return f"The site has no page {path[:200]}. Did you mean {near[0]}?"
        more = f" and {len(routes) - 8:,} more" if len(routes) > 8 else ""
        return f"The site has no page {path[:200]}: it has {', '.join(routes[:8]) or 'none'}{more}."


def _route_of(file: str) -> str:
    folder, name = posixpath.split(f"/{file}")
    return f"{folder.rstrip('/')}/" if name == INDEX else posixpath.join(folder, posixpath.splitext(name)[0])


def _split(given: str) -> tuple[str, str]:
    """The decoded path, and the query and fragment as a URL has them."""
    text = given.strip().encode(errors="replace").decode()
    if len(text) > MAX_PATH:
        raise InputError(f"The path has {len(text):,} characters, and the limit is {MAX_PATH:,}.", field="path")
    if re.match(r"[a-z][a-z0-9+.-]*://|[a-z]:[/\\]", text, re.IGNORECASE):
        raise InputError(f"{text[:200]!r} is not a path within the site: give one such as /orders.", field="path")
    parts = urlsplit("/" + text.lstrip("/\\"))
    written = unquote(parts.path).replace("\\", "/")
    path = posixpath.normpath("/" + written.lstrip("/"))
    rest = (f"?{parts.query}" if parts.query else "") + (f"#{parts.fragment}" if parts.fragment else "")
    return path + ("/" if written.endswith("/") and path != "/" else ""), quote(rest, _IN_URL)
