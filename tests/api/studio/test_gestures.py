"""Explore by finger and by keyboard."""

from playwright.sync_api import expect

from tests.api.studio.pages import PHONE, query_of

SMALL = "/?viewport=640x400"


def touch(page, slider, across, down):
    """A real touch, from a fifth of the way along the slider."""
    slider.scroll_into_view_if_needed()
    box, session = slider.bounding_box(), page.context.new_cdp_session(page)
    x, y = box["x"] + box["width"] / 5, box["y"] + box["height"] / 2
    for step in range(6):
        point = {"x": x + across * step / 5, "y": y + down * step / 5}
        session.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": [point]}
        )
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_swipe_scrolls_past_a_slider_and_a_drag_or_a_tap_moves_it(open_page):
    page = open_page(SMALL + "&contrast=4", **PHONE)
    contrast = page.get_by_role("slider", name="Contrast")
    expect(contrast).to_have_value("4")
    touch(page, contrast, 0, 0)
    expect(contrast).to_have_value("0.7")
    touch(page, contrast, 400, 10)
    expect(contrast).to_have_value("4")
    page.wait_for_url("**contrast=4*")
    entries = page.evaluate("history.length")

    touch(page, contrast, 8, -120)
    page.wait_for_function("() => scrollY > 0")
    expect(contrast).to_have_value("4")
    assert (query_of(page)["contrast"], page.evaluate("history.length")) == ("4", entries)


def test_arrow_keys_on_one_control_are_one_step_back(open_page):
    page = open_page(SMALL + "&radius=2&typography=0")
    page.get_by_role("slider", name="Radius").focus()
    for _ in range(5):
        page.keyboard.press("ArrowLeft")
    page.get_by_role("radio", name="neutral").focus()
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    for radius, typography in (("1.5", "3"), ("1.5", "0"), ("2", "0")):
        assert query_of(page) == {"viewport": "640x400", "radius": radius, "typography": typography}
        page.go_back()


def test_the_focus_stays_in_steps_at_the_end_of_a_knob(open_page):
    page = open_page("/?viewport=320x200&view=steps&shadow=1")
    page.get_by_role("button", name="shadow 0 flat").press("Enter")
    expect(page.locator(".cell.none")).to_have_count(1)
    expect(page.get_by_role("button", name="now: shadow 0 flat")).to_be_focused()
