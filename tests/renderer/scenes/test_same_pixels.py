"""A picture depends on its job alone: not on time, chance, the machine, or what was rendered before."""

import asyncio
import random
from base64 import b64encode
from io import BytesIO

import pytest
from PIL import Image

from packs.fonts import FONT_DIR
from packs.knobs import KNOBS, Vector
from packs.tokens import Base
from renderer.job import Frame, Look
from renderer.scenes.warm_page import WarmPage
from tests.renderer.camera import GREEN, KINDS, Camera, look, page

pytestmark = pytest.mark.anyio

BOX = "<div id=box style='width:10px;height:50px;background:green'></div>"
PAINTER = KINDS["chart"].replace(
    "</body>",
    """<canvas id=art></canvas><script>const pen = art.getContext("2d");
    pen.fillStyle = getComputedStyle(document.body).getPropertyValue("--primary");
    pen.fillRect(0, 0, 99, 99)</script>""",
)


def image(*colours, format="png"):
    first, *rest = (Image.new("RGB", (50, 50), colour) for colour in colours)
    written = BytesIO()
    first.save(
        written, format, **({"save_all": True, "append_images": rest, "duration": 20, "loop": 0} if rest else {})
    )
    return written.getvalue()


def green_width(picture):
    return int((picture[25] == GREEN).all(axis=1).sum())


async def test_warm_pages_in_any_order_equal_fresh_ones_in_another_browser(camera):
    chance = random.Random(7)
    pages = [*KINDS.values(), KINDS["chart"], KINDS["chart"], PAINTER]
    jobs = []
    for _ in range(40):
        knobs = {name: chance.randint(0, knob.top) for name, knob in KNOBS.items() if chance.random() < 0.7}
        jobs.append(camera.job(chance.choice(pages), look(chance.choice([None, "dark"]), **knobs)))
    other = Camera()
    other.assets = camera.assets
    async with other.engine:
        fresh = await asyncio.gather(*(other.engine.run(job, fresh=True) for job in jobs))
    for _ in range(2):
        order = chance.sample(range(len(jobs)), len(jobs))
        warm = await asyncio.gather(*(camera.engine.run(jobs[at]) for at in order))
        assert [at for at, picture in zip(order, warm, strict=True) if picture != fresh[at]] == []


@pytest.mark.parametrize(
    ("style", "inside"),
    [
        ("position:fixed;left:50%;top:50%;translate:-50% -50%;will-change:transform", "Centred<p>on half a pixel"),
        ("position:absolute;left:30%;top:30%;scale:1.1;will-change:transform", "Enlarged"),
    ],
)
async def test_a_layer_keeps_nothing_of_the_last_theme(camera, style, inside):
    box = "padding:11px 13px;border:1px solid;box-shadow:0 1px 3px #0004"
    html = page(f"<div style='display:flex'><p style='{box}'>Beside it<div style='{box};{style}'>{inside}</div></div>")
    looks = [look(density=at % 3, typography=at, border=at % 4, shadow=3 - at % 4) for at in range(5)]
    warm = [await camera.picture(html, it) for it in looks]
    assert warm == await asyncio.gather(*(camera.picture(html, it, fresh=True) for it in looks))


async def test_script_lays_out_under_the_theme(camera):
    gaps = """[plot.clientWidth - plot.firstChild.clientWidth,
        popover.getBoundingClientRect().left - button.getBoundingClientRect().right,
        list.scrollHeight - list.scrollTop - list.clientHeight]"""
    for density in (0, 2, 0):
        assert await camera.evaluate(gaps, KINDS["chart"], look(density=density)) == pytest.approx([0, 0, 0], abs=1)


async def test_a_canvas_painted_from_tokens_follows_them(camera):
    read = "[...art.getContext('2d').getImageData(9, 9, 1, 1).data]"
    red, _, blue, _ = await camera.evaluate(read, PAINTER, look(brand="crimson"))
    assert red > 2 * blue


async def test_script_that_reads_the_layout_to_no_effect_needs_no_reload(camera):
    assert await camera.follows(KINDS["v4"] + "<script>card.getBoundingClientRect()</script>") == "nothing"


