import json
import subprocess

from tests.packs.fonts.samples import font_file
from tests.processes import FOURUP, environment


def test_an_added_font_is_listed_and_drawn(tmp_path):
    def fourup(line):
        env = environment(home=tmp_path / "home")
        return subprocess.run([FOURUP, *line.split()], cwd=tmp_path, env=env, capture_output=True, text=True)

    (tmp_path / "page.html").write_text("<body style='font: 40px sans-serif'>quick brown fox</body>")
    (tmp_path / "theme.css").write_text(":root { --font-sans: Acme }")
    (tmp_path / "acme.woff2").write_bytes(font_file("Acme", flavor="woff2"))
    render = "render page.html --theme theme.css --viewport 400x100 -o"

    refused = fourup(f"{render} refused.png")
    assert refused.returncode == 2
    assert "Acme. Add its files with `fourup fonts add" in refused.stderr
    assert "Inter stands in" in fourup(f"{render} stand-in.png --stand-in").stderr

    assert fourup("fonts add acme.woff2").stdout == "Added Acme 400\n"
    assert json.loads(fourup("fonts list --json").stdout)[0] == {
        "id": "Acme",
        "source": "added",
        "styles": ["400"],
        "for_text": True,
    }
    assert fourup(f"{render} own.png").returncode == 0
    assert (tmp_path / "own.png").read_bytes() != (tmp_path / "stand-in.png").read_bytes()
