"""Themes reach pages that are styled in other ways than Tailwind's, and leave what is not theirs."""

from io import BytesIO
from urllib.parse import quote

import numpy as np
import pytest
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from packs.colour.maths import over, swatch
from renderer.job import Frame
from tests.renderer.camera import look, page

pytestmark = pytest.mark.anyio

TINY = Frame(width=400, height=240)
LIGHT = "<style>body{background:#fff;color:#111;font-family:sans-serif}</style>"


def luminance(pixel):
    return swatch(f"#{bytes(pixel.tolist()).hex()}").luminance


def drawing(*fills):
    shapes = "".join(f"<path d='M{4 * at} 0h4v6h-4z' fill='{fill}'/>" for at, fill in enumerate(fills))
    return f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 8 8'>{shapes}</svg>"


def inline(svg):
    return f"data:image/svg+xml,{quote(svg)}"


PANELS = page(
    LIGHT
    + """<style>
    :root { --rgb: 240,240,242; --hsl: 240 5% 95%; --ok: 96% 0 0; --grey: #f0f0f2 }
    div, table { height: 20px; width: 400px; border-spacing: 0; font-size: 10px }
    .commas { --o: 1; background: rgba(var(--rgb), var(--o)) }
    .slash { --o: .9; background: hsl(var(--hsl) / var(--o)) }
    .fallback { --o: 1; background: var(--old, oklch(var(--own, var(--ok)) / var(--o))) }
    .own { --own: var(--ok) }
    .striped { --stripe: #eee; box-shadow: inset 0 0 0 100vmax var(--stripe) }
    </style><style id=added></style>
    <div class=commas>a</div><div class=slash>b</div><div class=fallback>c</div><div class="fallback own">d</div>
    <div class=inserted>e</div><div class=adopted>f</div><div class=striped>g</div>
    <table bgcolor=F0F0F2><tr><td>h</table><table><tr><td bgcolor=whitesmoke><font color=#222>i</font></table>
    <div id=scripted>j</div>
    <script>
    Object.assign(scripted.style, { background: "var(--grey)", backgroundSize: "cover" });
    const lossy = "{ background: var(--grey); background-size: cover }";
    added.sheet.insertRule(`@media screen { .inserted ${lossy} }`);
    document.adoptedStyleSheets.push(new CSSStyleSheet());
    document.adoptedStyleSheets.at(-1).replaceSync(`.adopted ${lossy}`);
    </script>"""
)


async def test_panels_turn_dark_however_their_colour_is_spelt(camera, plain):
    assert (await camera.pixels(PANELS) == await plain(PANELS)).all()
    dark = await camera.pixels(PANELS, look("dark"), TINY)
    canvas = luminance(dark[230, 300])
    assert [row for row in range(10) if not canvas < luminance(dark[20 * row + 10, 300]) < 0.1] == []


async def test_an_inner_shadow_that_fills_its_box_is_no_border(camera):
    assert luminance((await camera.pixels(PANELS, look(border=3)))[130, 300]) > 0.8


async def test_svg_pictures_of_one_colour_follow_the_text_and_others_stay(camera):
    html = page(
        f"""{LIGHT}<style>img, i, b::before {{ display: block; width: 40px; height: 40px }}
        :root {{ --arrow: url("{inline(drawing("#333"))}") }} i {{ background-image: var(--arrow) }}
        b::before {{ content: url("{inline(drawing("black"))}") }}</style>
        <img src=icon.svg><i></i><b></b><img src="{inline(drawing("black", "red"))}">Words"""
    )
    files = {"icon.svg": drawing("black").encode()}
    dark = await camera.pixels(html, look("dark"), TINY, files)
    assert [luminance(dark[40 * row + 10, 10]) > 0.5 for row in range(4)] == [True, True, True, False]
    assert luminance(dark[10, 30]) < 0.05
    assert (await camera.pixels(html, look("dark", contrast=0), TINY, files) != dark).any()
    assert (await camera.pixels(html, look("dark"), TINY, files) == dark).all()


