"""Routes for running fights."""

from functools import partial
from typing import Annotated, Any

from fastapi import Depends, Query
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from mindfray import api
from mindfray.core import errors
from mindfray.fight.fight import Reply
from mindfray.fight.posting import Post, Receipt
from mindfray.fight.rulebook import Rulebook, rulebook
from mindfray.fight.views.posts import PostFormat
from mindfray.fight.views.screen import View
from mindfray.files import Example, examples
from mindfray.store.links import Link
from mindfray.systems import find_system
from mindfray.web import limits
from mindfray.web.guard import GM
from mindfray.web.hub import Room
from mindfray.web.routes.shared import (
    Anyone,
    Body,
    Invitation,
    NoToken,
    TheHub,
    TheRoom,
    WithParty,
    for_guests,
    for_the_gm,
    open_to_all,
)

_LONGEST_DESTINATION = 200


class NewFight(WithParty):
    seed: int | None = Field(None, ge=0, lt=2**63)
    auto: list[str] = Field([], description="Fighters or sides that their tactics play, or 'all'")
    typed: list[str] = Field([], description="Fighters or sides that roll real dice, or 'all'")


class Command(Body):
    command: str = Field(description="A line of play, or the answer to the open question")
    revision: int | None = Field(
        None, description="Refuse it if anything that you see has changed since this revision"
    )
    since: int | None = Field(
        None, description="Refuse it only if play has moved on since this revision"
    )


class PostWanted(Body):
    format: PostFormat = "text"
    entries: int | None = Field(
        None, ge=1, le=limits.LOG_ENTRIES, description="By default, whatever is new"
    )
    brief: bool = Field(False, description="The narration, and one line for each action")
    player: str | None = Field(None, description="The fighter for whose player it is written")
    to: str | None = Field(None, description="A destination with its own place in the log")

    async def draft(self, room: Room) -> Post:
        return await room.draft_post(self.format, **self.model_dump(exclude={"format"}))


class SavedFight(BaseModel):
    id: str
    title: str
    system: str
    status: str
    updated: str
    revision: int


class Identity(BaseModel):
    role: str
    fight: str | None
    fighter: str | None
    campaign: str | None = Field(description="Its id, if the token follows one from fight to fight")


async def _link(
    hub: TheHub,
    room: TheRoom,
    fighter: Annotated[str | None, Query(description="None for the screen")] = None,
) -> Link:
    """The name is that of a fighter, or of one who has a link and was undone out of the fight."""
    fight = room.fight
    if fighter is None:
        return Link("screen", fight.id)
    names = [each.name for each in fight.position.fighters] + hub.store.invited(fight.id)
    alike = [name for name in names if name.casefold() == fighter.casefold()]
    if not alike:
        hint = errors.did_you_mean(fighter, names)
        raise errors.NotFound(f"Nobody here is called {fighter!r}.{hint}")
    return Link("player", fight.id, fighter if fighter in alike else alike[0])


TheLink = Annotated[Link, Depends(_link)]
anyone, guests, gm = ROUTERS = open_to_all(), for_guests(), for_the_gm()


@anyone.get("/health")
async def health() -> dict[str, str]:
    return {"status": "ok"}


@guests.get("/me")
async def who_am_i(holder: Anyone) -> Identity:
    """What this token is for."""
    link = holder.link
    return Identity(
        role=link.role,
        fight=link.fight or None,
        fighter=holder.viewer.fighter,
        campaign=holder.campaign or None,
    )


@guests.get("/rules/{system}")
async def list_rules(system: str) -> Rulebook:
    """A system's switches, figures, totals and resources. It tells nothing of any fight."""
    return rulebook(find_system(system.casefold()))


@guests.get("/fights/{fight}")
async def view_fight(
    hub: TheHub,
    room: TheRoom,
    holder: Anyone,
    entries: Annotated[int, Query(ge=1, le=limits.LOG_ENTRIES)] = 20,
    after: Annotated[
        int | None, Query(description="Wait for the fight to leave this revision")
    ] = None,
) -> View:
    """The fight as this token's holder may see it."""
    if after is not None:
        await room.past(after, holder)
        if not hub.holders.of(holder.token):
            raise NoToken("This token has been revoked.")
    return room.view(holder, entries)


