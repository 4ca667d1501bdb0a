"""What holds at the table in every system."""

import json
from random import Random

import pytest

from mindfray import api
from mindfray.core import Aim
from mindfray.core.moves import slots
from mindfray.fight.language.parse import Context, read_sentence
from mindfray.fight.language.sentence import to_action
from mindfray.referee import autopilot, loop
from mindfray.referee.notation import spell_action, spell_name
from mindfray.referee.position import Position
from mindfray.store.records import TableState
from mindfray.systems import find_system
from tests.contract.kit import in_every_system, under_every_ruling
from tests.kit import reference


def any_line(fight, generator):
    """Something that a GM might type: usually sensible, sometimes any verb with any options."""
    system, question = fight.encounter.system, fight.question
    if question:
        return generator.choice(question.options)
    if generator.random() < 0.6 and (moves := fight.moves()):
        return generator.choice(moves)
    if generator.random() < 0.1:
        return generator.choice(["end", "scene", "go", "dice typed", "dice rolled", "ask on"])
    verb = generator.choice(system.verbs)
    pair = generator.sample(fight.position.fighters, 2)
    actor, target = (spell_name(system, each.name) for each in pair)
    words = [actor, verb.word] if verb.aim is Aim.SELF else [actor, verb.word, target]
    for slot in slots(verb.move).values():
        if generator.random() < 0.2:
            words += [slot.name, any_value(slot, generator)]
    return " ".join(words + generator.choice([[], [], ["x2"], ["!"]]))


def any_value(slot, generator):
    if slot.kind == "flag":
        return "yes"
    if slot.kind == "number":
        least = slot.option.least
        return str(generator.randint(least, min(slot.option.most, least + 6)))
    return generator.choice([word or "none" for word in slot.words] or ["fire"])


def state(fight):
    return fight.position, fight.question, fight.view().model_dump(exclude={"revision", "fight"})


@under_every_ruling
def test_undo_redo_refusal_and_reopening_all_keep_the_state(system, rulings):
    encounter = reference(f"{system}-party", rulings, tactic="smart")
    store, generator, undone = api.Store(in_memory=True), Random(f"{system} {rulings}"), 0
    for seed in range(3):
        fight = api.Fight.start(encounter, store, seed=seed)
        for _ in range(12):
            before, answering = state(fight), fight.question
            try:
                fight.do(any_line(fight, generator))
            except api.CommandError:
                assert state(fight) == before
                continue
            after = state(fight)
            if not answering and after != before:
                fight.do("undo")
                assert state(fight) == before
                fight.do("redo")
                assert state(fight) == after
                undone += 1
        assert state(api.Fight(store, fight.id)) == state(fight)
        assert state(api.Fight.restore(json.loads(json.dumps(fight.export())))) == state(fight)
    assert undone >= 6


@under_every_ruling
def test_every_move_on_the_menu_is_legal_and_reads_back_as_itself(system, rulings):
    encounter = reference(f"{system}-party", rulings, tactic="smart")
    generator, position, tried = Random(3), Position.before(encounter), 0
    ask = autopilot.Roller(encounter, generator)
    names = [sheet.name for sheet in encounter.sheets]
    while not position.decided and tried < 150:
        due = loop.ready(ask, position)
        if not due:
            position = loop.upkeep(ask, position)
            continue
        menu = autopilot.menu(ask, position, due[0])
        context = Context(encounter.system, position, TableState(), names, [])
        for action in menu:
            sentence = read_sentence(context, spell_action(encounter.system, position, action))
            moves = [clause.move for clause in sentence.clauses]
            assert to_action(position, sentence, sentence.actor, moves) == action
        tried += len(menu)
        position = generator.choice([loop.act(ask, position, action) for action in menu])
    assert tried


@in_every_system
def test_every_roll_and_total_is_declared_under_its_own_name(system):
    declared, rolls, totals = find_system(system), set(), set()
    names = [*declared.rolls, *declared.totals, *(choice.word for choice in declared.choices)]
    assert len(names) == len(set(names))

    class Watcher(autopilot.Roller):
        def roll(self, purpose, dice, by=None):
            rolls.add(purpose)
            return super().roll(purpose, dice, by)

        def total(self, name, terms, least=None, of=None):
            totals.add(name.lower().replace(" ", "_"))
            return super().total(name, terms, least, of)

    encounter = api.load(f"{system}-party")
    watcher = Watcher(encounter, Random(4))
    for _ in range(10):
        autopilot.play_out(watcher, Position.before(encounter))
    assert rolls and rolls <= set(declared.rolls)
    assert totals and totals <= set(declared.totals)


def duel(system):
    """A new fight, and the fighter whose numbers are to be set."""
    fight = api.Fight.start(api.load(f"{system}-duel"), seed=0)
    return fight, fight.position.fighters[0]


def fields_of(values, kind):
    keys = [key for key, value in vars(values).items() if type(value) is kind]
    assert keys
    return keys


def play_on(fight):
    for _ in range(4):
        if not fight.position.decided:
            fight.do(fight.question.options[0] if fight.question else "go")
    assert api.Fight.restore(fight.export()).position == fight.position


@in_every_system
def test_the_gm_can_set_or_adjust_any_number(system):
    fight, fighter = duel(system)
    for key in fields_of(fighter, int):
        for typed, number in [("7", 7), ("+2", 9), ("-3", 6)]:
            fight.do(f"set {fighter.name} {key} {typed}")
            assert fight[fighter.name] == fighter.but(**{key: number})
        for typed in ("-7", "nonsense", "2.5", "9 9", "99999999"):
            with pytest.raises(api.MalformedCommand, match=key):
                fight.do(f"set {fighter.name} {key} {typed}")
        for _ in range(3):
            fight.do("undo")


@in_every_system
def test_the_gm_can_set_any_flag(system):
    fight, fighter = duel(system)
    for key in fields_of(fighter, bool):
        for typed, flag in [("yes", True), ("no", False)]:
            fight.do(f"set {fighter.name} {key} {typed}")
            assert getattr(fight[fighter.name], key) is flag


@in_every_system
def test_the_gm_can_set_any_number_on_the_sheet(system):
    fight, fighter = duel(system)
    written = fighter.sheet.model_fields_set.intersection(fields_of(fighter.sheet, int))
    assert written
    for key in sorted(written):
        was = getattr(fighter.sheet, key)
        number = was - 1 if was > 1 else was + 1
        fight.do(f"set {fighter.name} sheet.{key} {number}")
        assert getattr(fight[fighter.name].sheet, key) == number
        fight.do("undo")


@in_every_system
@pytest.mark.parametrize("number", [0, 99])
def test_play_goes_on_whatever_number_is_set(system, number):
    for key in fields_of(duel(system)[1], int):
        fight, fighter = duel(system)
        fight.do(f"set {fighter.name} {key} {number}")
        assert getattr(fight[fighter.name], key) == number
        play_on(fight)


@in_every_system
def test_any_other_value_is_refused_by_name_or_can_be_played_on(system):
    for key, was in vars(duel(system)[1]).items():
        if key == "sheet" or type(was) is int:
            continue
        for typed in ("0", "9999", "-3", "nonsense", "9 9 9 9"):
            fight, fighter = duel(system)
            try:
                fight.do(f"set {fighter.name} {key} {typed}")
            except api.MalformedCommand as refusal:
                assert key in str(refusal)
                assert fight[fighter.name] == fighter
            else:
                play_on(fight)
