"""What the routes share: who is calling, about which fight, and with what encounter."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from fastapi.security import HTTPBearer
from pydantic import BaseModel, ConfigDict, Field

from mindfray import api
from mindfray.core import errors
from mindfray.files import tidy_encounter
from mindfray.referee.encounter import Encounter
from mindfray.store.fights import Store
from mindfray.web.drafts import example
from mindfray.web.guard import holder_of
from mindfray.web.holders import Holder
from mindfray.web.hub import Hub, Room


class NoToken(errors.MindfrayError):
    """The token was revoked after the guard had let the request in."""


class Problem(BaseModel):
    error: str = Field(description="Its kind, such as IllegalMove or StaleCommand")
    message: str = Field(description="Its cause, written for people")


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class WithEncounter(Body):
    encounter: str | dict[str, Any] = Field(
        description="An example's name, the id or title of an encounter in the library, "
        "or the tables of an encounter file"
    )
    changes: dict[str, Any] = Field({}, max_length=200, description='Such as {"Ara.willpower": 6}')

    def written(self, store: Store, *, opposed: bool = True) -> Encounter:
        """Before any changes."""
        if not isinstance(self.encounter, str):
            return tidy_encounter(self.encounter, opposed=opposed)
        try:
            return example(self.encounter)
        except errors.NotFound:
            if not any(
                self.encounter in (each.id, each.title) for each in store.items("encounter")
            ):
                raise
        return api.Library(store).encounter(self.encounter, opposed=opposed)


class WithParty(WithEncounter):
    campaign: str | None = Field(
        None, description="This party, as they stand, is the players' side"
    )

    def facing(self, store: Store) -> Encounter:
        """Before any changes."""
        party = None if self.campaign is None else api.Campaign(store, self.campaign)
        return api.load(self.written(store, opposed=party is None), campaign=party)

    async def read(self, hub: Hub) -> Encounter:
        return await hub.write(lambda store: api.load(self.facing(store), self.changes))


class Invitation(BaseModel):
    token: str
    path: str = Field(description="The page that it opens")


async def _hub(request: Request) -> Hub:
    hub: Hub = request.app.state.hub
    return hub


async def _holder(request: Request) -> Holder:
    return holder_of(request)


TheHub = Annotated[Hub, Depends(_hub)]
Anyone = Annotated[Holder, Depends(_holder)]


async def _gm_only(holder: Anyone) -> None:
    if not holder.gm:
        raise errors.NotAllowed("Only the GM can do that.")


async def _room(fight: str, hub: TheHub, holder: Anyone) -> Room:
    if not holder.gm and fight not in (holder.link.fight, holder.campaign):
        raise errors.NotAllowed("Your link is for another fight.")
    return hub.room(fight)


TheRoom = Annotated[Room, Depends(_room)]


_bearer = Depends(HTTPBearer(auto_error=False))
_problems: dict[int | str, dict[str, Any]] = {"4XX": {"model": Problem, "description": "Refused"}}


def open_to_all() -> APIRouter:
    return APIRouter(tags=["open"])


def for_guests() -> APIRouter:
    return APIRouter(tags=["any token"], dependencies=[_bearer], responses=_problems)


def for_the_gm() -> APIRouter:
    return APIRouter(tags=["GM"], dependencies=[_bearer, Depends(_gm_only)], responses=_problems)
