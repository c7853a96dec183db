"""What the studio's tests ask of any page."""

import gzip
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}

_AXE = gzip.decompress((Path(__file__).parent / "axe" / "axe.min.js.gz").read_bytes()).decode()
# A snapshot's frame holds a bundle's markup and not the studio's.
_RUN = """async () => {
  const rules = { "target-size": { enabled: true } };
  const options = { iframes: false, preload: false, resultTypes: ["violations"], rules };
  const { violations } = await axe.run({ exclude: ["iframe"] }, options);
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id} ${node.target}: ${node.failureSummary}`));
}"""
_TRANSFER = """(files) => {
  const transfer = new DataTransfer();
  for (const [name, text] of files) transfer.items.add(new File([text], name));
  return transfer;
}"""


def assert_accessible(page):
    """It passes axe-core, and does not scroll sideways."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE)
    violations = page.evaluate(_RUN)
    assert not violations, "\n".join(violations)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def at_round(page, number):
    expect(page.get_by_text(f"Round {number} of")).to_be_visible()
    return page


def query_of(page):
    return dict(parse_qsl(urlsplit(page.evaluate("location.href")).query))


def clipboard(page):
    page.get_by_role("status").filter(has_text="Copied").wait_for()
    return page.evaluate("navigator.clipboard.readText()")


def downloaded(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value.path().read_bytes()


def drop(page, files, on="body"):
    """`files` are texts by name."""
    transfer = page.evaluate_handle(_TRANSFER, list(files.items()))
    page.dispatch_event(on, "drop", {"dataTransfer": transfer})
