import pytest

from core.errors import InputError
from corpus.sites.steps import Step, read_steps


@pytest.mark.parametrize(
    ("text", "step"),
    [
        ("  Click\ttext=Save changes ", Step("click", "text=Save changes")),
        ("fill #name Ada Lovelace", Step("fill", "#name", "Ada Lovelace")),
        ("fill #note it's O'Brien's", Step("fill", "#note", "it's O'Brien's")),
        ('fill form input "say \\"hi\\""', Step("fill", "form input", 'say "hi"')),
        ('fill role=textbox[name="First name"] Ada', Step("fill", 'role=textbox[name="First name"]', "Ada")),
        ("fill form >> input:not(.a .b) Ada", Step("fill", "form >> input:not(.a .b)", "Ada")),
        ("fill #name ''", Step("fill", "#name", "")),
        ("select #country United Kingdom", Step("select", "#country", "United Kingdom")),
        ("press Control+k", Step("press", "", "Control+k")),
        ("press form input Enter", Step("press", "form input", "Enter")),
        ("scroll 600px", Step("scroll", "", "600")),
        ("wait 1.5 s", Step("wait", "", "1500")),
        ("wait 250", Step("wait", "", "250")),
        ("wait .toast", Step("wait", ".toast")),
    ],
)
def test_a_step_is_read_as_people_type_it(text, step):
    assert read_steps([text, " "]) == (step,)


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        (["tap #a"], "does not start with a verb"),
        (["click"], "not complete"),
        (["fill #name"], "not complete"),
        (["wait 61s"], "limit of 60 s"),
        (["click a"] * 101, "limit is 100"),
    ],
)
def test_a_bad_step_is_refused(texts, cause):
    with pytest.raises(InputError, match=cause):
        read_steps(texts)


def test_a_step_is_named_without_what_it_types():
    assert str(*read_steps(["fill #password hunter2"])) == "fill #password"
