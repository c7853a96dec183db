"""Whether a real Tailwind v4 build of an exported pack looks like the stimulus that was chosen. Needs npm.

One page is built with a stock theme and rendered under a pack: that is the stimulus. It is then built with the pack's
export and rendered untouched. The baseline is a build that takes only the export's `:root` and `.dark`.
"""

import argparse
import asyncio
import re
import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path

from core.settings import Settings
from packs.exporting import export
from packs.geometry import radii_around
from packs.pack import Pack
from packs.tokens import COLOURS, MODES, Base, Mode
from renderer.pictures.diff import diff
from service.context import Context, open_context
from service.stimuli.jobs import job_for
from service.stimuli.requests import StimulusRequest

PAGE = Path(__file__).with_suffix(".html")
PACKAGES = ("tailwindcss@4", "@tailwindcss/cli@4")
VIEWPORT = "1280x640"


def stock_theme(pack: Pack) -> str:
    """As `shadcn init` leaves it: colours and a radius, with Tailwind's own shadows, lines, spacing and fonts."""
    light, dark = ({name: tokens[name] for name in COLOURS} for tokens in (pack.base.light, pack.base.dark))
    base = Base(light=light | {"radius": "0.625rem"} | radii_around("0.625rem"), dark=dark)
    return export(replace(pack, base=base, ramps={}), "css")


def build(folder: Path, css: str) -> str:
    (folder / "globals.css").write_text(css.replace('"tailwindcss";', f'"tailwindcss" source(none); @source "{PAGE}";'))
    command = [f"{folder}/node_modules/.bin/tailwindcss", "--input", "globals.css", "--minify"]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


async def picture(context: Context, folder: Path, css: str, mode: Mode, pack: str | None = None) -> bytes:
    (folder / "page.html").write_text(PAGE.read_text().replace("MODE", mode).replace("STYLES", css))
    request = StimulusRequest(bundle="page.html", pack=pack, mode=mode, viewport=VIEWPORT)
    return await context.renders.get(await job_for(context, request, folder))


async def compare(folder: Path, count: int | None, keep: Path | None) -> None:
    async with open_context(Settings(home=folder / "home", redis_url=None)) as context:
        packs = context.catalogue.packs()
        stock = stock_theme(packs[0])
        stock_build = build(folder, stock)
        print("| pack | mode | pixels that differ: export | variables only |\n| --- | --- | --- | --- |")
        for pack in packs[:count]:
            exported = export(pack, "css")
            variables = "".join(re.findall(r"^(?::root|\.dark) \{.*?^\}", exported, re.DOTALL | re.MULTILINE))
            builds = {"export": build(folder, exported), "variables": stock_build + variables}
            for mode in MODES:
                stimulus = await picture(context, folder, stock_build, mode, pack.id)
                pictures = {name: await picture(context, folder, css, mode) for name, css in builds.items()}
                found = [diff(stimulus, one).difference for one in pictures.values()]
                shares = [f"{difference.pixels:,} ({difference.share:.1%})" for difference in found]
                print(f"| {pack.id} | {mode} | {' | '.join(shares)} |", flush=True)
                if keep:
                    for name, data in (pictures | {"stimulus": stimulus}).items():
                        (keep / f"{pack.id}-{mode}-{name}.png").write_bytes(data)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="three packs")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="an existing folder to write the pictures to")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        subprocess.run(["npm", "install", "--silent", "--ignore-scripts", "--prefix", name, *PACKAGES], check=True)
        asyncio.run(compare(Path(name), 3 if options.quick else None, options.keep))


if __name__ == "__main__":
    main()
