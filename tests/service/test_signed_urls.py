import pytest

from core.errors import DamagedError, NotFoundError
from packs.knobs import Vector
from renderer.job import Job, Look
from service.sets.contact_sheets import Sheet
from service.signed_urls import Recipe, Signer

JOB = Job(bundle="ab" * 32, look=Look(knobs=Vector(radius=1.33), brand="#2563eb", mode="dark"))
NAME = Signer("one").sign(Recipe(JOB, "browser-1"), "png")


def test_a_name_gives_its_recipe_back():
    assert Signer("one").read(Job, NAME) == (JOB, "browser-1")


@pytest.mark.parametrize(
    "name", ["", "..", "é.png", NAME[1:], "A" + NAME, NAME.replace(".png", ".html"), NAME + ".png"]
)
def test_a_changed_name_is_refused(name):
    with pytest.raises(NotFoundError, match="did not sign"):
        Signer("one").read(Job, name)


@pytest.mark.parametrize(("secret", "kind"), [("other", Job), ("one", Sheet)])
def test_a_name_holds_under_its_own_secret_and_purpose_alone(secret, kind):
    with pytest.raises(NotFoundError):
        Signer(secret).read(kind, NAME)


def test_an_emptied_secret_signs_nothing(settings):
    Signer.of(settings)
    (settings.home / "secret").write_text("\n")
    with pytest.raises(DamagedError, match="restore the file"):
        Signer.of(settings)


def test_processes_that_share_a_home_share_a_private_secret(settings):
    name = Signer.of(settings).sign(Recipe(JOB, "browser-1"), "png")
    assert Signer.of(settings).read(Job, name).subject == JOB
    assert (settings.home / "secret").stat().st_mode & 0o077 == 0