async def test_a_knob_that_script_cannot_see_costs_no_second_load(camera, monkeypatch):
    html, reloads, load = KINDS["v4"] + "<script>card.title = card.offsetWidth</script>", [], WarmPage._load
    monkeypatch.setattr(WarmPage, "_load", lambda *given: reloads.append(given) or load(*given))
    await camera.survey(html)
    first = await camera.picture(html, Look(knobs=Vector(radius=4)))
    assert not reloads
    await camera.picture(html, Look(knobs=Vector(density=0)))
    assert reloads
    assert await camera.picture(html, Look(knobs=Vector(radius=4))) == first


@pytest.mark.parametrize(
    "growth",
    [
        "<style>#box{animation:grow 30s 5s forwards}@keyframes grow{to{width:300px}}</style>",
        "<style>#box{transition:width 30s}</style><script>setTimeout(() => box.style.width = '300px', 50)</script>",
        "<script>box.animate({ width: '300px' }, { duration: 30000, fill: 'forwards' })</script>",
        "<script>box.animate({ opacity: 0 }, 9000).onfinish = () => box.style.width = '300px'</script>",
        """<style>#box{animation:fade 9s}@keyframes fade{to{opacity:0}}</style>
           <script>box.onanimationend = () => box.style.width = '300px'</script>""",
        """<script>const start = Date.now(); (function grow() { const share = Math.min((Date.now() - start) / 5000, 1);
           box.style.width = 300 * share + 'px'; if (share < 1) requestAnimationFrame(grow) })()</script>""",
        """<script>let width = 0; (function grow() {
           box.style.width = (width += 2) + 'px'; if (width < 300) requestAnimationFrame(grow) })()</script>""",
        "<script>let width = 0; setInterval(() => box.style.width = Math.min(width += 3, 300) + 'px', 16)</script>",
        """<script>new IntersectionObserver(([it]) => it.isIntersecting && (box.style.width = '300px'))
        .observe(box)</script>""",
        "<script>fetch('size.json').then((it) => it.json()).then((width) => box.style.width = width + 'px')</script>",
        "<script>setTimeout(async () => box.style.width = (await import('./size.js')).default + 'px', 900)</script>",
        """<style>#box{display:none}</style><svg width=400 height=50><rect width=10 height=50 fill=green>
           <animate attributeName=width to=300 dur=20s fill=freeze /></rect></svg>""",
    ],
)
async def test_an_entry_animation_is_shown_finished(camera, growth):
    files = (
        {"size.json": b"300"} if "json" in growth else {"size.js": b"export default 300"} if "import" in growth else {}
    )
    assert green_width(await camera.pixels(page(BOX + growth), files=files)) == 300


@pytest.mark.parametrize(
    "endless",
    [
        "<style>#box{animation:slide .3s linear infinite}@keyframes slide{to{translate:200px}}</style>",
        "<script>box.animate({ width: '300px' }, { duration: 300, iterations: Infinity })</script>",
        "<script>(function go(now) { box.style.width = now % 299 + 'px'; requestAnimationFrame(go) })(0)</script>",
        "<script>(function go() { box.style.width = Math.random() * 299 + 'px'; setTimeout(go) })()</script>",
        "<svg><rect width=9 height=50><animate attributeName=x to=200 dur=.3s repeatCount=indefinite /></rect></svg>",
        f"<img src='data:image/gif;base64,{b64encode(image('red', 'blue', 'lime', format='gif')).decode()}'>",
        "<progress></progress><marquee scrolldelay=60>news</marquee>",
    ],
)
@pytest.mark.parametrize("frame", [Frame(width=400, height=300), Frame(width=400, height=300, scale=2)])
async def test_an_endless_animation_is_at_a_fixed_frame(camera, endless, frame):
    pictures = {await camera.picture(page(BOX + endless), frame=frame, fresh=True)}
    for _ in range(3):
        pictures.add(await camera.picture(page(BOX + endless), frame=frame))
        await asyncio.sleep(0.03)
    assert len(pictures) == 1


