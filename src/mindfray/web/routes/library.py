"""Routes for all that is stored."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import Query
from fastapi.responses import Response
from pydantic import BaseModel, Field

from mindfray.api import Fight, Library, Store, load
from mindfray.store.shelves import Item, Kind, Shelf
from mindfray.web.hub import Hub
from mindfray.web.routes.shared import Body, TheHub, WithEncounter, for_the_gm

gm = for_the_gm()


class Stored(BaseModel):
    id: str
    kind: Kind
    title: str
    system: str
    status: str
    names: str
    shelf: Shelf
    updated: str


class EncounterToSave(WithEncounter):
    replacing: str | None = Field(None, description="An encounter of the library")


class PartToKeep(Body):
    source: str = Field(description="The id of a fight, a campaign or an encounter of the library")
    fighter: str
    power: str | None = Field(None, description="Keep only this power of theirs")


class NewTitle(Body):
    title: str


class UseWanted(Body):
    into: str = Field(description="A fight, a campaign or an encounter of the library")
    count: int = 1
    side: str | None = None
    fighter: str = Field("", description="Who gets it, if it is a power")


@gm.get("/library")
async def search_library(
    hub: TheHub,
    q: Annotated[str, Query(description="Words of a title, a system or a fighter's name")] = "",
    kind: Kind | None = None,
    shelf: Shelf = "current",
) -> list[Stored]:
    return list(map(_stored, Library(hub.store).search(q, kind=kind, shelf=shelf)))


@gm.post("/library/encounters", status_code=201)
async def save_encounter(hub: TheHub, body: EncounterToSave) -> Stored:
    """Tables that are given with no `changes` may be unfinished."""

    def save(store: Store) -> Item:
        if isinstance(body.encounter, dict) and not body.changes:
            return Library(store).save(body.encounter, replacing=body.replacing)
        encounter = load(body.written(store, opposed=False), body.changes)
        return Library(store).save(encounter, replacing=body.replacing)

    return _stored(await hub.write(save))


@gm.post("/library/parts", status_code=201)
async def keep_part(hub: TheHub, body: PartToKeep) -> Stored:
    """Keep a character, a foe or a power."""

    def keep(store: Store) -> Item:
        library = Library(store)
        item = library.find(body.source, "fight", "campaign", "encounter")
        if item.kind == "encounter":
            return library.keep(
                library.encounter(item.id, opposed=False), body.fighter, power=body.power
            )
        return library.keep(Fight(store, item.id), body.fighter, power=body.power)

    return _stored(await hub.write(keep))


@gm.get("/library/{name}")
async def read_tables(hub: TheHub, name: str) -> dict[str, Any]:
    """An encounter, a character, a foe or a power, as a file would hold it."""
    return Library(hub.store).tables(name)


@gm.patch("/library/{name}")
async def rename_item(hub: TheHub, name: str, body: NewTitle) -> Stored:
    return await _tidy(hub, lambda library: library.rename(name, body.title))


@gm.delete("/library/{name}")
async def delete_item(hub: TheHub, name: str) -> Stored:
    """It can be brought back."""
    return await _tidy(hub, lambda library: library.delete(name))


@gm.post("/library/{name}/copy", status_code=201)
async def copy_item(hub: TheHub, name: str) -> Stored:
    return await _tidy(hub, lambda library: library.copy(name))


@gm.post("/library/{name}/archive")
async def archive_item(hub: TheHub, name: str) -> Stored:
    return await _tidy(hub, lambda library: library.archive(name))


@gm.post("/library/{name}/bring-back")
async def bring_item_back(hub: TheHub, name: str) -> Stored:
    return await _tidy(hub, lambda library: library.bring_back(name))


@gm.post("/library/{name}/use")
async def use_part(hub: TheHub, name: str, body: UseWanted) -> dict[str, str]:
    """Add a kept character, foe or power to something."""
    return {"said": await hub.write(lambda store: Library(store).use(name, **body.model_dump()))}


@gm.get("/backup", response_class=Response)
async def back_up(hub: TheHub) -> Response:
    """The whole store, as one SQLite file."""
    return Response(await hub.backup(), media_type="application/vnd.sqlite3")


async def _tidy(hub: Hub, work: Callable[[Library], Item]) -> Stored:
    return _stored(await hub.write(lambda store: work(Library(store))))


def _stored(item: Item) -> Stored:
    return Stored.model_validate(item._asdict())
