"""A built Storybook. Its bundle's page is `iframe.html`, which shows the story that its query names."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from urllib.parse import parse_qsl, quote, urlencode

from core.errors import CorpusError, NotFoundError
from corpus.bundle import Bundle
from corpus.meta import Meta, meta_of

PREVIEW, STORIES = "iframe.html", "index.json"

# Storybook puts these on nearly every story for its own purposes.
_OWN_TAGS = frozenset(("dev", "test", "autodocs", "manifest", "story", "play-fn", "test-fn"))
# The accessibility addon would otherwise run axe after each story, which takes longer than the story.
_GLOBALS = "a11y.manual:!true"


@dataclass(frozen=True)
class Story:
    id: str
    meta: Meta
    """Its name is its title and its own name, such as `Forms/Button/Primary`."""

    @property
    def path(self) -> str:
        return _path(self.id, {})


def is_storybook(bundle: Bundle) -> bool:
    return PREVIEW in bundle.files and STORIES in bundle.files


def stories_of(bundle: Bundle) -> dict[str, Story]:
    """In the order of the sidebar, without the pages of docs."""
    try:
        entries = json.loads(bundle.files[STORIES])["entries"].values()
        stories = [_story(entry) for entry in entries if entry.get("type", "story") == "story"]
    except ValueError, RecursionError, LookupError, TypeError, AttributeError:
        raise CorpusError(
            f"The Storybook's {STORIES} is no list of stories: build it again, with Storybook 7 or later."
        ) from None
    if not stories:
        raise CorpusError(f"The Storybook's {STORIES} lists no story: add one, and build it again.")
    return {story.id: story for story in stories}


def story_path(stories: Mapping[str, Story], given: str) -> str:
    """A story is given by its id, by its name, or by the address at which Storybook shows it."""
    start, _, query = given.strip().partition("?")
    asked = dict(parse_qsl(query))
    wanted = (asked.get("id") or asked.get("path") or start).strip("/")
    ids = {name.casefold(): story.id for story in stories.values() for name in (story.meta.name, story.id)}
    if id := ids.get(wanted.casefold()) or ids.get(wanted.casefold().removeprefix("story/")):
        return _path(id, asked)
    near = get_close_matches(wanted[:200].casefold(), stories, 1, 0.75)
    problem = f"has no story {wanted[:200]!r}" if wanted else f"has {len(stories):,} stories"
    raise NotFoundError(
        f"The Storybook {problem}: give one's id as the path, such as {near[0] if near else next(iter(stories))}.",
        field="path",
        allowed=list(stories)[:100],
    )


def _path(id: str, asked: Mapping[str, str]) -> str:
    globals = ";".join(dict.fromkeys((_GLOBALS, *filter(None, asked.get("globals", "").split(";")))))
    query = {"id": id, "viewMode": "story", "globals": globals} | ({"args": asked["args"]} if "args" in asked else {})
    return f"/{PREVIEW}?{urlencode(query, safe=':;!', quote_via=quote, errors='replace')}"


def _story(entry: Mapping[str, str]) -> Story:
    tags = [tag for tag in entry.get("tags") or () if tag not in _OWN_TAGS]
    described = {"name": f"{entry['title']}/{entry['name']}", "tags": ["story", *tags]}
    return Story(entry["id"].strip(), meta_of(described))
