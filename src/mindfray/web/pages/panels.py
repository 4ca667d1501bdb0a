"""The cards, the timeline and the log. They hold only what a view does, and a player's powers."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from mindfray.core import Power
from mindfray.fight.fight import Fight
from mindfray.fight.views.screen import Card, Handling, Line, TrackView, View
from mindfray.fight.views.story import latest_action
from mindfray.fight.views.transcript import linked
from mindfray.nodes import Child, Node, h
from mindfray.web.pages.conditions import Conditions, sort_conditions
from mindfray.web.pages.markup import icon, spoken, tap
from mindfray.web.pages.power_text import power_list

_COLOURS = 6
_CROWD = 6
"""More cards than this are set in two columns."""
_STANDING_IN_SIGHT = 3
_WITHHELD = "The players don't see this"
_FACES = re.compile(r"\[(\d+(?: \d+)*)\]")


class Gifts(NamedTuple):
    """The powers and house rules of a fight. A viewer may be shown only their own."""

    powers: dict[str, tuple[Power, ...]]
    house_rules: list[str]

    @classmethod
    def of(cls, fight: Fight) -> "Gifts":
        powers = {each.name: each.sheet.known_powers() for each in fight.position.fighters}
        return cls(powers, [rule.name for rule in fight.encounter.house_rules])

    def powers_of(self, name: str) -> tuple[Power, ...]:
        return self.powers.get(name, ())

    def conditions(self, card: Card) -> Conditions:
        sources = [*self.house_rules, *(power.name for power in self.powers_of(card.name))]
        return sort_conditions(card.conditions, sources)


def side_class(sides: Iterable[str], side: str) -> str:
    return f"side-{list(dict.fromkeys(sides)).index(side) % _COLOURS}"


def cards(view: View, gifts: Gifts, player: str | None) -> Iterator[Node]:
    sides = list(dict.fromkeys(card.side for card in view.fighters))
    own_side = next((card.side for card in view.fighters if card.name == player), view.players)
    crowd = "crowd" if len(view.fighters) > _CROWD else ""
    for side in sorted(sides, key=lambda side: side != own_side):
        members = [card for card in view.fighters if card.side == side]
        members.sort(key=lambda card: card.name != player)
        yield h(
            f"section.side.{side_class(sides, side)}.{crowd}",
            h("h2.eyebrow", side),
            h(".cards", (_card(card, gifts, card.name == player) for card in members)),
        )


def _card(card: Card, gifts: Gifts, yours: bool) -> Node:
    when = "Acts now" if card.due else spoken(card.when)
    state = spoken(card.out) if card.out else when
    borne, standing = gifts.conditions(card)
    chips = [*map(_condition, borne), *(_handling(card.gm) if card.gm else ())]
    powers = gifts.powers_of(card.name) if yours else ()
    return h(
        f"article.card.{'due' * card.due}.{'out' * bool(card.out)}",
        h(
            "header",
            h("h3", card.name),
            yours and h("span.pill", "You"),
            state and h("span.state", card.out and icon("block"), state),
            card.gm
            and tap(
                "btn.quiet.square",
                "fighter",
                card.name,
                icon("tune"),
                aria_label=f"Manage {card.name}",
            ),
        ),
        card.tracks and h(".tracks", map(_track, card.tracks)),
        card.defences
        and h("dl.figures", (h("", h("dt", key), h("dd", n)) for key, n in card.defences.items())),
        chips and h("ul.chips", chips),
        standing and _standing(standing),
        powers and h("details", h("summary", f"Your powers ({len(powers)})"), power_list(powers)),
        card.gm and card.gm.notes and h("p.notes", card.gm.notes),
        key=card.name,
        aria_label=card.name,
    )


def _condition(condition: tuple[str, str]) -> Node:
    text, figures = condition
    return h("li.borne", text, figures and h("b", figures)) if figures else h("li", text)


def _standing(lines: list[str]) -> Node:
    items = h("ul.standing", (h("li", each) for each in lines))
    if len(lines) <= _STANDING_IN_SIGHT:
        return items
    return h("details", h("summary", f"Bonuses and uses left ({len(lines)})"), items)


def brief(view: View, gifts: Gifts, name: str | None) -> Child:
    """What a fighter has to spend, for where their card may be out of sight."""
    card = next((card for card in view.fighters if card.name == name), None)
    if card is None:
        return None
    tracks = (h("li", f"{track.name} {track.left}/{track.most}") for track in card.tracks)
    return h("ul.chips", tracks, map(_condition, gifts.conditions(card).borne))


def _track(track: TrackView) -> list[Node]:
    share = max(0.0, min(1.0, track.left / track.most)) if track.most else 0.0
    return [
        h("span", track.name),
        h("span.meter", h("span", style=f"width:{share:.0%}"), aria_hidden="true"),
        h("span.count", h("b", str(track.left)), f"/{track.most}"),
    ]


def _handling(gm: Handling) -> Iterator[Node]:
    badges = [("lock", secret) for secret in gm.secrets]
    if gm.auto:
        badges.append(("smart_toy", f"{gm.tactic} tactic"))
    elif gm.typed:
        badges.append(("casino", "real dice"))
    if gm.public_name:
        badges.append(("masks", f"known as {gm.public_name}"))
    if gm.reveal == "hidden":
        badges.append(("visibility_off", "hidden"))
    return (h("li.badge", icon(name), text) for name, text in badges)


def timeline(view: View) -> Child:
    by_name = {card.name: card for card in view.fighters}
    sides = [card.side for card in view.fighters]

    def moment(when: str, due: Iterable[Card]) -> Node:
        names = (h(f"span.{side_class(sides, c.side)}", c.name, title=c.side) for c in due)
        return h("li.now" if when == "now" else "li", h("small", spoken(when)), h("", names))

    waiting = [by_name[name] for name in view.order if by_name[name].when]
    moments = (moment(when, due) for when, due in groupby(waiting, key=lambda card: card.when))
    return waiting and h("ol.timeline", moments, aria_label="Who acts when", tabindex=0)


def log(view: View, has_more: bool) -> Node:
    entries = h(
        "",
        has_more and tap("btn.quiet", "older", "", "Show older entries"),
        (h("article", map(_line, entry)) for entry in view.log),
        not view.log and h("p.muted", "Nothing has happened yet."),
    )
    scroller = h(".entries", entries, tabindex=0, role="region", aria_label="Log")
    return h("section.panel.log", h("h2.eyebrow", "Log"), scroller)


def recap(view: View, lands_later: bool) -> Child:
    shown = latest_action(view.log, lands_later=lands_later, unfinished=bool(view.question))
    return shown and h(f".recap.{'asking' * bool(view.question)}", map(_line, shown))


def _line(line: Line) -> Node:
    kind = "narration" if line.kind == "story" else line.kind
    told = line.text.removesuffix(line.withheld)
    if not line.withheld:
        return h(f"p.{kind}", _words(line, told))
    locked = icon("lock"), _words(line, line.withheld)
    if not told:
        return h(f"p.{kind}.secret", locked, title=_WITHHELD)
    return h(f"p.{kind}", _words(line, told), h("span.secret", locked, title=_WITHHELD))


def _words(line: Line, text: str) -> Child:
    """Some of a line's text, with any dice drawn."""
    if line.kind == "roll" and (found := _FACES.search(text)):
        faces = h("span.faces", ([h("span", face), " "] for face in found[1].split()))
        return text[: found.start()], faces, text[found.end() :]
    return linked(text) if line.kind in ("story", "gm") else text
