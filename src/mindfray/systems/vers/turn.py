"""A turn as a whole: who goes first, what may go together, and when it is over."""

from collections.abc import Iterator

from mindfray.core import CONTINUES, DONE, Deed, Invoke, Moves
from mindfray.systems.vers.actions import Act, allowance
from mindfray.systems.vers.blows import METHODS, Attack, Use, ability_used
from mindfray.systems.vers.conditions import despair
from mindfray.systems.vers.ladders import TrackName
from mindfray.systems.vers.recovery import Recover
from mindfray.systems.vers.rulings import Ask
from mindfray.systems.vers.sheet import Sheet
from mindfray.systems.vers.state import Fighter
from mindfray.systems.vers.tricks import Trick

PASS = Deed("pass")
Attacking = Attack | Use | Trick
Acting = Attacking | Act | Recover


def initiative(ask: Ask, fighter: Fighter) -> int:
    """[ruling] The highest Intuition goes first, and ties go by the order of the file."""
    return ask.boosted("Initiative", fighter.sheet.intuition)


def track_of(sheet: Sheet, move: Attacking) -> TrackName:
    if isinstance(move, Use):
        return ability_used(sheet, move).track
    return METHODS[move.method].track


def deeds(moves: Moves) -> list[list[Attacking]]:
    """The attacks among these moves, with the parts of a combined attack together."""
    found: list[list[Attacking]] = []
    for move in moves:
        on_a_further_target = isinstance(move, Trick) and not move.first
        if on_a_further_target or not isinstance(move, Attacking):
            continue
        if move.combined and found:
            found[-1].append(move)
        else:
            found.append([move])
    return found


def _count_actions(moves: Moves) -> int:
    return len(deeds(moves)) + sum(isinstance(move, Act | Invoke | Recover) for move in moves)


def turn_objections(ask: Ask, fighter: Fighter, moves: Moves) -> Iterator[str]:
    attacks = deeds(moves)
    for deed in attacks:
        yield from _combining_objections(fighter.sheet, deed)
    if any(isinstance(move, Trick) and move.is_ambush for move in moves):  # [ruling]
        yield "An ambush is made by itself, before the first turn."
    if any(isinstance(move, Recover) for move in moves[1:]):  # [page]
        yield "Recovering is a Complex Action, so it must open the turn."
    if ask.rulings.attacks_per_turn == 1 and len(attacks) > 1:  # [ruling]
        yield "With attacks_per_turn = 1, a turn holds one attack."
    if fighter.overcome:
        yield from _level_four_objections(ask, fighter, moves)


def _level_four_objections(ask: Ask, fighter: Fighter, moves: Moves) -> Iterator[str]:
    """[ruling] There are no extra actions. Whoever gets there in mid-turn still has one left."""
    most = allowance(ask, fighter)
    if _count_actions(moves) > max(1, most - fighter.actions):
        actions = "one Simple Action" if most == 1 else f"{most} Simple Actions"
        yield f"At level 4, {fighter.name} has {actions} a turn."


def _combining_objections(sheet: Sheet, deed: list[Attacking]) -> Iterator[str]:
    """[page] One deed may be a mental attack and a physical or social one as well."""
    if deed[0].combined:
        yield "Put 'combined' on the later part, as in: deceive NAME + strike NAME combined."
    elif len(deed) > 1:
        tracks = {track_of(sheet, part) for part in deed}
        if "focus" not in tracks or len(tracks) < len(deed):
            yield (
                "A combined attack is one mental attack with a physical one, a social one or both."
            )


def is_over(ask: Ask, fighter: Fighter, moves: Moves) -> bool:
    """[core] A turn holds its Simple Actions, and more for someone who asks for them."""
    if PASS in moves:
        return True
    if ask.rulings.attacks_per_turn == 1 and deeds(moves):
        return True
    if fighter.actions < allowance(ask, fighter):
        return False
    return fighter.overcome or not any(isinstance(move, Acting) and move.more for move in moves)


def delay(ask: Ask, fighter: Fighter, moves: Moves) -> int:
    return DONE if is_over(ask, fighter, moves) else CONTINUES


def finish(ask: Ask, fighter: Fighter, moves: Moves) -> Fighter:
    """[ruling] A Distraught fighter despairs after acting, even if that won. Passing is safe."""
    over = is_over(ask, fighter, moves)
    if fighter.distraught:
        for _ in range(_count_actions(moves)):
            fighter = despair(ask, fighter)
    return fighter.but(actions=0) if over else fighter
