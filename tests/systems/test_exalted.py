from itertools import product

import pytest

from mindfray.api import load
from mindfray.core.errors import BadInput
from mindfray.systems.exalted.dice import BOTCH, Pool, Successes
from tests.kit import encounter_of


def sheet(system="mindscape", **traits):
    fighters = [
        {"name": "A", "side": "a", "willpower": 5} | traits,
        {"name": "B", "side": "b", "willpower": 5},
    ]
    return encounter_of(system, *fighters).sheets[0]


# Published at https://ohmnibus.net/wiki/index.php?n=Qdr.Exal
@pytest.mark.parametrize(
    ("faces", "result"), [([7, 10, 1, 2, 8], 4), ([6, 4, 2, 6, 5], 0), ([2, 1, 3, 2, 6], BOTCH)]
)
def test_published_rolls(faces, result):
    assert Pool(5).read(faces) == result


# Published at https://anydice.com/articles/exalted2/
@pytest.mark.parametrize("dice", range(1, 11))
def test_a_botch_is_likelier_than_a_plain_failure_from_four_dice_up(dice):
    chances = Pool(dice).chances()
    assert (chances[BOTCH] > chances[0]) == (dice >= 4)


@pytest.mark.parametrize("dice", [Pool(3), Pool(3, False), Successes(3), Successes(3, False)])
def test_the_listed_chances_are_those_of_every_set_of_faces(dice):
    results = [dice.read(faces) for faces in product(range(1, 11), repeat=3)]
    assert dice.chances() == pytest.approx(
        {each: results.count(each) / 1000 for each in set(results)}
    )


def test_damage_dice_neither_double_nor_botch():
    assert Successes(2, tens_double=False).read([10, 7]) == 2
    assert Successes(2, tens_double=False).read([1, 2]) == 0


# Published at http://exalted.xi.co.nz/wiki/Sabis/TwiceClashingLightning
def test_a_published_solars_motes():
    solar = sheet(essence=5, willpower=8, compassion=1, conviction=3, temperance=1, valor=5)
    assert (solar.personal_motes, solar.peripheral_motes, solar.mote_pool) == (23, 53, 76)


def test_mortals_have_no_motes_unless_the_sheet_gives_some():
    assert sheet(kind="mortal").mote_pool == 0
    assert sheet(kind="mortal", motes=10).mote_pool == 10


@pytest.mark.parametrize("system", ["mindscape", "dream"])
def test_a_sheet_takes_both_editions_and_high_ratings(system):
    both = sheet(
        system, brawl=1, endurance=2, integrity=3, war=4, strength=12, kind="Dragon-Blooded"
    )
    assert (both.brawl, both.war, both.strength, both.kind) == (1, 4, 12, "dragon_blooded")


@pytest.mark.parametrize(
    ("written", "kind"),
    [
        ("Lunar Exalt", "lunar"),
        ("Terrestrial Exalted", "dragon_blooded"),
        ("exalt", "solar"),
        ("Heroic mortal", "mortal"),
        ("demon", "spirit"),
    ],
)
def test_a_kind_goes_by_other_names(written, kind):
    assert sheet(kind=written).kind == kind


def test_an_ability_goes_by_other_spellings():
    fighter = {
        "name": "Ara",
        "side": "a",
        "willpower": 5,
        "focus": "Socialise",
        "socialise": 3,
        "crafts": 2,
    }
    ara = load(
        {"system": "mindscape", "fighter": [fighter, fighter | {"name": "Bo", "side": "b"}]}
    ).sheets[0]
    assert (ara.focus, ara.socialize, ara.craft) == ("socialize", 3, 2)


def test_marital_arts_is_martial_arts():
    assert sheet("dream", ability="Marital Arts").ability == "martial_arts"
    assert sheet(focus="Marital Arts").focus == "martial_arts"


@pytest.mark.parametrize(
    ("traits", "complaint"),
    [
        ({"valor": 0}, "valor"),
        ({"current_willpower": 6}, "can't be more than willpower"),
        ({"current_willpower": 0}, "must start standing"),
        ({"focus": "mele"}, "Did you mean 'melee'"),
    ],
)
def test_a_bad_sheet_is_refused(traits, complaint):
    with pytest.raises(BadInput, match=complaint):
        sheet(**traits)
