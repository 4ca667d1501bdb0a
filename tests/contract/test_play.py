"""What must hold for every system, under every value of every switch."""

import json
from collections import Counter
from contextlib import suppress
from math import sqrt
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mindfray import api
from mindfray.core import Aim, Ask
from mindfray.core.moves import slots
from mindfray.fight.language.parse import Context, read_sentence
from mindfray.fight.language.sentence import to_action
from mindfray.odds.lab.vary import knob
from mindfray.referee import autopilot, loop
from mindfray.referee.notation import spell_action, spell_name
from mindfray.referee.position import Position
from mindfray.store.records import TableState
from mindfray.systems import find_system, system_ids
from tests.kit import reference

SYSTEMS = system_ids()
SMALL = {  # Changes to each reference duel that keep it short, and small enough to solve at once.
    "mindscape": {"all.willpower": 2, "all.integrity": 0, "all.essence": 2},
    "dream": {"all.willpower": 5},
    "supermen": {
        "all.mental_vp": 3,
        "all.mind_dp": 6,
        "all.endurance": 8,
        "Usurper.skin_temper_row": 2,
    },
    "vers": {},
    "guild": {"all.endurance": 7, "Rook.dexterity": 2},
}
quick = settings(max_examples=3, derandomize=True, deadline=None, database=None)


def small(system, rulings=None, tactic="plain"):
    return api.load(reference(f"{system}-duel", rulings, tactic=tactic), SMALL[system])


def every_ruling():
    for system in SYSTEMS:
        yield pytest.param(system, {}, id=system)
        for name, field in find_system(system).rulings.model_fields.items():
            values = field.examples or knob(small(system), f"rulings.{name}").every_value(
                small(system)
            )
            for value in values:
                if value != field.default:
                    yield pytest.param(system, {name: value}, id=f"{system}-{name}={value}")


under_every_ruling = pytest.mark.parametrize(("system", "rulings"), list(every_ruling()))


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
    actor, target = (
        spell_name(system, each.name) for each in generator.sample(fight.position.fighters, 2)
    )
    words = [actor, verb.word, *([] if verb.aim is Aim.SELF else [target])]
    for slot in slots(verb.move).values():
        if generator.random() < 0.2:
            number = str(
                generator.randint(slot.option.least, min(slot.option.most, slot.option.least + 6))
            )
            word = generator.choice([each or "none" for each in slot.words] or ["fire"])
            words += [slot.name, {"flag": "yes", "number": number}.get(slot.kind, word)]
    return " ".join(words + generator.choice([[], [], ["x2"], ["!"]]))


def state(fight):
    return fight.position, fight.question, fight.view().model_dump(exclude={"revision", "fight"})


def assert_agrees(wins, fights, chance):
    """Within four standard errors, which a fixed seed makes certain either way."""
    assert abs(wins / fights - chance) <= 4 * sqrt(chance * (1 - chance) / fights) + 1 / fights


@under_every_ruling
def test_exact_chances_sum_to_one_and_fights_played_die_by_die_agree(system, rulings):
    encounter = small(system, rulings)
    exact = api.odds(encounter, exact=True)
    assert sum(exact.win.values()) + exact.draw + exact.stalemate == pytest.approx(1, abs=1e-10)

    simulated = api.odds(encounter, simulate=2_000 if exact.stalemate < 0.01 else 20)
    assert_agrees(simulated.win["party"] * simulated.fights, simulated.fights, exact.win["party"])

    fights = (150 if rulings else 1_500) if exact.stalemate < 0.01 else 3
    ask = autopilot.Roller(encounter, Random(1))
    ends = [autopilot.play_out(ask, Position.before(encounter)) for _ in range(fights)]
    assert_agrees(sum(end.winner == "party" for end in ends), fights, exact.win["party"])
    if exact.stalemate < 0.01:
        mean = sum(end.time for end in ends) / fights
        assert abs(mean - exact.length.mean) <= 4 * exact.length.sd / sqrt(fights)


@pytest.mark.parametrize("system", SYSTEMS)
def test_smart_parties_fight_alike_in_play_and_in_simulation(system):
    encounter = api.load(f"{system}-party")
    simulated = api.odds(encounter, simulate=6_000)
    ask = autopilot.Roller(encounter, Random(2))
    ends = [autopilot.play_out(ask, Position.before(encounter)) for _ in range(250)]
    assert_agrees(sum(end.winner == "party" for end in ends), len(ends), simulated.win["party"])
    for seat, fate in enumerate(simulated.fighters):
        assert_agrees(sum(bool(end.fighters[seat].out) for end in ends), len(ends), fate.out)


