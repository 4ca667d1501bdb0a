"""A file of the wrong kind is called what it is."""

import pytest

from mindfray import api
from mindfray.files import dump_encounter, import_characters, parse_encounter, tidy_sheet
from mindfray.systems import find_system


@pytest.mark.parametrize(
    ("data", "filename", "called"),
    [
        (b'<?xml version="1.0"?>\n<ExaltedCharacter/>', "ara.ecg", "an Anathema character"),
        (b"name,willpower\nAra,6\n", "party.csv", "a roster"),
        (b"PK\x03\x04\x00\x00xl/workbook.xml", "party.xlsx", "a roster"),
        (b'{"name": "Ara", "system": {}, "items": []}', "ara.json", "a Foundry character"),
        (b"Name: Ara\nWillpower 6", "ara.txt", "a character's stat block"),
        (b"%PDF-1.7\n", "ara.pdf", "a PDF"),
        (b"\x89PNG\r\n\x1a\n\x00", "ara.png", "a picture"),
    ],
)
def test_opening_what_is_no_encounter(data, filename, called):
    with pytest.raises(api.BadInput, match=f"It is {called}"):
        parse_encounter(data, filename)


def test_fighters_cross_only_between_systems_that_share_a_sheet():
    def imported(example, system):
        text = dump_encounter(api.load(example)).encode()
        return import_characters(text, "old.toml", find_system(system))

    with pytest.raises(api.BadInput, match="another game, Roleplayer Guild"):
        imported("guild-duel", "mindscape")
    assert len(imported("dream-duel", "mindscape")) == 2


@pytest.mark.parametrize("mass", ["1,250.75", "1.250,75", "1,250.75 kg"])
def test_two_marks_leave_no_doubt_about_a_number(mass):
    table = api.load("supermen-duel").to_data()["fighter"][0]
    assert tidy_sheet(find_system("supermen"), table | {"mass": mass}).mass == 1250.75


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("novice", "maybe", "novice should be yes or no (found 'maybe')."),
        ("specialties", [3], "specialties should be a table (found 3)."),
        ("wits", {"a": True}, "wits should be a whole number (found the table a yes)."),
    ],
)
def test_a_wrong_value_is_faulted_in_our_own_words(key, value, words):
    with pytest.raises(api.BadInput) as refusal:
        tidy_sheet(find_system("dream"), {"name": "A", "side": "b", "willpower": 5, key: value})
    assert str(refusal.value) == f"fighter A: {words}"
