"""The routes, stories and states that a suite asks of one bundle."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from urllib.parse import unquote

from core.errors import InputError, NotFoundError
from corpus.sites.pages import pages_of
from corpus.sites.site import Site
from corpus.sites.steps import read_steps
from corpus.sites.storybook import Story
from corpus.sites.visit import Visit
from service.goldens.config import Suite


@dataclass(frozen=True)
class Screen:
    labels: tuple[str, str]
    """Of its page and its state. The home page and the state without steps have none."""
    visit: Visit


def screens_of(suite: Suite, site: Site, own: Visit, mocks: str | None, *, lenient: bool) -> list[Screen]:
    """`own` is what the bundle shows by itself. `lenient` passes over what the site does not have."""
    first = read_steps(suite.steps)

    def at(path: str | None, label: str, state: str = "", steps: Sequence[str] = ()) -> Screen:
        visit = own if path is None else replace(own, path=path, steps=())
        steps_in_all = (*visit.steps, *first, *read_steps(steps))
        return Screen((label, state), replace(visit, steps=steps_in_all, mocks=(*filter(None, [mocks]), *own.mocks)))

    placed = {name: state for name, state in suite.states.items() if state.path is not None}
    pages: list[tuple[str | None, str]] = [*_pages(suite, site, lenient)]
    if not (pages or placed or (suite.stories if site.stories else suite.routes)):
        pages = [(story.path, id) for id, story in site.stories.items() if own.is_plain] or [(None, "")]
        if not site.bundle.html and own.is_plain:
            pages = [*_routes(site, "*", lenient)]
    screens = [at(path, label) for path, label in pages]
    for name, state in suite.states.items():
        if state.path is None:
            screens += [at(path, label, name, state.steps) for path, label in pages]
        else:
            screens += [at(path, "", name, state.steps) for path, _ in _routes(site, state.path, lenient)]
    return screens


def _pages(suite: Suite, site: Site, lenient: bool) -> list[tuple[str, str]]:
    """The path and the label of each."""
    if suite.stories and not site.stories and not suite.routes:
        raise InputError("It lists stories, but a bundle is no built Storybook, which has iframe.html and index.json.")
    if suite.routes and site.stories and not suite.stories:
        raise InputError("It lists routes, but a bundle is a Storybook: list `stories`.")
    patterns = suite.stories if site.stories else suite.routes
    find = _stories if site.stories else _routes
    wanted = [it for it in patterns if not it.startswith("!")] or ["*"] * bool(patterns)
    unwanted = {page for it in patterns if it.startswith("!") for page in find(site, it[1:], True)}
    return [page for page in dict.fromkeys(p for it in wanted for p in find(site, it, lenient)) if page not in unwanted]


def _routes(site: Site, pattern: str, lenient: bool) -> list[tuple[str, str]]:
    try:
        if "*" in pattern:
            shape = f"/{pattern.strip('/')}".replace("[", "[[]")
            paths = [page.path for page in pages_of(site) if fnmatchcase(f"/{unquote(page.path).strip('/')}", shape)]
            if not paths:
                raise NotFoundError(f"{pattern!r} matches no page that has a file. List an app's own routes by name.")
        else:
            paths = [site.locate(pattern).path]
    except NotFoundError:
        if lenient:
            return []
        raise
    return [(path, unquote(path).strip("/")) for path in paths]


def _stories(site: Site, pattern: str, lenient: bool) -> list[tuple[str, str]]:
    found = [(story.path, story.id) for story in site.stories.values() if _matches(_names(story), pattern)]
    if not (found or lenient):
        story = next(iter(site.stories.values()))
        raise InputError(f"{pattern!r} matches no story's id, name or tag. One is {story.id}, or {story.meta.name!r}.")
    return found


def _names(story: Story) -> tuple[str, ...]:
    return (story.id, story.meta.name, *(f"tag:{tag}" for tag in story.meta.tags))


def _matches(names: Iterable[str], pattern: str) -> bool:
    is_tag = pattern.lower().startswith("tag:")
    return any(fnmatchcase(it.casefold(), pattern.casefold()) for it in names if it.startswith("tag:") == is_tag)
