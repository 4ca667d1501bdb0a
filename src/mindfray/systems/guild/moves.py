"""What a fighter can do."""

from typing import Annotated, Literal, NamedTuple

from mindfray.core import Deed, Option
from mindfray.systems.guild.sheet import Realm


class Attack(NamedTuple):
    realm: Realm
    type: Annotated[str, Option("Damage type, such as slashing or burning")] = ""
    sure: Annotated[bool, Option("It needs no precision, so skip accuracy", gm=True)] = False
    manifest: Annotated[bool, Option("Spiritual damage that harms the living too", gm=True)] = False


class Response(NamedTuple):
    how: Annotated[Literal["nothing", "block", "dodge"], Option("How to defend", bare=True)] = (
        "nothing"
    )


REST, PASS = Deed("rest"), Deed("pass")


class Sneak(NamedTuple):
    mid_fight: bool
    first: bool = True
    last: bool = True
    """One roll is tried against each enemy in turn, and these mark the ends of that run."""
