"""Baselines that are never stored: the inputs at a git commit, rendered now by the same browser."""

import asyncio
import os
import subprocess
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from core.errors import InputError
from renderer.job import Job
from service.context import Context
from service.goldens.config import Config, read_config
from service.goldens.inputs import Inputs, inputs_of
from service.goldens.shots import shots_of
from worker.renders import Priority


@dataclass(frozen=True)
class Commit:
    context: Context
    jobs: Mapping[str, Job]

    def names(self) -> set[str]:
        return set(self.jobs)

    async def picture(self, name: str) -> bytes | None:
        return await self.context.renders.get(self.jobs[name], Priority.BATCH) if name in self.jobs else None

    async def inputs(self, name: str) -> Inputs | None:
        return await inputs_of(self.context, self.jobs[name])


async def commit_at(context: Context, config: Config, ref: str) -> Commit:
    """The commit's own config is used. Where it has none, today's is applied to its files."""
    with tempfile.TemporaryDirectory(prefix="fourup-") as scratch:
        path = await asyncio.to_thread(_check_out, config.folder, ref, Path(scratch)) / config.path.name
        try:
            earlier = read_config(path) if path.exists() else replace(config, path=path)
            shots = await shots_of(context, earlier, lenient=True)
        except InputError as error:
            raise InputError(f"At {ref}: {str(error).replace(f'{scratch}/tree/', '')}") from None
    if not shots:
        raise InputError(
            f"None of the bundles is in git at {ref}. If they are built, build that commit, and make its baselines "
            "with `fourup golden update --baselines DIR`."
        )
    return Commit(context, {shot.name: shot.job for shot in shots})


def _check_out(folder: Path, ref: str, scratch: Path) -> Path:
    """Write the commit's files through an index of its own, which leaves the repository as it is."""

    def git(place: Path | str, *arguments: str, way_out: str = "") -> str:
        environment = os.environ | {"GIT_INDEX_FILE": str(scratch / "index")}
        command = ["git", "-C", str(place), "-c", "core.sparseCheckout=false", *arguments]
        ran = subprocess.run(command, env=environment, capture_output=True, text=True, errors="replace")
        if ran.returncode:
            said = ran.stderr.strip().removeprefix("fatal: ")
            raise InputError(f"Cannot read {ref!r} from git: {said or way_out}", field="against")
        return ran.stdout.removesuffix("\n")

    top, inside = git(folder, "rev-parse", "--show-toplevel"), git(folder, "rev-parse", "--show-prefix")
    commit = git(
        top,
        *("rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}"),
        way_out="there is no such commit. In a shallow clone, fetch it first.",
    )
    git(top, "read-tree", commit)
    git(top, "checkout-index", "--all", f"--prefix={scratch}/tree/")
    return scratch / "tree" / inside
