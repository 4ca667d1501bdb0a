"""Commands for all that is stored: finding it, tidying it and using it again."""

from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from mindfray.api import BadInput, Campaign, Library, Store
from mindfray.campaign.campaign import exists
from mindfray.cli.arguments import AsJson, Changes, Source
from mindfray.cli.screen import put, say, show_json
from mindfray.cli.sources import with_changes, written
from mindfray.cli.tables import columns, show
from mindfray.store.shelves import Item, Kind, Shelf, local_time

library = typer.Typer(
    help="Search, tidy and reuse fights, campaigns, encounters, characters, foes and powers.",
    no_args_is_help=True,
)
Name = Annotated[str, typer.Argument(metavar="NAME", help="Its id or its title.")]


@library.command("list")
def list_(
    words: Annotated[
        list[str] | None, typer.Argument(help="Words of a title, a system or a fighter's name.")
    ] = None,
    kind: Annotated[Kind | None, typer.Option(help="Only these.")] = None,
    archived: Annotated[bool, typer.Option("--archived", help="Look in the archive.")] = False,
    deleted: Annotated[bool, typer.Option("--deleted", help="Look among the deleted.")] = False,
    as_json: AsJson = False,
) -> None:
    """List or search what is stored, latest first."""
    if archived and deleted:
        raise BadInput("Give --archived or --deleted, but not both.")
    shelf: Shelf = "archived" if archived else "deleted" if deleted else "current"
    items = Library(Store()).search(" ".join(words or ()), kind=kind, shelf=shelf)
    if as_json:
        show_json({"items": [each._asdict() for each in items]})
    elif items:
        show(columns(["Id", "Title", "System", "Changed", ""], map(_row, items)))
    else:
        say("Nothing was found.")


@library.command()
def save(
    source: Source,
    changes: Changes = None,
    replace: Annotated[
        str | None, typer.Option(metavar="NAME", help="In place of this one in the library.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Keep an encounter, so that any command can take it by its id or its title."""
    encounter = with_changes(written(source, opposed=False), changes)
    _tell("Saved", Library(Store()).save(encounter, replacing=replace), as_json)


@library.command()
def keep(
    source: Annotated[
        str, typer.Argument(metavar="FILE", help="An encounter, a saved fight or a campaign.")
    ],
    fighter: Annotated[str, typer.Argument(help="Who to keep.")],
    power: Annotated[
        str | None, typer.Option(metavar="NAME", help="Keep only this power of theirs.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Keep a character, a foe or a power, to use again."""
    store = Store()
    found = Campaign(store, source).log if exists(store, source) else written(source, opposed=False)
    _tell("Kept", Library(store).keep(found, fighter, power=power), as_json)


@library.command()
def use(
    name: Name,
    into: Annotated[
        str, typer.Option("--in", metavar="NAME", help="A library encounter, fight or campaign.")
    ],
    count: Annotated[int, typer.Option(help="How many numbered copies.")] = 1,
    side: Annotated[str | None, typer.Option(help="If not the usual one.")] = None,
    fighter: Annotated[
        str, typer.Option("--for", metavar="NAME", help="Who gets it, if it is a power.")
    ] = "",
) -> None:
    """Add a kept character, foe or power to an encounter, a fight or a campaign."""
    say(Library(Store()).use(name, into, count=count, side=side, fighter=fighter))


@library.command("show")
def show_(
    name: Name,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write to this new file.")
    ] = None,
) -> None:
    """Print an encounter, a character, a foe or a power as TOML, for a file."""
    put(Library(Store()).as_toml(name), output)


@library.command()
def rename(name: Name, title: str, as_json: AsJson = False) -> None:
    """Give anything another title."""
    _tell("Renamed", Library(Store()).rename(name, title), as_json)


@library.command()
def copy(name: Name, as_json: AsJson = False) -> None:
    """Make a copy of anything."""
    _tell("Made", Library(Store()).copy(name), as_json)


@library.command()
def archive(name: Name, as_json: AsJson = False) -> None:
    """Take something out of the lists. It still opens by its name."""
    _tell("Archived", Library(Store()).archive(name), as_json)


@library.command()
def delete(name: Name, as_json: AsJson = False) -> None:
    """Delete a fight, a campaign or anything else in the library. It can be brought back."""
    item = Library(Store()).delete(name)
    _tell("Deleted", item, as_json, f" To undo that: mindfray library bring-back {item.id}")


@library.command("bring-back")
def bring_back(name: Name, as_json: AsJson = False) -> None:
    """Bring back something that was deleted or archived."""
    _tell("Brought back", Library(Store()).bring_back(name), as_json)


def _tell(done: str, item: Item, as_json: bool, more: str = "") -> None:
    if as_json:
        show_json(item._asdict())
    else:
        say(f"{done} {item.id}: {item.title}.{more}")


def _row(item: Item) -> list[Text | str]:
    changed = local_time(item.updated)
    when = f"{changed:%d %b %H:%M}" if changed else "unknown"
    return [Text(item.id, "cyan"), item.title, item.system, when, item.status or item.names]
