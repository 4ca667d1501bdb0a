"""Commands for running fights."""

import json
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer
from rich.text import Text

from mindfray.api import BadInput, Fight, Store
from mindfray.cli import show_fight, show_log
from mindfray.cli.arguments import AsJson, Changes, FightName, Source
from mindfray.cli.screen import print_post, show_json, write_file
from mindfray.cli.session import Session
from mindfray.cli.show_playbook import mention_learning
from mindfray.cli.sources import as_it_stands
from mindfray.cli.tables import columns, show
from mindfray.core import limits
from mindfray.fight.views.viewer import GM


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
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the fight's id and winner, and don't prompt.")
    ] = False,
) -> None:
    """Start a fight, or resume a saved one."""
    found = as_it_stands(source, changes)
    if isinstance(found, Fight):
        if seed is not None or npc or typed:
            raise BadInput(
                "A saved fight keeps its seed and settings. Use 'auto' and 'dice' at its prompt."
            )
        fight = found
        show_fight.mention_unusual_players(fight.encounter)
        if auto and not fight.position.decided:
            fight.do_as(GM, "auto all")
    else:
        fight = Fight.start(
            found, Store(), seed=seed, auto=["all"] if auto else npc or (), typed=typed or ()
        )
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
    else:
        Session(Store(), fight.id).run()


def post(
    name: FightName,
    style: Annotated[Literal["text", "discord", "bbcode"], typer.Option("--format")] = "text",
    last: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="The latest N entries, new or not.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Write what is new, the status and who is next, without the GM's secrets."""
    messages = Fight(Store(), name).post(style, entries=last)
    if as_json:
        show_json({"messages": messages})
    else:
        print_post(messages)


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


def export(
    name: FightName,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write to this file.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", hidden=True)] = True,
) -> None:
    """Print a whole fight as JSON, the GM's secrets included."""
    text = json.dumps(Fight(Store(), name).export())
    if output:
        write_file(output, text + "\n")
    else:
        print(text)


def restore(
    file: Annotated[str, typer.Argument(help="What 'export' printed, or - for standard input.")],
    as_json: AsJson = False,
) -> None:
    """Add an exported fight to the saved ones."""
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as stream:
            raw = stream.read(limits.EXPORT_BYTES + 1)
        if len(raw) > limits.EXPORT_BYTES:
            megabytes = limits.EXPORT_BYTES // 2**20
            raise BadInput(f"{file} is larger than the {megabytes} MB that an export can be.")
        data = json.loads(raw)
    except OSError as error:
        raise BadInput(f"Can't read {file}: {error.strerror}.") from None
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{file} is not an exported fight: {error}.") from None
    fight = Fight.restore(data, Store())
    show_fight.mention_unusual_players(fight.encounter)
    if as_json:
        show_json({"fight": fight.id})
    else:
        show(f"Restored as {fight.id}. Resume with: mindfray play {fight.id}")
