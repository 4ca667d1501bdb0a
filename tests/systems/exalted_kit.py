"""Ways to read a scripted fight's log, for the two Exalted systems."""

import re

import pytest

from mindfray.core import Ask
from mindfray.core.errors import IllegalMove


def totals(fight, name):
    """The value of each total of this name in the last command's log."""
    lines = re.findall(rf"^\s*{name} -?\d.*$", fight.said, re.MULTILINE)
    return [int(re.findall(r"-?\d+", line)[-1]) for line in lines]


def refused(fight, line, reason):
    with pytest.raises(IllegalMove, match=reason):
        fight.do(line)


def derived(encounter):
    return encounter.system.derived(Ask(encounter), encounter.sheets[0])


def next_due(fight, name):
    """The tick on which a fighter next acts."""
    position = fight.position
    return position.time + position.due[position.seat(name)]


def harms(fight, name):
    return fight.encounter.system.harms(Ask(fight.encounter), fight[name])
