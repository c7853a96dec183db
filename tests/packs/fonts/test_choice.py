import pytest

from core.errors import MissingFontError
from packs.fonts.choice import choose
from packs.tokens import Base


def base(stack, token="font-sans"):
    return Base(light={token: stack})


@pytest.mark.parametrize(
    ("stack", "added", "drawn", "note"),
    [
        ("poppins, sans-serif", [], '"Poppins", sans-serif', None),
        ("Montserrat Variable", [], '"Montserrat"', None),
        ("system-ui", [], '"Inter", system-ui', None),
        ("Dm Sans, serif", ["DM Sans"], '"DM Sans", serif', None),
        ("Roboto", ["Roboto"], '"Roboto"', None),
        ("Georgia", [], '"Literata"', "Georgia is missing, so Literata stands in"),
        ("Acme, Nunito, serif", [], '"Nunito", serif', "Acme is missing, so the theme's fallback Nunito is used."),
        (
            "Acme, monospace",
            [],
            '"JetBrains Mono", monospace',
            "fallback monospace is used (drawn with JetBrains Mono)",
        ),
    ],
)
def test_the_first_family_that_is_here_is_used_and_any_other_than_the_first_is_reported(stack, added, drawn, note):
    choice = choose(base(stack), added)
    assert choice.base == base(drawn)
    assert [note in sentence for sentence in choice.notes] == ([True] if note else [])


def test_a_missing_font_is_refused_with_its_name_and_the_command():
    with pytest.raises(MissingFontError, match=r"Acme Sans.*fourup fonts add"):
        choose(base("Acme Sans, Acme Old"), [])


@pytest.mark.parametrize(
    ("token", "family", "stand_in"),
    [
        ("font-sans", "Acme", "Inter"),
        ("font-mono", "Acme", "JetBrains Mono"),
        ("font-heading", "Lora", "Playfair Display"),
    ],
)
def test_a_stand_in_is_of_the_same_kind(token, family, stand_in):
    choice = choose(base(family, token), [], stand_in=True)
    assert (choice.base, choice.missing) == (base(f'"{stand_in}"', token), (family,))
    assert f"{stand_in} stands in" in choice.notes[0]
