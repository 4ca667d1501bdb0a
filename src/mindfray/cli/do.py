"""One command in a saved fight. A bot or a script runs it for each move, so it imports little."""

import atexit
import gc
from contextlib import closing
from typing import Annotated

import typer

from mindfray.cli import queries, show_log
from mindfray.cli.arguments import AsJson, FightName
from mindfray.cli.screen import say, show_json
from mindfray.cli.show_playbook import mention_learning
from mindfray.fight.fight import Fight
from mindfray.fight.views.viewer import viewer_for
from mindfray.store.fights import Store


def do(
    name: FightName,
    command: Annotated[
        list[str], typer.Argument(metavar="COMMAND", help="A line of play, in quotes.")
    ],
    player: Annotated[
        str | None, typer.Option("--as", metavar="NAME", help="Give it as this fighter's player.")
    ] = None,
    revision: Annotated[
        int | None, typer.Option(help="Refuse it if the fight has moved past this revision.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Give one command in a saved fight."""
    atexit.register(gc.freeze)  # A last collection would find nothing that needs closing.
    with closing(Store()) as store:
        _do(Fight(store, name), " ".join(command), player, revision, as_json)


def _do(fight: Fight, line: str, player: str | None, revision: int | None, as_json: bool) -> None:
    viewer = viewer_for(fight.position, player)

    def give(line: str) -> None:
        show_log.reply(fight.do_as(viewer, line, revision))

    if as_json:
        said = "" if line.strip() == "status" else str(fight.do_as(viewer, line, revision))
        show_json({**fight.view_as(viewer).model_dump(mode="json"), "said": said})
    elif queries.answer(fight, viewer, line, give):
        return
    else:
        give(line)
        view = fight.view_as(viewer, entries=1)
        say(show_log.summary(view), "dim")
        show_log.next_up(view)
        if viewer.is_gm:
            mention_learning(fight)
