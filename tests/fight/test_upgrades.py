"""A plug-in changes, and the fights that its first version saved still open, or say why not."""

import json
import sys
from dataclasses import dataclass, replace
from types import SimpleNamespace
from typing import NamedTuple

import pytest
from pydantic import Field

from mindfray import api, core
from mindfray.core import Upgrade, renamed, supplied
from tests.fight import riddles
from tests.fight.saves_kit import copied_store, exported, meaning, mindfray, stored

pytestmark = pytest.mark.usefixtures("install")
either_format = pytest.mark.parametrize("folder", ["format-1-awkward", "format-2"])


class Temper(NamedTuple):
    vanity: int = 0
    doubt: int = 0


@dataclass(frozen=True, kw_only=True)
class Composed(core.Fighter[riddles.Sheet]):
    sheet: riddles.Sheet
    nerve: int
    composure: int = 1  # It was patience.
    mood: riddles.Mood = riddles.Mood()  # noqa: RUF009


@dataclass(frozen=True, kw_only=True)
class Vain(riddles.Fighter):
    mood: Temper = Temper()  # noqa: RUF009


@dataclass(frozen=True, kw_only=True)
class Hoarse(riddles.Fighter):
    hoarse: bool = True


class Heckling(riddles.Rulings):
    heckling: bool = True


class Harder(riddles.Rulings):
    difficulty: int = 9


class Modest(riddles.Sheet):
    wit: int = Field(1, ge=0, le=3)


class Tome(riddles.Book):
    pages: int = 900


class Learned(riddles.Sheet):
    wit: int = 2
    books: tuple[Tome, ...] = ()


class Cunning(core.Sheet):
    cunning: int = 3  # It was wit.
    nerve: int = 4
    books: tuple[riddles.Book, ...] = ()

    @property
    def wit(self):
        return self.cunning


@dataclass(frozen=True, kw_only=True)
class CunningFighter(riddles.Fighter):
    sheet: Cunning


def edition(*upgrades, **changes):
    return replace(riddles.SYSTEM, upgrades=upgrades, **changes)


@pytest.fixture(params=["store", "export"])
def reopen(request, home):
    def reopen(folder):
        if request.param == "export":
            return api.Fight.restore(exported(folder, "riddles"))
        return stored(copied_store(folder, home), "riddles")

    return reopen


@either_format
def test_an_upgrade_renames_a_state_field_in_every_entry(folder, reopen, install):
    install(edition(Upgrade(state=renamed(patience="composure")), fighter=Composed))
    fight = reopen(folder)
    seen = [fight["Sphinx"].composure]
    for line in ("redo", "undo", "undo", "undo"):
        fight.do(line)
        seen.append(fight["Sphinx"].composure)
    assert seen == [3, 3, 3, 3, 1]


@either_format
def test_upgrades_run_in_order_and_only_on_what_is_older(folder, reopen, install):
    doubled = Upgrade(state=lambda state: state | {"patience": 2 * state["patience"]})
    install(edition(doubled))
    fight = reopen(folder)
    fight.do("set Oedipus patience 5")
    export = fight.export()

    install(edition(doubled, Upgrade(state=renamed(patience="composure")), fighter=Composed))
    for again in (api.Fight(fight._store, fight.id), api.Fight.restore(export)):
        assert (again["Sphinx"].composure, again["Oedipus"].composure) == (6, 5)
        again.do("undo")
        assert (again["Sphinx"].composure, again["Oedipus"].composure) == (6, 2)


def test_an_upgrade_renames_a_trait_and_its_old_default(reopen, install):
    upgrade = Upgrade(sheet=renamed(wit="cunning"))
    install(
        edition(
            upgrade,
            sheet=Cunning,
            fighter=CunningFighter,
            enter=lambda ask, sheet: CunningFighter(sheet=sheet, nerve=sheet.nerve),
        )
    )
    fight = reopen("format-2")
    fight.do("join Tiresias side=party")
    assert [each.sheet.cunning for each in fight.position.fighters] == [5, 1, 1]
    assert [sheet.cunning for sheet in fight.encounter.sheets] == [5, 1]


@either_format
def test_an_upgrade_gives_a_new_switch_its_old_value(folder, reopen, install):
    install(edition(Upgrade(rulings=supplied(heckling=False)), rulings=Heckling))
    fight = reopen(folder)
    assert api.load(fight, {"all.nerve": 1}).rulings.heckling is False
    assert fight.encounter.changed_rulings() == {"heckling": False}


