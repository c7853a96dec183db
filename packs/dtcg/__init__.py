"""Packs as design token files: https://www.designtokens.org/tr/2025.10/format/."""

from packs.dtcg.reading import read_pack
from packs.dtcg.validation import Problem, problems
from packs.dtcg.writing import write_pack

SUFFIX = ".tokens.json"

__all__ = ["SUFFIX", "Problem", "problems", "read_pack", "write_pack"]
