"""Is best-worst worth its second click? People are assigned at random to it, to picks, or to a fixed design."""

from collections.abc import Sequence

from learner.log import Question
from learner.studies.design import Analysis, Debrief, Design
from learner.studies.measures import Measure, Panel, difference, mean, median, share
from learner.studies.people import Person
from learner.studies.study import Study

ARMS = ("pick", "best_worst", "non_adaptive")
# How far behind picks still counts as no worse. Two equal arms of 30 differ by this much now and then.
COMPLETION_MARGIN, SATISFACTION_MARGIN = 0.1, 0.5
_SCALE = ("Not at all", "Slightly", "Fairly", "Very", "Completely")


def questions(debrief: Debrief) -> list[Question]:
    return [
        Question(
            topic="satisfaction",
            prompt="This is where your choices led. How satisfied are you with it, and with getting here?",
            cards=debrief.cards(debrief.screens()[0], ("result", debrief.profile.vector)),
            options={str(score): label for score, label in enumerate(_SCALE, 1)},
        )
    ]


def analyse(people: Sequence[Person], study: Study) -> Analysis:
    arms = {arm: [it.sitting for it in people if it.arm == arm and not it.sitting.active] for arm in ARMS}
    rounds = [mean(arm, (it.rounds for it in own if it.completed)) for arm, own in arms.items()]
    seconds = [median(arm, (it.seconds for it in own if it.completed)) for arm, own in arms.items()]
    completion = [share(arm, (it.completed for it in own)) for arm, own in arms.items()]
    satisfaction = [
        mean(arm, (int(reply.value) for it in own for reply in it.on("satisfaction"))).within(1, len(_SCALE))
        for arm, own in arms.items()
    ]
    saved = _lead(rounds)
    faults = {
        "does not clearly take fewer rounds": not saved.high < 0,
        "is completed less often": _lead(completion).estimate < -COMPLETION_MARGIN,
        "is not as satisfying": not _lead(satisfaction).estimate >= -SATISFACTION_MARGIN,
    }
    found = [fault for fault, holds in faults.items() if holds]
    control = difference("non-adaptive minus pick", rounds[2], rounds[0])
    return Analysis(
        [
            Panel(title="Difference in rounds", measures=(saved, control), bar=0),
            Panel(title="Rounds to finish", measures=rounds),
            Panel(title="Completed", unit="share", measures=completion),
            Panel(title="Satisfaction, from 1 to 5", measures=satisfaction),
            Panel(title="Median seconds to finish", measures=seconds),
        ],
        not found,
        f"Keep picks: best-worst {' and '.join(found)}." if found else "Best-worst wins.",
        tuple(map(len, arms.values())),
    )


def _lead(by_arm: Sequence[Measure]) -> Measure:
    return difference("best-worst minus pick", by_arm[1], by_arm[0])


DESIGN = Design(
    f"Passes if best-worst takes clearly fewer rounds than picks, with completion at most {100 * COMPLETION_MARGIN:g} "
    f"points lower and satisfaction at most {SATISFACTION_MARGIN:g} lower.",
    90,
    analyse,
    questions,
    ARMS,
)
