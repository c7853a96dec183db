"""Mints the shipped packs again, and draws the docs' pictures of packs, knobs and brands. Run by scripts/packs."""

import asyncio
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw, ImageFont

from core.settings import Settings
from packs.catalogue.store import Catalogue
from packs.fonts import FONT_DIR
from packs.held import Held
from packs.knobs import KNOBS, Vector
from packs.minting.mint import MIDDLE, mint
from packs.tokens import MODES
from service.context import Context, open_context
from service.stimuli.jobs import job_for
from service.stimuli.requests import StimulusRequest

IMAGES = Path(__file__).parents[1] / "docs" / "images"
BRANDS = frozendict(Yellow="#ffe600", Lime="#b6ff00", Navy="#001f5b", Black="#000000", Pink="#ff69b4", Teal="#0f766e")
WIDTH, HEIGHT, GAP, LABEL = 480, 300, 20, 34


async def tile(context: Context, chosen: Mapping[str, object]) -> Image.Image:
    """The light mode, with the dark one beyond a slanted cut."""
    pictures = []
    for mode in MODES:
        fields = {"bundle": "fourup__finance", "mode": mode, "viewport": "1200x750", "thumbnail": WIDTH, **chosen}
        job = await job_for(context, StimulusRequest.model_validate(fields))
        pictures.append(Image.open(BytesIO(await context.renders.get(job))).convert("RGB"))
    cut = Image.new("L", (4 * WIDTH, 4 * HEIGHT))
    ImageDraw.Draw(cut).polygon([(0, 0), (3.3 * WIDTH, 0), (2.3 * WIDTH, 4 * HEIGHT), (0, 4 * HEIGHT)], 255)
    return Image.composite(pictures[0], pictures[1], cut.reduce(4))


async def draw(context: Context, name: str, tiles: Mapping[str, Mapping[str, object]], columns: int) -> None:
    rows = -(-len(tiles) // columns)
    sheet = Image.new("RGB", (GAP + columns * (WIDTH + GAP), GAP + rows * (LABEL + HEIGHT + GAP)), "#d4d4d4")
    font = ImageFont.truetype(FONT_DIR / "inter" / "Inter-SemiBold.ttf", 22)
    for place, (label, chosen) in enumerate(tiles.items()):
        row, column = divmod(place, columns)
        left, top = GAP + column * (WIDTH + GAP), GAP + row * (LABEL + HEIGHT + GAP)
        ImageDraw.Draw(sheet).text((left, top), label, "#141414", font)
        sheet.paste(await tile(context, chosen), (left, top + LABEL))
    IMAGES.mkdir(exist_ok=True)
    sheet.save(IMAGES / name, quality=80)


async def main() -> None:
    catalogue = Catalogue()
    for pack in catalogue.packs():
        catalogue.put(mint(pack.position, Held(pack.brand, exact_brand=False), pack.name, pack.description), "shipped")
    levels = {
        f"{name} {knob.levels[level]}": {"knobs": Vector.of({name: level}).over(MIDDLE)}
        for name, knob in KNOBS.items()
        for level in ((0, knob.top) if knob.ordered else (1, 3, 4, 5))
    }
    with TemporaryDirectory() as home:
        async with open_context(Settings(home=Path(home))) as context:
            await draw(context, "packs.webp", {pack.name: {"pack": pack.id} for pack in catalogue.packs()}, 5)
            await draw(context, "knobs.webp", levels, 4)
            await draw(context, "brands.webp", {name: {"brand": it, "knobs": MIDDLE} for name, it in BRANDS.items()}, 3)


if __name__ == "__main__":
    asyncio.run(main())
