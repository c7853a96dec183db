"""Is a result within one level close enough? For each ordered knob, people find a one-level change, then judge it."""

from collections.abc import Sequence
from statistics import fmean

from learner.log import Question
from learner.studies.design import Analysis, Debrief, Design
from learner.studies.measures import Measure, Panel, mean
from learner.studies.people import Person, Sitting, results_of
from learner.studies.study import Study
from packs.knobs import KNOBS

MOST_MINDED = 0.3
GUESS = 1 / 3
_ORDERED = [name for name, knob in KNOBS.items() if knob.ordered]


def questions(debrief: Debrief) -> list[Question]:
    asked, result = [], debrief.profile.vector
    for knob in map(str, debrief.random.permutation(_ORDERED)):
        level = result.levels()[knob]
        changed = debrief.changed(knob, [it for it in (level - 1, level + 1) if 0 <= it <= KNOBS[knob].top])
        if not (changed and (screens := debrief.screens(knob))):
            continue
        same, odd = ("result", result), ("changed", changed)
        asked += [
            Question(
                topic="spot",
                knob=knob,
                prompt="Two of these are the same. Which one is different? Guess if you cannot tell.",
                cards=debrief.cards(screens[0], same, same, odd),
            ),
            Question(
                topic="mind",
                knob=knob,
                prompt="Would it matter to you which of these two you got?",
                cards=debrief.cards(screens[0], same, odd),
                options={"no": "No, either is fine", "yes": "Yes, it would matter"},
            ),
        ]
    return asked


def analyse(people: Sequence[Person], study: Study) -> Analysis:
    trials = [own for sitting in results_of(people) if (own := _trials(sitting))]
    both = [{knob: told * minded for knob, (told, minded) in own.items()} for own in trials]
    overall = (
        _share("Told apart and minded", [fmean(own.values()) for own in both]),
        _share("Told apart", [fmean(told for told, _ in own.values()) for own in trials]),
        _share("Said to matter", [fmean(minded for _, minded in own.values()) for own in trials]),
    )
    by_knob = [_share(knob, [own[knob] for own in both if knob in own]) for knob in _ORDERED]
    passed = overall[0].high < MOST_MINDED
    return Analysis(
        [
            Panel(title="One-level changes, corrected for guessing", unit="share", measures=overall, bar=MOST_MINDED),
            Panel(title="Told apart and minded, by knob", unit="share", measures=by_knob, bar=MOST_MINDED),
        ],
        passed,
        "A result within one level is close enough."
        if passed
        else "One level may be too coarse: people notice such a change, and mind it.",
        len(trials),
    )


def _trials(sitting: Sitting) -> dict[str | None, tuple[float, bool]]:
    """By knob: a score for finding the change, which averages 0 over guesses, and whether it was minded."""
    return {
        spot.question.knob: (((spot.role == "changed") - GUESS) / (1 - GUESS), mind.value == "yes")
        for spot, mind in zip(sitting.on("spot"), sitting.on("mind"), strict=False)
    }


def _share(label: str, scores: list[float]) -> Measure:
    return mean(label, scores).within(0, 1)


DESIGN = Design(
    f"Passes if clearly under {MOST_MINDED:.0%} of one-level changes to a person's result are both told apart and "
    "minded.",
    20,
    analyse,
    questions,
)
