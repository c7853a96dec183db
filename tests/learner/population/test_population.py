from contextlib import closing

import numpy as np
import pytest

from core.errors import InputError
from learner.log import Setup
from learner.model.prior import default_prior
from learner.model.space import EXISTS, LEVELS, NAMES, ORDERED
from learner.population.fitting import fit, likelihoods
from learner.population.score_list import MAX_BYTES, file_of, read_scores
from learner.population.scoring import prior_from_scores, stimuli_to_score
from learner.population.stored import Fit, current_fit, use_fit
from learner.simulation.studies.populations import Tastes
from learner.simulation.studies.rehearsal import play
from learner.simulation.studies.savings import POPULATIONS
from learner.storage.store import Store
from tests.learner.runs import SCREENS, say, start

STIMULI = stimuli_to_score(["one", "two"], 200)
RADIUS, CHROMA = (ORDERED.index(NAMES.index(name)) for name in ("radius", "chroma"))


def known(tastes, count):
    """The likelihoods of people whose ideals are known exactly."""
    return [(np.equal.outer(tastes.client([0, it]).ideal, LEVELS) + 1e-6) * EXISTS for it in range(count)]


def correlations(prior):
    spread = np.sqrt(np.diagonal(prior.covariance))
    return (prior.covariance / np.outer(spread, spread))[np.triu_indices(len(spread), 1)]


def test_many_people_give_their_mean_and_correlation_and_a_few_are_shrunk():
    tastes = Tastes(correlation=0.6, alike=0.3)
    many, few = (fit(known(tastes, count), default_prior(), "") for count in (500, 3))
    assert many.mean == pytest.approx(0.3 * np.array([0.6, -0.4, -0.8, -0.6, 0.5, -0.7]), abs=0.1)
    assert correlations(many) == pytest.approx(0.6, abs=0.15)
    assert many.typography[0] == pytest.approx(0.3 + 0.7 / 6, abs=0.06)
    assert np.abs(few.mean).max() < np.abs(many.mean).max()
    assert correlations(few).mean() < correlations(many).mean() / 2


def test_a_fitted_prior_saves_other_clients_rounds():
    def runs(prior, numbers):
        return [
            play(Setup(screens=SCREENS, seed=it, prior=prior), POPULATIONS["much alike"], [0, it]) for it in numbers
        ]

    before = runs(default_prior(), range(25))
    after = runs(fit(likelihoods(it.log for it in before), default_prior(), ""), range(25, 37))
    assert np.mean([len(it.answered) for it in after]) < np.mean([len(it.answered) for it in before]) - 1


def test_a_respondent_counts_once_and_a_bare_start_not_at_all():
    ann = say(start(respondent="ann"), 0, 1, 2).log
    assert len(likelihoods([ann, ann, say(start(), 0).log])) == 1


def test_the_latest_fit_is_the_one_in_use_in_postgresql(postgres_url, tmp_path):
    with closing(Store(tmp_path, postgres_url)) as store:
        for people in (7, 0):
            use_fit(store, Fit(people=people))
            assert current_fit(store) == Fit(people=people)


def test_scores_tilt_the_prior_by_knob_and_neither_screens_nor_noise_do():
    noise = np.random.default_rng(0).normal(size=len(STIMULI)) + [50 * (it.screen == "one") for it in STIMULI]
    signal = [it.knobs.radius - it.knobs.chroma + 3 * (it.knobs.typography == 2) for it in STIMULI]
    prior, explained = prior_from_scores(list(zip(STIMULI, noise + signal, strict=True)))
    assert prior.mean[RADIUS] > 0.3 > -0.3 > prior.mean[CHROMA] and np.argmax(prior.typography) == 2
    assert explained > 0.7
    prior, explained = prior_from_scores(list(zip(STIMULI, noise, strict=True)))
    assert np.abs(prior.mean).max() < 0.1 and explained < 0.1
    for scored, cause in ((STIMULI[:59], "at least 60"), (STIMULI, "do not differ")):
        with pytest.raises(InputError, match=cause):
            prior_from_scores([(it, 1.0) for it in scored])


@pytest.mark.parametrize(
    "text",
    [
        "file,score\n{0},4.5\n{1},-1\n",
        "\ufeffScores\r\n\r\nScore; File\r\n4,5;C:\\run\\{0}\r\n;\r\n\N{MINUS SIGN}1;{1}\r\nn/a;{2}\r\n",
        "file\tmodel\tscore\n{0}\ta\t4\n{0}\tb\t5\n{1}\ta\t-100%\n",
    ],
)
def test_a_list_is_read_as_people_save_it(text):
    assert read_scores(text.format(*map(file_of, STIMULI)).encode()) == [(STIMULI[0], 4.5), (STIMULI[1], -1)]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"file,mark\n", "no header"),
        (b"file,score\na-0000000.png,good\n", "Line 2.*not a score"),
        (b"file,score\na-0000000.png,4,5\n", "Line 2.*decimal comma"),
        (b'file,score\na-0000000.png,"1,234"\na-0000001.png,900\n', "decimals or thousands"),
        (b"file,score\na-9000000.png,1\n", "level that does not exist"),
        (b"file,score\nTotal,1\n", "not the name of a picture"),
        ("file,score".encode("utf-16"), "not UTF-8"),
        pytest.param(bytes(MAX_BYTES + 1), "at most 20 MB", id="large"),
    ],
)
def test_a_bad_list_names_its_fault(data, cause):
    with pytest.raises(InputError, match=cause):
        read_scores(data)
