"""The verbs and the choice that a system gains with its powers. referee/powers/ runs them."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from mindfray.core.ask import Ask, Choice, Objections, step
from mindfray.core.fighter import Fighter
from mindfray.core.moves import Aim, Verb
from mindfray.core.powers import using
from mindfray.core.powers.declaring import Powers
from mindfray.core.powers.effects import struck
from mindfray.core.powers.moves import Incoming, Invoke, Ward, names_in
from mindfray.core.powers.using import ACTION_WORDS

Anyone = Fighter[Any]
NO_WARD = Ward()


@cache
def action_verbs(rules: Powers) -> tuple[Verb, Verb, Verb]:
    def on_another(ask: Ask, actor: Anyone, target: Anyone, move: Invoke) -> tuple[Anyone, Anyone]:
        actor = rules.act(ask, actor, move)
        return actor, _be_reached(ask, target, actor.out)

    def to_acting(ask: Ask, actor: Anyone, move: Invoke) -> Objections:
        if len(names_in(move)) != 1:
            yield f"Name one power to use as the action. {using.say_theirs(actor.sheet)}"
        yield from rules.objections(ask, actor, move)

    def objections(ask: Ask, actor: Anyone, target: Anyone, move: Invoke) -> Objections:
        return to_acting(ask, actor, move)

    def help(whom: str) -> str:
        return f"Use a power on {whom}, as an action"

    words, label = ACTION_WORDS, "power"
    return (
        Verb(
            words["self"],
            help("oneself"),
            Invoke("self"),
            rules.act,
            objections=to_acting,
            label=label,
        ),
        Verb(
            words["target"],
            help("a foe"),
            Invoke("target"),
            on_another,
            Aim.FOE,
            objections=objections,
            label=label,
        ),
        Verb(
            words["ally"],
            help("an ally"),
            Invoke("ally"),
            on_another,
            Aim.ALLY,
            objections=objections,
            label=label,
        ),
    )


@step
def _be_reached(ask: Ask, target: Anyone, actor_out: str) -> Anyone:
    """Not if the very effort has dropped the actor."""
    return target if actor_out or ask.is_negated() else struck(ask, target)


@cache
def ward(rules: Powers) -> Choice[Ward]:
    """It is put before each attack, to a target who has a power that could meet it."""

    def menu(ask: Ask, target: Anyone, attack: Incoming) -> list[Ward]:
        borne = {effect.name for effect in target.active_effects}
        powers = using.usable(rules, ask, target, "defend")
        fitting = [each for each in powers if using.can_meet(each, attack.verb)]
        return [NO_WARD, *(Ward(each.name) for each in fitting if each.name not in borne)]

    def objections(ask: Ask, target: Anyone, attack: Incoming, answer: Ward) -> Iterator[str]:
        return using.objections(rules, ask, target, answer, attack.verb)

    def arises(ask: Ask, target: Anyone, attack: Incoming) -> bool:
        return any(each.use == "defend" for each in target.sheet.known_powers())

    prompt = "Meet it with a power?"
    return Choice(
        "ward", prompt, NO_WARD, menu, objections, label="ward", arises=arises, discreet=True
    )
