"""How moves, and whose turn it is, look in the terminal."""

from collections.abc import Iterable

from mindfray.cli.screen import say
from mindfray.fight.fight import Reply
from mindfray.fight.views import posts
from mindfray.fight.views.screen import Card, Line, View

_STYLES = {
    "move": "bold",
    "clock": "cyan",
    "outcome": "bold green",
    "gm": "yellow",
    "story": "magenta",
    "roll": "dim",
    "total": "dim",
}


def log(entries: Iterable[list[Line]]) -> None:
    for entry in entries:
        for line in entry:
            words = f"── {line.text} ──" if line.kind == "clock" else line.text
            indent = 2 if line.kind in ("roll", "total", "note") else 0
            say(words, _STYLES.get(line.kind, ""), indent=indent)


def reply(done: Reply) -> None:
    log(done.log)
    if done.notice:
        say(done.notice, "yellow")


def next_up(view: View) -> None:
    if view.held:
        say(posts.held(view), "dim")
    if view.held_move:
        say(f"You have put in: {view.held_move}", "dim")
    style = "bold yellow" if view.waiting else "bold"
    question = view.question
    if question is None:
        say(view.status, style)
    elif question.kind == "roll":
        say(view.status, style, aside="faces, a total, or roll")
    else:
        say(view.status, style, aside=" / ".join(question.options))
        for option, label in zip(question.options, question.labels, strict=True):
            if option.casefold() != label.casefold():
                say(f"  {option}", "cyan", aside=label)


def summary(view: View) -> str:
    """Everybody's main track, on one line."""
    return " · ".join(map(_in_brief, view.fighters))


def _in_brief(card: Card) -> str:
    if card.out:
        return f"{card.name} {card.out}"
    if card.tracks:
        return f"{card.name} {card.tracks[0].left}/{card.tracks[0].most}"
    return card.name
