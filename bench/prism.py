"""The `plain` mindscape fight in the PRISM language, for the Storm model checker.

It is written to give Storm few states: a transition is a whole tick, the dice are worked out
beforehand, idle ticks are skipped, and a fallen fighter's wait and penalty are cleared. Each side
is a module that picks the joint result of its attacks, and the clock is another.
"""

from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import icepool

from bench.peers import ACTED, BOTCHED, LONGEST_WAIT, SPEED, first_tick, icepool_dice

PENALTIES = (0, ACTED, ACTED + BOTCHED)
NEVER = LONGEST_WAIT + 1
_successes, _attack = icepool_dice()


def storm_solver(cast):
    """A function that has Storm build and check the fight, for the first side's chance to win."""
    import stormpy

    with TemporaryDirectory() as folder:
        path = Path(folder, "fight.pm")
        path.write_text(model(cast), "utf-8")
        program = stormpy.parse_prism_program(str(path))
    (question,) = stormpy.parse_properties('P=? [F "won"]', program)

    def solve():
        chain = stormpy.build_model(program, [question])
        chances = stormpy.model_checking(chain, question, only_initial_states=True)
        return chances.get_value(chain.initial_states[0])

    return solve


def model(cast):
    """For two sides. Each seat has its Willpower `w`, penalty `p` and ticks to wait `t`."""
    seats = range(len(cast))
    ours = [seat for seat in seats if cast[seat].side == cast[0].side]
    theirs = [seat for seat in seats if seat not in ours]
    waits = ", ".join(f"wait{seat}" for seat in seats)
    lines = [
        "dtmc",
        f"formula ours = {_any_stands(ours)};",
        f"formula theirs = {_any_stands(theirs)};",
        f"formula just_fell = {' | '.join(f'(w{s}=0 & t{s}<{NEVER})' for s in seats)};",
        *(f"formula wait{s} = t{s}=0 ? {SPEED} : t{s};" for s in seats),
        f"formula gap = min({waits});",
        'label "won" = ours & !theirs;',
        *_clock(cast),
        *_side("our_attacks", cast, ours, theirs),
        *_side("their_attacks", cast, theirs, ours),
    ]
    return "\n".join(lines)


def _any_stands(seats):
    return " | ".join(f"w{seat}>0" for seat in seats)


def _clock(cast):
    seats = range(len(cast))
    first_ticks = icepool.map(
        lambda *joins: tuple(first_tick(max(joins), own) for own in joins),
        *(_successes(mind.join) for mind in cast),
    )
    joined = first_ticks.map(
        lambda waits: " & ".join(["(begun'=true)", *(f"(t{s}'={waits[s]})" for s in seats)])
    )
    left = [f"(w{seat}=0 ? {NEVER} : t{seat})" for seat in seats]
    wound_on = (f"(t{s}'=t{s}={NEVER} ? {NEVER} : wait{s}-gap)" for s in seats)
    closed_up = (f"(t{s}'=w{s}=0 ? {NEVER} : t{s}-min({', '.join(left)}))" for s in seats)
    yield "module ticks"
    yield "begun : bool;"
    yield from (f"t{seat} : [0..{NEVER}];" for seat in seats)
    yield f"[] !begun -> {_choice(joined)};"
    yield f"[tick] begun & !just_fell -> {' & '.join(wound_on)};"
    yield f"[clear] just_fell & ours & theirs -> {' & '.join(closed_up)};"
    yield "[] !(ours & theirs) -> true;"
    yield "endmodule"


def _side(name, cast, own, foes):
    """It owns its fighters' penalties, and its foes' Willpower."""
    yield f"module {name}"
    yield from (f"p{seat} : [0..{max(PENALTIES)}];" for seat in own)
    yield from (f"w{s} : [0..{cast[s].willpower}] init {cast[s].willpower};" for s in foes)
    cleared = (f"(p{seat}'=w{seat}=0 ? 0 : p{seat})" for seat in own)
    yield f"[clear] true -> {' & '.join(cleared)};"
    for acting in product((False, True), repeat=len(own)):
        actors = [seat for seat, acts in zip(own, acting, strict=True) if acts]
        turn = [f"t{seat}=0" if seat in actors else f"t{seat}>0" for seat in own]
        idle = [f"(p{s}'=t{s}=gap ? 0 : p{s})" for s in own if s not in actors]
        if not actors:
            yield f"[tick] {' & '.join(turn)} -> {' & '.join(idle)};"
            continue
        for (place, target), penalty in product(enumerate(foes), PENALTIES):
            aim = [*(f"w{seat}=0" for seat in foes[:place]), f"w{target}>0"]
            guard = " & ".join([*aim, *turn, f"(t{target}=0 ? 0 : p{target})={penalty}"])
            mdv = max(0, cast[target].mdv - penalty)
            yield f"[tick] {guard} -> {_choice(_blows(cast, actors, target, mdv, idle))};"
    yield "endmodule"


def _blows(cast, actors, target, mdv, other_updates):
    def updates(*blows):
        damage = min(sum(damage for damage, _ in blows), cast[target].willpower)
        penalties = (f"(p{seat}'={blow[1]})" for seat, blow in zip(actors, blows, strict=True))
        return " & ".join([f"(w{target}'=max(0, w{target}-{damage}))", *penalties, *other_updates])

    return icepool.map(updates, *(_attack(cast[seat].pool, mdv) for seat in actors), star=False)


def _choice(die):
    total = die.denominator()
    return " + ".join(f"{weight / total!r} : {update}" for update, weight in die.items())
