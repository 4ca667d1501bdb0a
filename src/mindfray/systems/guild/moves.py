"""What a fighter can declare, and the options that go with it."""

from typing import Annotated, Literal, NamedTuple

from mindfray.core import Deed, Option
from mindfray.systems.guild.sheet import Realm

How = Literal["nothing", "block", "dodge"]


class Attack(NamedTuple):
    realm: Realm
    type: Annotated[str, Option("Damage type, such as slashing or burning")] = ""
    sure: Annotated[bool, Option("It needs no precision, so skip accuracy", gm=True)] = False
    manifest: Annotated[bool, Option("Spiritual damage that harms the living too", gm=True)] = False


class Response(NamedTuple):
    how: Annotated[How, Option("How to defend", bare=True)] = "nothing"


class Sneak(NamedTuple):
    mid_fight: bool
    first: bool = True
    last: bool = True
    """One roll is tried against each enemy in turn, and these mark the ends of that run."""


REST = Deed("rest")
PASS = Deed("pass")

NO_DEFENCE = Response("nothing")
BLOCK = Response("block")
DODGE = Response("dodge")
