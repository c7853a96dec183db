from dataclasses import replace

import pytest

from core.database.access import Database
from core.errors import DamagedError, InputError, NotFoundError
from packs.catalogue.store import Catalogue
from packs.colour.maths import from_oklch
from packs.dtcg import write_pack
from packs.gates import check
from packs.gates.tones import ramp_failures
from packs.held import Held
from packs.knobs import KNOBS, Vector
from packs.minting.mint import mint, rebuilt
from packs.theme.resolving import resolve
from packs.tokens import MODES, Base
from tests.packs.edits import SOUND

SHIPPED = Catalogue().packs()


def test_thirty_packs_ship_and_between_them_have_every_level():
    assert len({pack.position for pack in SHIPPED}) == len({pack.description for pack in SHIPPED}) == 30
    for name, knob in KNOBS.items():
        assert {pack.position.levels()[name] for pack in SHIPPED} == set(range(knob.top + 1))


@pytest.mark.parametrize("pack", SHIPPED, ids=lambda pack: pack.id)
def test_a_shipped_pack_passes_and_is_what_its_position_gives(pack):
    source = Catalogue().source(pack.id)
    assert check(pack, source=source).failures == ()
    fresh = mint(pack.position, Held(pack.brand, exact_brand=False), pack.name, pack.description)
    assert write_pack(fresh).encode() == source, "Run scripts/packs."


@pytest.mark.parametrize("mode", MODES)
def test_a_minted_pack_is_the_stimulus_at_its_vector(mode):
    pack = mint(Vector(contrast=0.7, radius=3.4, shadow=2.2, chroma=3.1), Held("tomato"))
    assert (
        resolve(pack.base, Vector(), None, mode).tokens == resolve(Base(), pack.position, Held("tomato"), mode).tokens
    )


def test_the_same_wish_mints_the_same_pack():
    assert mint(Vector(radius="round"), Held("RED")) == mint(Vector(radius=3), Held("#f00"))
    assert mint(Vector(radius=3), Held("red")).id != mint(Vector(radius=3), Held("blue")).id


def test_minted_ramps_are_even_and_hold_the_primary():
    for step, hue in enumerate(range(0, 360, 9)):
        pack = mint(Vector(contrast=step % 5, chroma=step // 5 % 5), Held(from_oklch(0.6, 0.1, hue)))
        assert pack.base.light["primary"] in pack.ramps["brand"].values()
        assert not [failure for ramp in pack.ramps.items() for failure in ramp_failures(*ramp)]


def test_a_rebuilt_pack_changes_colour_and_keeps_its_shapes():
    pack = rebuilt(SOUND, Held("seagreen"))
    assert pack.id == "sound-in-2e8b57"
    assert pack.base == mint(SOUND.position, Held("seagreen")).base != SOUND.base


@pytest.mark.parametrize(("shelf", "recommended"), [("own", True), ("draft", False), ("offer", False)])
def test_every_shelf_is_found_and_only_own_packs_are_recommended(tmp_path, shelf, recommended):
    Catalogue(Database.at(tmp_path)).put(SOUND, shelf)
    assert Catalogue(Database.at(tmp_path)).get(" SOUND ").base.light["primary"] == SOUND.base.light["primary"]
    assert ("sound" in {pack.id for pack in Catalogue(Database.at(tmp_path)).packs()}) == recommended


def test_a_name_in_use_is_not_taken_silently(tmp_path):
    catalogue, other = Catalogue(Database.at(tmp_path)), replace(SOUND, description="Another.")
    catalogue.put(SOUND, "own")
    catalogue.require_free(SOUND)
    catalogue.require_free(other, replace=True)
    with pytest.raises(InputError, match="--replace"):
        catalogue.require_free(other)
    with pytest.raises(InputError, match="ships with fourup"):
        catalogue.require_free(SHIPPED[0], replace=True)
    catalogue.put(other, "own")
    assert catalogue.get("sound").description == "Another."


@pytest.mark.parametrize("name", ["graphit", "", "../library/x", "x" * 500, "\0"])
def test_an_unknown_name_is_not_found(tmp_path, name):
    with pytest.raises(NotFoundError, match="Did you mean graphite" if name == "graphit" else "packs list"):
        Catalogue(Database.at(tmp_path)).get(name)


def test_a_damaged_file_costs_only_those_who_ask_for_it(tmp_path):
    database = Database(tmp_path)
    database.files("packs").put("torn.tokens.json", write_pack(SOUND).encode()[:500])
    catalogue = Catalogue(database)
    assert catalogue.packs() == SHIPPED
    with pytest.raises(DamagedError, match=r"torn\.tokens\.json") as raised:
        catalogue.get("torn")
    assert str(tmp_path) not in str(raised.value)
    catalogue.remove("torn")
    assert "torn" not in catalogue.ids()


def test_a_copied_file_is_a_pack_under_its_own_name(tmp_path):
    copy = replace(SHIPPED[0], description="Edited.")
    (tmp_path / "packs").mkdir()
    (tmp_path / "packs/Acme Brand.tokens.json").write_text(write_pack(copy))
    catalogue = Catalogue(Database.at(tmp_path))
    assert [pack.id for pack in catalogue.on("own")] == ["acme-brand"]
    assert catalogue.get("acme-brand").description == "Edited."
