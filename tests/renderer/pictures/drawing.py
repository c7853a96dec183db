"""Small drawn pictures, for the tests of distances and diffs."""

import io

from PIL import Image


def picture(ground="#ffffff", *boxes, size=(200, 120)):
    """Each box is (colour, x, y, width, height)."""
    image = Image.new("RGB", size, ground)
    for colour, x, y, width, height in boxes:
        image.paste(colour, (x, y, x + width, y + height))
    image.save(encoded := io.BytesIO(), "png")
    return encoded.getvalue()
