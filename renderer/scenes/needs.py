"""Which of the things that a page did not get it needed.

A stylesheet or a script counts as needed unless something shows that the picture is whole without it. A font is needed
if text would be drawn in it, and data if script waits for it.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from urllib.parse import unquote_plus

from packs.fonts import SHIPPED
from renderer.browser.network import ORIGIN
from renderer.gaps import Gap, GapKind
from renderer.messages import Needs

# By Chromium's resource type.
_KINDS: frozendict[str, GapKind] = frozendict(
    Stylesheet="stylesheet", Script="script", Fetch="data", XHR="data", Image="picture"
)
_SHIPPED = frozenset(family.casefold() for family in SHIPPED)

# Services that watch visitors, and draw nothing.
_WATCHERS = re.compile(
    r"^https?://(?:[^/]*\.)?(?:google-analytics|googletagmanager|googlesyndication|doubleclick|plausible|segment|hotjar"
    r"|mixpanel|mxpnl|posthog|sentry|sentry-cdn|umami|matomo|usefathom|simpleanalyticscdn|clarity|facebook|amplitude"
    r"|datadoghq|newrelic|nr-data|fullstory|heapanalytics|cloudflareinsights|vercel-scripts|vercel-insights)\.\w+/"
    r"|^/(?:_vercel/(?:speed-)?insights|cdn-cgi/(?:rum|zaraz))\b"
)
_WATCHING = r"(?:analytics|track|tracker|tracking|telemetry|beacon|collect|gtag|gtm|matomo|piwik)"
_WATCHING_SCRIPT = re.compile(rf"^https?://(?:{_WATCHING}|stats|metrics)\.|/{_WATCHING}(?:\.min)?\.js$")
_REPORT = re.compile(rf"^https?://(?:{_WATCHING}|stats)\.|/(?:{_WATCHING}|events?|logs?|metrics|vitals|rum)/?$")
# Hosts of libraries, and script that makes styles.
_DRAWING_SCRIPT = re.compile(r"unpkg|jsdelivr|cdnjs|esm\.(?:sh|run)|skypack|jspm|tailwind|twind|css|style|theme|font")


def families_named(lost: Mapping[str, str]) -> list[str]:
    """The families that lost stylesheets of font services would have given, and that are not shipped."""
    named = (family for url, kind in lost.items() if kind == "Stylesheet" for family in _families(url))
    return [family for family in dict.fromkeys(named) if family.casefold() not in _SHIPPED]


def gaps_of(lost: Mapping[str, str], errors: Sequence[str], needs: Needs) -> tuple[Gap, ...]:
    """`lost` has the resource type of each request that was not answered, and nothing caught the `errors`."""
    requests = _Requests(lost, [*errors, *needs["logged"]], needs)
    fonts = [
        Gap(kind="font", name=font["family"], is_needed=True, sources=requests.sources_of(font["family"], font["urls"]))
        for font in needs["fonts"]
    ]
    fatal = [text for text in (*errors, *needs["logged"]) if needs["isEmpty"] or _is_shown(text, needs["text"])]
    thrown = [Gap(kind="error", name=text, is_needed=text in fatal) for text in (*errors, *fatal)]
    return tuple(dict.fromkeys((*requests.gaps(), *fonts, *thrown)))


class _Requests:
    def __init__(self, lost: Mapping[str, str], errors: Sequence[str], needs: Needs) -> None:
        self._lost = {url: _KINDS.get(kind, "file") for url, kind in sorted(lost.items())}
        self._errors = "\n".join(errors)
        self._is_empty = needs["isEmpty"]
        self._awaited = {_local(it["url"]): it["method"] for it in needs["awaited"]}
        self._roles: dict[str, set[str]] = {}
        self._unusable: dict[str, GapKind] = {}
        """Their elements failed, though no request of theirs was refused."""
        for it in needs["failed"]:
            self._roles.setdefault(url := _local(it["url"]), set()).add(it["role"])
            if it["role"] == "needed" and url not in lost:
                self._unusable[url] = it["kind"]

    def gaps(self) -> Iterator[Gap]:
        for url, kind in self._lost.items():
            yield Gap(kind=kind, name=url, is_needed=self._is_needed(url, kind))
        for url, kind in self._unusable.items():
            # An element also fails for what its file imports, and that is named already.
            if not url.startswith("/") or not any(it == kind and not _is_watcher(at) for at, it in self._lost.items()):
                yield Gap(kind=kind, name=url, is_needed=True)

    def sources_of(self, family: str, urls: Sequence[str]) -> tuple[str, ...]:
        return (*map(_local, urls), *(url for url in self._lost if family in _families(url)))

    def _is_needed(self, url: str, kind: GapKind) -> bool:
        if _is_watcher(url):
            return False
        if kind == "stylesheet":
            return self._roles.get(url) != {"hint"} and not _families(url)
        if kind == "script":
            return self._needs_script(url)
        if kind == "data" and (method := self._awaited.get(url)):
            return method == "GET" or not _REPORT.search(url.partition("?")[0])
        return False

    def _needs_script(self, url: str) -> bool:
        roles, address = self._roles.get(url, {"needed"}), url.partition("?")[0].lower()
        is_remote = not url.startswith("/")
        if _WATCHING_SCRIPT.search(address) and url in self._roles and (is_remote or "needed" not in roles):
            return False
        if "needed" in roles or url in self._errors:
            return True
        if roles == {"hint"}:
            return "script" in self._unusable.values()
        return self._is_empty or not is_remote or bool(_DRAWING_SCRIPT.search(address))


def _local(url: str) -> str:
    return url.partition("#")[0].removeprefix(ORIGIN)


def _is_watcher(url: str) -> bool:
    return bool(_WATCHERS.search(url))


def _families(url: str) -> list[str]:
    """Google Fonts and its twins name them: https://developers.google.com/fonts/docs/css2#api_url_specification"""
    given = re.findall(r"[?&]family=([^&]*)", url) if "font" in url.partition("?")[0] or "/css" in url else ()
    return [family.partition(":")[0].strip() for each in given for family in unquote_plus(each).split("|")]


def _is_shown(error: str, text: str) -> bool:
    """Whether the page is a framework's screen for this error. `text` is empty unless the page has little."""
    message = re.sub(r"^(?:Uncaught )?(?:\w*Error: )?", "", error.partition("\n")[0])
    announces = re.search(r"application error|something went wrong|this page couldn.t load", text, re.IGNORECASE)
    return bool(announces) or (" " in message and message in text)
