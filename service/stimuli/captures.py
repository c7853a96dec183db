"""A running page as a bundle folder. Only the command calls this: a server never opens an address that it is given."""

import asyncio
import json
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urljoin, urlsplit

lazy from playwright.async_api import StorageState

from core.errors import InputError
from corpus.bundle import Bundle
from corpus.intake.loading import META, PAGE
from corpus.sites.steps import read_steps
from renderer.environment import find_chromium
from service.context import Context
from service.files import read_limited
from service.stimuli.jobs import frame_of
from service.stimuli.requests import StimulusRequest
lazy from renderer.live.copying import LivePage, copy_page
lazy from renderer.live.files import PREFIX
lazy from renderer.live.saving import MARK

_LOCAL = re.compile(r"(?:localhost|127\.0\.0\.1|\[::1\]):\d+(?:[/?#]|$)", re.IGNORECASE)


def url_in(name: str) -> str | None:
    """The address that a command's BUNDLE gives, if it is one. `localhost:5173` may leave out its scheme."""
    if re.match(r"https?://", name := name.strip(), re.IGNORECASE):
        return name
    return f"http://{name}" if _LOCAL.match(name) else None


async def capture(context: Context, request: StimulusRequest, login: Path | None, folder: Path) -> None:
    """Copy the page that the request names, as its path, steps, mode and viewport leave it."""
    if request.mocks:
        raise InputError("A running app fetches its own data: leave out --mocks.", field="mocks")
    _check_free(folder)
    settings = context.settings
    live = LivePage(
        _address(request),
        frame_of(context, request),
        read_steps(request.steps),
        request.mode,
        _login(login, settings.max_bundle_bytes) if login else None,
    )
    chromium = find_chromium(settings.chromium)
    bundle = await copy_page(live, chromium, deadline=settings.deadline, max_bytes=settings.max_bundle_bytes)
    await asyncio.to_thread(_write, bundle, folder)


async def with_capture[Request: StimulusRequest](
    context: Context, request: Request, login: Path | None, folder: Path
) -> Request:
    """A request for a URL becomes one for its copy in `folder`. Any other stays as it is."""
    if url_in(request.bundle) is None:
        if login:
            raise InputError(f"--storage-state is for a URL, and {request.bundle} is none.", field="storage_state")
        return request
    await capture(context, request, login, folder)
    return request.model_copy(update={"bundle": str(folder), "path": None, "steps": ()})


@asynccontextmanager
async def captured[Request: StimulusRequest](
    context: Context, request: Request, login: Path | None
) -> AsyncIterator[Request]:
    """The same, with a copy that is not kept."""
    with TemporaryDirectory(prefix="fourup-") as scratch:
        yield await with_capture(context, request, login, Path(scratch) / "page")


def _address(request: StimulusRequest) -> str:
    try:
        if (url := url_in(request.bundle)) and urlsplit(url).hostname:
            return urljoin(url, request.path or "")
    except ValueError:
        pass
    raise InputError(
        "The URL must start with http:// or https:// and a host, as in http://localhost:5173.", field="url"
    )


def _login(path: Path, max_bytes: int) -> StorageState:
    way_out = "save one with `playwright codegen --save-storage FILE URL`"
    data = read_limited(path, max_bytes, "FOURUP_MAX_BUNDLE_BYTES")
    try:
        state = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid JSON ({error}): {way_out}.", field="storage_state") from None
    if not isinstance(state, dict) or not state.keys() & {"cookies", "origins"}:
        raise InputError(f"{path} has no `cookies` or `origins`: {way_out}.", field="storage_state")
    return StorageState(cookies=state.get("cookies", []), origins=state.get("origins", []))


def _check_free(folder: Path) -> None:
    """Only an earlier capture is written over."""
    page = folder / PAGE
    if folder.exists() and any(folder.iterdir()) and not (page.is_file() and MARK.encode() in page.read_bytes()):
        raise InputError(f"{folder} holds other files: give a new or empty folder, or that of an earlier capture.")


def _write(bundle: Bundle, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in {PAGE: bundle.html.encode(), **bundle.files}.items():
        (folder / name).write_bytes(data)
    if not (folder / META).exists():
        (folder / META).write_text(json.dumps({"name": bundle.meta.name, "kind": bundle.meta.kind}, indent=2))
    for earlier in folder.glob(f"{PREFIX}*"):
        if earlier.name not in bundle.files:
            earlier.unlink()
