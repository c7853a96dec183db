import pytest
from playwright.sync_api import expect, sync_playwright

from renderer.environment import find_chromium
from tests.processes import PATIENCE

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="module")
def browser():
    """Not for the session: Playwright's event loop would be in the way of the async tests."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(None))


@pytest.fixture
def refusals():
    """The statuses that a test means to provoke. Chromium logs each failed request as a console error."""
    return []


@pytest.fixture
def open_page(browser, server, refusals):
    """Opens pages, each in a profile of its own. The test fails if one logs an error or asks for anything elsewhere."""
    faults, contexts = [], []

    def logged(message):
        if message.type == "error" and not any(f"status of {status}" in message.text for status in refusals):
            faults.append(message.text)

    def requested(request):
        if not request.url.removeprefix("blob:").startswith(("http://127.0.0.1:", "http://localhost:", "data:")):
            faults.append(request.url)

    def opened(url, **options):
        defaults = {"base_url": server, "viewport": {"width": 1440, "height": 900}, "reduced_motion": "reduce"}
        context = browser.new_context(**defaults | options, permissions=["clipboard-read", "clipboard-write"])
        contexts.append(context)
        context.set_default_timeout(PATIENCE * 1000)
        context.on("console", logged)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("request", requested)
        page = context.new_page()
        page.goto(url)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def elicit(client):
    """Starts an elicitation with small cards, and gives its id."""

    def start(**options):
        small = {"seed": 7, "prefetch": False, "viewport": "640x400", "bundles": ["fourup__analytics"]}
        return client.post("/v1/elicitations", json=small | options).raise_for_status().json()["id"]

    return start
