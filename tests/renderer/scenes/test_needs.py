"""A page that did not load is refused, and one that is whole without what it lacks is not."""

import pytest

from core.errors import VisitFailedError
from packs.fonts import FONT_DIR
from renderer.gaps import Gap
from renderer.job import Frame
from tests.renderer.camera import page

pytestmark = pytest.mark.anyio

FRAME = Frame(width=300, height=120)
WORDS = "<p>Open orders</p>"
GOOGLE = "https://fonts.googleapis.com/css2?family=Inter:wght@400&family=Space+Grotesk:wght@300..700&display=swap"
FILES = {
    "app.js": b"import './vendor.js'",
    "lazy.js": b"import('./analytics-1f3.js').catch(() => document.body.append('Sorry'))",
    "site.css": f"@import '{GOOGLE}';".encode(),
    "good.ttf": (FONT_DIR / "inter" / "Inter-Regular.ttf").read_bytes(),
    "pointer.woff2": b"version https://git-lfs.github.com/spec/v1",
}


def face(source, more=""):
    return f"@font-face{{font-family:House;src:{source};{more}}}"


REFUSED = {
    "stylesheet /look.css": f"<link rel=stylesheet href=look.css>{WORDS}",
    "stylesheet /parts.css": f"<style>@import 'parts.css';</style>{WORDS}",
    "stylesheet /late.css": f"<link rel=preload as=style href=late.css onload=\"this.rel='stylesheet'\">{WORDS}",
    "script https://cdn.test/kit.js": f"<script defer src=https://cdn.test/kit.js></script>{WORDS}",
    "script https://cdn.tailwindcss.com/": f"<script async src=https://cdn.tailwindcss.com></script>{WORDS}",
    "script /vendor.js": f"<link rel=modulepreload href=vendor.js><script type=module src=app.js></script>{WORDS}",
    "script /analytics-1f3.js": f"<script type=module src=lazy.js></script>{WORDS}",
    "font House (/gone.woff2)": f"<style>{face('url(gone.woff2)')}p{{font-family:House}}</style>{WORDS}",
    "font House (/pointer.woff2)": f"<style>{face('url(pointer.woff2)')}p::after{{content:'x';font:1em House}}</style>"
    "<p>",
    "font Space Grotesk": "<link rel=stylesheet href=site.css><p style=\"font-family:'Space Grotesk'\">Open orders",
    "data /api/analytics": f"{WORDS}<script type=module>try {{ await fetch('/api/analytics') }} catch {{}}</script>",
    "data https://api.test/rows": f"{WORDS}<script>const ask = new XMLHttpRequest();"
    "ask.open('GET', 'https://api.test/rows'); ask.send()</script>",
    "no title": "<div style='height:100vh;background:#eee'></div><script>throw new Error('no title')</script>",
    "no shop": "<h1>Shop</h1><div id=app>Loading…</div><script>Promise.reject(new Error('no shop'))</script>",
    "no rows": "<h2>Oops: no rows</h2><script>console.error(new TypeError('no rows'))</script>",
}
WHOLE = f"""<link rel=icon href=icon.png><link rel=manifest href=site.webmanifest><link rel=prefetch href=next.js>
<link rel=preload as=style href=next.css><link rel=modulepreload href=other.js><link rel=stylesheet href=site.css>
<link rel=stylesheet media=print href=print.css>
<script src=https://www.googletagmanager.com/gtag/js></script><script async src=https://chat.test/bubble.js></script>
<script defer src=https://stats.shop.test/s.js></script><script defer src=/_vercel/insights/script.js></script>
<style>{face("url(gone.woff2),url(good.ttf)")}{face("url(greek.woff2)", "unicode-range:U+370-3FF")}
{face("url(bold.woff2)", "font-weight:700")}@font-face{{font-family:Spare;src:local(Nowhere)}}
p{{font-family:Spare,House}}i{{font-family:Inter}}</style>
{WORDS}<i>Today</i><img src=https://pictures.test/a.png>
<script>navigator.sendBeacon('/seen'); fetch('/warm.json').catch(() => {{}});
fetch('/next.txt', {{headers: {{'Next-Router-Prefetch': '1'}}}}).then((it) => it.text(), () => {{}});
fetch('/api/track', {{method: 'POST'}}).then(() => {{}}, () => {{}}); gtag('config')</script>"""


@pytest.mark.parametrize("cause", REFUSED)
async def test_a_page_that_did_not_load_is_refused_with_the_cause(camera, cause):
    with pytest.raises(VisitFailedError, match="--allow-missing") as refusal:
        await camera.picture(page(REFUSED[cause]), frame=FRAME, files=FILES)
    assert cause in str(refusal.value)
    assert ";" not in str(refusal.value), "It names that cause alone."


async def test_what_leaves_the_picture_whole_is_reported_and_passes(camera):
    measurements = await camera.measurements(page(WHOLE), frame=FRAME, files=FILES)
    assert {"/print.css", "/greek.woff2", "/api/track", "https://pictures.test/a.png"} <= set(measurements.blocked)
    assert "gtag is not defined" in measurements.errors[0]


async def test_an_allowed_gap_passes_and_covers_no_other(camera):
    html = page(f"<link rel=stylesheet href=a.css><script src=b.js></script>{WORDS}")

    def allowing(*patterns):
        return camera.picture(html, frame=FRAME, allow_missing=patterns)

    with pytest.raises(VisitFailedError, match=r"load: it lacks the script /b\.js\."):
        await allowing("*.css")
    assert await allowing("*.css", "b.js") == await camera.picture(page(WORDS), frame=FRAME)


@pytest.mark.parametrize(
    ("name", "patterns", "others"),
    [
        ("/css/site.css?v=2", ["css/site.css", "/css/*", "./css/site.css", "SITE.css", "*.css"], ["css", "site"]),
        ("https://cdn.test/a/[id].js", ["cdn.test", "*.test", "https://cdn.test/*", "[id].js"], ["test", "*.css"]),
    ],
)
def test_a_pattern_names_an_address_as_people_write_it(name, patterns, others):
    gap = Gap(kind="script", name=name, is_needed=True)
    assert [it for it in (*patterns, *others) if gap.matches([it])] == patterns
