"""A simulation study as Markdown."""

from collections.abc import Iterable, Sequence

from learner.model.choice import WRONG_CLICKS
from learner.simulation.clients import RULES
from learner.simulation.study import JUDGED_FROM, Result, Study
from learner.simulation.trial import ARMS, Arm

NAMES: frozendict[Arm, str] = frozendict(
    {
        "pick": "pick",
        "best_worst": "best-worst",
        "non_adaptive": "non-adaptive",
        "most_entropy": "most entropy",
        "random_sets": "random sets",
        "fixed_pack": "fixed pack",
    }
)
_COLUMNS = (
    *(f"regret at {rounds}" for rounds in (8, 10, 12)),
    "within one level",
    "median stop",
    "intervals hold",
    "catalogue pack",
    "minted pack",
)


def main_results(study: Study) -> list[Result]:
    return [it for it in study.results if (it.error, it.rule) == (WRONG_CLICKS, "nearest")]


def by_error(study: Study) -> list[Result]:
    results = [it for it in study.results if it.rule == "nearest" and it.arm in ARMS]
    return sorted(results, key=lambda it: (ARMS.index(it.arm), it.error))


def by_rule(study: Study) -> list[Result]:
    results = [it for it in study.results if it.error == WRONG_CLICKS and it.arm in ARMS]
    return sorted(results, key=lambda it: (ARMS.index(it.arm), list(RULES).index(it.rule)))


def has_sweeps(study: Study) -> bool:
    return len(study.results) > len(main_results(study))


def markdown(study: Study) -> str:
    main = {it.arm: it for it in main_results(study)}
    verdicts = ((it.claim, f"{it.measured:g}", "met" if it.met else "missed") for it in study.targets)
    parts = [
        f"# {study.clients} simulated clients, seed {study.seed}",
        f"These are simulations, not people. Regret at 12 rounds has a standard error of about "
        f"{main['pick'].standard_error[12]:.3f}. The last four columns are taken where the elicitation stops.",
        f"## At {WRONG_CLICKS:.0%} wrong clicks",
        table(("arm", *_COLUMNS), ((NAMES[it.arm], *_cells(it)) for it in main.values())),
        table(("target", "measured", "verdict"), verdicts),
        f"At 10 rounds, picks have {main['pick'].regret[10] / max(main['most_entropy'].regret[10], 1e-9):.0%} of the "
        "most-entropy baseline's regret. The goal is 50%.",
    ]
    if study.clients < JUDGED_FROM:
        parts.append(f"With fewer than {JUDGED_FROM} clients, a missed target does not fail the run.")
    if has_sweeps(study):
        errors = ((NAMES[it.arm], f"{it.error:.0%}", *_cells(it)) for it in by_error(study))
        rules = ((NAMES[it.arm], it.rule, *_cells(it)) for it in by_rule(study))
        parts += [
            "## By error rate",
            table(("arm", "wrong clicks", *_COLUMNS), errors),
            "## By choice rule",
            "\n".join(f"- `{rule}` {meaning}." for rule, meaning in RULES.items()),
            table(("arm", "rule", *_COLUMNS), rules),
        ]
    return "\n\n".join(parts) + "\n"


def _cells(result: Result) -> list[str]:
    cells = [*(f"{result.regret[rounds]:.3f}" for rounds in (8, 10, 12)), f"{result.within_one_level:.0%}"]
    if not (it := result.stopping):
        return [*cells, "", "", "", ""]
    return [*cells, f"{it.median:g}", f"{it.coverage:.0%}", f"{it.catalogue_regret:.3f}", f"{it.minted_regret:.3f}"]


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))
