"""The loop of one fight and the loop of many give the same fighters and clocks, step by step.

Along seeded fights, each step is run through both over every roll, and the two distributions are
compared. A step that one loop refuses, the other must refuse too.
"""

from collections import Counter
from dataclasses import dataclass, fields
from random import Random

import numpy as np
import pytest

from mindfray import api
from mindfray.core import Aim, Dice, Invoke, When
from mindfray.core.chance import Replay
from mindfray.odds.batch import packing
from mindfray.odds.batch.cast import Cast
from mindfray.odds.batch.columns import Brancher
from mindfray.odds.batch.loop import BatchLoop
from mindfray.odds.batch.step_tables import StepTables
from mindfray.referee import autopilot, loop
from mindfray.referee.action import Action, aimed, is_on_an_ally
from mindfray.referee.position import Position
from mindfray.referee.powers import piloting
from mindfray.systems import find_system, system_ids
from tests.contract.kit import powers_of_every_kind

REFUSED = {"refused": 1}

CASTS = {  # Two against one, with small pools, and with something for every verb to work on.
    "mindscape": [
        {
            "willpower": 2,
            "presence": 2,
            "occult": 2,
            "motes": 3,
            "ravished": ["valor"],
            "ritual": True,
        },
        {"willpower": 2, "performance": 2, "kind": "mortal", "wits": 1, "targeting": "weakest"},
        {
            "willpower": 3,
            "presence": 1,
            "motes": 2,
            "wits": 1,
            "graces": {"cup": 1, "staff": 1, "ring": 1, "sword": 1},
        },
    ],
    "dream": [
        {"willpower": 4, "ability": "melee", "melee": 1, "dodge": 1},
        {"willpower": 3, "wits": 1, "tactic": "plain"},
        {"willpower": 5, "ability": "brawl", "brawl": 2, "weapon": "knife", "charm_dice": 1},
    ],
    "supermen": [
        {
            **dict.fromkeys(("charisma", "newoen", "constitution", "agility", "strength"), 10),
            "learning": 14,
            "mass": 60,
            "mental_vp": 4,
            "mind_dp": 4,
            "surprise": surprise,
            "performance_time": time,
        }
        for surprise, time in ((0, 5), (0, 7), (3, 4))
    ],
    "vers": [
        {"tactics": 2, "logic": 2, "conditions": ["distracted"], "danger_sense": True},
        {"intuition": 1, "abilities": [{"name": "Fog", "rank": 3}]},
        {"intuition": 2, "deception": 2, "logic": 3, "conditions": ["disoriented"]},
    ],
    "guild": [
        {"endurance": 4, "dexterity": 6, "intelligence": 8, "damage": 8, "defence": 8},
        {"endurance": 5, "dexterity": 7, "intelligence": 7, "damage": 8, "tactic": "plain"},
        {"endurance": 6, "dexterity": 7, "intelligence": 8, "damage": 7, "defence": 7},
    ],
}


def encounter_of(system, powers=(), **more):
    seats = zip(("Ara", "Bram", "Cinder"), ("party", "party", "foes"), CASTS[system], strict=True)
    cast = [{"name": name, "side": side, **traits} for name, side, traits in seats]
    for seat, fighter in enumerate(cast if powers else ()):
        shared = [each for each in powers if each.get("use") == "action"] if seat == 0 else []
        others = [each for each in powers if each.get("use") != "action"]
        fighter |= {"powers": shared + others[seat::3], "tactic": "smart"}
    return api.load({"system": system, "fighter": cast, **more})


@dataclass(frozen=True)
class Lots(Dice):
    shares: tuple[float, ...]
    count = sides = 1

    def read(self, faces):
        raise NotImplementedError

    def chances(self):
        return dict(enumerate(self.shares))


