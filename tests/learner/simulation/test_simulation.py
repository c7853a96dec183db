import numpy as np
import pytest

from learner.simulation.clients import Client
from learner.simulation.study import Condition, conditions, simulate
from packs.catalogue.store import Catalogue
from tests.learner.runs import start


@pytest.fixture(scope="module")
def study():
    return simulate(conditions(sweeps=False), Catalogue().packs(), clients=30, seed=1)


def test_better_questions_leave_less_regret(study):
    regret = {it.arm: np.mean(it.regret[8:]) for it in study.results}
    assert regret["best_worst"] < regret["pick"] < regret["most_entropy"] < regret["fixed_pack"]
    assert regret["pick"] < min(regret["non_adaptive"], regret["random_sets"]) < regret["fixed_pack"]


def test_a_minted_pack_is_nearer_than_the_catalogue(study):
    stopping = study.results[0].stopping
    assert stopping.minted_regret < stopping.catalogue_regret


def test_clients_who_click_at_random_miss_the_targets():
    study = simulate([Condition(arm="pick", error=0.75)], Catalogue().packs(), clients=8, seed=1)
    assert not study.targets[0].met
    assert study.model_copy(update={"clients": 500}).failed


def test_a_client_errs_at_its_rate():
    round, client = start().round, Client.draw(3, 0.25)
    picks = np.bincount([client.answer(round).pick for _ in range(1000)])
    assert picks.max() == pytest.approx(750, abs=45)
