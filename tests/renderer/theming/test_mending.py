"""A client's brand on a page, with the shades and mends that an export carries."""

import pytest

from packs.colour.maths import swatch, wcag
from packs.colour.shades import shades_of
from packs.theme.resolving import resolve
from packs.tokens import Base
from tests.renderer.camera import MIDDLE, look, page

pytestmark = pytest.mark.anyio

YELLOW = "#ffe600"
TOKENS = {"background": "0 0% 100%", "foreground": "0 0% 4%", "primary": "0 0% 9%", "primary-foreground": "0 0% 98%"}
TOKENS |= {"input": "0 0% 90%", "muted": "0 0% 96%", "muted-foreground": "0 0% 45%"}
SHADCN = page(
    "<style>:root{" + "".join(f"--{name}:{value};" for name, value in TOKENS.items()) + "}"
    """body{background:hsl(var(--background));color:hsl(var(--foreground))}
    .bg-primary{background-color:hsl(var(--primary));color:hsl(var(--primary-foreground))}
    .text-primary{color:hsl(var(--primary))} .bg-input{background-color:hsl(var(--input))}
    .text-foreground\\/60{color:hsl(var(--foreground) / .6)}</style>
    <p id=button class=bg-primary>Save</p><p id=link class=text-primary>More</p>
    <p id=tab class="text-foreground/60">Billing</p><p id=field class=bg-input>Name</p>
    <p id=switch role=switch class=bg-input style="height:20px"></p>
    <div data-slot=chart><svg><rect id=bar width=9 height=9 style="fill:hsl(var(--primary))"/></svg></div>"""
)
BAKED = page(
    """<style>.go{width:200px;padding:12px;background:#4f46e5;color:#fff}</style>
    <h1 style="color:#111">Plans</h1><p id=button class=go>Save</p><p id=link style="color:#4f46e5">More</p>"""
)


def seen(style, name="color"):
    return swatch(style[name])


@pytest.mark.parametrize("knobs", [{}, MIDDLE, {"chroma": 0}])
@pytest.mark.parametrize("html", [SHADCN, BAKED], ids=["tokens", "baked"])
async def test_a_pale_brand_is_exact_as_a_fill_and_readable_as_text(camera, html, knobs):
    styles = await camera.styles(html, look("light", YELLOW, **knobs))
    button, white = styles["button"], swatch("#ffffff")
    assert seen(button, "background-color").hex == YELLOW
    assert wcag(seen(button), swatch(YELLOW)) >= 4.5
    assert button["outline-style"] == "solid" and wcag(seen(button, "outline-color"), white) >= 3
    assert wcag(seen(styles["link"]), white) >= 4.5


async def test_a_stimulus_paints_the_shades_that_its_export_holds(camera):
    asked = look("light", YELLOW, **MIDDLE)
    tokens = resolve(Base(), asked.knobs, asked.held, "light").tokens
    styles, shades = await camera.styles(SHADCN, asked), shades_of(tokens)
    assert seen(styles["link"]).hex == shades["primary-as-text"]
    assert seen(styles["bar"], "fill").hex == shades["primary-as-line"]
    assert seen(styles["field"], "background-color").hex == shades["input-as-fill"]
    assert seen(styles["switch"], "background-color").hex == shades["input-as-track"]
    assert seen(styles["tab"]).hex == tokens["muted-foreground"]


async def test_a_brand_alone_mends_nothing_else(camera):
    drawn, branded = [await camera.styles(SHADCN, look("light", brand)) for brand in (None, YELLOW)]
    assert branded["tab"]["color"] == drawn["tab"]["color"]
    assert branded["field"]["background-color"] == drawn["field"]["background-color"]
