"""The moves on offer, a button for each. Those with powers are grouped, and fold if many."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from mindfray.core import Aim, Fighter, Invoke, Power, Sheet, System
from mindfray.core.moves import Move
from mindfray.core.powers import using
from mindfray.core.powers.moves import names_in, powers_field
from mindfray.fight.language.parse import Context, read_sentence
from mindfray.fight.language.sentence import Sentence
from mindfray.fight.views.screen import View
from mindfray.fight.views.viewer import Viewer
from mindfray.nodes import Child, Node, h
from mindfray.odds.lab.preview import Preview
from mindfray.referee import autopilot
from mindfray.referee.encounter import Answerer
from mindfray.referee.notation import spell_action, spell_name
from mindfray.referee.powers.terms import rules_of
from mindfray.referee.wording import Said, say_moves
from mindfray.store.records import TableState
from mindfray.text import capitalised, whole_percent
from mindfray.web.hub import Room
from mindfray.web.live_odds import Figures
from mindfray.web.pages.charts import average
from mindfray.web.pages.markup import icon, segments, tap
from mindfray.web.pages.power_text import cost_and_doings

_POWERS_IN_SIGHT = 6
_ATTACKS, _ACTIONS, _HELP = _GROUPS = ("Attack powers", "Action powers", "For an ally")


class Offer(NamedTuple):
    line: str
    sentence: Sentence
    said: Said
    """Without its powers."""
    powers: list[Power]
    in_vain: tuple[Power, ...] = ()
    """Those that only restore, and would go to someone who lacks nothing."""

    @property
    def plan(self) -> Hashable:
        """What is done, whoever it is done to."""
        return tuple((each.verb.word, each.move, each.times) for each in self.sentence.clauses)

    @property
    def target(self) -> str | None:
        return next((name for clause in self.sentence.clauses for name in clause.targets), None)

    @property
    def is_on_an_ally(self) -> bool:
        return any(clause.verb.aim is Aim.ALLY for clause in self.sentence.clauses)

    @property
    def is_an_invocation(self) -> bool:
        return all(isinstance(clause.move, Invoke) for clause in self.sentence.clauses)

    @property
    def names_powers(self) -> bool:
        """A power may instead come with another of a move's options."""
        return any(names_in(clause.move) for clause in self.sentence.clauses)

    @property
    def group(self) -> str | None:
        if self.is_on_an_ally:
            return _HELP
        if self.is_an_invocation:
            return _ACTIONS
        return _ATTACKS if self.names_powers else None


def offers(room: Room, view: View, actor: str, viewer: Viewer) -> list[Offer]:
    """The GM's menu knows the targets' numbers. A player's is drawn up without them."""
    system = room.fight.encounter.system
    position = room.fight.position_as(viewer)
    if viewer.is_gm:
        menu = autopilot.menu(room.ask, position, position.seat(actor))
        lines = [spell_action(system, position, action) for action in menu]
    else:
        lines = room.fight.moves_as(viewer)
    spelt = {card.name: spell_name(system, card.name) for card in view.fighters}

    sheet = position.fighters[position.seat(actor)].sheet

    def read(line: str) -> Offer:
        # A crowd is slow to search.
        named = [name for name, spelling in spelt.items() if spelling in line]
        sentence = read_sentence(Context(system, position, TableState(), named, [actor]), line)
        moves = [clause.move for clause in sentence.clauses for _ in range(clause.times)]
        said = say_moves(system, [_without_powers(move) for move in moves], sheet)
        offer = Offer(line, sentence, said, _powers_in(system, sheet, moves))
        # Whoever is helped is on the actor's side, whose numbers a player knows.
        helped = room.fight[offer.target if offer.target and offer.is_on_an_ally else actor]
        in_vain = (each for each in offer.powers if _is_in_vain(room.ask, each, helped))
        return offer._replace(in_vain=tuple(in_vain))

    return [read(line) for line in lines]


def _is_in_vain(ask: Answerer, power: Power, helped: Fighter[Any]) -> bool:
    if not power.restore or power.add or power.drain or power.negates:
        return False
    resources = map(rules_of(ask.encounter.system).resource, power.restore)
    return all(each.left(ask, helped) >= each.most(ask, helped) for each in resources)


def _without_powers(move: Move) -> Move:
    key = powers_field(move)
    return move._replace(**{key: ""}) if key else move


def _powers_in(system: System, sheet: Sheet, moves: list[Move]) -> list[Power]:
    able = (move for move in moves if powers_field(move))
    named = (each for move in able for each in using.named(rules_of(system), sheet, move))
    return list(dict.fromkeys(named))


@dataclass
class Picks:
    """Each actor's foe and ally, which are remembered from turn to turn."""

    foes: dict[str, str] = field(default_factory=dict)
    allies: dict[str, str] = field(default_factory=dict)


