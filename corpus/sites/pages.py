"""The screens that a site's files tell of: its pages, or its stories."""

import re
from dataclasses import dataclass, replace
from html import unescape
from urllib.parse import parse_qs, quote, unquote, urlsplit

from corpus.bundle import id_from
from corpus.meta import Meta, meta_of
from corpus.sites.site import INDEX, Site
from corpus.sites.storybook import Story

_HEAD = 65_536  # Bytes in which a title is looked for.
_TITLE = re.compile(rb"<title[^<>]*>([^<]{1,300})", re.IGNORECASE)
_REDIRECT = re.compile(rb"""<meta[^<>]{0,200}http-equiv=["']?refresh[^<>]{0,200}url=""", re.IGNORECASE)


@dataclass(frozen=True)
class SitePage:
    id: str
    path: str
    meta: Meta


def pages_of(site: Site) -> list[SitePage]:
    """A bundle of one page gives just that. Pages that only redirect are left out."""
    if site.stories:
        return [_story(site, story.path, story) for story in site.stories.values()]
    if list(site.routes) == ["/"]:
        return [SitePage(site.bundle.id, "/", site.bundle.meta)]
    shown = (route for route, file in site.routes.items() if file == INDEX or not _REDIRECT.search(_head(site, file)))
    return [_route(site, quote(route), site.routes[route]) for route in shown]


def page_at(site: Site, path: str) -> SitePage:
    """Its id is the site's, followed by its route or its story's id."""
    place = site.locate(path)
    if site.stories:
        return _story(site, place.path, site.stories[parse_qs(urlsplit(place.path).query)["id"][0]])
    return _route(site, place.path, None if place.is_routed else place.file)


def _story(site: Site, path: str, story: Story) -> SitePage:
    return SitePage(_id(site, story.id), path, _described(site, story.meta))


def _route(site: Site, path: str, file: str | None) -> SitePage:
    if path == "/" and site.bundle.meta != Meta():
        return SitePage(site.bundle.id, path, site.bundle.meta)
    title = _TITLE.search(_head(site, file)) if file else None
    described = {"name": unquote(path), "description": unescape(title[1].decode(errors="replace")) if title else ""}
    meta = _described(site, meta_of(described | {"kind": "screen"}))
    return SitePage(_id(site, *re.split(r"[/#?&]+", unquote(path))), path, meta)


def _described(site: Site, meta: Meta) -> Meta:
    own = site.bundle.meta
    return replace(meta, author=own.author, tags=tuple(dict.fromkeys((*meta.tags, *own.tags))))


def _id(site: Site, *parts: str) -> str:
    return id_from("__".join(filter(None, (site.bundle.id, *parts))))


def _head(site: Site, file: str) -> bytes:
    return (site.read(file) or b"")[:_HEAD]
