"""The headings of a stat block. Under Charms or Specialties, a trait's name is not that trait."""

import re
from dataclasses import dataclass

from mindfray.files.spelling import fold


def _words(text: str) -> set[str]:
    return set(map(fold, text.split()))


# Sheets group Abilities by caste, so those names head traits too.
_OF_TRAITS = _words(
    """attribute attributes ability abilities virtue virtues skill skills trait traits stats
    statistics characteristics bonuses scores advantages physical social mental spiritual primary
    secondary tertiary favored caste other general dawn zenith twilight night eclipse war life
    wisdom air earth fire water wood dusk midnight daybreak day moonshadow journeys serenity battles
    secrets endings"""
)
_OF_OTHER_THINGS = _words(
    """specialty specialties speciality specialities charm charms excellency excellencies knacks
    spells sorcery combos powers backgrounds merits flaws intimacies equipment gear artifacts
    inventory weapon weapons armor attack attacks mins minimums prerequisites requirements
    experience xp pool pools actions"""
)
_MOST_WORDS = 3
_AFTER_CHARMS = re.compile(
    r"""(?ix)(?:[\w-]+\ )?(?:
        special(?:i?t(?:y|ies))|spells|sorcery|combos?|powers|backgrounds?|merits|flaws?|intimacies
      | equipment|gear|artifacts|inventory|possessions|panoply|weapons|^weapon|^armou?r|attacks
      | actions|experience|xp|points|notes|^history|^description|^personality|biography
      | backstory|languages
      | motivation|^concept|^caste|^aspect|^player|^anima|^limit|^combat|^soak|^hardness|^health
      | health\ levels|join\ (?:battle|debate|war)|m?dvs?|^initiative|pools?|^motes|^willpower
      | ^essence|^personal|^peripheral|(?:personal|peripheral|committed)\ essence
      | attributes|abilities|virtues|graces|^focus|^side|^tactic|^kind|^ability
    )(?:\ (?:and|&)\ \w+)?\ *+(?:[:=|(\d●•]|$)"""
)
_OF_OTHER_NUMBERS = re.compile(
    r"""(?ix)(?:(?:social\ |mental\ )?combat|defen[cs]es|derived|calculated)(?:\ stats)?:?$
      | (?:familiar|mount|(?:war|beast|beastman|animal|spirit)\ form)(?=:(?!\ ?[\d●•])|\ \(|$)"""
)


def heads_other_numbers(line: str) -> bool:
    """Whether the traits' names below may be for pools, or for another body."""
    return bool(_OF_OTHER_NUMBERS.match(line))


def is_usual(label: str) -> bool:
    """Whether the label holds a word that headings often do."""
    return not _words(label).isdisjoint(_OF_TRAITS | _OF_OTHER_THINGS)


def names_a_list(label: str) -> bool:
    """Whether it is a heading even with no colon, as `Solar Charms` is and `Fire` need not be."""
    *others, last = label.lower().split() or [""]
    if len(others) >= _MOST_WORDS or "of" in others:
        return False
    return last.endswith("s") and is_usual(last)


def heads_traits(label: str) -> bool:
    words = _words(label)
    if names_a_list(label):
        return words.isdisjoint(_OF_OTHER_THINGS)
    return bool(words) and words <= _OF_TRAITS


def ends_charms(line: str) -> bool:
    """Whether the line starts another part of the sheet."""
    return bool(_AFTER_CHARMS.match(line))


@dataclass
class Heading:
    """The heading in force. A blank line ends it, once something has been listed under it."""

    label: str = ""
    aside: bool = False
    """Whether it heads something other than traits."""
    inline: bool = False
    """Whether its list starts on its own line."""
    used: bool = False
    within: str = ""
    """The Ability whose specialties this line lists."""

    @property
    def of_specialties(self) -> bool:
        return fold(self.label).startswith("special")

    @property
    def of_charms(self) -> bool:
        return fold(self.label).endswith(("charms", "excellencies"))

    @property
    def firm(self) -> bool:
        """Whether the lines below are surely its own. One like `Concept:` may only be a blank."""
        return self.aside and not self.inline and is_usual(self.label)

    @property
    def ends_with_its_line(self) -> bool:
        """A list of Charms may be wrapped, but `Punch: Speed 5` says nothing of the next line."""
        return self.inline and _words(self.label).isdisjoint(_OF_OTHER_THINGS)