@either_format
def test_an_upgrade_frees_a_fight_from_a_tightened_bound(folder, reopen, install):
    install(edition(sheet=Modest))
    with pytest.raises(api.BadInput, match="Oedipus: wit should be less than or equal to 3"):
        reopen(folder).view()
    capped = Upgrade(sheet=lambda sheet: sheet | {"wit": min(3, sheet.get("wit", 1))})
    install(edition(capped, sheet=Modest))
    assert [each.sheet.wit for each in reopen(folder).position.fighters] == [3, 1]


@either_format
@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"fighter": Composed}, "Oedipus: unknown state key 'patience'"),
        ({"fighter": Vain}, r"Oedipus: .*mood\.pride"),
        ({"sheet": Cunning}, "Oedipus: unknown key 'wit'"),
        (
            {"rulings": Heckling, "upgrades": [Upgrade(rulings=lambda _: 1 / 0)]},
            "upgrade of the rul",
        ),
    ],
)
def test_a_key_that_is_no_longer_known_is_named(folder, reopen, install, changes, cause):
    install(replace(riddles.SYSTEM, **changes))
    with pytest.raises(api.BadInput, match=cause):
        reopen(folder).view()


@pytest.mark.parametrize(
    ("changes", "key"), [({"rulings": Heckling}, "heckling"), ({"fighter": Hoarse}, "hoarse")]
)
def test_no_default_stands_in_for_a_key_that_a_save_lacks(reopen, install, changes, key):
    install(edition(**changes))
    with pytest.raises(api.BadInput, match=f"lacks '{key}', which an upgrade .* must supply"):
        reopen("format-2").view()


def test_a_fight_from_a_newer_version_is_refused(install):
    install(edition(Upgrade()))
    begun = api.Fight.start(api.load(exported("format-2", "riddles")["encounter"]), api.Store())
    install(riddles.SYSTEM)
    for attempt in (
        api.Fight(api.Store(), begun.id).view,
        lambda: api.Fight.restore(begun.export()),
    ):
        with pytest.raises(api.BadInput, match="version 2 of the system 'riddles', which is newer"):
            attempt()


def test_a_latecomer_has_the_defaults_that_the_fight_began_with(reopen, install):
    install(edition(sheet=Learned))
    fight = reopen("format-2")
    fight.do('join {"name": "Late", "side": "foes", "books": [{"title": "Runes"}]}')
    assert (fight["Late"].sheet.wit, fight["Late"].sheet.books[0].pages) == (1, 100)


def test_a_plug_ins_first_fights_keep_the_defaults_that_they_were_first_opened_with(home, install):
    before = meaning(stored(copied_store("format-1-awkward", home), "riddles"))
    install(edition(sheet=Learned, rulings=Harder))
    assert meaning(stored(api.Store(), "riddles")) == before


def test_a_plug_in_may_record_its_first_defaults(reopen, install, tmp_path, monkeypatch):
    sheet = {"tactic": "smart", "targeting": None, "notes": "", "wit": 1, "nerve": 4, "books": []}
    frozen = {
        "rulings": {"values": {"difficulty": 7}},
        "sheet": {"values": sheet, "tables": {"books": {"values": {"pages": 100}}}},
    }
    (tmp_path / "format-1.json").write_text(json.dumps({"riddles": frozen}))
    monkeypatch.setitem(sys.modules, "learned", SimpleNamespace(__file__=tmp_path / "learned.py"))
    monkeypatch.setattr(Learned, "__module__", "learned")
    install(edition(sheet=Learned, rulings=Harder))
    fight = reopen("format-1-awkward")
    assert fight.encounter.rulings.difficulty == 7
    assert (fight["Sphinx"].sheet.wit, fight["Oedipus"].sheet.books[0].pages) == (1, 100)


@either_format
def test_a_fight_whose_system_is_gone_is_exported_and_closes_no_other(folder, home):
    copied_store(folder, home).close()  # These processes have no plug-in.
    assert json.loads(mindfray("export", "riddles-6").stdout) == exported(folder, "riddles")
    refused = mindfray("odds", "riddles-6")
    assert refused.returncode == 2
    assert "Unknown system 'riddles'" in refused.stderr
    assert mindfray("do", "vers-2", "redo").returncode == 0


@either_format
def test_a_fight_that_its_system_cannot_load_is_exported_as_it_was(folder, home, install):
    install(edition(fighter=Composed))
    assert stored(copied_store(folder, home), "riddles").export() == exported(folder, "riddles")