async def test_no_caret_shows_even_in_a_shadow_root(camera):
    html = page(
        """<div id=host></div><script>const root = host.attachShadow({ mode: "closed" });
        root.innerHTML = "<input style='border:0;outline:0;caret-color:red'>"; root.firstChild.focus()</script>"""
    )
    assert (await camera.pixels(html) == 255).all()


async def test_clock_chance_locale_and_zone_are_fixed(camera, monkeypatch):
    html = page(
        """<script>document.write([Date(), new Date().toLocaleString(), new Intl.DateTimeFormat().format(),
        Math.random(), crypto.randomUUID(), crypto.getRandomValues(new Uint8Array(4)), (1234.5).toLocaleString(),
        performance.now(), localStorage.visits = (localStorage.visits ?? "") + "x",
        document.cookie += "a=1", window.name += "x"])</script>"""
    )
    monkeypatch.setenv("TZ", "Asia/Tokyo")
    monkeypatch.setenv("LANGUAGE", "de_DE")
    abroad = Camera()
    async with abroad.engine:
        assert await abroad.picture(html) == await camera.picture(html) == await camera.picture(html, fresh=True)
    assert "1/15/2026, 10:30:00 AM" in await camera.evaluate("document.body.innerText", html)


async def test_a_full_page_shows_what_scrolling_would_reveal_and_keeps_the_viewport_height(camera):
    html = page(
        """<div style='height:100vh;background:blue'></div><div style='height:9000px'></div>
        <img loading=lazy src=far.png style='display:block;height:50px'>
        <div style='height:50px;background:url(far.png)'></div>
        <div style='content-visibility:auto;contain-intrinsic-size:50px'>
        <div style='height:50px;background:green'></div></div>
        <div id=late style='height:50px'></div>
        <script>onscroll = () => late.getBoundingClientRect().top < innerHeight
        && (late.style.background = 'green')</script>"""
    )
    frame = Frame(width=200, height=500, full_page=True)
    column = (await camera.pixels(html, frame=frame, files={"far.png": image("green")}))[:, 10]
    assert len(column) == 9700
    assert (column == (0, 0, 255)).all(axis=1).sum() == 500
    assert (column[9500:] == GREEN).all()


async def test_a_font_is_there_for_the_first_picture_and_gone_for_the_next(camera):
    data = (FONT_DIR / "bitter" / "Bitter-Regular.ttf").read_bytes()
    added = data.replace("Bitter".encode("utf-16-be"), "Butter".encode("utf-16-be")).replace(b"Bitter", b"Butter")
    html = page("<p>Sphinx of black quartz</p>")

    def set_in(family, *fonts):
        base = Base(light={"font-sans": f'"{family}", monospace'})
        return Look(base=camera.keep(base.model_dump_json().encode()), fonts=tuple(map(camera.keep, fonts)))

    shipped = await camera.picture(html, set_in("Bitter"))
    assert await camera.picture(html, set_in("Butter", added)) == shipped
    assert await camera.picture(html, set_in("Butter")) != shipped
    own = page("<style>@font-face{font-family:Own;src:url(own.ttf)}p{font-family:Own}</style><p>Sphinx of black quartz")
    assert await camera.picture(own, files={"own.ttf": data}) == shipped


@pytest.mark.parametrize("stack", ["system-ui", "ui-sans-serif", "-apple-system", "Arial", "Unheard Of, sans-serif"])
async def test_system_fonts_are_the_shipped_ones(camera, stack):
    def set_in(family):
        return camera.picture(page(f"<p style='font-family:{family},\"Noto Color Emoji\"'>Room 101 is free</p>"))

    assert await set_in(stack) == await set_in("Inter")


async def test_other_scripts_and_emoji_are_not_empty_boxes(camera):
    letters = "漢あ한بאकกЖΩ😀→✓\U0010fffd"
    cells = "".join(f"<div style='width:60px;font:30px Poppins'>{letter}</div>" for letter in letters)
    picture = await camera.pixels(page(f"<div style='display:flex'>{cells}</div>"))
    drawn = {picture[:60, at * 60 : at * 60 + 60].tobytes() for at in range(len(letters) + 1)}
    assert len(drawn) == len(letters) + 1
