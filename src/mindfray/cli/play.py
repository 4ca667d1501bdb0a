"""Commands for running fights."""

import sys
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from rich.text import Text

from mindfray.api import BadInput, Campaign, Fight, Store
from mindfray.cli import show_campaign, show_fight, show_log
from mindfray.cli.arguments import AsJson, Changes, FightName, InCampaign, Source
from mindfray.cli.screen import print_post, put, show_json
from mindfray.cli.session import Session
from mindfray.cli.show_playbook import mention_learning
from mindfray.cli.sources import as_it_stands, for_a_party
from mindfray.cli.tables import columns, show
from mindfray.fight.views.viewer import GM

ForPlayer = Annotated[
    str | None, typer.Option("--for", metavar="NAME", help="As this fighter's player may see it.")
]


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8642,
    host: Annotated[
        str, typer.Option(help="0.0.0.0 lets in phones on your network.")
    ] = "127.0.0.1",
    open_browser: Annotated[
        bool, typer.Option("--open/--no-open", help="Open it in your browser.")
    ] = True,
) -> None:
    """Start the web table, and print the address that signs the GM in."""
    from mindfray import web

    web.serve(host, port, open_browser)


def play(
    source: Source,
    auto: Annotated[
        bool, typer.Option("--auto", help="Let the tactics fight it to the end.")
    ] = False,
    npc: Annotated[
        list[str] | None,
        typer.Option(metavar="WHO", help="Hand a fighter or a side to its tactic."),
    ] = None,
    typed: Annotated[
        list[str] | None,
        typer.Option(metavar="WHO", help="Real dice for a fighter, a side or all."),
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Make the dice repeatable.")] = None,
    changes: Changes = None,
    campaign: InCampaign = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the fight's id and winner, and don't prompt.")
    ] = False,
) -> None:
    """Start a fight, or resume a saved one."""
    options: dict[str, Any] = {
        "seed": seed,
        "auto": ["all"] if auto else npc or (),
        "typed": typed or (),
    }
    if campaign is not None:
        from mindfray.odds.lab.vary import read_changes

        party = Campaign(Store(), campaign)
        fight = party.start(for_a_party(source), read_changes(changes or []), **options)
    elif isinstance(found := as_it_stands(source, changes), Fight):
        if seed is not None or npc or typed:
            raise BadInput(
                "A saved fight keeps its seed and settings. Use 'auto' and 'dice' at its prompt."
            )
        fight = found
        show_fight.mention_unusual_players(fight.encounter)
        if auto and not fight.position.decided:
            fight.do_as(GM, "auto all")
    else:
        fight = Fight.start(found, Store(), **options)
        if not auto:
            show_fight.mention_missing_players(found)
    if as_json:
        show_json({"fight": fight.id, "winner": fight.winner, "revision": fight.revision})
    elif auto:
        view = fight.view_as(GM, entries=sys.maxsize)
        show_log.log(view.log)
        show("")
        show_fight.cards(view)
        mention_learning(fight)
        show_campaign.offer_to_keep(Store(), fight, at_a_prompt=False)
    else:
        Session(Store(), fight.id).run()


def post(
    name: FightName,
    style: Annotated[Literal["text", "discord", "bbcode"], typer.Option("--format")] = "text",
    last: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="The latest N entries, new or not.")
    ] = None,
    brief: Annotated[
        bool, typer.Option("--brief", help="The narration, and one line for each action.")
    ] = False,
    player: ForPlayer = None,
    to: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="A destination with its own place in the log."),
    ] = None,
    peek: Annotated[bool, typer.Option("--peek", help="Don't count it as posted.")] = False,
    as_json: AsJson = False,
) -> None:
    """Write what is new, the status and who is next, without the GM's secrets."""
    fight = Fight(Store(), name)
    draft = fight.draft_post(style, entries=last, brief=brief, player=player, to=to)
    if as_json:
        show_json({"messages": draft.messages})
    else:
        print_post(draft.messages)
    sys.stdout.flush()
    if not (peek or last):
        fight.deliver(draft)


def transcript(
    name: FightName,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write to this new file.")
    ] = None,
    player: ForPlayer = None,
    secrets: Annotated[bool, typer.Option("--secrets", help="Include the GM's.")] = False,
) -> None:
    """Write a whole fight as one page of HTML, to read."""
    put(Fight(Store(), name).transcript(player, secrets=secrets), output)


def fights(as_json: AsJson = False) -> None:
    """List the saved fights, latest first."""
    saved = Store().fights()
    if as_json:
        show_json({"fights": [{key: getattr(each, key) for key in _LISTED} for each in saved]})
    elif not saved:
        show("No fights yet. 'mindfray examples' lists some to play.")
    else:
        rows = (
            (
                Text(each.id, "cyan"),
                each.title,
                f"{each.played:%d %b %H:%M}" if each.played else "unknown",
                each.status,
            )
            for each in saved
        )
        show(columns(["Fight", "Title", "Played", "Status"], rows))


_LISTED = ("id", "title", "system", "status", "updated", "revision")
