"""What was typed ahead for one entry, and which question each piece of it answers."""

from collections.abc import Sequence

from mindfray.core import System
from mindfray.core.errors import MalformedCommand, NotAllowed, listed
from mindfray.fight.history.rolls import Roll
from mindfray.fight.history.script import Script
from mindfray.fight.language.parse import ANY_ROLL
from mindfray.fight.language.sentence import Preset


class Presets:
    def __init__(self, system: System, script: Script) -> None:
        self._system = system
        self._script = script
        self._in_play: Sequence[Preset] = script.presets
        self.upcoming: list[Sequence[Preset]] = []
        """Those of each move that is still to come."""
        self.used: list[Preset] = []

    def unused(self) -> set[int]:
        """The places, among the script's presets, of those that nothing has asked for."""
        return {place for place, each in enumerate(self._script.presets) if each not in self.used}

    def next_move(self) -> None:
        """A move has its own presets, and any that name their fighter."""
        if self.upcoming:
            named = [preset for preset in self._script.presets if preset.fighter]
            self._in_play = list(dict.fromkeys([*self.upcoming.pop(0), *named]))

    def for_roll(self, roll: Roll, actor: str) -> Preset | None:
        """Take what was typed for a roll. It is used once."""
        question = roll.question
        fitting = self._fitting(question.purpose, question.fighter)
        if question.fighter == actor and not roll.is_foregone:
            fitting += self._fitting(ANY_ROLL, actor)
        preset = next((each for each in fitting if each not in self.used), None)
        if preset is None:
            return None
        if not self._script.may_type(question):
            if question.fighter != self._script.giver.fighter:
                return None  # It is for the player's own roll of that name, which may come later.
            if not self._script.resumed:
                raise NotAllowed(
                    f"The {question.purpose} roll is the GM's to make here, because its size would "
                    f"give away a foe's numbers. Leave out {preset.spell(self._system)}."
                )
        self.used.append(preset)
        return preset

    def standing(self, purpose: str, who: str) -> Preset | None:
        """A choice or an override serves every repeat of its move. One with a name counts first."""
        fitting = self._fitting(purpose, who)
        self.used += fitting
        fitting = [each for each in fitting if each.fighter] or fitting
        if len({each.text for each in fitting}) > 1 and not self._script.resumed:
            typed = (each.spell(self._system) for each in fitting)
            raise MalformedCommand(f"{listed(typed, 'and')} disagree. Type one of them.")
        return fitting[-1] if fitting else None

    def _fitting(self, purpose: str, who: str) -> list[Preset]:
        return [
            each
            for each in self._in_play
            if each.purpose == purpose and each.fighter in (None, who)
        ]
