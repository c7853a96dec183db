"""How faint is each knob on the built-in screen that shows it least, at each viewport and in each mode?"""

import argparse
import asyncio
import sys
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from core.settings import Settings
from packs.knobs import KNOBS
from packs.tokens import MODES
from renderer.pictures.distance import VISIBLE
from service.context import open_context
from service.sets.control import distance_between, ends
from service.stimuli.jobs import job_for
from service.stimuli.requests import StimulusRequest
from worker.renders import Priority


async def run(viewports: list[str], home: Path) -> int:
    faintest = []
    async with open_context(Settings(home=home, deadline=120)) as context:
        for viewport, mode in product(viewports, MODES):
            found = []
            for entry in context.corpus.page(builtin=True).entries:
                job = await job_for(context, StimulusRequest(bundle=entry.id, viewport=viewport, mode=mode))
                for knob in [entry.isolates] if entry.isolates else KNOBS:
                    found.append((await distance_between(context, ends(job, knob), Priority.BATCH), knob, entry.id))
            faintest.append(min(found)[0])
            print("{} {}: {:g}, for {} on {}".format(viewport, mode, *min(found)), flush=True)
    return int(min(faintest) < VISIBLE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("viewports", nargs="*", default=["320x320", "390x844", "768x1024", "1440x900"])
    with TemporaryDirectory() as home:
        sys.exit(asyncio.run(run(parser.parse_args().viewports, Path(home))))


if __name__ == "__main__":
    main()
