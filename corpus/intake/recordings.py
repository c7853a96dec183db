"""Reading mocks from a HAR file (http://www.softwareishard.com/blog/har-12-spec/) or from a folder of JSON."""

import base64
import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from core.errors import BundleLimitError, CorpusError, InputError, NotFoundError
from corpus.intake import archive
from corpus.intake.folder import Folder
from corpus.intake.loading import decode
from corpus.sites.credentials import credentials_in, is_credential, looks_secret, without_credentials
from corpus.sites.mocks import Asked, Mock, Mocks

type _Entry = Mapping[str, Any]

# The headers that a page reads as data. No other is kept.
_HEADERS = re.compile(r"content-(type|range)|link|location|x-(total|page|per-page|pagination|wp-total)[\w-]*")
_FILE = re.compile(r"(?P<path>[^?]*?)(?:\.(?P<method>GET|POST|PUT|PATCH|DELETE))?(?P<query>\?.*)?\.json", re.IGNORECASE)
_CODE = re.compile(r"javascript|ecmascript|text/css")
_JSON = frozendict({"content-type": "application/json"})


def load_mocks(path: Path, max_bytes: int) -> Mocks:
    """A HAR file, a folder of JSON, or a ZIP archive of either."""
    try:
        if path.is_dir():
            return _from_folder(path, str(path), max_bytes)
        if not path.is_file():
            raise NotFoundError(f"There is no HAR file or folder {path}.", field="mocks")
        if path.stat().st_size > max_bytes:
            raise BundleLimitError(str(path), max_bytes, "record less")
        return read_mocks(path.read_bytes(), str(path), max_bytes, Folder(path.parent, max_bytes))
    except OSError as error:
        raise InputError(f"Cannot read {error.filename or path}: {error.strerror}.", field="mocks") from None
    except CorpusError as error:
        raise InputError(str(error), field="mocks") from None


def read_mocks(data: bytes, name: str, max_bytes: int, beside: Folder | None = None) -> Mocks:
    """A HAR file or a ZIP archive, as bytes. Playwright may write a HAR's bodies to files `beside` it."""
    if not data.startswith(archive.MAGIC):
        return _from_har(decode(data, name), name, _reader(beside))
    with TemporaryDirectory(prefix="fourup-") as scratch:
        folder = Path(scratch)
        archive.unpack(BytesIO(data), name, folder, max_bytes)
        if har := next(folder.glob("*.har"), None):
            return _from_har(decode(har.read_bytes(), name), name, _reader(Folder(folder, max_bytes)))
        return _from_folder(folder, name, max_bytes)


def _reader(folder: Folder | None) -> Callable[[str], bytes | None]:
    return lambda file: folder.read(file) if folder and folder.holds(file) else None


def _from_folder(path: Path, name: str, max_bytes: int) -> Mocks:
    """`api/orders.json` answers `/api/orders` and `/api/orders.json`, on any host."""
    folder, mocks = Folder(path, max_bytes), []
    for file in folder.names():
        if named := _FILE.fullmatch(file):
            text = decode(folder.read(file), f"{name}/{file}")
            try:
                json.loads(text)
            except (ValueError, RecursionError) as error:
                raise InputError(f"{name}/{file} is not valid JSON ({error}): mend it.", field="mocks") from None
            query = Asked.of("", named["query"]).query if named["query"] else None
            body, stem = without_credentials(text.encode()), f"/{named['path']}"
            for address in dict.fromkeys((stem, stem.removesuffix("/index"), f"{stem}.json")):
                mocks.append(Mock(Asked((named["method"] or "").upper(), "", address, query), body, 200, _JSON))
    if not mocks:
        raise InputError(f"{name} holds no JSON file: api/orders.json would answer /api/orders.", field="mocks")
    return Mocks(mocks)


def _from_har(text: str, name: str, attached: Callable[[str], bytes | None]) -> Mocks:
    try:
        recorded = json.loads(text)["log"]["entries"]
        entries = [(entry, _body(entry["response"].get("content") or {}, attached)) for entry in recorded]
        secrets = {secret for entry, body in entries for secret in _secrets(entry, body) if looks_secret(secret)}
        homes = {urlsplit(entry["request"]["url"]).netloc for entry in recorded if _is_page(entry)}
        mocks = [_mock(entry, body, secrets) for entry, body in entries if _is_answer(entry, body, homes)]
    except json.JSONDecodeError as error:
        raise InputError(f"{name} is not a HAR file, which is JSON ({error}).", field="mocks") from None
    except ValueError, RecursionError, LookupError, TypeError, AttributeError:
        raise InputError(
            f"{name} is not a HAR file: save one from the browser's Network panel, or give a folder of JSON.",
            field="mocks",
        ) from None
    if not mocks:
        raise InputError(f"{name} holds no answer: record it again, and save it with its content.", field="mocks")
    first: dict[Asked, Mock] = {}
    # A request may have been refused before a login, and answered after it.
    for mock in sorted(mocks, key=lambda mock: mock.status >= 300):
        first.setdefault(mock.asked, mock)
    return Mocks(first.values())


