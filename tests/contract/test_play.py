"""What holds at the table in every system."""

import json
from random import Random

from mindfray import api
from mindfray.fight.language.parse import Context, read_sentence
from mindfray.fight.language.sentence import to_action
from mindfray.referee import autopilot, loop
from mindfray.referee.notation import spell_action
from mindfray.referee.position import Position
from mindfray.store.records import TableState
from mindfray.systems import find_system
from tests.contract import lines
from tests.contract.kit import in_every_system, under_every_ruling
from tests.kit import reference


def any_line(fight, generator):
    """Something that a GM might type: usually sensible, sometimes any verb with any options."""
    question = fight.question
    if question:
        return generator.choice(question.options)
    if generator.random() < 0.6 and (moves := fight.moves()):
        return generator.choice(moves)
    if generator.random() < 0.1:
        return generator.choice(["end", "scene", "go", "dice typed", "dice rolled", "ask on"])
    return lines.any_move(fight, generator)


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
