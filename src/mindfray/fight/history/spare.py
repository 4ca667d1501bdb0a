"""Answers that were typed ahead and that nothing has asked for: why, in words."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from mindfray.core import System
from mindfray.core.errors import MalformedCommand, did_you_mean, listed
from mindfray.fight.language.parse import ANY_ROLL
from mindfray.fight.language.sentence import Preset
from mindfray.fight.views.visibility import Sight
from mindfray.referee.notation import spell_name
from mindfray.store.records import Event, Question


@dataclass
class Asked:
    """What a command's entries have asked for, or might have."""

    system: System
    rolls: list[Question] = field(default_factory=list)
    totals: list[str] = field(default_factory=list)
    used: list[Preset] = field(default_factory=list)

    def check_word(self, preset: Preset) -> None:
        system = self.system
        choices = (choice.word for choice in system.choices)
        known = list(dict.fromkeys([*system.rolls, *system.totals, *choices, *self.totals]))
        if preset.purpose not in (ANY_ROLL, *known):
            hint = did_you_mean(preset.purpose, known) or f" You can type {listed(known)}."
            raise MalformedCommand(
                f"There is no roll or total called '{preset.purpose}' here.{hint}"
            )

    def came_up(self, preset: Preset) -> bool:
        """Whether there was any roll that it could be mistaken for."""
        return any(roll.purpose == preset.purpose for roll in self.rolls)

    def refusal(self, preset: Preset, sight: Sight) -> MalformedCommand:
        typed = preset.spell(self.system)
        theirs = [roll for roll in self.rolls if sight.may_answer(roll)]
        words = dict.fromkeys(
            f"{spell_name(self.system, roll.fighter)}.{roll.purpose}=" for roll in theirs
        )
        could = f"You can type {listed(words)}" if words else "There is no roll here to type."
        for other in self.used:
            same_fighter = other.fighter in (None, preset.fighter) or preset.fighter is None
            if other.purpose == preset.purpose and same_fighter:
                return MalformedCommand(
                    f"{other.spell(self.system)} and {typed} disagree: they are for one roll. {could}"
                )
        return MalformedCommand(f"Nothing here calls for {typed}, so nothing was done. {could}")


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
