"""The eight studies, in the order in which they are best run."""

from collections.abc import Mapping

from learner.studies.design import Design
from learner.studies.designs import correlation, formats, fragments, holdout, neighbours, size, stability, tolerance

DESIGNS: Mapping[str, Design] = frozendict(
    tolerance=tolerance.DESIGN,
    stability=stability.DESIGN,
    correlation=correlation.DESIGN,
    size=size.DESIGN,
    format=formats.DESIGN,
    neighbours=neighbours.DESIGN,
    holdout=holdout.DESIGN,
    fragments=fragments.DESIGN,
)
