"""Whole evenings at the table, played at random through the public API by the GM and the players.

More of them: MINDFRAY_EVENINGS=200 ./test tests/contract/test_evenings.py
"""

import os
import re
from collections import Counter

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.internal.conjecture import providers
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from mindfray import api
from mindfray.core import When
from mindfray.core.errors import CommandFailed
from mindfray.core.moves import slots
from tests.contract import lines
from tests.contract.kit import in_every_system, powers_of_every_kind

EVENINGS = int(os.environ.get("MINDFRAY_EVENINGS", 5))
chances = st.randoms(use_true_random=True)

STATED = re.compile(
    r"(?P<name>.+?)'s (?:temporary )?(?P<track>[\w ]+?)(?: track)? -?\d+ [-+] \d+ = (?P<left>-?\d+)"
)
SPENT = re.compile(r"(?P<name>.+?) spends \d+ (?P<track>Willpower|mote)s?, leaving (?P<left>\d+)")
UNSTATED = re.compile(
    r" (pays|regains|returns|wakes|has|sets|health|rejoins|is cured|restores|drains|uses)\b"
)
CONDITION = re.compile(r"(?P<name>.+?) is (?P<condition>[A-Z]\w+)( \(upgraded.*)?\.$")


def copy_of(fight):
    return api.Fight.restore(fight.export())


def attempt(fight, line, player=None):
    """The reply, or our error for a line that was refused. Anything else fails the test."""
    try:
        return fight.do(line, player=player)
    except api.MindfrayError as error:
        assert not isinstance(error, CommandFailed), f"{line!r}: {error}"
        return error


def rolls_in(fight):
    log = fight.export()["log"]
    standing = [entry for entry in log[:-1] if not entry["question"]] + log[-1:]
    return {each["key"]: each for entry in standing for each in entry["answers"] if each["dice"]}


def last_stated(log):
    """Each track's value and each condition, as far as the log alone tells them."""
    tracks, conditions = {}, set()
    for line in (line for entry in log for line in entry):
        if line.kind == "gm" or line.kind == "outcome" or " sheds " in line.text:
            conditions = set()
        if line.kind in ("gm", "outcome") or UNSTATED.search(line.text):
            tracks = {}
        if found := STATED.match(line.text) or SPENT.match(line.text):
            track = found["track"].casefold().replace("mote", "motes")
            tracks[found["name"], track] = int(found["left"])
        if "wears down" in line.text:
            conditions = set()
        if found := CONDITION.match(line.text):
            conditions.add((found["name"], found["condition"]))
    return tracks, conditions