@pytest.fixture(autouse=True)
def endless_ties_summed(monkeypatch):
    """Ties can repeat for ever. A roll that parts nobody starts the same roll again, so its
    chance is shared among the others."""
    real = loop._untied

    def untied(ask, clock, position, tied):
        if len(tied) == 1 or not isinstance(ask, Replay):
            return real(ask, clock, position, tied)
        if getattr(ask, "breaking", None) == tied:
            return ["again"]
        inner = Replay(ask.encounter, ask.memo)
        inner.breaking = tied
        orders = Counter()
        for order, chance in inner.paths(real, clock, position, tied):
            orders[tuple(order)] += chance
        parted = 1 - orders.pop(("again",), 0)
        lot = ask.roll("tie", Lots(tuple(chance / parted for chance in orders.values())))
        return list(list(orders)[lot])

    monkeypatch.setattr(loop, "_untied", untied)


class Lockstep:
    def __init__(self, encounter, out_of_turn=True):
        self.out_of_turn = out_of_turn
        self.encounter, self.system = encounter, encounter.rules
        self.tables, self.replay = StepTables(encounter), Replay(encounter)
        self.names = [each.name for each in fields(self.system.fighter)]
        self.can_open = any(verb.when is When.OPENING for verb in self.system.verbs)
        self.compared = Counter()

    def check(self, label, position, in_play, *in_batches):
        """Whether the step is legal."""
        expected = self.played(position, in_play)
        for in_a_batch in in_batches:
            found = self.batched(position, in_a_batch)
            assert found.keys() == expected.keys(), label
            assert max(abs(found[key] - expected[key]) for key in expected) < 1e-9, label
        if expected != REFUSED:
            self.compared.update(label)
        return expected != REFUSED

    def played(self, position, step):
        found = Counter()
        try:
            for after, chance in self.replay.paths(step, position):
                fighters = [tuple(getattr(f, name) for name in self.names) for f in after.fighters]
                clock = (after.due, self.can_open and after.stage == "opening")
                found[*fighters, after.time, None if after.decided else clock] += chance
        except api.IllegalMove:
            return REFUSED
        return found

    def batched(self, position, step):
        batch = BatchLoop(Cast(Brancher(self.tables), position))
        try:
            fights = step(batch)
        except api.IllegalMove:
            return REFUSED
        batch.cast.close(fights)
        layout, found = self.tables.layout.fields, Counter()
        columns = [layout[name] for name in self.names]
        for row, over in enumerate(fights.over()):
            packed = packing.unpacked(fights.fighters[:, :, row])
            fighters = [tuple(each.values[bits & each.mask] for each in columns) for bits in packed]
            clock = (tuple(fights.due[:, row].tolist()), bool(fights.opening[row]))
            time = position.time + int(fights.time[row])
            found[*fighters, time, None if over else clock] += fights.chance[row]
        return found

    def time_passes(self, position):
        def opened(batch):
            fights = batch.start()
            batch.open(fights)
            return fights

        label = "the start" if position.stage == "unstarted" else "time"
        self.check([label], position, loop.upkeep, opened)

    def action(self, position, action, as_a_tactic=None):
        """An action as a person gives it and, given its moves and target, as a tactic does."""

        def given(batch):
            return batch.after([action])

        def chosen(batch):
            def policy(fights, rows, moves):
                fights.target[rows] = as_a_tactic[1]
                moves[:] = self.tables.intern(as_a_tactic[0])

            return by_tactic(BatchLoop(Cast(batch.ask, position), policy))

        words = [self.system.verb(move).word for move in action.moves]
        ways = [given, chosen] if as_a_tactic else [given]
        return self.check(words, position, lambda ask, at: loop.act(ask, at, action), *ways)

    def tactic(self, position, seat):
        def in_play(ask, at):
            return loop.act(ask, at, autopilot.by_tactic(ask, at, seat, Random(0)))

        self.check(["a tactic"], position, in_play, by_tactic)

    def legal_actions(self, position, due, generator):
        """Check the menu, and every verb of everybody's, whoever's turn it is."""
        ask, legal = self.replay.quietly(), []
        for seat, fighter in enumerate(position.fighters):
            if seat != due and not self.out_of_turn:
                continue
            foes = position.foes(seat)
            foe = generator.choice(foes)
            verbs = [verb for verb in self.system.verbs if verb.when is not When.AFTER]
            plans = [
                (verb.move,) for verb in verbs if not fighter.out or verb.when is When.ANY_TIME
            ]
            if seat == due:
                glimpse = self.system.glimpse(ask, position.fighters[foe])
                plans += autopilot.offer(ask, fighter, glimpse)
                plans += piloting.for_allies(ask, fighter)
            for moves in dict.fromkeys((moves, *map(type, moves)) for moves in plans):
                target = foe
                if is_on_an_ally(self.system, moves[0]):
                    if not position.allies(seat):
                        continue
                    (target,) = position.allies(seat)
                action = aimed(self.system, seat, moves[0], target, foes)
                if self.action(position, action, (moves[0], foe) if seat == due else None):
                    legal.append(action)
            for verb in verbs if len(foes) > 1 and not fighter.out else ():
                if verb is verbs[0] or verb.aim is Aim.FOES:
                    on_each = Action(seat, (verb.move,) * len(foes), tuple(foes))
                    legal += [on_each] * self.action(position, on_each)
        return legal

    def walk(self, seed, steps):
        generator = Random(seed)
        roller, position = (
            autopilot.Roller(self.encounter, generator),
            Position.before(self.encounter),
        )
        for _ in range(steps):
            if position.decided:
                return
            due = loop.ready(roller, position)
            if not due:
                self.time_passes(position)
                position = loop.upkeep(roller, position)
                continue
            self.tactic(position, due[0])
            legal = self.legal_actions(position, due[0], generator)
            turns = [each for each in legal if self.system.verb(each.moves[-1]).when is When.TURN]
            action = generator.choice(turns if turns and generator.random() < 0.8 else legal)
            position = loop.act(roller, position, action)