@guests.get("/fights/{fight}/moves")
async def list_moves(room: TheRoom, holder: Anyone) -> list[str]:
    """Some sensible commands for whoever is due, or for this player if they are."""
    return room.fight.moves_as(holder.viewer)


@guests.post("/fights/{fight}/commands")
async def give_command(room: TheRoom, holder: Anyone, body: Command) -> Reply:
    """It is on disk before it is confirmed. A refused command changes nothing."""
    return await room.do(holder, body.command, body.revision, since=body.since)


@gm.get("/examples")
async def list_examples() -> list[Example]:
    return list(examples().values())


@gm.get("/fights")
async def list_fights(hub: TheHub) -> list[SavedFight]:
    return [SavedFight.model_validate(saved._asdict()) for saved in hub.store.fights()]


@gm.post("/fights", status_code=201)
async def start_fight(hub: TheHub, holder: Anyone, body: NewFight) -> View:
    encounter = await hub.write(partial(body.written, opposed=body.campaign is None))
    options = body.model_dump(include={"seed", "auto", "typed"})
    room = await hub.start(encounter, body.changes, body.campaign, **options)
    return room.view(holder, 20)


@gm.post("/restore", status_code=201)
async def restore_fight(hub: TheHub, holder: Anyone, export: dict[str, Any]) -> View:
    """A new fight or campaign from an export."""
    return (await hub.restore(export)).view(holder, 20)


@gm.get("/fights/{fight}/export")
async def export_fight(hub: TheHub, fight: str) -> dict[str, Any]:
    # Not through a room, which can't be opened on a fight that its system can't load.
    return await hub.write(lambda store: api.Library(store).export(fight))


@gm.get("/fights/{fight}/playbook")
async def read_playbook(room: TheRoom) -> dict[str, list[str] | None]:
    """How each expert fights, or null for one who has yet to learn this fight."""
    return room.fight.playbook()


@gm.post("/fights/{fight}/posts")
async def write_post(room: TheRoom, body: PostWanted) -> list[str]:
    """Messages for a forum or a chat, without the GM's secrets."""
    post = await body.draft(room)
    if body.entries is None:
        await room.deliver(post.receipt)
    return post.messages


@gm.post("/fights/{fight}/posts/draft")
async def draft_post(room: TheRoom, body: PostWanted) -> Post:
    """The same, but what it tells is still new until its receipt comes back."""
    return await body.draft(room)


@gm.post("/fights/{fight}/posts/delivered", status_code=204)
async def deliver_post(room: TheRoom, receipt: Receipt) -> None:
    if not (receipt.destination.isprintable() and len(receipt.destination) <= _LONGEST_DESTINATION):
        raise errors.BadInput("That is not the receipt of a draft.")
    await room.deliver(receipt)


@guests.get("/fights/{fight}/transcript", response_class=HTMLResponse)
async def read_transcript(room: TheRoom, holder: Anyone, secrets: bool = False) -> str:
    """The whole fight as one page. Even the GM's has no secrets unless they are asked for."""
    return await room.transcript(holder.viewer.fighter, secrets=secrets and holder.gm)


@gm.put("/fights/{fight}/link")
async def make_link(hub: TheHub, room: TheRoom, link: TheLink) -> Invitation:
    """A fighter's token, or the shared screen's. It stays the same until it is revoked."""
    if link.role == "player":
        room.fight[link.fighter]  # Raises NotFound.
    return Invitation(token=hub.store.token(link), path=hub.path(link))


@gm.delete("/fights/{fight}/link", status_code=204)
async def revoke_link(hub: TheHub, link: TheLink) -> None:
    hub.revoke(link)


@gm.post("/token")
async def replace_token(hub: TheHub) -> Invitation:
    """Revoke the GM's token, which signs out every browser, and make a new one."""
    hub.revoke(GM)
    return Invitation(token=hub.store.token(GM), path=hub.path(GM))