class Evening(RuleBasedStateMachine):
    def __init__(self, system, seen):
        super().__init__()
        self.system, self.seen = system, seen

    @initialize(chance=chances)
    def sit_down(self, chance):
        encounter = api.load(f"{self.system}-{chance.choice(['duel', 'party'])}")
        if chance.random() < 0.5:
            encounter = api.load(encounter, {"all.powers": powers_of_every_kind(self.system)})
        typed = chance.choice([[], [], ["party"], ["all"]])
        auto = chance.choice([[], ["foes"]])
        self.fight = api.Fight.start(encounter, seed=chance.randrange(99), auto=auto, typed=typed)
        self.checked = None
        self.play_with_real_dice(chance)

    @property
    def players(self):
        return [card.name for card in self.fight.view(entries=1).fighters if card.side == "party"]

    def give(self, line, player=None):
        """Whether the line was accepted. If not, it must have changed nothing."""
        before = self.fight.export(), self.fight.revision
        print(f"fight.do({line!r}, player={player!r})")
        refused = isinstance(attempt(self.fight, line, player), api.MindfrayError)
        if refused:
            assert (self.fight.export(), self.fight.revision) == before
        self.seen["refused" if refused else "accepted"] += 1
        return not refused

    def someones_move(self, chance):
        """A line, and who gives it: usually sensible, and sometimes any verb by anybody."""
        player = chance.choice([None, *self.players])
        moves = self.fight.moves(player)
        if not moves and chance.random() < 0.7:
            player, moves = None, self.fight.moves()
        if moves and chance.random() < 0.8:
            return lines.embellished(self.fight, chance.choice(moves), chance), player
        return lines.any_move(self.fight, chance, player), player

    # What people do.

    @rule(chance=chances, times=st.integers(2, 6))
    def play_on(self, chance, times):
        for _ in range(times):
            if self.fight.question:
                self.answer(chance)
            elif chance.random() < 0.5:
                self.type_dice_ahead(chance)
            else:
                self.give(*self.someones_move(chance))
            self.check()

    @precondition(lambda self: self.fight.question)
    @rule(chance=chances)
    def answer(self, chance):
        question = self.fight.question
        player = chance.choice(
            [None, question.answerer if question.answerer in self.players else None]
        )
        if question.kind != "roll" or chance.random() < 0.3:
            self.give(chance.choice([*question.options, "stunt 2", "nonsense"]), player)
            return
        total = chance.randint(0, 9)
        if self.give(str(total), player):
            roll = rolls_in(self.fight)[question.key]
            assert roll["origin"] in ("total", "faces")
            assert total in (roll["result"], *(face % 10 for face in roll["faces"]))

    @rule(chance=chances)
    def play_with_real_dice(self, chance):
        for _ in range(4):
            while self.fight.question:
                assert self.give(self.fight.question.options[0])
            self.type_dice_ahead(chance)
            self.check()

    def type_dice_ahead(self, chance):
        """The same move is first tried on a copy, to learn which dice it takes."""
        self.check_dice_typed_with_a_request()
        line, player = self.someones_move(chance)
        trial, before = copy_of(self.fight), rolls_in(self.fight)
        attempt(trial, "dice all rolled")
        attempt(trial, line)
        rolls = [each for key, each in rolls_in(trial).items() if key not in before]
        rolls = rolls[: chance.choice([1, 2, 9])]
        if not rolls and chance.random() < 0.7:
            self.give(line, player)
            return
        if rolls and chance.random() < 0.9:
            roll = chance.choice(rolls)
            who, purpose = roll["key"].rsplit("/", 2)[0], roll["purpose"]
            faces = [chance.randint(2, roll["sides"]) for _ in roll["faces"]]
        else:
            who = chance.choice(self.fight.position.fighters).name
            purpose = chance.choice(self.fight.encounter.system.rolls)
            faces = [chance.randint(2, 6) for _ in range(chance.randint(1, 3))]
        whose = chance.choice(["", f'"{who}".'])
        if faces and self.give(f"{line} {whose}{purpose}=[{','.join(map(str, faces))}]", player):
            self.check_typed(purpose, faces, who if whose else None, before)

    def check_dice_typed_with_a_request(self):
        """Faces that fit what a player asks the GM for wait for the ruling, and are then used."""
        options = slots(self.fight.encounter.system.verbs[0].move).values()
        wishes = [f"{each.name} 1" for each in options if each.option.gm and each.kind == "number"]
        due = [player for player in self.players if self.fight.moves(player)]
        if not (wishes and due):
            return
        player, before = due[0], rolls_in(self.fight)
        line = f"{self.fight.moves(player)[0]} {wishes[0]}"
        rolled, typed = copy_of(self.fight), copy_of(self.fight)
        attempt(rolled, "dice all rolled")
        attempt(rolled, line)
        first = next((each for key, each in rolls_in(rolled).items() if key not in before), None)
        if not (first and first["key"].startswith(f"{player}/")):
            return
        typed.do("dice all typed")
        faces = ",".join(map(str, first["faces"]))
        typed.do(f'{line} "{player}".{first["purpose"]}=[{faces}]', player=player)
        while typed.question and first["key"] not in rolls_in(typed):
            typed.do("")
        assert rolls_in(typed)[first["key"]]["origin"] == "faces"

    @rule(chance=chances)
    def set_something(self, chance):
        self.give(lines.any_set(self.fight, chance))

    @rule(chance=chances)
    def run_the_table(self, chance):
        cast = [f'"{card.name}"' for card in self.fight.view(entries=1).fighters]
        who = chance.choice(cast)
        commands = [
            f"join Late{len(cast)} like {who} {chance.choice(['', 'hidden'])}",
            f"reveal {who} {chance.choice(['hidden', 'hidden', 'name', 'full'])}",
            f"dice {chance.choice([who, 'all'])} {chance.choice(['typed', 'rolled'])}",
            f"{chance.choice(['leave', 'rejoin', 'manual', 'order'])} {who}",
            chance.choice(["ask on", "auto foes", "go", "note secret Hush", "note A bell"]),
        ]
        self.give(chance.choice(commands), chance.choice([None] * 9 + self.players[:1]))

    @rule(chance=chances)
    def change_an_effect_or_a_power(self, chance):
        who = f'"{chance.choice(self.fight.position.fighters).name}"'
        total = chance.choice(self.fight.encounter.system.powers.totals).key
        amount = chance.choice([-9, -1, 2])
        commands = [
            f"effect {who} Marked for {chance.choice(['1', '2', 'scene'])} {total}={amount}",
            f"learn {who} Keen use={chance.choice(['attack', 'defend'])} add.{total}={amount}",
            chance.choice([f"lift {who} Marked", f"forget {who} Keen"]),
        ]
        self.give(chance.choice(commands), chance.choice([None] * 9 + self.players[:1]))

    @rule(chance=chances)
    def go_back(self, chance):
        line = chance.choice(["undo", "undo", "redo", "cancel", "reroll", "amend stunt 1"])
        self.give(line, chance.choice([None] * 5 + self.players[:1]))

    @rule(chance=chances)
    def change_the_scene(self, chance):
        verbs = self.fight.encounter.system.verbs
        rest = chance.choice([verb.word for verb in verbs if verb.when is When.AFTER])
        for line in ("end", f"{chance.choice(['', 'all'])} {rest}", "scene")[
            : chance.randint(1, 6)
        ]:
            self.give(line)
            self.check()

    # What must always hold.

    @invariant()
    def check(self):
        if self.checked != self.fight.revision:
            self.checked = self.fight.revision
            self.check_the_options()
            self.check_the_cards()
            self.check_an_idle_hidden_foe()

    def check_the_options(self):
        question = self.fight.question
        if not question:
            return
        players = [each for each in self.players if self.fight.view(each, entries=1).question]
        for player in (None, *players):
            for option in self.fight.view(player, entries=1).question.options:
                reply = attempt(copy_of(self.fight), option, player)
                assert not isinstance(reply, Exception), f"{option!r} as {player}: {reply}"
                self.seen["options"] += 1

    def check_typed(self, purpose, faces, who, before):
        """The dice were used, or their roll is yet to come, or the log says that it never came."""
        new = [roll for key, roll in rolls_in(self.fight).items() if key not in before]
        used = [roll for roll in new if roll["origin"] == "faces" and roll["faces"] == faces]
        for roll in used:
            assert roll["purpose"] == purpose and roll["key"].startswith(who or "")
            self.seen["dice used"] += 1
        if not used:
            said = " ".join(line.text for entry in self.fight.view().log for line in entry)
            assert self.fight.question or "is set aside" in said
            theirs = [roll for roll in new if roll["key"].startswith(f"{who}/{purpose}/")]
            assert not theirs, "it was rolled for them"

    def check_the_cards(self):
        view = self.fight.view(entries=4)
        tracks, conditions = last_stated(view.log)
        cards = {card.name: card for card in view.fighters}
        for (name, track), left in tracks.items():
            shown = {each.name.casefold(): each.left for each in cards[name].tracks}
            if track in shown:
                assert max(0, shown[track]) == max(0, left), (name, track)
                self.seen["cards"] += 1
        for name, condition in conditions:
            assert any(each.startswith(condition) for each in cards[name].conditions)
            self.seen["cards"] += 1

    def check_an_idle_hidden_foe(self):
        """docs/play.md admits that the fight waits for it, and that commands for it are counted."""
        view = self.fight.view(entries=1)
        foes = [card.name for card in view.fighters if card.side == "foes" and not card.out]
        if view.over or view.waiting or not foes or not self.players:
            return
        alone, haunted = copy_of(self.fight), copy_of(self.fight)
        haunted.do(f'join Zyx like "{foes[0]}" hidden')
        due = [card.name for card in haunted.view(entries=1).fighters if card.due]
        if haunted.question or due == ["Zyx"]:
            return
        player = self.players[0]
        for look in (
            lambda fight: fight.view(player).model_dump(exclude={"revision"}),
            lambda fight: fight.view(public=True).model_dump(exclude={"revision"}),
            lambda fight: fight.moves(player),
            lambda fight: fight.post(entries=5),
            lambda fight: str(
                attempt(fight, f"{fight.encounter.system.verbs[0].word} Zyx", player)
            ),
        ):
            assert look(haunted) == look(alone)
        self.seen["hidden foes"] += 1


@in_every_system
def test_an_evening_at_the_table(system, monkeypatch):
    # Hypothesis draws on the numbers in whatever has been imported, which other tests decide.
    monkeypatch.setattr(providers, "_get_local_constants", providers.Constants)
    seen = Counter()
    evenings = settings(
        max_examples=EVENINGS,
        stateful_step_count=14,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    number = int(os.environ.get("MINDFRAY_EVENINGS_SEED", 0))
    run_state_machine_as_test(seed(number)(lambda: Evening(system, seen)), settings=evenings)
    assert seen.keys() == {"accepted", "refused", "options", "dice used", "cards", "hidden foes"}
