import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mindfray import api
from mindfray.core.moves import slots
from mindfray.fight import guide
from mindfray.fight.history import gm
from mindfray.systems import find_system, system_ids
from tests.kit import scripted


def last_command(fight):
    return next(
        entry["command"] for entry in reversed(fight.export()["log"]) if entry["kind"] == "action"
    )


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("Ara direct Old Warden", 'Ara direct "Old Warden"'),
        ("ara dir war", 'Ara direct "Old Warden"'),
        ("  ARA   old  ", 'Ara direct "Old Warden"'),
        ("guile wi", "Ara guile Wisp"),
        ("a wisp guile stunt=2 will", "Ara guile Wisp stunt 2 willpower"),
        ("Ara Wisp aim valour", "Ara direct Wisp aim valor"),
        ("Ara Wisp modifier +2", "Ara direct Wisp modifier 2"),
        ("Ara wisp 2x", "Ara direct Wisp x2"),
        ("Ara guile wisp + old", 'Ara guile Wisp + guile "Old Warden"'),
        ("Ara direct “Old Warden”", 'Ara direct "Old Warden"'),
        ("guard", "Ara guard"),
        ("a wisp roll 1 2 3, 4 5 0", "Ara direct Wisp roll=1,2,3,4,5,0"),
        ("a wisp defend stunt 1 willpower", 'Ara direct Wisp defend="stunt 1 willpower"'),
    ],
)
def test_short_lines(fight, line, meant):
    fight.do(line)
    assert last_command(fight) == meant


def test_the_last_method_and_target_are_remembered(fight):
    fight.do("Ara guile Wisp attack=0")
    fight.do("Ara attack=0 !")
    assert last_command(fight) == "Ara guile Wisp attack=0 !"


@pytest.mark.parametrize(
    ("line", "error", "cause"),
    [
        ("Ara direct", api.AmbiguousCommand, "Old Warden or Wisp"),
        ("Wisp Ara", api.IllegalMove, "It is Ara's turn"),
        ("Ara d Wisp", api.AmbiguousCommand, "deep, direct or display"),
        ("Ara drect Wisp", api.MalformedCommand, "Did you mean 'direct'"),
        ("udno", api.MalformedCommand, "Did you mean 'undo'"),
        ("Ara Wisp stunt 4", api.MalformedCommand, "from 0 to 3"),
        ("Ara Wisp stunt", api.MalformedCommand, "a value for stunt"),
        ("Ara Wisp attack=7,8", api.MalformedCommand, "takes 6 faces, and you typed 2"),
        ("Ara Wisp attack=7,8,9,1,2,11", api.MalformedCommand, "'11' is not a face of a d10"),
        ("Ara Wisp attack=13", api.MalformedCommand, "from 0 to 12"),
        ("Ara Wisp atack=3", api.MalformedCommand, "Did you mean 'attack'"),
        ("Ara Wisp x21", api.MalformedCommand, "20 moves"),
        ("Ara Wisp pool=201", api.TooLarge, "200 dice"),
        ('Ara "Wisp', api.MalformedCommand, "not closed"),
        ("note \x1b[2J", api.MalformedCommand, "control characters"),
        ("Ara guard Wisp", api.MalformedCommand, "takes no target"),
        ("Bram direct Wisp", api.IllegalMove, "It is Ara's turn"),
        ("Ara direct Bram", api.IllegalMove, "on Ara's side"),
        ("Ara quick Wisp", api.IllegalMove, "ritual"),
        ("rest", api.IllegalMove, "between scenes"),
        ("undo", api.IllegalMove, "nothing to undo"),
        ("set Ara wilpower 3", api.MalformedCommand, "Did you mean 'willpower'"),
        ("join Ara side=foes willpower=3", api.BadInput, "distinct"),
        ("join Imp side=foes", api.BadInput, "willpower is required"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(fight, line, error, cause):
    before = fight.export(), fight.revision
    with pytest.raises(error, match=re.escape(cause)):
        fight.do(line)
    assert (fight.export(), fight.revision) == before


def test_faces_totals_and_rolled_dice_mix_and_the_log_says_which(fight):
    fight.do("Ara Wisp attack=0,0,0,7,1,2 damage=2")
    assert "[10 10 10 7 1 2] = 7 successes (typed)" in fight.said
    assert "3 dice = 2 successes (typed total)" in fight.said
    fight.do("Old Ara attack=000712 damage=roll")
    assert "= 7 successes (typed)" in fight.said and "(rolled)" in fight.said


def test_a_roll_may_share_its_name_with_an_answer():
    fight = scripted(
        "guild", {"name": "A", "side": "a"}, {"name": "B", "side": "b"}, start="A.speed=9 B.speed=5"
    )
    fight.do("attack defend block block=6 accuracy=9 d10=1 damage=10")
    assert "10 - 6 block = 4" in fight.said


@pytest.mark.parametrize(
    "name",
    ["Attack", "order", "x2", "夢の主", "O'Neil (the 2nd)", 'The "Hand"', "7", "a+b=c!", "Zoë"],
)
def test_any_name_can_be_played(name):
    fight = api.Fight.start(
        api.load(
            {
                "system": "guild",
                "fighter": [{"name": name, "side": "a"}, {"name": "B", "side": "b"}],
            }
        ),
        seed=1,
    )
    fight.do(fight.moves()[0])
    fight.do("auto all")
    assert fight.position.decided


def test_completion_follows_the_line(fight):
    def complete(line):
        return list(guide.completions(fight.encounter.system, fight.position, None, line))

    assert complete("ol") == ['"Old Warden"']
    assert complete("Ara gu") == ["guile", "guard"]
    assert complete("Ara guile Wisp channel v") == ["valor"]
    assert complete("dice Ara t") == ["typed"]


def vocabulary(system):
    words = [
        *gm.COMMANDS,
        *system.rolls,
        *system.totals,
        "all",
        "party",
        "like",
        "typed",
        "hidden",
        "roll",
    ]
    words += [
        *'+!=?"[].,{',
        "x2",
        "0",
        "3",
        "-1",
        "7,7",
        "[1]",
        "99999999999",
        "²",
        "side=foes",
        "join {",
    ]
    for word, move in (
        *((v.word, v.move) for v in system.verbs),
        *((c.word, c.blank) for c in system.choices),
    ):
        words += [word] * 3 + [
            each for slot in slots(move).values() for each in (slot.name, *slot.words[:3])
        ]
    return words


@pytest.mark.parametrize("system", system_ids())
@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(data=st.data())
def test_any_text_gives_a_result_or_one_of_our_errors(system, data):
    fight = api.Fight.start(api.load(f"{system}-party"), seed=0)
    names = [sheet.name for sheet in fight.encounter.sheets]
    word = st.sampled_from(vocabulary(find_system(system)) + names * 8) | st.text(max_size=4)
    for words in data.draw(st.lists(st.lists(word, max_size=6), min_size=5, max_size=12)):
        with suppress(api.MindfrayError):
            fight.do(" ".join(words), player=data.draw(st.sampled_from([None, None, names[0]])))
    assert api.Fight.restore(fight.export()).position == fight.position
