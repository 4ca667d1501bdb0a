import pytest

from mindfray.core.errors import BadInput
from mindfray.systems import find_system
from mindfray.web.uploads import systems_to_import_into
from tests.web.test_builder import SAMPLES

MINDSCAPE = find_system("mindscape")


def offered(data, name):
    return systems_to_import_into(data, name, [MINDSCAPE], BadInput("The encounter's own fault"))


@pytest.mark.parametrize("path", sorted(SAMPLES.iterdir()), ids=lambda path: path.name)
def test_a_character_file_is_offered_for_import(path):
    assert offered(path.read_bytes(), path.name) == [MINDSCAPE]


def test_a_roster_is_offered_for_import():
    assert offered(b"name,side,willpower\nAra,party,5\n", "cast.csv") == [MINDSCAPE]


@pytest.mark.parametrize(
    ("data", "name", "told"),
    [
        (b"%PDF-1.7\n\xe2\xe3\xcf\xd3", "ara.pdf", "ara.pdf is a PDF"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "ara.png", "ara.png is a picture"),
        (b"Milk and eggs", "list.txt", "No encounter or character was found in list.txt"),
        (b'[[fighter]]\nname = "Ara"\nwillpower = 5', "no-system.txt", "own fault"),
        (b'{"system": "mindscape", "willpower": 5}', "odd.json", "own fault"),
        (b"title = [", "broken.toml", "own fault"),
    ],
)
def test_anything_else_is_called_what_it_is(data, name, told):
    with pytest.raises(BadInput, match=told):
        offered(data, name)
