"""Are whole screens as easy to judge as fragments? Each person judges the same change to each knob on both."""

from collections.abc import Sequence
from statistics import fmean

from learner.log import Question
from learner.studies.design import Analysis, Debrief, Design
from learner.studies.measures import Panel, mean
from learner.studies.people import Person, Sitting, results_of
from learner.studies.study import Study
from packs.knobs import KNOBS

KNOB_MARGIN = 0.25  # Among seven knobs, one would often look clearly better by chance alone.
_OPTIONS = frozendict(
    a_sure=("A, for sure", 1.0),
    a=("A, I think", 0.5),
    unsure=("I cannot say", 0.0),
    b=("B, I think", 0.5),
    b_sure=("B, for sure", 1.0),
)


def questions(debrief: Debrief) -> list[Question]:
    asked, result = [], debrief.profile.vector
    for name, knob in KNOBS.items():
        own, farthest = result.levels()[name], 2 if knob.ordered else knob.top
        changed = debrief.changed(name, [level for level in range(knob.top + 1) if 1 <= abs(level - own) <= farthest])
        places = {"screen": debrief.screens(name), "fragment": debrief.screens(name, fragment=True)}
        if changed and all(places.values()):
            asked += [
                Question(
                    topic=topic,
                    knob=name,
                    prompt="Which do you prefer, and how sure are you?",
                    cards=debrief.cards(screens[0], ("result", result), ("changed", changed)),
                    options={value: label for value, (label, _) in _OPTIONS.items()},
                )
                for topic, screens in places.items()
            ]
    return [asked[at] for at in debrief.random.permutation(len(asked))]


def analyse(people: Sequence[Person], study: Study) -> Analysis:
    pairs = [own for sitting in results_of(people) if (own := _confidence(sitting))]
    gains = [{knob: fragment - screen for knob, (screen, fragment) in own.items()} for own in pairs]
    overall = mean("All knobs", (fmean(own.values()) for own in gains)).within(-1, 1)
    by_knob = [mean(name, (own[name] for own in gains if name in own)).within(-1, 1) for name in KNOBS]
    levels = [
        mean(label, (fmean(both[side] for both in own.values()) for own in pairs)).within(0, 1)
        for side, label in enumerate(("Whole screens", "Fragments"))
    ]
    hard = [it.label for it in by_knob if it.low > KNOB_MARGIN]
    passed = not (overall.low > 0 or hard)
    return Analysis(
        [
            Panel(title="Confidence gained on fragments", measures=(overall,), bar=0),
            Panel(title="Confidence gained, by knob", measures=by_knob, bar=KNOB_MARGIN),
            Panel(title="Confidence, from 0 to 1", measures=levels),
        ],
        passed,
        "Fragments are not clearly easier to judge, so whole screens stay."
        if passed
        else f"Whole screens fail: fragments are easier to judge{' for ' * bool(hard)}{', '.join(hard)}.",
        len(pairs),
    )


def _confidence(sitting: Sitting) -> dict[str, tuple[float, float]]:
    """By knob: on the whole screen, and on the fragment."""
    screen, fragment = (
        {reply.question.knob: _OPTIONS[reply.value][1] for reply in sitting.on(topic)}
        for topic in ("screen", "fragment")
    )
    return {name: (screen[name], fragment[name]) for name in KNOBS if name in screen and name in fragment}


DESIGN = Design(
    "Whole screens fail if people are clearly surer of their choice on fragments: over all knobs, or by more than "
    f"{KNOB_MARGIN:g} on any one.",
    20,
    analyse,
    questions,
)