async def test_corners_follow_what_a_box_is(camera):
    html = page(
        """<style>:root { --scale: 1 } * { box-sizing: border-box; border: 1px solid #888 }</style>
        <button id=button style="height:40px;border-radius:calc(2px * var(--scale))">Save</button>
        <button id=joined style="height:40px;border-radius:0 16px 16px 0">Next</button>
        <input id=tick type=checkbox style="appearance:none;width:20px;height:20px;border-radius:8px">
        <input id=radio type=radio style="appearance:none;width:20px;height:20px;border-radius:10px">
        <div id=card style="height:120px;border-radius:3px">
        <div id=head style="height:20px;border-radius:2px 2px 0 0">a</div>
        <div id=foot style="height:98px;background:#eee"></div></div>"""
    )
    styles = await camera.styles(html, look(radius=4), TINY)
    corners = {name: (it["border-top-left-radius"], it["border-bottom-right-radius"]) for name, it in styles.items()}
    assert corners == {
        "button": ("22px", "22px"),
        "joined": ("0px", "22px"),
        "tick": ("min(6px, 37.5%)",) * 2,
        "radio": ("9999px", "9999px"),
        "card": ("30px", "30px"),
        "head": ("30px", "0px"),
        "foot": ("0px", "30px"),
    }


def icon_font(characters, features=""):
    """Each character is a filled square, but for those that only spell a ligature."""
    square, blank = TTGlyphPen(None), TTGlyphPen(None).glyph()
    square.moveTo((0, 0))
    for corner in ((0, 1000), (1000, 1000), (1000, 0)):
        square.lineTo(corner)
    square.closePath()
    glyphs = {".notdef": blank, "icon": square.glyph(), **dict.fromkeys("home", blank)}
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord(it): it if features else "icon" for it in characters})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 0)))
    font.setupHorizontalHeader(ascent=1000, descent=0)
    font.setupNameTable({"familyName": "Acme", "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    addOpenTypeFeaturesFromString(font.font, features)
    font.save(saved := BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize("script", ["", "<script>document.body.title = words.offsetWidth</script>"])
async def test_icon_fonts_of_any_name_stay(camera, script):
    files = {
        "Alpha.ttf": icon_font("home", "feature liga { sub h o m e by icon; } liga;"),
        "Beta.ttf": icon_font("\ue001"),
        "Gamma.ttf": icon_font("x"),
    }
    faces = "".join(f"@font-face{{font-family:{name[:-4]};src:url({name})}}" for name in files)
    html = page(
        f"""<style>{faces} body {{ font-family: sans-serif }} h1 {{ margin: 0; font-weight: 400 }}
        i {{ display: block; height: 40px; font-size: 40px; line-height: 1; font-style: normal }}
        .b::before {{ font-family: var(--family); content: "\\e001" }}</style>
        <h1><i style="font-family:Alpha">home</i><i class=b style="--family:Beta"></i>
        <i style="font-family:Gamma,serif">x</i></h1><span id=words>Words</span>{script}"""
    )
    drawn, themed = [await camera.pixels(html, it, TINY, files) for it in (look(), look(typography=3))]
    assert (drawn[2:118, :38] == 0).all()
    assert (themed[:118] == drawn[:118]).all()
    assert (themed[120:] != drawn[120:]).any()


FRAMED = """<!doctype html><style>body { margin: 0 } @keyframes in { from { opacity: 0 } }
div { height: 40px; background: #eee; border-radius: 4px; animation: in 1s }</style>"""


async def test_frames_show_and_follow_the_theme(camera):
    late = "<script>setTimeout(() => document.body.innerHTML = '<div>Late</div>', 900)</script>"
    html = page(
        f"""{LIGHT}<style>iframe {{ display: block; border: 0; width: 400px; height: 40px }}</style>
        <iframe src=inner/page.html></iframe><iframe srcdoc="{FRAMED}<body>{late}"></iframe>
        <iframe sandbox srcdoc="{FRAMED}<div>Sandboxed</div>"></iframe><script>setTimeout(() => {{
        document.body.append(Object.assign(document.createElement("iframe"), {{ src: "inner/page.html" }}));
        document.body.append(Object.assign(document.createElement("iframe"), {{ src: "gone.html" }}));
        }}, 500)</script>"""
    )
    files = {"inner/page.html": f"{FRAMED}<div>Inner</div>".encode()}
    drawn, dark = [await camera.pixels(html, it, TINY, files) for it in (look(), look("dark", radius=4))]
    for top in range(0, 160, 40):
        assert drawn[top + 3, 396].tolist() == [0xEE] * 3
        assert luminance(dark[top + 3, 396]) == luminance(dark[230, 396]) < luminance(dark[top + 20, 300]) < 0.1
        assert dark[top : top + 40, :80].max() > 200
    assert (await camera.pixels(html, look("dark", radius=4), TINY, files, fresh=True) == dark).all()


CHART = page(
    f"""{LIGHT}<canvas id=chart width=400 height=200></canvas><script>
    const pen = chart.getContext("2d");
    pen.fillStyle = "#fff"; pen.fillRect(0, 0, 400, 200);
    pen.fillStyle = "#2563eb"; pen.fillRect(0, 100, 100, 100);
    pen.fillStyle = "#111"; pen.font = "40px sans-serif"; pen.fillText("Sales", 150, 50);
    </script>"""
)


async def test_a_2d_canvas_follows_the_theme(camera):
    drawn = await camera.pixels(CHART, look(), TINY)
    dark = await camera.pixels(CHART, look("dark"), TINY)
    assert luminance(dark[150, 300]) < 0.05
    assert dark[:60, 150:].max() > 200
    assert np.ptp((await camera.pixels(CHART, look(chroma=0), TINY))[150, 50]) < 4
    assert (await camera.pixels(CHART, look(typography=3), TINY) != drawn).any()
    assert (await camera.pixels(CHART, look(), TINY) == drawn).all()


async def test_files_have_the_encoding_that_they_or_their_page_declare(camera):
    def html(charset):
        links = "<link rel=stylesheet href=a.css><link rel=stylesheet href=b.css><script src=c.js></script>"
        return f"<meta charset={charset}><p>{links}<iframe src=d.html></iframe>"

    texts = {
        "a.css": ("p::before{content:'é'}", "cp1252"),
        "b.css": ("@charset \"koi8-r\";p::after{content:'ж'}", "koi8-r"),
        "c.js": ("document.write('€')", "cp1252"),
        "d.html": ("<meta charset=koi8-r>я", "koi8-r"),
    }
    legacy = {name: text.encode(codec) for name, (text, codec) in texts.items()}
    modern = {name: text.replace("koi8-r", "utf-8").encode() for name, (text, _) in texts.items()}
    assert await camera.picture(html("latin1"), look(), TINY, legacy) == await camera.picture(
        html("utf-8"), look(), TINY, modern
    )


async def test_a_kit_names_its_brand_and_its_fields_keep_an_outline(camera):
    html = page(
        f"""{LIGHT}<style>:root {{ --bs-primary: #0d6efd }} div {{ border: 1px solid #ddd }}</style>
        <a style="color:var(--bs-primary)">Link</a><p style="height:40px;background:#7c3aed"></p>
        <div id=card style="height:90px"></div><div id=field><input style="border:0"></div>"""
    )
    assert (await camera.survey(html, frame=TINY)).landmarks.brand == "#0d6efd"
    styles = await camera.styles(html, look(border=0), TINY)
    field, card = (over(swatch(styles[it]["border-top-color"]), swatch("white")) for it in ("field", "card"))
    assert field.luminance < 0.4 < card.luminance


async def test_the_parts_of_a_native_control_do_not_wait_for_a_transition(camera):
    html = page(
        f"""{LIGHT}<style>::file-selector-button {{ background: #eee; border: 0; padding: 20px; transition: all 1s }}
        </style><input type=file>"""
    )
    assert luminance((await camera.pixels(html, look("dark"), TINY))[10, 10]) < 0.1
