"""Mounting a small component in an application frame, which takes its look from the component's own tokens."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from html.parser import HTMLParser

from markupsafe import Markup

from corpus.bundle import Bundle
from corpus.screens.templating import render

_HEAD = {"html", "head", "base", "link", "meta", "title", "style", "script", "noscript"}
_DECLARED = re.compile(r"(?<![\w-])--([a-z-]{1,40})\s*:\s*([\d.]+(?:deg)?[ ,]+[\d.]+%)?")
# A bare unit in a value: not a part of a class name such as `h-[50vh]`, nor of a picture's base64.
_VIEWPORT_UNIT = re.compile(r"url\([^)]*\)?|(?<=[\s:(,*/])(-?\d*\.?\d{1,9})[sdl]?v([hw])(?=[\s;}),!*/]|$)")

# For each colour of the frame: the tokens that may supply it, and the grey for a component that has none of them.
_COLOURS = frozendict(
    card=(("card", "background"), "#ffffff"),
    text=(("card-foreground", "foreground"), "#171717"),
    sidebar=(("sidebar", "sidebar-background", "card", "background"), "#fafafa"),
    primary=(("primary", "foreground"), "#171717"),
    on_primary=(("primary-foreground", "background"), "#fafafa"),
    border=(("border",), "#80808033"),
)


def in_shell(bundle: Bundle) -> Bundle:
    """Scripts stay byte for byte. Viewport units become the stage's, so `100vh` fills the stage and no more."""
    page = _Page(bundle.html)
    sheets = {name: data.decode("latin-1") for name, data in bundle.files.items() if name.endswith(".css")}
    styles = [bundle.html[start:end] for start, end in page.styles]
    frame = render("shell.html", colour=_colours([*styles, *sheets.values()]))
    edits = [(start, end, _staged(css)) for (start, end), css in zip(page.styles, styles, strict=True)]
    pieces, at = [], 0
    for start, end, text in sorted([*edits, (page.content, page.content, frame)]):
        pieces += [bundle.html[at:start], text]
        at = end
    files = {**bundle.files, **{name: _staged(css).encode("latin-1") for name, css in sheets.items()}}
    return replace(bundle, html="".join([*pieces, bundle.html[at:]]), files=files)


def _staged(css: str) -> str:
    return _VIEWPORT_UNIT.sub(lambda unit: f"{unit[1]}cq{unit[2]}" if unit[1] else unit[0], css)


def _colours(sheets: Iterable[str]) -> dict[str, Markup]:
    """The frame declares no token, or the component's base theme would no longer be its own."""
    is_triplet = {name: bool(triplet) for css in sheets for name, triplet in _DECLARED.findall(css)}

    def value(tokens: tuple[str, ...], grey: str) -> str:
        if not tokens:
            return grey
        if is_triplet.get(tokens[0]):  # Tailwind v3 keeps bare HSL channels.
            return f"hsl(var(--{tokens[0]}))"
        return f"var(--{tokens[0]}, {value(tokens[1:], grey)})"

    return {role: Markup(value(*supply)) for role, supply in _COLOURS.items()}


class _Page(HTMLParser):
    """Where a page's content starts and where its stylesheets lie, as offsets. Scripts often quote both tags."""

    def __init__(self, html: str) -> None:
        super().__init__(convert_charrefs=False)
        self._lines = [0, *(line.end() for line in re.finditer("\n", html))]
        self._open: str | None = None
        self.styles: list[tuple[int, int]] = []
        self.content = len(html)
        with suppress(AssertionError):  # How html.parser refuses `<![x`, which a browser takes for a comment.
            self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag not in _HEAD and self._open != "noscript":
            self._content_at(len(self.get_starttag_text() or "") if tag == "body" else 0)
        if tag in ("style", "script", "title", "noscript"):
            self._open = tag

    def handle_endtag(self, tag: str) -> None:
        self._open = None

    def handle_data(self, data: str) -> None:
        if self._open == "style":
            self.styles.append((self._offset(), self._offset() + len(data)))
        elif self._open is None and data.strip():
            self._content_at(0)

    def _content_at(self, ahead: int) -> None:
        self.content = min(self.content, self._offset() + ahead)

    def _offset(self) -> int:
        line, column = self.getpos()
        return self._lines[line - 1] + column
