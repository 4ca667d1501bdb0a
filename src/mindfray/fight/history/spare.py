"""Answers that were typed ahead, and that no entry has asked for yet."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from mindfray.core import System, Ticks
from mindfray.core.errors import MalformedCommand, did_you_mean, listed
from mindfray.fight.history.recorder import Recorder
from mindfray.fight.language.forms import WAIT
from mindfray.fight.language.parse import ANY_ROLL
from mindfray.fight.language.sentence import Preset
from mindfray.fight.views.visibility import Sight
from mindfray.referee.notation import spell_name
from mindfray.store.records import Event, Question


@dataclass
class Spare:
    system: System
    presets: list[Preset] = field(default_factory=list)
    rolls: list[Question] = field(default_factory=list)
    """Those that the command's entries have asked for, or might have."""
    totals: list[str] = field(default_factory=list)
    _used: list[Preset] = field(default_factory=list)
    _for_the_clock: set[str] = field(default_factory=set)
    """The purposes that the GM typed with no name. Those are for no other action."""

    def __str__(self) -> str:
        return self._spelt(self.presets)

    @property
    def typed(self) -> list[Preset]:
        """Without those that only ask to wait, which cost nobody anything."""
        return [preset for preset in self.presets if preset.text != WAIT]

    def note(self, ask: Recorder) -> None:
        """Remember what an entry asked for, so that a refusal can say what would have done."""
        self.rolls += ask.rolls
        self.totals += ask.totals
        self._used += ask.presets.used

    def carry(self, preset: Preset, ask: Recorder, actor: str | None) -> None:
        """Keep a preset that its own entry has no use for. From now on it must name its fighter."""
        if actor and not preset.fighter:
            preset = replace(preset, fighter=self._owner(preset, ask, actor))
            if ask.script.giver.is_gm:
                self._for_the_clock.add(preset.purpose)
        self.presets.append(preset)

    def hand_to_the_clock(self) -> str:
        return self._hand_on(self.presets)

    def hand_to_a_tactic(self) -> str:
        named = (preset for preset in self.presets if preset.fighter)
        return self._hand_on([each for each in named if each.purpose not in self._for_the_clock])

    def refuse(self, unneeded: Sequence[Preset], sight: Sight, decided: bool) -> None:
        """Refuse a line for these, unless the fight was decided before they could come up."""
        waits = [preset for preset in self.presets if preset.text == WAIT]
        for preset in (*unneeded, *waits):
            self._check_word(preset)
        for preset in unneeded:
            if not decided or any(roll.purpose == preset.purpose for roll in self.rolls):
                raise MalformedCommand(f"{self._fault(preset)} {self._what_could_be_typed(sight)}")

    def _owner(self, preset: Preset, ask: Recorder, actor: str) -> str:
        """The actor, unless it can only be for the target of an attack that has yet to land."""
        clock = self.system.clock
        if not (isinstance(clock, Ticks) and clock.aimed_at and ask.script.giver.is_gm):
            return actor
        actor_has_made_it = f"{actor}/{preset.purpose}" in ask.table.answered
        if actor_has_made_it or preset.purpose not in self.system.rolls:
            return actor
        return clock.aimed_at(ask.quietly(), ask.so_far.latest(actor)) or actor

    def _hand_on(self, presets: Sequence[Preset]) -> str:
        """They become part of the next entry's command."""
        handed = [preset for preset in presets if preset.purpose != ANY_ROLL]
        self.presets = [preset for preset in self.presets if preset not in handed]
        return self._spelt(handed)

    def _spelt(self, presets: Sequence[Preset]) -> str:
        return " ".join(preset.spell(self.system) for preset in presets)

    def _check_word(self, preset: Preset) -> None:
        system = self.system
        choices = (choice.word for choice in system.choices)
        known = list(dict.fromkeys([*system.rolls, *system.totals, *choices, *self.totals]))
        if preset.purpose not in (ANY_ROLL, *known):
            hint = did_you_mean(preset.purpose, known) or f" You can type {listed(known)}."
            raise MalformedCommand(
                f"There is no roll or total called '{preset.purpose}' here.{hint}"
            )

    def _fault(self, preset: Preset) -> str:
        typed = preset.spell(self.system)
        for other in self._used:
            same_fighter = preset.fighter is None or other.fighter in (None, preset.fighter)
            if other.purpose == preset.purpose and same_fighter:
                return f"{other.spell(self.system)} and {typed} disagree: there is one such roll."
        return f"Nothing here calls for {typed}, so nothing was done."

    def _what_could_be_typed(self, sight: Sight) -> str:
        words = dict.fromkeys(
            f"{spell_name(self.system, roll.fighter)}.{roll.purpose}="
            for roll in self.rolls
            if sight.may_answer(roll)
        )
        return f"You can type {listed(words)}" if words else "There is no roll here to type."


def set_aside(system: System, presets: Sequence[Preset], player: str | None) -> list[Event]:
    """Lines for the log, about answers whose question did not come up after all."""
    events = []
    for preset in presets:
        text = f"{preset.spell(system)} is set aside: it did not come to that."
        owner = preset.fighter or player
        if owner and preset.purpose in (ANY_ROLL, *system.rolls):
            events.append(Event(kind="note", detail=text, about=(owner,)))
        else:
            events.append(Event(kind="note", secret=text))
    return events
