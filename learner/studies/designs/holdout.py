"""Does asking beat not asking? All do an elicitation, and half are then offered the fixed default instead."""

from collections.abc import Sequence

from learner.log import Exhibit, Question
from learner.studies.design import Analysis, Debrief, Design
from learner.studies.measures import Panel, difference, share
from learner.studies.people import Person, results_of
from learner.studies.study import Study

ARMS = ("elicited", "default")
SCREENS = 2


def questions(debrief: Debrief) -> list[Question]:
    place = debrief.history.setup.study
    # Whoever has set limits that leave no pack drops out of both arms alike.
    if not (place and place.default and debrief.matches):
        return []
    knobs = place.default if place.arm == "default" else debrief.matches[0].position
    return [
        Question(
            topic="accept",
            prompt="Here is one look. Would you accept it for your product, as it is?",
            cards=[Exhibit(screen=screen, knobs=knobs, role=place.arm) for screen in debrief.screens()[:SCREENS]],
            options={"yes": "Yes, I would accept it", "no": "No, I would ask for changes"},
        )
    ]


def analyse(people: Sequence[Person], study: Study) -> Analysis:
    replies = [reply for sitting in results_of(people) for reply in sitting.on("accept")]
    arms = [share(arm, (it.value == "yes" for it in replies if it.question.cards[0].role == arm)) for arm in ARMS]
    lead = difference("elicited minus default", *arms)
    passed = lead.low > 0
    return Analysis(
        [
            Panel(title="Difference in acceptance", unit="share", measures=(lead,), bar=0),
            Panel(title="Accepted", unit="share", measures=arms),
        ],
        passed,
        "Asking is worth it." if passed else "The elicited pack is not shown to beat the fixed default.",
        tuple(arm.people for arm in arms),
    )


DESIGN = Design(
    "Passes if the elicited pack is accepted clearly more often than the industry's fixed default.",
    80,
    analyse,
    questions,
    ARMS,
)
