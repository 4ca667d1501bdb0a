"""How a fight, its sheets and its rules look in the terminal."""

from collections.abc import Iterable, Sequence
from textwrap import shorten
from typing import Any

from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text

from mindfray.cli.screen import complain
from mindfray.cli.tables import bar, columns, show
from mindfray.core import Power, System
from mindfray.fight.guide import NO_PLAYERS, Topic
from mindfray.fight.views.screen import Card, View
from mindfray.files import Imported
from mindfray.referee.encounter import PARTY_NAMES, Encounter
from mindfray.referee.powers.wording import say_power
from mindfray.text import in_words

_NOTES_SHOWN = 200


def cards(view: View) -> None:
    show(Text.assemble((view.title, "bold"), (f"  {view.fight} · {view.clock}", "dim")))
    place = {name: place for place, name in enumerate(view.order)}
    in_order = sorted(view.fighters, key=lambda card: place.get(card.name, len(place)))
    track = next((card.tracks[0].name for card in view.fighters if card.tracks), "")
    show(columns(["", "Side", track, "Acts", ""], map(_card_row, in_order)))


def mention_missing_players(encounter: Encounter) -> None:
    if encounter.players_side() is None:
        complain(NO_PLAYERS, "yellow")


def mention_unusual_players(encounter: Encounter) -> None:
    """A fight saved by 1.0 keeps the side that was guessed for it, which may be the monsters'."""
    side = encounter.players
    if side and side.casefold() not in PARTY_NAMES:
        told = f"The players' side is {side}, so posts show its numbers. 'reveal' changes that."
        complain(told, "dim")


def topics(sections: Iterable[Topic]) -> None:
    for topic in sections:
        show(Text(topic.heading, "bold"))
        if topic.rows:
            show(indented((Text(usage, "cyan"), meaning) for usage, meaning in topic.rows))


def imported(found: Imported, derived: dict[str, Any] | None = None) -> None:
    parts = {"Read": found.read, "Defaulted": found.defaulted, "Ignored": found.ignored}
    rows = [(Text(name, "dim"), ", ".join(items) or "nothing") for name, items in parts.items()]
    if derived:
        rows.append((Text("Derived", "dim"), _pairs(derived)))
    heading = Text.assemble(
        (found.sheet.name, "bold"), f" ({found.sheet.side}), from {found.source}"
    )
    show(heading, indented(rows))


def sheets(described: dict[str, Any], system: System, *, with_standing: bool = True) -> None:
    """Traits that are 0 or empty are left out, unless that is not their default."""
    usual = {
        key
        for key, field in system.sheet.model_fields.items()
        if field.default and not field.default_factory
    }
    for fighter in described["fighters"]:
        traits = {key: value for key, value in fighter["traits"].items() if value or key in usual}
        rows = [
            ("Traits", Text(_pairs(traits))),
            ("Derived", Text(_pairs(fighter["derived"]), "cyan")),
        ]
        if with_standing:
            rows.append(("Now", Text(", ".join(fighter["standing"]), "yellow")))
        for place, power in enumerate(map(Power.model_validate, fighter["powers"])):
            line = Text.assemble((power.name, "bold"), f": {say_power(power)}")
            rows.append(("" if place else "Powers", line))
        show(Text.assemble((fighter["name"], "bold"), f" ({fighter['side']})"), indented(rows))


def indented(rows: Iterable[Sequence[RenderableType]], by: int = 2) -> Padding:
    return Padding.indent(columns(["", ""], rows), by)


def _card_row(card: Card) -> list[Text]:
    notes = [f"{track.name} {track.left}/{track.most}" for track in card.tracks[1:]]
    notes += [f"{name} {value}" for name, value in card.defences.items()]
    flags = [*card.conditions, *(card.gm.secrets if card.gm else ())]
    if card.gm and card.gm.auto:
        flags.append(f"auto: {card.gm.tactic}")
    remarks = [Text(each, "yellow") for each in flags]
    if card.out:
        when = Text(card.out, "red")
    else:
        when = Text(card.when, "bold green" if card.due else "")
        remarks += map(Text, notes)
    if card.gm and card.gm.public_name:
        remarks.append(Text(f"known as {card.gm.public_name}", "yellow"))
    if card.gm and card.gm.notes:
        remarks.append(Text(shorten(card.gm.notes, _NOTES_SHOWN, placeholder="…"), "italic dim"))
    return [
        Text(card.name, "dim" if card.out else "bold"),
        Text(card.side),
        _main_track(card),
        when,
        Text(", ").join(remarks),
    ]


def _main_track(card: Card) -> Text:
    if not card.tracks:
        return Text()
    main = card.tracks[0]
    return Text.assemble(bar(main.left / max(1, main.most), 6), f" {main.left}/{main.most}")


def _pairs(values: dict[str, Any]) -> str:
    return ", ".join(
        key if value is True else f"{key}\u00a0{_spelt(value)}" for key, value in values.items()
    )


def _spelt(value: Any) -> str:
    if isinstance(value, dict):
        return f"({_pairs(value)})"
    if isinstance(value, list) and any(isinstance(each, dict) for each in value):
        return f"[{in_words(value)}]"
    return " ".join(map(_spelt, value)) if isinstance(value, list) else str(value)