@pytest.mark.parametrize("system", SYSTEMS)
def test_fights_at_the_table_agree_with_the_exact_odds(system):
    encounter = small(system)
    winners = Counter(
        api.Fight.start(encounter, seed=seed, auto="all").winner for seed in range(120)
    )
    assert_agrees(winners["party"], 120, api.odds(encounter, exact=True).win["party"])


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_odds_of_a_fight_under_way_average_to_those_before_it(system):
    encounter, chances = small(system), []
    for seed in range(40):
        fight = api.Fight.start(encounter, seed=seed)
        fight.do("go")
        while fight.question:
            fight.do(fight.question.options[-1])  # A dodge, where there is one, as `plain` would.
        chances.append(api.odds(fight, exact=True).win["party"])
    mean = sum(chances) / len(chances)
    error = sqrt(sum((chance - mean) ** 2 for chance in chances)) / len(chances)
    assert abs(mean - api.odds(encounter, exact=True).win["party"]) <= 4 * error + 0.01


@under_every_ruling
@quick
@given(seed=st.integers(0, 10**6))
def test_undo_redo_refusal_and_reopening_all_keep_the_state(system, rulings, seed):
    store, generator = api.Store(in_memory=True), Random(seed)
    fight = api.Fight.start(reference(f"{system}-party", rulings, tactic="smart"), store, seed=seed)
    for _ in range(12):
        before, answering = state(fight), fight.question
        try:
            fight.do(any_line(fight, generator))
        except api.CommandError:
            assert state(fight) == before
            continue
        after = state(fight)
        if not answering:
            fight.do("undo")
            assert state(fight) == before
            fight.do("redo")
            assert state(fight) == after
    assert state(api.Fight(store, fight.id)) == state(fight)
    assert state(api.Fight.restore(json.loads(json.dumps(fight.export())))) == state(fight)


@under_every_ruling
def test_every_move_on_the_menu_is_legal_and_reads_back_as_itself(system, rulings):
    encounter = reference(f"{system}-party", rulings, tactic="smart")
    generator, position = Random(3), Position.before(encounter)
    ask, names, tried = (
        autopilot.Roller(encounter, generator),
        [sheet.name for sheet in encounter.sheets],
        0,
    )
    while not position.decided and tried < 150:
        if not (due := loop.ready(ask, position)):
            position = loop.upkeep(ask, position)
            continue
        menu = autopilot.menu(ask, position, due[0])
        for action in menu:
            line = spell_action(encounter.system, position, action)
            order = read_sentence(
                Context(encounter.system, position, TableState(), names, []), line
            )
            assert (
                to_action(position, order, order.actor, [each.move for each in order.clauses])
                == action
            )
        tried += len(menu)
        position = generator.choice([loop.act(ask, position, action) for action in menu])
    assert tried


@under_every_ruling
def test_every_tactic_can_be_simulated_and_previewed(system, rulings):
    for tactic in find_system(system).tactics:
        found = api.odds(small(system, rulings, tactic), simulate=20)
        assert sum(found.win.values()) + found.draw + found.stalemate == pytest.approx(1)
    for move in api.preview(small(system, rulings)):
        assert sum(move.damage.values()) == pytest.approx(1)


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_roll_and_total_is_declared_under_its_own_name(system):
    declared, generator = find_system(system), Random(4)
    names = [*declared.rolls, *declared.totals, *(choice.word for choice in declared.choices)]
    assert len(names) == len(set(names))

    class Watcher(autopilot.Roller):
        def roll(self, purpose, dice, by=None):
            assert purpose in declared.rolls
            return super().roll(purpose, dice, by)

        def total(self, name, terms, least=None, of=None):
            assert name.lower().replace(" ", "_") in declared.totals
            return super().total(name, terms, least, of)

    encounter = api.load(f"{system}-party")
    for _ in range(10):
        autopilot.play_out(Watcher(encounter, generator), Position.before(encounter))


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_gm_can_set_any_number_and_play_on(system):
    encounter = api.load(f"{system}-duel")
    fighter = encounter.system.enter(Ask(encounter), encounter.sheets[0])
    for key in vars(fighter).keys() - {"sheet"}:
        for value in ("0", "7", "9999", "-3", "nonsense", "9 9 9 9"):
            fight = api.Fight.start(encounter, seed=0)
            with suppress(api.MindfrayError):
                fight.do(f"set {fighter.name} {key} {value}")
                for _ in range(4):
                    fight.do("go")
            assert api.Fight.restore(fight.export()).position == fight.position


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("model", [0, 1])
def test_smart_beats_plain_in_a_mirror_duel(system, model):
    data = reference(f"{system}-duel").to_data()
    twin = data["fighter"][model]
    smart = {**twin, "name": "Smart", "side": "smart", "tactic": "smart"}
    plain = {**twin, "name": "Plain", "side": "plain", "tactic": "plain"}
    both_ways = [
        api.odds({**data, "fighter": cast}, simulate=3_000).win
        for cast in ([smart, plain], [plain, smart])
    ]
    won, lost = (sum(win[side] for win in both_ways) for side in ("smart", "plain"))
    assert won / (won + lost) >= 0.55
