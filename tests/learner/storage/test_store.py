from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import sqlalchemy as sql
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from core.database import schema
from core.database.access import FILE, Database
from core.errors import ConflictError, NotFoundError, StoreError
from learner import session
from learner.log import Answer, Setup
from learner.storage.store import Store
from tests.learner.runs import SCREENS, say


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request):
    return request.getfixturevalue("postgres_url") if request.param == "postgresql" else None


@pytest.fixture
def store(tmp_path, url):
    with closing(Store(tmp_path, url)) as store:
        yield store


def begin(store, **setup):
    return store.start(Setup(screens=SCREENS, **setup), session.advance)


def test_stores_that_start_together_share_one_schema(tmp_path, url):
    def use(_):
        with closing(Database(tmp_path, url)) as database, database.transaction() as connection:
            return connection.scalar(sql.text(f"SELECT version_num FROM {schema.VERSION_TABLE}"))

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(use, range(4))) == {schema.REVISION}


def test_another_store_carries_on(store, tmp_path, url):
    history = store.change(begin(store).id, lambda history: say(history, 0, 1))
    with closing(Store(tmp_path, url)) as other:
        assert other.get(history.id) == history


def test_of_racing_answers_one_stands(store):
    id = begin(store).id

    def post(pick):
        try:
            return store.change(id, lambda history: session.answer(history, 1, Answer(pick=pick))).turns[0].answer.pick
        except ConflictError:
            return None

    with ThreadPoolExecutor(8) as pool:
        acknowledged = [pick for pick in pool.map(post, [0, 1, 2, 3] * 2) if pick is not None]
    assert acknowledged == [turn.answer.pick for turn in store.get(id).turns] * 2


def test_a_respondent_links_their_own_earlier_elicitations(store):
    first, _, second = (begin(store, respondent=name) for name in ("r'1; --", "r2", "r'1; --"))
    assert [history.id for history in store.get(second.id).earlier] == [first.id]
    assert store.get(first.id).earlier == ()
    assert second.round.screen != first.round.screen
    assert [log.id for log in store.logs("r'1; --")] == [first.id, second.id]


def test_delete_leaves_nothing(store, tmp_path):
    gone, kept = begin(store, respondent="to-be-forgotten"), begin(store)
    store.delete(gone.id)
    for action in (store.get, store.delete):
        with pytest.raises(NotFoundError):
            action(gone.id)
    with store.transaction() as connection:
        assert not connection.execute(schema.events.select().filter_by(elicitation=gone.id)).all()
    assert not any(b"to-be-forgotten" in path.read_bytes() for path in tmp_path.iterdir())
    assert store.get(kept.id) == kept


def test_an_id_with_a_nul_is_unknown(store):
    with pytest.raises(NotFoundError):
        store.get("a\0b")


def test_the_migrations_build_the_declared_schema(store):
    with store.transaction() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": schema.VERSION_TABLE})
        assert compare_metadata(context, schema.metadata) == []


def test_data_of_a_newer_version_is_refused(tmp_path):
    with closing(Store(tmp_path)) as store:
        id = begin(store).id
        with store.transaction() as connection:
            connection.execute(schema.elicitations.update().values(version=99))
            connection.execute(sql.text(f"UPDATE {schema.VERSION_TABLE} SET version_num = '9999'"))
        with pytest.raises(StoreError, match=r"newer fourup \(format 99\)"):
            store.get(id)
        with pytest.raises(StoreError, match=r"newer fourup \(schema 9999\)"), Database(tmp_path).transaction():
            pass


@pytest.mark.parametrize("address", ["mysql://host/name", "not a url", "sqlite://"])
def test_an_unusable_url_names_its_setting(tmp_path, address):
    with pytest.raises(StoreError, match="FOURUP_DATABASE_URL"):
        Store(tmp_path, address)


def test_a_file_that_is_no_database_is_reported_and_left_alone(tmp_path):
    (tmp_path / FILE).write_text("something else" * 100)
    with closing(Store(tmp_path)) as store, pytest.raises(StoreError, match="not a database"):
        store.get("any")
    assert (tmp_path / FILE).read_text() == "something else" * 100
