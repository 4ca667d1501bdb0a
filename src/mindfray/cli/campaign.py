"""Commands for a party that goes from fight to fight."""

import sys
from typing import Annotated

import typer

from mindfray.api import Campaign, Conflict, Fight, Store
from mindfray.campaign.campaign import ONLY_FOR_NEWCOMERS, check_is_no_slip
from mindfray.cli import show_campaign, show_fight, show_log
from mindfray.cli.arguments import AsJson, Changes, FightName, Source
from mindfray.cli.do import do
from mindfray.cli.importing import Given, read_characters
from mindfray.cli.library import list_
from mindfray.cli.screen import say, show_json
from mindfray.cli.sources import with_changes, written

campaign = typer.Typer(
    help="Take a party from fight to fight. Start one with: play FILE --campaign NAME",
    no_args_is_help=True,
)
Name = Annotated[str, typer.Argument(metavar="NAME", help="The campaign's name.")]


@campaign.command()
def new(name: Name, source: Source, changes: Changes = None, as_json: AsJson = False) -> None:
    """Begin a campaign with an encounter's players, its rulings and their house rules."""
    encounter = with_changes(written(source, opposed=False), changes)
    _show(Campaign.create(Store(), name, encounter), as_json)


@campaign.command()
def keep(
    name: Name,
    fight: FightName,
    preview: Annotated[
        bool, typer.Option("--preview", help="Only show what would carry over.")
    ] = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="Overwrite what has happened to the party meanwhile.")
    ] = False,
    without: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Leave this fighter as the campaign has them."),
    ] = None,
    is_new: Annotated[
        bool, typer.Option("--new", help="Begin a campaign, though its name is like another's.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Write a fight's players, as they stand, into a campaign. It is begun if need be."""
    store = Store()
    saved = Fight(store, fight)
    if not is_new:
        check_is_no_slip(store, name, "add --new")
    carry = Campaign.preview_in(store, name, saved, without=without or ())
    if not preview:
        if carry.conflict and not replace and sys.stdin.isatty() and not as_json:
            show_campaign.preview(carry)
            replace = typer.confirm("Overwrite it?")
        if carry.conflict and not replace:
            raise Conflict(f"{carry.conflict} Nothing was changed. {_CHOICES}")
        carry = Campaign.keep_in(store, name, saved, replace=replace, without=without or ())
    if as_json:
        show_json(carry.to_json())
    elif preview:
        show_campaign.preview(carry)
    else:
        show_campaign.kept(carry)


_CHOICES = (
    "Add --replace to use this fight's outcome, --without NAME to spare someone, "
    "or --preview to compare."
)


@campaign.command("take-back")
def take_back(name: Name) -> None:
    """Undo the last keep, and all that has been done between fights since."""
    show_log.reply(Campaign(Store(), name).take_back())


@campaign.command()
def show(name: Name, as_json: AsJson = False) -> None:
    """Show the party as they stand, the latest of their log, and their fights."""
    _show(Campaign(Store(), name), as_json)


@campaign.command("list")
def list_campaigns(as_json: AsJson = False) -> None:
    """List the campaigns."""
    list_(kind="campaign", as_json=as_json)


@campaign.command("do", context_settings={"ignore_unknown_options": True})
def do_between_fights(
    name: Name,
    command: Annotated[
        list[str], typer.Argument(metavar="COMMAND", help="Such as 'days 3', or 'Ara rest'.")
    ],
    as_json: AsJson = False,
) -> None:
    """Give one command between fights: let days pass, rest, heal or improve."""
    do(Campaign(Store(), name).id, command, as_json=as_json)


@campaign.command("import")
def import_(
    name: Name,
    file: Annotated[str, typer.Argument(metavar="SHEET", help="A character file, a roster or -.")],
    character: Annotated[
        str | None,
        typer.Option("--as", metavar="NAME", help="Whose sheet it is, if it has another name."),
    ] = None,
    given: Given = None,
    preview: Annotated[
        bool, typer.Option("--preview", help="Only show what would change.")
    ] = False,
) -> None:
    """Give characters their newer sheets, keeping their harm. Anyone else joins the party."""
    found = Campaign(Store(), name)
    imported = read_characters(file, found.system, found.log.encounter.players, given)
    reply = found.update([each.sheet for each in imported], name=character, preview=preview)
    for each in imported:
        show_fight.imported(each)
        for warning in each.warnings:
            say(f"WARNING: {warning}", "bold yellow", indent=2)
    say(ONLY_FOR_NEWCOMERS, "dim")
    show_log.reply(reply)
    if preview:
        say("That is a preview. Nothing was changed.", "dim")


def _show(found: Campaign, as_json: bool) -> None:
    if as_json:
        show_json(found.to_json())
    else:
        show_campaign.campaign(found)