def _body(content: _Entry, attached: Callable[[str], bytes | None]) -> bytes | None:
    """None where the recorder left it out."""
    if "_file" in content:
        return attached(content["_file"])
    if not content.get("text"):
        return None if content.get("size", 0) else b""
    text: str = content["text"]
    return base64.b64decode(text) if content.get("encoding") == "base64" else text.encode(errors="replace")


def _is_page(entry: _Entry) -> bool:
    sent = _named(entry["request"].get("headers"))
    return entry.get("_resourceType") == "document" or dict(sent).get("accept", "").startswith("text/html")


def _is_answer(entry: _Entry, body: bytes | None, homes: set[str]) -> bool:
    """The app's own pages and code come from its build."""
    request, response = entry["request"], entry["response"]
    url, status = urlsplit(request["url"]), response["status"]
    is_own_code = url.netloc in homes and _CODE.search(_media_type(entry))
    is_whole = (body is not None or status == 204) and 200 <= status < 600 and (status != 304 or bool(body))
    return is_whole and url.scheme.startswith("http") and not (is_own_code or _is_page(entry) or _is_preflight(entry))


def _is_preflight(entry: _Entry) -> bool:
    return bool(entry["request"]["method"].upper() == "OPTIONS")


def _mock(entry: _Entry, body: bytes | None, secrets: set[str]) -> Mock:
    def clean(text: str) -> str:
        return without_credentials(text.encode(errors="replace"), secrets).decode()

    request, response = entry["request"], entry["response"]
    asked = Asked.of(request["method"], clean(request["url"]), clean(_sent(entry)))
    headers = {name: clean(value) for name, value in _named(response.get("headers")) if _HEADERS.fullmatch(name)}
    media_type = _media_type(entry)
    if (response.get("content") or {}).get("encoding") != "base64" and "_file" not in response.get("content", ()):
        media_type = f"{media_type.partition(';')[0]}; charset=utf-8"  # The recorder has decoded the text.
    headers = {name: " ".join(value.split()) for name, value in (headers | {"content-type": media_type}).items()}
    status = 200 if response["status"] == 304 else int(response["status"])
    return Mock(asked, without_credentials(body or b"", secrets), status, headers)


def _media_type(entry: _Entry) -> str:
    response = entry["response"]
    stated = dict(_named(response.get("headers"))).get("content-type")
    return str(stated or (response.get("content") or {}).get("mimeType") or "application/octet-stream")


def _sent(entry: _Entry) -> str:
    return str((entry["request"].get("postData") or {}).get("text") or "")


def _secrets(entry: _Entry, body: bytes | None) -> Iterator[str]:
    """The values that served as credentials anywhere in one exchange."""
    pairs = [*parse_qsl(urlsplit(entry["request"]["url"]).query), *parse_qsl(_sent(entry))]
    for side in (entry["request"], entry["response"]):
        cookies = [value for _, value in _named(side.get("cookies"))]
        for name, value in _named(side.get("headers")):
            if name in ("cookie", "set-cookie"):
                cookies += re.findall(r"=([^;\n]*)" if name == "cookie" else r"(?m)^[^=\n]*=([^;\n]*)", value)
            else:
                pairs.append((name, value.rpartition(" ")[2]))
        # A cookie that holds a time, a name or an address is no key, and the page may show the same words.
        yield from (it for cookie in cookies if not _is_readable(cookie) for it in (cookie, unquote(cookie)))
    yield from (value for name, value in pairs if is_credential(name, value))
    for text in (_sent(entry), body or b""):
        with suppress(ValueError, RecursionError):
            yield from credentials_in(json.loads(text))


def _is_readable(cookie: str) -> bool:
    return bool(re.fullmatch(r"[\d.]{1,16}|[\w.+-]+@[\w.-]+|[A-Z][a-z]+(?:[/_ ][A-Z][a-z]+)+", unquote(cookie)))


def _named(items: Sequence[_Entry] | None) -> list[tuple[str, str]]:
    return [(item["name"].lower(), str(item["value"])) for item in items or ()]
