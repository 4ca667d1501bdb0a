"""Files past a limit are refused, in a child process whose processor time and memory are capped."""

import re
import subprocess
import sys
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from mindfray.core.errors import TooLarge
from mindfray.files import tidy_encounter

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps need Linux")

CHILD = """
import os, resource, sys
# openpyxl imports NumPy, which reserves memory for each core.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
resource.setrlimit(resource.RLIMIT_AS, (500 << 20, 500 << 20))
from mindfray.core.errors import MindfrayError
from mindfray.files import import_characters, load_encounter, read_limited
from mindfray.systems import find_system
path = sys.argv[1]
try:
    if "fight" in os.path.basename(path):
        load_encounter(path)
    else:
        import_characters(read_limited(path), path, find_system("mindscape"))
    print("accepted")
except MindfrayError as error:
    print(error)
"""
WORKSHEET = "xl/worksheets/sheet1.xml"
FIGHTER = '[[fighter]]\nname = "A"\nside = "a"\n'


def outcome(path):
    done = subprocess.run(
        [sys.executable, "-c", CHILD, path], capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stderr[-2000:]
    assert len(done.stdout) < 1000
    return done.stdout


def entities():
    levels = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))
    return f'<?xml version="1.0"?><!DOCTYPE a [<!ENTITY e0 "ha">{levels}]><a>&e9;</a>'


def aliases():
    return "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1},' * 10}]\n" for n in range(1, 12))


def merges():
    keys = ",".join(f"k{n}: 1" for n in range(10_000))
    return f"a: &a {{{keys}}}\nb:\n" + "- {<<: *a}\n" * 10_000


def workbook(*pieces, compression=ZIP_DEFLATED, claimed=None):
    """A real workbook with its worksheet replaced. `claimed` is a false size for that part."""
    Workbook().save(real := BytesIO())
    with (
        ZipFile(real) as source,
        ZipFile(made := BytesIO(), "w", compression, compresslevel=1) as target,
    ):
        for name in set(source.namelist()) - {WORKSHEET}:
            target.writestr(name, source.read(name))
        with target.open(WORKSHEET, "w") as file:
            for piece in pieces:
                file.write(piece.encode())
        if claimed:
            target.getinfo(WORKSHEET).file_size = claimed
    return made.getvalue()


def echoing_workbook(sheets, height):
    """Many worksheets that are all the same part."""
    with (
        ZipFile(BytesIO(rows("<row/>" * height))) as source,
        ZipFile(made := BytesIO(), "w") as target,
    ):
        for name in source.namelist():
            target.writestr(
                name, re.sub(rb"<sheet .*?/>", lambda tag: tag[0] * sheets, source.read(name))
            )
    return made.getvalue()


def rows(xml):
    namespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    return workbook(f'<worksheet xmlns="{namespace}"><sheetData>{xml}</sheetData></worksheet>')


