import io

from PIL import Image, ImageDraw

from renderer.pictures.cropping import PLAIN, Crop, best_view
from renderer.pictures.distance import decode, distances

SPACE = 180, 200


def screens(box, *colours):
    """Phone screens that differ only in the colour of one box."""
    for colour in colours:
        image, file = Image.new("RGB", (390, 844), "white"), io.BytesIO()
        ImageDraw.Draw(image).rectangle(box, colour)
        image.save(file, "png")
        yield file.getvalue()


def test_a_plain_difference_is_shown_at_the_whole_width_from_the_top():
    view = best_view([*screens((0, 0, 390, 300), "red", "blue", "black")], 390, SPACE)
    assert view.crop == Crop(0, 0, 1, 200 / 390) and view.distance > PLAIN


def test_a_small_difference_is_shown_close_and_where_it_is():
    view = best_view([*screens((330, 700, 333, 703), "#fff", "#bbb", "#777")], 390, SPACE)
    crop = view.crop
    assert crop.width == 180 / 390
    assert crop.x < 330 / 390 < crop.x + crop.width <= 1 and crop.y < 700 / 844 < crop.y + crop.height <= 1


def test_the_distance_is_that_of_the_closest_pair_as_shown():
    pictures = [*screens((0, 0, 99, 99), "#fff", "#ccc", "#000")]
    assert best_view(pictures, 390, (195, 422)).distance == min(distances([decode(it, 2) for it in pictures]).values())


def test_pictures_that_are_alike_or_alone_are_shown_from_the_top():
    for colours, distance in ((("red", "red"), 0), (("red",), None)):
        view = best_view([*screens((0, 0, 9, 9), *colours)], 390, SPACE)
        assert (view.crop, view.distance) == (Crop(0, 0, 1, 200 / 390), distance)
