"""Whether an app that was built with an exported pack looks like the stimulus that was chosen.

Give two builds of one app: as it was, and with the pack applied. The first is rendered under the pack, which is the
stimulus, and the second untouched.
"""

import argparse
import asyncio
from itertools import product
from pathlib import Path

from core.settings import read_settings
from packs.pack import slug_of
from packs.tokens import MODES
from renderer.pictures.diff import diff
from service.context import open_context
from service.stimuli.jobs import job_for
from service.stimuli.requests import StimulusRequest


async def compare(options: argparse.Namespace) -> None:
    async with open_context(read_settings()) as context:
        print("| page | mode | pixels that differ |\n| --- | --- | --- |")
        for path, mode in product(options.path or [None], MODES):
            pictures = {}
            for name, bundle, pack in (("stimulus", options.before, options.pack), ("build", options.after, None)):
                request = StimulusRequest(bundle=bundle, path=path, pack=pack, mode=mode)
                pictures[name] = await context.renders.get(await job_for(context, request, Path.cwd()))
            found = diff(pictures["stimulus"], pictures["build"])
            print(f"| {path or '/'} | {mode} | {found.difference.share:.2%} |", flush=True)
            for name, data in (pictures | {"changes": found.overlay()}).items() if options.keep else ():
                (options.keep / f"{options.pack}-{slug_of(path or 'index')}-{mode}-{name}.png").write_bytes(data)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("before", help="the built app, as it was")
    parser.add_argument("after", help="the same app, built with the pack")
    parser.add_argument("--pack", required=True)
    parser.add_argument("--path", action="append", metavar="/ROUTE", help="a page to compare; may be repeated")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="an existing folder to write the pictures to")
    asyncio.run(compare(parser.parse_args()))


if __name__ == "__main__":
    main()