CASES = {
    "large-fight.toml": (lambda: "#" * 5_000_001, "limit of 5 MB"),
    "long-fight.yaml": (lambda: "a: b\n" * 200_000, "limit of 500,000 characters"),
    "deep-fight.toml": (lambda: "a = " + "[" * 100_000, "32 levels"),
    "dotted-fight.toml": (lambda: "a" + '.a."b"' * 80_000 + " = 1", "32 levels"),
    "deep-fight.json": (lambda: '{"a":' * 500_000, "32 levels"),
    "deep-fight.yaml": (lambda: "[" * 400_000, "32 levels|nesting depth"),
    "aliases-fight.yaml": (aliases, "100,000 values"),
    "merges-fight.yaml": (merges, "100,000 values"),
    "echo-fight.yaml": (lambda: f"a: &a {'x' * 200_000}\nb: [{'*a,' * 50_000}]", "5 MB of text"),
    "wide-fight.json": (lambda: '{"a": [' + "[]," * 1_500_000 + "0]}", "100,000 values"),
    "digits-fight.toml": (lambda: "a = " + "9" * 400_000, "18 digits"),
    "hex-fight.toml": (lambda: "a = 0x" + "f" * 400_000, "18 digits"),
    "digits-fight.json": (lambda: '{"a": ' + "9" * 4_000_000 + "}", "18 digits"),
    "power-fight.yaml": (
        lambda: "system: guild\nfighter: {name: A, damage: 1e999999999}",
        "18 digits",
    ),
    "trait-fight.toml": (
        lambda: f'system = "guild"\n{FIGHTER}endurance = 999999999',
        "equal to 1000",
    ),
    "crowd-fight.toml": (lambda: 'system = "guild"\n' + FIGHTER * 10_000, "can hold 100 fighters"),
    "entities.ecg": (entities, "DOCTYPE"),
    "deep.ecg": (lambda: "<ExaltedCharacter>" + "<a>" * 1_000_000, "32 levels"),
    "wide.ecg": (lambda: "<ExaltedCharacter>" + "<a/>" * 1_000_000, "100,000 values"),
    "bomb.xlsx": (
        lambda: workbook(*[" " * 2**20] * 520),
        "unpacks to more than the limit of 20 MB",
    ),
    "lying.xlsx": (lambda: workbook(*[" " * 2**20] * 520, claimed=100), "damaged"),
    "bzip2.xlsx": (lambda: workbook(" " * 2**20, compression=ZIP_BZIP2), "damaged"),
    "entities.xlsx": (lambda: workbook(entities()), "DOCTYPE"),
    "sheets.xlsx": (lambda: echoing_workbook(5000, 0), "30 worksheets"),
    "tall.xlsx": (lambda: rows('<row r="2000000000"><c><v>1</v></c></row>'), "100,000 values"),
    "wide.xlsx": (lambda: rows('<row><c r="XFD1"><v>1</v></c></row>' * 10_000), "100,000 values"),
    "crowd.csv": (lambda: "name,willpower\n" + "A,5\n" * 20_000, "can hold 100"),
    "cell.csv": (lambda: "name,willpower\n" + "A" * 400_000, "far too long"),
    "long.txt": (lambda: "Melee 3\n" * 20_000, "limit of 100,000 characters"),
    "brackets.txt": (lambda: "Melee " + "(a[" * 33_000, "traits was found"),
    "spaces.txt": (lambda: "a" + " " * 99_000 + "b", "traits was found"),
    "words.txt": (lambda: "Ara\n" + "Melee " * 16_000 + "●", "traits was found|no willpower"),
    "specialties.txt": (lambda: "Ara\nWillpower 5 " + "(a +1)" * 16_000, "accepted"),
    "echo.xlsx": (lambda: echoing_workbook(30, 95_000), "damaged"),
}


@pytest.mark.parametrize("name", CASES)
def test_a_hostile_file_ends_within_the_caps(name, tmp_path):
    make, messages = CASES[name]
    data = make()
    (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
    said = outcome(tmp_path / name)
    assert any(message in said for message in messages.split("|")), said


def test_a_huge_file_is_not_read_to_its_end(tmp_path):
    with (tmp_path / "fight.toml").open("wb") as file:
        file.truncate(2**32)
    assert "limit of 5 MB" in outcome(tmp_path / "fight.toml")


def test_an_external_entity_is_not_read(tmp_path):
    secret = tmp_path / "secret"
    secret.write_text("swordfish")
    (tmp_path / "a.ecg").write_text(
        f'<!DOCTYPE a [<!ENTITY e SYSTEM "{secret.as_uri()}">]>'
        "<ExaltedCharacter>&e;</ExaltedCharacter>"
    )
    assert "DOCTYPE" in outcome(tmp_path / "a.ecg")


def test_a_table_that_holds_itself_is_refused():
    data = {"system": "guild"}
    data["fighter"] = [data]
    with pytest.raises(TooLarge, match="32 levels"):
        tidy_encounter(data)


def test_the_largest_fight_is_within_the_limits():
    cast = [{"name": f"F{n}", "side": f"S{n % 2}", "notes": "x" * 2000} for n in range(100)]
    assert len(tidy_encounter({"system": "guild", "fighter": cast}).sheets) == 100
