"""The GM's commands that change a fight and are nobody's move. Each takes the rest of its line."""

from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from mindfray.fight.history.gm.table import (
    ask_always,
    auto,
    dice,
    manual,
    note,
    order,
    public_note,
    reveal,
    secret_note,
    title,
    type_ahead,
)
from mindfray.fight.history.recorder import Recorder
from mindfray.fight.language.parse import Context
from mindfray.fight.language.who import take_fighters
from mindfray.referee.position import Position

__all__ = ["COMMANDS", "take_fighters", "type_ahead"]

Handler = Callable[[Recorder, Context, str], Position]


class Command(NamedTuple):
    usage: str
    help: str
    run: Handler | None = None
    """None for those that the fight itself carries out, because they move through its history."""
    gives_way: bool = False
    """Whether a line that begins with a fighter of this very name is always that fighter's."""
    for_players: bool = False


def _from(module: str, function: str) -> Handler:
    """A handler that is imported on first use. These need `files`, and a move doesn't."""

    def run(ask: Recorder, context: Context, line: str) -> Position:
        handler: Handler = getattr(import_module(f"{__name__}.{module}"), function)
        return handler(ask, context, line)

    return run


def _in(module: str, usage: str, help: str, *, for_players: bool = False) -> Command:
    """One that came after 1.0, when a fighter may already have had its word for a name."""
    return Command(usage, help, _from(module, usage.split()[0]), True, for_players)


COMMANDS = {
    "go": Command("go", "Let the tactic of whoever is due take this one turn"),
    "undo": Command("undo", "Take back the last command. Repeating it gives the same dice"),
    "redo": Command("redo", "Put back what was undone"),
    "amend": Command("amend CHANGES", "Change the last command, keeping its dice: amend stunt 2"),
    "reroll": Command("reroll", "Repeat the last command with new dice"),
    "cancel": Command("cancel", "Drop the action that is waiting for an answer"),
    "join": Command(
        "join NAME [like NAME] [x3] [hidden] KEY=VALUE...",
        "Bring in a fighter, or numbered copies",
        _from("cast", "join"),
    ),
    "leave": Command(
        "leave WHO", "Take fighters out, for later scenes too", _from("cast", "leave")
    ),
    "rejoin": Command("rejoin WHO", "Bring back fighters who are out", _from("cast", "rejoin")),
    "set": Command(
        "set WHO KEY VALUE",
        "Change fighters' state or a trait. +2 and -=2 adjust a number",
        _from("setting", "set_value"),
    ),
    "rename": _in("naming", "rename NAME to NEW", "Give a fighter another name"),
    "update": _in(
        "updating", "update NAME JSON", "Give a fighter a newer sheet. They keep their harm"
    ),
    "effect": _in(
        "powers",
        "effect WHO NAME [for N|for scene] [TOTAL=N...] [negates]",
        "Put a condition on fighters, which may add to totals: effect Ara Dazed for 2",
    ),
    "lift": _in("powers", "lift WHO NAME", "End an effect early"),
    "learn": _in(
        "powers",
        "learn NAME POWER KEY=VALUE...",
        "Give a fighter a power, or change one. Keys as in a file",
    ),
    "forget": _in("powers", "forget NAME POWER", "Take a power away"),
    "auto": Command("auto WHO [TACTIC] [targeting HOW]", "Hand fighters to a tactic", auto),
    "manual": Command("manual [WHO]", "Take them back", manual),
    "dice": Command(
        "dice [WHO] typed|rolled", "Stop at each roll for real dice, or roll them for you", dice
    ),
    "ask": Command(
        "ask [WHO] on|off", "Stop for optional choices too, such as boosting a defence", ask_always
    ),
    "reveal": Command(
        "reveal [WHO] hidden|name|tracks|full", "Choose what other sides and posts see", reveal
    ),
    "title": Command("title TEXT", "Give the title that players and posts see", title),
    "order": Command("order NAME...", "Put these fighters first in the round", order),
    "note": Command("note [secret] TEXT", "Write in the log", note),
    "public-note": Command("public-note TEXT", "Write for everyone, whatever it says", public_note),
    "secret-note": Command("secret-note TEXT", "Write for your eyes only", secret_note),
    "say": _in(
        "telling",
        "say TEXT",
        "Narrate. It can also follow a name, a move or an answer",
        for_players=True,
    ),
    "throw": _in(
        "throws",
        "throw [secret] [NUMBER|DICE] [WHY]",
        "A free roll, of the game's own dice or such as 2d6+1",
        for_players=True,
    ),
    "change": _in(
        "terms",
        "change KEY=VALUE...",
        "Change the title, or between scenes a ruling, the scene, a figure or a house rule",
    ),
    "days": _in("days", "days [N] [restless]", "In a campaign: let days pass, each with its rest"),
    "end": Command("end", "End the scene", _from("cast", "end")),
    "scene": Command(
        "scene", "Begin the next scene. Lasting harm carries over", _from("cast", "scene")
    ),
}
