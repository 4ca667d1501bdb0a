"""A plug-in, as one written for the first release would be."""

from dataclasses import dataclass
from typing import NamedTuple

from pydantic import Field

from mindfray import core
from mindfray.core import Aim, Role, Rounds, Status, Sum, Tactic, Track, Verb, step, trait


class Book(core.Settings):
    title: str
    pages: int = Field(100, ge=1)


class Sheet(core.Sheet):
    wit: int = trait("Mind", "Added to a riddle's roll", 1, ge=0, le=5)
    nerve: int = trait("Mind", "At 0 you are stumped", 4, ge=1, le=20)
    books: tuple[Book, ...] = trait("Mind", "What it has read", ())


class Rulings(core.Settings):
    difficulty: int = core.switch(7, page="", ours="What a riddle must beat.", ge=2, le=12)


class Mood(NamedTuple):
    pride: int = 0
    doubt: int = 0


@dataclass(frozen=True, kw_only=True)
class Fighter(core.Fighter[Sheet]):
    sheet: Sheet
    nerve: int
    patience: int = 1
    mood: Mood = Mood()  # noqa: RUF009


class Pose(NamedTuple):
    pass


def pose(ask, attacker, target, move):
    return attacker, suffer(ask, target, riddle(ask, attacker))


@step
def riddle(ask, attacker):
    return (
        ask.roll("riddle", Sum(2, 6, plus=attacker.sheet.wit), Role.ACTOR) > ask.rulings.difficulty
    )


@step
def suffer(ask, target, shaken):
    nerve = target.nerve - shaken
    return target.but(nerve=nerve, out="" if nerve else "stumped")


SYSTEM = core.System(
    id="riddles",
    title="Riddles",
    credit="",
    sheet=Sheet,
    fighter=Fighter,
    rulings=Rulings,
    enter=lambda ask, sheet: Fighter(sheet=sheet, nerve=sheet.nerve),
    status=lambda ask, fighter: Status([Track("Nerve", fighter.nerve, fighter.sheet.nerve)]),
    clock=Rounds(initiative=lambda ask, fighter: fighter.sheet.wit),
    verbs=[Verb("pose", "Pose a riddle", Pose(), pose, Aim.FOE)],
    rolls=["riddle"],
    menu=lambda ask, fighter, glimpse: [(Pose(),)],
    tactics={"plain": Tactic(lambda ask, fighter, glimpse: (Pose(),))},
    vigour=lambda ask, fighter: fighter.nerve,
)