def by_tactic(batch):
    fights = batch.start()
    batch.plan(fights, batch.aim(fights))
    batch.act(fights)
    return fights


@pytest.mark.parametrize("system", system_ids())
def test_every_step_has_the_same_outcomes_in_play_and_in_a_batch(system):
    lockstep = Lockstep(encounter_of(system))
    for seed in range(3):
        lockstep.walk(seed, steps=14)
    own = (verb for verb in find_system(system).verbs if not isinstance(verb.move, Invoke))
    verbs = {verb.word for verb in own if verb.when is not When.AFTER}
    assert lockstep.compared.keys() == {"the start", "time", "a tactic", *verbs}


@pytest.mark.parametrize("system", system_ids())
def test_it_is_so_with_powers_of_every_kind(system):
    powers = powers_of_every_kind(system)
    rule = {"name": "Home", "who": "foes", "add": powers[0]["add"]}
    lockstep = Lockstep(encounter_of(system, powers, house_rule=[rule]), out_of_turn=False)
    unused = {each["name"] for each in powers if "use" in each}
    for seed in range(6):
        if unused:
            lockstep.walk(seed, steps=10)
            unused = unused.difference(
                *lockstep.tables.layout.fields["powers_in_use"].values.values()
            )
    assert not unused
    assert {"invoke", "afflict", "aid", "a tactic", "time"} <= lockstep.compared.keys()


@pytest.mark.parametrize("system", system_ids())
def test_it_is_so_when_a_fighter_takes_many_words(system, monkeypatch):
    monkeypatch.setattr(packing, "WORD_BITS", 3)
    lockstep = Lockstep(encounter_of(system))
    lockstep.walk(seed=9, steps=6)
    assert lockstep.tables.layout.words > 3


def test_those_who_hold_act_in_the_order_that_they_held():
    fight = api.Fight.start(
        encounter_of("dream"), rolls="Cinder.initiative=[10] Bram.initiative=[8] Ara.initiative=[1]"
    )
    lockstep = Lockstep(fight.encounter)
    for name in ("Cinder", "Bram", "Ara"):
        assert fight.view().order[0] == name
        seat = fight.position.seat(name)
        hold = next(verb.move for verb in lockstep.system.verbs if verb.word == "hold")
        assert lockstep.action(fight.position, Action(seat, (hold,), (None,)), ((hold,), 0))
        fight.do("hold")
    assert np.argsort(fight.position.due).tolist() == [2, 1, 0]
