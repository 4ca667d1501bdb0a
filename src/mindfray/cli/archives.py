"""Commands that take what is saved out of the store, and put it back."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from mindfray.api import BadInput, Campaign, Fight, Library, Store
from mindfray.campaign.exports import is_a_campaign
from mindfray.cli import show_fight
from mindfray.cli.arguments import AsJson
from mindfray.cli.screen import say, show_json, write_file
from mindfray.core import limits
from mindfray.store.database import backup_name


def export(
    name: Annotated[
        str, typer.Argument(metavar="FIGHT", help="A saved fight, or a campaign's name.")
    ],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write to this file.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", hidden=True)] = True,
) -> None:
    """Print a whole fight or campaign as JSON, the GM's secrets included."""
    text = json.dumps(Library(Store()).export(name))
    if output:
        write_file(output, text + "\n")
    else:
        print(text)


def restore(
    file: Annotated[str, typer.Argument(help="What 'export' printed, or - for standard input.")],
    as_json: AsJson = False,
) -> None:
    """Add an exported fight or campaign to the saved ones."""
    data = _read_json(file)
    if is_a_campaign(data):
        campaign = Campaign.restore(data, Store())
        if as_json:
            show_json({"campaign": campaign.id, "name": campaign.name})
        else:
            say(f"Restored the campaign {campaign.name}, with its fights.")
        return
    fight = Fight.restore(data, Store())
    show_fight.mention_unusual_players(fight.encounter)
    if as_json:
        show_json({"fight": fight.id})
    else:
        say(f"Restored as {fight.id}. Resume with: mindfray play {fight.id}")


def backup(
    file: Annotated[
        Path, typer.Argument(help="A new file, or a folder for one that is named by the time.")
    ] = Path(),
    as_json: AsJson = False,
) -> None:
    """Write the whole store to one file. It is safe while the table is in use."""
    if file.is_dir():
        file /= backup_name()
    store = Store()
    store.back_up(file)
    if as_json:
        show_json({"backup": str(file)})
    else:
        say(
            f"Wrote {file}. To go back to it, stop Mindfray, move away {store.path} and any files "
            "of that name ending -wal or -shm, and put the backup in its place."
        )


def _read_json(file: str) -> Any:
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as stream:
            raw = stream.read(limits.EXPORT_BYTES + 1)
        if len(raw) > limits.EXPORT_BYTES:
            megabytes = limits.EXPORT_BYTES // 2**20
            raise BadInput(f"{file} is larger than the {megabytes} MB that an export can be.")
        return json.loads(raw)
    except OSError as error:
        raise BadInput(f"Can't read {file}: {error.strerror}.") from None
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{file} is not an exported fight: {error}.") from None
