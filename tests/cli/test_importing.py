"""An import's warnings reach the terminal, however the character comes in."""

BLOCK = "Name: Ara\nWillpower 5\n"
WARNING = "kind is not given, and is taken as solar."
FIGHT = """system = "mindscape"
fighter = [{ sheet = "ara.txt", side = "party" }, { name = "B", side = "foes", willpower = 1 }]
"""


def test_import_warns_until_the_key_is_set(mindfray):
    command = ("import", "-", "--system", "mindscape")
    assert f"WARNING: {WARNING}" in mindfray(*command, typed=BLOCK)
    assert WARNING in mindfray(*command, "--json", typed=BLOCK)["fighters"][0]["warnings"]
    assert WARNING not in mindfray(*command, "--set", "kind=lunar", typed=BLOCK)


def test_an_encounter_warns_of_the_files_that_it_names(mindfray, tmp_path):
    (tmp_path / "ara.txt").write_text(BLOCK)
    (tmp_path / "fight.toml").write_text(FIGHT)
    for command in (["sheet"], ["odds", "--simulate", 9, "--quick"], ["play", "--auto"]):
        mindfray(*command, "fight.toml")
        assert f"WARNING: Ara: {WARNING}" in mindfray.complaints
