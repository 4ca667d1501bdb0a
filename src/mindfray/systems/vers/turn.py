"""A turn as a whole: what may go together, and when it is over."""

from collections.abc import Iterator

from mindfray.core import CONTINUES, DONE, Deed, Moves
from mindfray.systems.vers.actions import SIMPLE_ACTIONS, Act
from mindfray.systems.vers.attack import METHODS, Attack, Use
from mindfray.systems.vers.conditions import despair
from mindfray.systems.vers.ladders import Track
from mindfray.systems.vers.recovery import Recover
from mindfray.systems.vers.rulings import Ask
from mindfray.systems.vers.sheet import Sheet
from mindfray.systems.vers.state import Fighter
from mindfray.systems.vers.tricks import Trick

PASS = Deed("pass")
Attacking = Attack | Use | Trick


def declare(ask: Ask, fighter: Fighter, moves: Moves, targets: tuple[str | None, ...]) -> Moves:
    """Mark where each trick's run of targets begins and ends."""

    def goes_on(place: int) -> bool:
        return (
            0 < place < len(moves)
            and isinstance(moves[place - 1], Trick)
            and moves[place - 1] == moves[place]
        )

    return tuple(
        move._replace(first=not goes_on(place), last=not goes_on(place + 1))
        if isinstance(move, Trick)
        else move
        for place, move in enumerate(moves)
    )


def track_of(sheet: Sheet, move: Attacking) -> Track:
    if isinstance(move, Use):
        return ability.track if (ability := sheet.ability(move.ability)) else "focus"
    return METHODS[move.method][1]


def deeds(moves: Moves) -> list[list[Attacking]]:
    """The attacks among these moves, with the parts of a combined attack together."""
    found: list[list[Attacking]] = []
    for move in moves:
        if isinstance(move, Attacking) and getattr(move, "first", True):
            if move.combined and found:
                found[-1].append(move)
            else:
                found.append([move])
    return found


def turn_objections(ask: Ask, fighter: Fighter, moves: Moves) -> Iterator[str]:
    attacks = deeds(moves)
    for deed in attacks:
        tracks = [track_of(fighter.sheet, part) for part in deed]
        if deed[0].combined:
            yield "Put 'combined' on the later part, as in: deceive NAME + strike NAME combined."
        elif len(deed) > 1 and ("focus" not in tracks or len(set(tracks)) < len(tracks)):
            yield "A combined attack is one mental attack with a physical one, a social one or both."
    if any(isinstance(move, Trick) and move.method == "ambush" for move in moves):
        yield "An ambush is made by itself, before the first turn."
    if any(isinstance(move, Recover) for move in moves[1:]):
        yield "Recovering is a Complex Action, so it must open the turn."
    if ask.rulings.attacks_per_turn == 1 and len(attacks) > 1:
        yield "With attacks_per_turn = 1, a turn holds one attack."
    if len(attacks) + sum(isinstance(move, Act) for move in moves) > 1 and fighter.overcome:
        yield f"At level 4, {fighter.name} has one Simple Action a turn."


def delay(ask: Ask, fighter: Fighter, moves: Moves) -> int:
    if PASS in moves or fighter.overcome or (ask.rulings.attacks_per_turn == 1 and deeds(moves)):
        return DONE
    stays_open = fighter.actions < SIMPLE_ACTIONS or any(
        getattr(move, "more", False) for move in moves
    )
    return CONTINUES if stays_open else DONE


def finish(ask: Ask, fighter: Fighter, moves: Moves) -> Fighter:
    """A Distraught fighter's Morale worsens after the action, even one that won the fight."""
    if delay(ask, fighter, moves) == CONTINUES:
        return fighter
    if fighter.distraught and fighter.actions and moves != (PASS,):
        fighter = despair(ask, fighter)
    return fighter.but(actions=0)
