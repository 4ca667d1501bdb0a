"""Carry out a sentence."""

from collections import Counter
from typing import Any

from mindfray.core import Aim, Fighter, System, When
from mindfray.core.errors import IllegalMove, NotAllowed
from mindfray.core.fighter import LEFT
from mindfray.core.moves import Move, slots, to_grant
from mindfray.fight.history.recorder import Recorder
from mindfray.fight.language.forms import as_ruled
from mindfray.fight.language.parse import ANY_ROLL, check_not_over, is_an_attack
from mindfray.fight.language.sentence import (
    Clause,
    Preset,
    Sentence,
    say_sentence,
    seats_aimed_at,
    to_action,
)
from mindfray.referee import loop
from mindfray.referee.action import Action
from mindfray.referee.position import Position


def check_player(system: System, player: str | None, sentence: Sentence) -> None:
    """A player acts for their own fighter, within the rules, and types only dice."""
    for clause in sentence.clauses:
        if clause.verb.gm or clause.verb.when is When.AFTER:
            raise NotAllowed(f"Ask the GM for '{clause.verb.word}'.")
    if not player or sentence.actor != player:
        raise NotAllowed(f"You can act only for {player}.")
    if sentence.force:
        raise NotAllowed("Only the GM can force a move.")
    for clause in sentence.clauses:
        for preset in clause.presets:
            is_a_roll = preset.purpose in (ANY_ROLL, *system.rolls)
            if not is_a_roll or preset.fighter not in (None, player):
                raise NotAllowed(
                    f"You can type only your own dice, and '{preset.purpose}' is not one of them."
                )


def carry_out(ask: Recorder, position: Position, sentence: Sentence) -> Position:
    if not ask.script.giver.is_gm:
        check_player(ask.encounter.system, ask.script.giver.fighter, sentence)
    timings = {clause.verb.when for clause in sentence.clauses}
    if When.AFTER in timings:
        if not position.decided and position.stage != "ended":
            raise IllegalMove("That is done between scenes. Type 'end' to end this one first.")
        position = loop.end_scene(ask, position)
    if timings & {When.TURN, When.OPENING}:
        check_not_over(ask.encounter.system, position, by_gm=ask.script.giver.is_gm)
        _check_standing(position, sentence)
    if sentence.story:
        ask.tell(ask.script.opening(sentence.actor, sentence.story))
    for name in [sentence.actor] if sentence.actor else _able(ask, position, sentence):
        position = loop.act(ask, position, _action(ask, position, sentence, name))
    _remember(ask, sentence)
    return loop.admit(ask, position)


def _check_standing(position: Position, sentence: Sentence) -> None:
    targets = [target for clause in sentence.clauses for target in clause.targets]
    for name in (sentence.actor, *targets):
        if name and (out := position.fighters[position.seat(name)].out):
            raise IllegalMove(f"{name} is out of the fight ({out}).")


def _able(ask: Recorder, position: Position, sentence: Sentence) -> list[str]:
    objections = {
        fighter.name: [
            why
            for each in sentence.clauses
            for why in each.verb.objections(ask.quietly(), fighter, each.move)
        ]
        for fighter in _addressed(ask, position, sentence.group)
    }
    able = [name for name, reasons in objections.items() if not reasons]
    if not able:
        raise IllegalMove(f"Nobody can. {next(iter(objections.values()))[0]}")
    return able


def _addressed(ask: Recorder, position: Position, group: str | None) -> list[Fighter[Any]]:
    """Whom a move with no name is for. Unless told, that is the players' side, or the victors."""
    side = group or ask.encounter.players_side(position.sides) or position.winner
    present = [each for each in position.fighters if each.out != LEFT]
    if side in position.sides:
        present = [each for each in present if each.side == side]
    if not present:
        raise IllegalMove("They have all left. To say who does it, put the name first.")
    return present


def _action(ask: Recorder, position: Position, sentence: Sentence, name: str) -> Action:
    actor = position.fighters[position.seat(name)]
    ask.spotlight(actor)
    for clause in sentence.clauses:
        for target in clause.targets:
            is_an_ally = position.fighters[position.seat(target)].side == actor.side
            if is_an_ally != (clause.verb.aim is Aim.ALLY):
                ask.protest(f"{target} is {'on' if is_an_ally else 'not on'} {name}'s side.")
    whole = say_sentence(ask.encounter.system, position, sentence, name)
    moves = [_settled(ask, clause, actor, whole) for clause in sentence.clauses]
    ask.presets.upcoming = [
        share
        for clause in sentence.clauses
        for share in _dealt(ask, clause, len(seats_aimed_at(position, sentence, name, clause)))
    ]
    return to_action(position, sentence, name, moves)


def _dealt(ask: Recorder, clause: Clause, moves: int) -> list[list[Preset]]:
    """The presets for each of a clause's moves.

    A roll that is typed once for every move is dealt out, so that after a miss its damage does not
    pass to the next blow. The moves share the rest.
    """
    rolls = ask.encounter.system.rolls
    dice = [each for each in clause.presets if each.purpose in rolls and not each.fighter]
    counts = Counter(each.purpose for each in dice)
    dealt: Counter[str] = Counter()
    shares: list[list[Preset]] = [[] for _ in range(moves)]
    for preset in clause.presets:
        if preset in dice and counts[preset.purpose] == moves:
            shares[dealt[preset.purpose]].append(preset)
            dealt[preset.purpose] += 1
        else:
            for share in shares:
                share.append(preset)
    return shares


def _settled(ask: Recorder, clause: Clause, actor: Fighter[Any], whole: str) -> Move:
    """The clause's move, once open options are answered and the GM has ruled on any request."""
    move = clause.move
    requests = [] if ask.script.giver.is_gm else to_grant(actor.sheet, move, clause.verb.move)
    for slot in slots(move).values():
        if slot.name in clause.waits or slot in requests:
            value = ask.option(actor.name, slot, move, whole, wanted=slot in requests)
            move = as_ruled(move, slot, value)
    return move


def _remember(ask: Recorder, sentence: Sentence) -> None:
    told = {name: story for name, story in ask.table.told.items() if name != sentence.actor}
    ask.table = ask.table.but(told=told)
    attacks = [
        each for each in sentence.clauses if is_an_attack(each.verb) and each.verb.when is When.TURN
    ]
    if sentence.actor and attacks:
        ask.table = ask.table.but(
            last_verb={**ask.table.last_verb, sentence.actor: attacks[-1].verb.word},
            last_target={**ask.table.last_target, sentence.actor: attacks[-1].targets[0]},
        )
