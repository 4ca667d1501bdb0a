"""What is suggested as someone types a line of play, or a fighter's name."""

from dataclasses import replace

from mindfray.discord import buttons
from mindfray.discord.desk import Caller, Desk, Table
from mindfray.fight import guide
from mindfray.fight.history.gm import COMMANDS
from mindfray.fight.language.story import SAY
from mindfray.fight.views.screen import View
from mindfray.fight.views.viewer import Viewer
from mindfray.referee.notation import spell_name


def complete(desk: Desk, caller: Caller, typed: str) -> list[str]:
    """Whole lines: the usual moves that begin so, and then the typed one with a word more."""
    table = desk.table(caller)
    fight, viewer = table.fight, table.viewer()
    view, system = fight.view_as(viewer, 1), fight.encounter.system
    name = f"{spell_name(system, viewer.fighter)} " if viewer.fighter else ""
    usual = (offer.line.removeprefix(name) for offer in buttons.offers(fight, viewer, view))
    begun = typed[: typed.rfind(" ") + 1]
    whole = [line for line in usual if line.casefold().startswith(typed.casefold())]
    return [*whole, *(begun + word for word in _words(table, viewer, view, typed))]


def own_fighters(desk: Desk, caller: Caller, typed: str) -> list[str]:
    table = desk.table(caller)
    everyone = [fighter.name for fighter in table.fight.position.fighters]
    return matching(everyone if table.is_gm else table.fighters, typed)


def matching(names: list[str], typed: str) -> list[str]:
    return [name for name in names if typed.casefold() in name.casefold()]


def _words(table: Table, viewer: Viewer, view: View, typed: str) -> list[str]:
    fight = table.fight
    system, position = fight.encounter.system, fight.position
    question = fight.question if view.question else None
    if viewer.is_gm:
        return list(guide.completions(system, position, question, typed))
    # The others' sheets are not theirs to know, so only the names of those are offered.
    alone = replace(position, fighters=(fight[viewer.fighter or ""],))
    words = guide.completions(system, alone, question, typed)
    unnamed = (card for card in view.fighters if card.name not in typed.rpartition(" ")[0])
    foes_first = sorted(unnamed, key=lambda card: card.side == alone.fighters[0].side)
    names = (spell_name(system, card.name) for card in foes_first)
    partial = typed.rpartition(" ")[2].casefold().lstrip('"')
    is_a_move = " " in typed and not question and SAY not in typed.split()
    others = [
        name for name in names if is_a_move and name.casefold().lstrip('"').startswith(partial)
    ]
    barred = {word for word, command in COMMANDS.items() if not command.for_players}
    barred |= {choice.word for choice in system.choices if not question}
    return [*others, *(word for word in words if word not in barred)]
