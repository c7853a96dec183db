import json
import subprocess

import pytest

from learner.log import Enrolment
from service.clients.listing import ClientSearch, page_of
from service.context import open_context
from service.elicitations.running import open_elicitations
from tests.databases import empty_database, released_home
from tests.learner.runs import say, start
from tests.processes import FOURUP, environment

pytestmark = pytest.mark.anyio


@pytest.fixture(params=["sqlite", "postgres"])
def url(request):
    return empty_database(request.getfixturevalue("postgres_url")) if request.param == "postgres" else None


async def test_clients_are_searched_and_paged_newest_first(settings, url):
    histories = {
        "a": say(start(label="Émile Strauß", context="100% portal", mint=False), 1, 2, "done"),
        "b": say(start(label="Sam", context="console", mint=False), "none", "done"),
        "c": say(start(label="Sam", context="portal"), 1),
        "d": start(label="Sam", study=Enrolment(study="s", kind="holdout")),
    }
    settings = settings.model_copy(update={"database_url": url})
    async with open_context(settings) as context, open_elicitations(context) as elicitations:
        for id, history in histories.items():
            elicitations.store.put(history.log.model_copy(update={"id": id}))

        def found(**search):
            page = page_of(elicitations, ClientSearch(**search))
            return "".join(it.id for it in page.summaries), page.total

        assert (found(), found(limit=1, offset=1), found(offset=2**70)) == (("cba", 3), ("b", 3), ("", 3))
        for words, ids in (("portal SAM", "c"), ("émile strauss", "a"), ("%", "a"), ("_", ""), ("\0", "")):
            assert found(q=words) == (ids, len(ids))
        going, nothing, some = page_of(elicitations, ClientSearch()).summaries
        assert (going.state, going.answered, going.result) == ("open", 1, None)
        assert (nothing.result.learned, nothing.result.levels) == ("nothing", {})
        assert some.result.pack.id == (await elicitations.result(elicitations.store.get("a"))).offers[0].pack.id
        await elicitations.delete("b")
        assert found(q="sam") == ("c", 1)


def test_the_command_lists_and_deletes_the_clients_of_a_released_home(tmp_path, url):
    def fourup(*arguments):
        return subprocess.check_output([FOURUP, "elicitations", *arguments], env=env, text=True)

    env = environment(home=released_home(tmp_path, url), database_url=url)
    listed = json.loads(fourup("list", "--json"))
    client = next(it for it in listed if it["respondent"] and it["result"])
    assert client["id"] in fourup("list", client["respondent"].upper())
    fourup("delete", client["id"])
    assert client["id"] not in fourup("list")
