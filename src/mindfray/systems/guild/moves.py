"""What a fighter can declare, and the options that go with it."""

from typing import Annotated, Literal, NamedTuple

from mindfray.core import Deed, Option, Using
from mindfray.systems.guild.sheet import Realm, Sheet

How = Literal["nothing", "block", "dodge"]


class Attack(NamedTuple):
    realm: Realm
    type: Annotated[
        str, Option("Damage type, such as slashing or burning", gm=True, label="Damage type")
    ] = ""
    sure: Annotated[
        bool, Option("It needs no precision, so skip accuracy", gm=True, label="No accuracy roll")
    ] = False
    manifest: Annotated[
        bool,
        Option("Spiritual damage that harms the living too", gm=True, label="Harms the living"),
    ] = False
    using: Using = ""


def _say_response(sheet: Sheet, response: "Response") -> str:
    return "no defence" if response.how == "nothing" else response.how


class Response(NamedTuple):
    how: Annotated[How, Option("How to defend", bare=True, label="Defence", says=_say_response)] = (
        "nothing"
    )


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
