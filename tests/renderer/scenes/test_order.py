"""What the browser decides by itself does not outlive a theme."""

import pytest

from bench.order import differences
from bench.stacked_pages import STATES, page_with
from renderer.job import Frame
from tests.renderer.camera import look

pytestmark = pytest.mark.anyio

FRAME = Frame(width=640, height=400)


@pytest.mark.parametrize("state", sorted(STATES.keys() - {"none"}))
async def test_a_look_gives_the_same_picture_whatever_came_before(camera, state):
    middle = look(density=1)
    pictures = {await camera.picture(page_with(state), middle, FRAME)}
    for before in (look(density=2), look(density=0, typography=4)):
        await camera.picture(page_with(state), before, FRAME)
        pictures.add(await camera.picture(page_with(state), middle, FRAME))
    assert len(pictures) == 1


async def test_an_opaque_layer_shows_nothing_of_earlier_frames(camera):
    found = await differences(camera, 29, 4, FRAME)
    assert found == [0] * 4


async def test_the_target_of_a_fragment_stays_in_view(camera):
    below = "row8.getBoundingClientRect().bottom - row8.parentElement.getBoundingClientRect().bottom"
    assert await camera.evaluate(below, page_with("fragment"), look(density=0), FRAME) <= 0
