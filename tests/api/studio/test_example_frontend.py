import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from shutil import copytree

import pytest
from playwright.sync_api import expect


@pytest.fixture
def frontend(server, tmp_path):
    """The example, on an origin of its own."""
    folder = copytree(Path(__file__).parents[3] / "examples" / "frontend", tmp_path / "frontend")
    script = folder / "main.js"
    script.write_text(script.read_text().replace("http://127.0.0.1:8000", server))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as host:
        threading.Thread(target=host.serve_forever).start()
        yield f"http://127.0.0.1:{host.server_port}"
        host.shutdown()


def test_the_example_leads_from_a_pick_to_a_pack(open_page, frontend, elicit, client):
    id = elicit()
    page = open_page(f"{frontend}/?id={id}")
    page.get_by_role("button", name="Design 3").click()
    expect(page.get_by_role("heading")).to_contain_text("Round 2")

    finished = client.post(f"/v1/elicitations/{id}/answers", json={"round": 2, "pick": "done"}).json()
    assert finished["state"] == "finished"
    page.reload()
    expect(page.get_by_role("heading")).to_contain_text("Your pack is")
    assert "--primary:" in client.get(page.get_by_role("link").get_attribute("href")).text
