"""Mints the shipped packs again, and draws them all in one picture for the docs. Run by scripts/packs."""

import asyncio
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw, ImageFont

from packs.catalogue import Catalogue
from packs.fonts import FONT_DIR
from packs.mint import mint
from packs.pack import Pack
from packs.tokens import MODES
from service.context import Context, open_context
from service.stimuli import StimulusRequest, job_for
from worker.settings import Settings

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "packs.webp"
SCREEN = "fourup__finance"
COLUMNS, WIDTH, HEIGHT, GAP, LABEL = 5, 480, 300, 20, 34


async def tile(context: Context, pack: Pack) -> Image.Image:
    """The light mode, with the dark one beyond a slanted cut."""
    pictures = []
    for mode in MODES:
        request = StimulusRequest(bundle=SCREEN, pack=pack.id, mode=mode, viewport="1200x750", thumbnail=WIDTH)
        pictures.append(Image.open(BytesIO(await context.renders.get(await job_for(context, request)))).convert("RGB"))
    cut = Image.new("L", (4 * WIDTH, 4 * HEIGHT))
    ImageDraw.Draw(cut).polygon([(0, 0), (3.2 * WIDTH, 0), (2.2 * WIDTH, 4 * HEIGHT), (0, 4 * HEIGHT)], 255)
    return Image.composite(pictures[0], pictures[1], cut.reduce(4))


async def draw(packs: tuple[Pack, ...]) -> Image.Image:
    rows = -(-len(packs) // COLUMNS)
    sheet = Image.new("RGB", (GAP + COLUMNS * (WIDTH + GAP), GAP + rows * (LABEL + HEIGHT + GAP)), "#d4d4d4")
    font = ImageFont.truetype(FONT_DIR / "inter" / "Inter-SemiBold.ttf", 22)
    with TemporaryDirectory() as home:
        async with open_context(Settings(home=Path(home))) as context:
            for place, pack in enumerate(packs):
                row, column = divmod(place, COLUMNS)
                left, top = GAP + column * (WIDTH + GAP), GAP + row * (LABEL + HEIGHT + GAP)
                ImageDraw.Draw(sheet).text((left, top), pack.name, "#141414", font)
                sheet.paste(await tile(context, pack), (left, top + LABEL))
    return sheet


def main() -> None:
    catalogue = Catalogue()
    for pack in catalogue.packs():
        catalogue.put(mint(pack.position, pack.brand, pack.name, pack.description), "shipped")
    PICTURE.parent.mkdir(exist_ok=True)
    asyncio.run(draw(catalogue.packs())).save(PICTURE, quality=82)


if __name__ == "__main__":
    main()