@dataclass
class Menu:
    """The moves of one fighter who is due, on the foe and the ally that are picked."""

    due: list[str]
    actor: str
    offers: list[Offer]
    picks: Picks = field(default_factory=Picks)

    @property
    def targets(self) -> list[str]:
        return _targets([offer for offer in self.offers if not offer.is_on_an_ally])

    @property
    def allies(self) -> list[str]:
        return _targets([offer for offer in self.offers if offer.is_on_an_ally])

    @property
    def target(self) -> str | None:
        return _picked(self.picks.foes.get(self.actor), self.targets)

    @property
    def ally(self) -> str | None:
        return _picked(self.picks.allies.get(self.actor), self.allies)

    @property
    def shown(self) -> list[Offer]:
        """Each keeps its place whoever is picked, so those that suit only some come last."""
        times_offered = Counter(offer.plan for offer in self.offers)
        places = {plan: place for place, plan in enumerate(times_offered)}
        foes, allies = len(self.targets), len(self.allies)

        def place(offer: Offer) -> tuple[bool, int]:
            everyone = allies if offer.is_on_an_ally else foes
            suits_only_some = bool(offer.target) and times_offered[offer.plan] < everyone
            return suits_only_some, places[offer.plan]

        wanted = (None, self.target, self.ally)
        return sorted((offer for offer in self.offers if offer.target in wanted), key=place)

    def pick(self, name: str) -> None:
        picks = self.picks.allies if name in self.allies else self.picks.foes
        picks[self.actor] = name


def _targets(some: list[Offer]) -> list[str]:
    return list(dict.fromkeys(offer.target for offer in some if offer.target))


def _picked(name: str | None, names: list[str]) -> str | None:
    return name if name in names else next(iter(names), None)


def picker(label: str, action: str, options: dict[str, Any], chosen: str | None) -> Node:
    return h(".picker", h("span.eyebrow", label), segments(label, action, options, chosen))


def buttons(system: System, view: View, menu: Menu, figures: Figures | None) -> Iterator[Child]:
    """The moves with no powers come first, so that any number of powers leaves them in reach."""
    advice = figures.advice.get(menu.actor) if figures else None
    advised = advice.clear_best.command if advice and advice.clear_best else None
    best = next((offer for offer in menu.offers if offer.line == advised), None)
    shown = menu.shown
    is_folded = sum(bool(offer.group) for offer in shown) > _POWERS_IN_SIGHT

    def tabs(label: str, names: list[str], chosen: str | None) -> Child:
        in_seat_order = (card.name for card in view.fighters if card.name in names)
        starred = best and best.target
        labels = {name: [name, name == starred and icon("star")] for name in in_seat_order}
        return len(names) > 1 and picker(label, "target", labels, chosen)

    def of_group(name: str | None) -> list[Node]:
        some = (offer for offer in shown if offer.group == name)
        return [_offer(system, offer, figures, offer is best) for offer in some]

    def group(name: str) -> Child:
        some = of_group(name)
        star = best and best.group == name and icon("star")
        return some and h(
            "details.powers",
            h("summary", f"{name} ({len(some)})", star),
            h("", name == _HELP and tabs("Ally", menu.allies, menu.ally), some),
            open=not is_folded,
            key=f"{menu.actor} {name}",
        )

    yield tabs("Target", menu.targets, menu.target)
    yield h(".moves", of_group(None), h(".groups", map(group, _GROUPS)))


def _offer(system: System, offer: Offer, figures: Figures | None, best: bool) -> Node:
    preview = figures.previews.get(offer.line) if figures else None
    usual = type(system.verbs[0].move)
    is_an_attack = any(type(each.move) is usual for each in offer.sentence.clauses)
    can_hit = is_an_attack or (preview and preview.hit)
    powers = " + ".join(power.name for power in offer.powers)
    title = h(
        "span",
        h("strong", powers if offer.names_powers else capitalised(offer.said.deed)),
        f" → {offer.target}" if offer.target else offer.is_an_invocation and " → oneself",
        best and h("span.pill", icon("star"), "Best move"),
    )
    provisos = preview and [h("small.proviso", note) for note in preview.notes]
    what = h("span.what", title, _about(offer), provisos)
    chances = figures and can_hit and _chances(preview)
    label = f"Adjust: {powers if offer.names_powers else offer.said}"
    return h(
        f".offer.{'best' * best}",
        tap("move", "line", offer.line, what, chances, data_first=True),
        tap("adjust", "compose", offer.line, icon("edit"), aria_label=label, title="Adjust"),
    )


def _about(offer: Offer) -> Iterator[Node]:
    for power in offer.powers:
        is_the_title = offer.names_powers and len(offer.powers) == 1
        as_used = power if offer.target else power.model_copy(update={"on": "self"})
        yield h("small.power", not is_the_title and f"{power.name}: ", cost_and_doings(as_used))
        if power in offer.in_vain:
            yield h("small.proviso", "nothing to restore")
    options = offer.said.particulars
    if offer.names_powers and not offer.is_an_invocation:
        options = [capitalised(offer.said.deed), *options]
    if options:
        yield h("small.options", " · ".join(options))
    elif not offer.powers:
        yield h("small", offer.sentence.clauses[-1].verb.help)


def _chances(preview: Preview | None) -> Node:
    hit, damage = (whole_percent(preview.hit), average(preview.mean)) if preview else ("…", "…")
    return h(
        "span.stats",
        h("span.stat", h("b", hit), h("small", "to hit")),
        h("span.stat", h("b", damage), h("small", "damage")),
    )
