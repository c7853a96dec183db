"""A full page shows all of the page, or is refused."""

import pytest

from core.errors import InputError
from renderer.job import Frame
from tests.renderer.camera import GREEN, page

pytestmark = pytest.mark.anyio

FULL = Frame(width=200, height=100, full_page=True)
BLOCK = "<div style='height:300px;background:green'></div>"


@pytest.mark.parametrize("root", ["<html dir=rtl>", "<style>body{direction:rtl}</style>"])
async def test_a_page_that_reaches_out_to_the_left_shows_its_content(camera, root):
    html = page(f"{root}<a style='position:absolute;left:-5000px'>Skip</a>{BLOCK}")
    picture = await camera.pixels(html, frame=FULL)
    assert picture.shape == (300, 200, 3)
    assert (picture == GREEN).all()


async def test_what_appears_only_in_view_is_there_far_down(camera):
    html = page(
        f"""<style>html,body{{height:100%}}</style><div style="height:6000px"></div>
        <div style="content-visibility:auto;contain-intrinsic-size:1px">{BLOCK}</div>
        <div id=last style="height:50px"></div>
        <script>new IntersectionObserver(([it]) => it.isIntersecting && (last.style.background = "green")).observe(last)
        </script>"""
    )
    picture = await camera.pixels(html, frame=FULL)
    assert len(picture) == 6350
    assert (picture[6000:] == GREEN).all()


async def test_a_page_that_its_format_cannot_hold_is_refused_by_name(camera):
    frame = Frame(width=8, height=100, scale=3, full_page=True, format="jpeg")
    with pytest.raises(InputError, match=r"JPEG holds 65,500 .* 66,000: use PNG"):
        await camera.picture(page("<div style='height:22000px'></div>"), frame=frame)
