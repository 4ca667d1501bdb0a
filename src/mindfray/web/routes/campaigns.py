"""Routes for campaigns. Those for a fight's view, commands and links also take a campaign's id."""

from typing import Any

from pydantic import Field

from mindfray.api import Campaign, Fight, Store, load
from mindfray.campaign.keeping import Carry
from mindfray.fight.fight import Reply
from mindfray.files import import_characters
from mindfray.web.routes.shared import Body, TheHub, WithEncounter, for_the_gm

gm = for_the_gm()


class NewCampaign(WithEncounter):
    name: str


class KeepWanted(Body):
    fight: str
    preview: bool = Field(False, description="Only say what would carry over")
    replace: bool = Field(False, description="Overwrite what has happened to the party meanwhile")
    without: list[str] = Field([], description="Fighters to leave as the campaign has them")


class NewerSheets(Body):
    text: str = Field(description="A character file, a roster or a stat block")
    filename: str = "Pasted"
    name: str | None = Field(None, description="Whose sheet it is, if it has another name")
    changes: dict[str, Any] = Field({}, max_length=200, description="Traits to supply or replace")
    preview: bool = Field(False, description="Only say what would change")


@gm.post("/campaigns", status_code=201)
async def begin_campaign(hub: TheHub, body: NewCampaign) -> dict[str, Any]:
    """With an encounter's players, its rulings and their house rules."""

    def begin(store: Store) -> dict[str, Any]:
        encounter = load(body.written(store, opposed=False), body.changes)
        return Campaign.create(store, body.name, encounter).to_json()

    return await hub.write(begin)


@gm.get("/campaigns/{campaign}")
async def view_campaign(hub: TheHub, campaign: str) -> dict[str, Any]:
    return Campaign(hub.store, campaign).to_json()


@gm.post("/campaigns/{campaign}/keeps")
async def keep_fight(hub: TheHub, campaign: str, body: KeepWanted) -> Carry:
    """Write a fight's players into a campaign, which is begun if none has the name."""

    def keep(store: Store) -> Carry:
        fight = Fight(store, body.fight)
        if body.preview:
            return Campaign.preview_in(store, campaign, fight, without=body.without)
        return Campaign.keep_in(store, campaign, fight, replace=body.replace, without=body.without)

    return await hub.write(keep)


@gm.delete("/campaigns/{campaign}/keeps/last")
async def take_back_keep(hub: TheHub, campaign: str) -> Reply:
    """Undo the last keep, and all that has been done between fights since."""
    return await hub.write(lambda store: Campaign(store, campaign).take_back())


@gm.post("/campaigns/{campaign}/sheets")
async def import_sheets(hub: TheHub, campaign: str, body: NewerSheets) -> Reply:
    """Characters get their newer sheets, and keep their harm. Anyone else joins the party."""

    def update(store: Store) -> Reply:
        found, data = Campaign(store, campaign), body.text.encode(errors="replace")
        imported = import_characters(data, body.filename, found.system, overrides=body.changes)
        sheets = [each.sheet for each in imported]
        return found.update(sheets, name=body.name, preview=body.preview)

    return await hub.write(update)
