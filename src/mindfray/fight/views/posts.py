"""Write a view of a fight for a forum or a chat."""

from itertools import groupby

from mindfray.core.errors import listed
from mindfray.fight.views.brief import Beat, beats
from mindfray.fight.views.markup import MARKUP, Markup
from mindfray.fight.views.markup import PostFormat as PostFormat
from mindfray.fight.views.screen import Card, Line, View

Block = list[str]
"""Lines that belong in one message."""


def write_post(view: View, style: PostFormat, *, brief: bool = False) -> list[str]:
    """One message, or for Discord as many as it takes."""
    markup = MARKUP[style]
    told = news(view.log, markup, brief=brief)
    gap = [""] if told else []
    return markup.messages([*told, [*gap, *roll_call(view, markup), *ending(view, markup)]])


def news(log: list[list[Line]], markup: Markup, *, brief: bool) -> list[Block]:
    """A block for each action. A heading of time goes with what follows it."""
    if brief:
        return [[line for beat in entry for line in _brief(beat, markup)] for entry in beats(log)]
    blocks: list[Block] = []
    is_open = False
    for entry in log:
        lines = [piece for line in entry for piece in markup.lines(line.text, _shape(line, markup))]
        blocks.append([*(blocks.pop() if is_open else ()), *lines])
        is_open = all(line.kind == "clock" for line in entry)
    return blocks


def roll_call(view: View, markup: Markup) -> Block:
    cards = (line for card in view.fighters for line in markup.lines(describe(card), markup.item))
    return [*markup.lines(f"{view.title}: {view.clock}", markup.bold), *cards]


def ending(view: View, markup: Markup) -> Block:
    """The coming order, who is awaited, and for what."""
    told = [order(view), held(view)]
    if view.can_hold:
        told.append(f"{listed(view.can_hold, 'and')} can put in a move meanwhile.")
    lines = (line for text in told if text for line in markup.lines(text))
    return [*lines, *markup.lines(view.awaited, markup.bold)]


def order(view: View) -> str:
    """'Order: Iset, Okoro (now); Regent (tick 4).'"""
    whens = {card.name: card.when for card in view.fighters}
    moments = groupby((name for name in view.order if whens[name]), whens.__getitem__)
    coming = "; ".join(f"{', '.join(names)} ({when})" for when, names in moments)
    return f"Order: {coming}." if coming else ""


def held(view: View) -> str:
    return f"Held, in order: {', '.join(view.held)}." if view.held else ""


def tracks(card: Card) -> tuple[str, ...]:
    return tuple(f"{track.name} {track.left}/{track.most}" for track in card.tracks)


def describe(card: Card) -> str:
    state = [f"out ({card.out})"] if card.out else []
    details = ", ".join([*state, *tracks(card), *card.conditions])
    return f"{card.name} ({card.side}): {details or 'standing'}"


def _shape(line: Line, markup: Markup) -> str:
    if line.kind in ("move", "clock", "outcome"):
        return markup.bold
    return "{}" if line.kind in ("gm", "story") else markup.item


def _brief(beat: Beat, markup: Markup) -> Block:
    if beat.kind != "action":
        return markup.lines(beat.text, markup.bold if beat.kind == "outcome" else "{}")
    when = [markup.bold.format(f"{beat.when}.")] if beat.when else []
    dice = markup.lines(beat.dice, markup.spoiler) if beat.dice and markup.spoiler else []
    parts = [*when, *markup.pieces(beat.text), *dice]
    line = markup.item.format(" ".join(parts))
    return [line] if markup.fits(line) else [markup.item.format(part) for part in parts]
