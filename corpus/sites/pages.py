"""The screens of a site: its pages or its stories, each with an id and a description."""

import re
from dataclasses import dataclass, replace
from html import unescape
from urllib.parse import parse_qs, quote, unquote, urlsplit

from corpus.bundle import id_from
from corpus.meta import Meta, meta_of
from corpus.sites.site import INDEX, Site
from corpus.sites.steps import Step
from corpus.sites.storybook import Story
from corpus.sites.visit import Visit

_HEAD = 65_536  # Bytes in which a title is looked for.
_TITLE = re.compile(rb"<title[^<>]*>([^<]{1,300})", re.IGNORECASE)
_REDIRECT = re.compile(rb"""<meta[^<>]{0,200}http-equiv=["']?refresh[^<>]{0,200}url=""", re.IGNORECASE)
_NAMED_ROUTE = re.compile(rb"""\b(path|to|href|url|link)\s?[:=]\s?["'`](/[a-z][\w/-]{0,100})["'`]""")


@dataclass(frozen=True)
class SitePage:
    id: str
    path: str
    meta: Meta


@dataclass(frozen=True)
class Choice:
    """Which screens of a site are wanted."""

    paths: tuple[str, ...] = ()
    """None is every page that the files tell of."""
    steps: tuple[Step, ...] = ()
    state: str = ""
    """What to call the state that the steps lead to."""
    mocks: tuple[str, ...] = ()
    allow_missing: tuple[str, ...] = ()

    def pages(self, site: Site) -> list[SitePage]:
        pages = list(dict.fromkeys(page_at(site, path) for path in self.paths)) or pages_of(site)
        if state := self.state or (str(self.steps[-1]) if self.steps else ""):
            suffix = re.sub(r"\W+", "-", state.lower()).strip("-")[:60]
            pages = [
                SitePage(id_from(f"{it.id}__{suffix}"), it.path, replace(it.meta, name=_name(it, state)))
                for it in pages
            ]
        return pages

    def visit(self, site: str, page: SitePage) -> Visit:
        return Visit(site, page.path, self.steps, self.mocks, self.allow_missing)


def pages_of(site: Site) -> list[SitePage]:
    """A bundle of one page gives just that. Pages that only redirect are left out."""
    if site.stories:
        return [_story(site, story.path, story) for story in site.stories.values()]
    shown = (route for route, file in site.routes.items() if file == INDEX or not _REDIRECT.search(_head(site, file)))
    return [_route(site, quote(route), site.routes[route]) for route in shown]


def likely_pages(site: Site) -> list[SitePage]:
    """With those that the script of a single-page app seems to name. Only rendering one tells whether it exists."""
    pages = {page.path.rstrip("/"): page for page in pages_of(site)}
    if site.fallback and not site.stories:
        scripts = [site.read(name) or b"" for name in site.bundle.files if name.endswith((".js", ".mjs"))]
        found = {(key, path.decode().rstrip("/")) for script in scripts for key, path in _NAMED_ROUTE.findall(script)}
        # A router's own table gives a nested route without its parent's path.
        endings = {path[slash.start() :] for _, path in found for slash in re.finditer("(?<=.)/", path)}
        named = {path for key, path in found if key != b"path" or path not in endings}
        for path in sorted(named - pages.keys()):
            if not (path.startswith("/api/") or "/_" in path or site.file_at(path)):
                pages[path] = page_at(site, path)
    return list(pages.values())


def page_at(site: Site, path: str) -> SitePage:
    """Its id is the site's, followed by its route or its story's id."""
    place = site.locate(path)
    if site.stories:
        return _story(site, place.path, site.stories[parse_qs(urlsplit(place.path).query)["id"][0]])
    return _route(site, place.path, None if place.is_routed else place.file)


def _story(site: Site, path: str, story: Story) -> SitePage:
    return SitePage(_id(site, story.id), path, _described(site, story.meta))


def _route(site: Site, path: str, file: str | None) -> SitePage:
    own = site.bundle
    if path == "/" and (own.meta != Meta() or len(site.routes) == 1):
        return SitePage(own.id, path, own.meta)
    title = _TITLE.search(_head(site, file)) if file else None
    described = {
        "name": f"{own.id} {unquote(path)}",
        "description": unescape(title[1].decode(errors="replace")) if title else "",
    }
    meta = _described(site, meta_of(described | {"kind": "screen"}))
    return SitePage(_id(site, *re.split(r"[/#?&]+", unquote(path))), path, meta)


def _name(page: SitePage, state: str) -> str:
    return meta_of({"name": f"{page.meta.name or page.id}: {state}"}).name


def _described(site: Site, meta: Meta) -> Meta:
    own = site.bundle.meta
    return replace(meta, author=own.author, tags=tuple(dict.fromkeys((*meta.tags, *own.tags))))


def _id(site: Site, *parts: str) -> str:
    return id_from("__".join(filter(None, (site.bundle.id, *parts))))


def _head(site: Site, file: str) -> bytes:
    return (site.read(file) or b"")[:_HEAD]
