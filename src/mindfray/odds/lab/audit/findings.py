"""The few things in an audit that most need saying. Each has its figure, and none is noise."""

from collections.abc import Iterator, Sequence
from statistics import NormalDist
from typing import TypeVar

from mindfray.core.errors import listed
from mindfray.odds.lab.audit.habits import mean_shares
from mindfray.odds.lab.audit.result import WELL, Audit, RuleWorth, TraitWorth, Worth
from mindfray.odds.result import Z95, margin_of
from mindfray.text import capitalised, in_words, plus_or_minus, whole_percent

W = TypeVar("W", bound=Worth)
MOST_FINDINGS = 6
_FALSE_ALARMS = 0.01
"""The chance that noise passes for a gain, among all those of one kind."""
_MATTERS, _A_TENTH = 0.02, 0.1
_SURELY_IDLE = 200
"""Fights."""
_MOSTLY, _FOREGONE = 0.5, 0.95
_MOST_NAMED = 6


def findings(audit: Audit) -> list[str]:
    faults = (_slog, _foregone, _idle_traits, _idle_powers, _moves, _backfires)
    weights = (_best_buy, _weightiest_rule, _going_first, _idle_attacks)
    return [each for kind in (*faults, *weights) for each in kind(audit)][:MOST_FINDINGS]


def beyond_doubt(worths: Sequence[W]) -> list[W]:
    """Those that matter, largest first. The more that were tried, the more each must show."""
    stretch = _stretch(worths)
    real = (each for each in worths if abs(each.gain) > max(_MATTERS, stretch * each.margin))
    return sorted(real, key=lambda each: -abs(each.gain))


def changes_of_pace(rules: Sequence[RuleWorth]) -> list[RuleWorth]:
    """Those that surely alter the fight's length by a tenth, from the shortest fight up."""
    stretch = _stretch(rules)
    real = (r for r in rules if abs(r.longer) > max(_A_TENTH, stretch * r.longer_margin))
    return sorted(real, key=lambda each: each.longer)


def _stretch(worths: Sequence[Worth]) -> float:
    """The margins that a gain must clear."""
    tried = max(1, sum(each.effect in ("clear", "unclear") for each in worths))
    return NormalDist().inv_cdf(1 - _FALSE_ALARMS / 2 / tried) / Z95


def idle_traits(traits: Sequence[TraitWorth]) -> list[str]:
    """Those that help nobody, though a sheet gives them or a rule reads them."""

    def is_idle(each: TraitWorth) -> bool:
        return each.effect in ("none", "unread") and each.fights >= _SURELY_IDLE

    useful = {each.trait for each in traits if not is_idle(each)}
    expected = (each for each in traits if each.written or each.effect == "none")
    written_first = sorted(expected, key=lambda each: not each.written)
    return list(dict.fromkeys(each.trait for each in written_first if each.trait not in useful))


def trait_name(trait: str) -> str:
    """`abilities.Mind fog.rank` is "Mind fog rank"."""
    return capitalised(" ".join(trait.replace("_", " ").split(".")[-2:]))


def change_of(rule: RuleWorth) -> str:
    """As `--set` takes it."""
    if rule.to is None:
        return f"without the house rule {rule.key.partition('.')[2]}"
    return f"{rule.key}={as_typed(rule.to)}"


def as_typed(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else in_words(value)


def _points(worth: Worth) -> str:
    return f"{100 * abs(worth.gain):.1f} {plus_or_minus(worth.margin)} points"


def _slog(audit: Audit) -> Iterator[str]:
    pace = audit.pace
    if pace.stalemate > margin_of(pace.stalemate, audit.fights):
        share = whole_percent(pace.stalemate)
        yield f"It may never end: {share} of fights outlast the clock's limit.{_cure(audit)}"
    elif pace.drags:
        yield (
            f"It drags: a fight takes {pace.actions:,.0f} actions and {pace.rolls:,.0f} rolls "
            f"on average, over {pace.time:,.0f} {pace.unit}s.{_cure(audit)}"
        )


def _cure(audit: Audit) -> str:
    best = next((each for each in changes_of_pace(audit.rules) if each.longer < 0), None)
    if best is None:
        return ""
    return f" It is {-best.longer:.0%} shorter {'with ' * (best.to is not None)}{change_of(best)}."


def _foregone(audit: Audit) -> Iterator[str]:
    is_decided = audit.pace.stalemate < _MOSTLY
    if is_decided and max(audit.win, 1 - audit.win) - audit.margin > _FOREGONE:
        yield (
            f"It is one-sided: {audit.side} wins {whole_percent(audit.win)} {audit.played}, "
            "so no small change can show much."
        )


def _idle_traits(audit: Audit) -> Iterator[str]:
    if (idle := idle_traits(audit.traits)) and not audit.untried:
        fights = min(each.fights for each in audit.traits if each.trait in idle)
        names = [trait_name(each) for each in idle[:_MOST_NAMED]]
        if others := len(idle) - len(names):
            names.append(f"{others} more")
        verb = "does" if len(idle) == 1 else "do"
        yield (
            f"{listed(names, 'and')} {verb} nothing here: {audit.played}, "
            f"one more point changed none of {fights:,} fights for anyone."
        )


def _moves(audit: Audit) -> Iterator[str]:
    is_good_play = audit.good_play is not None or audit.played == WELL
    shares = mean_shares(audit.moves)
    unused = [f"'{verb}'" for verb, share in shares.items() if not share]
    never = listed(unused) if unused else ""
    if is_good_play and audit.dominant:
        share = whole_percent(shares[audit.dominant])
        rest = f", and never picks {never}" if never else ""
        yield f"'{audit.dominant}' dominates: good play picks it for {share} of its moves{rest}."
    elif is_good_play and never:
        verb, most = next(iter(shares.items()))
        yield (
            f"Good play never picks {never}. "
            f"Its commonest move is '{verb}', at {whole_percent(most)}."
        )


def _best_buy(audit: Audit) -> Iterator[str]:
    named = [
        f"+1 {trait_name(each.trait)} is worth {_points(each)} to {each.fighter}"
        for each in beyond_doubt(audit.traits)
        if each.gain > 0
    ]
    powers = [
        f"{each.power} is worth {_points(each)} to {each.fighter}"
        for each in beyond_doubt(audit.powers)
        if each.gain > 0
    ]
    for kind, said in (("trait", named), ("power", powers)):
        if said:
            yield f"{said[0]}, the most that was measured for any {kind}."


def _going_first(audit: Audit) -> Iterator[str]:
    first = audit.first
    if beyond_doubt([first]):
        yield (
            f"Going first {'is worth' if first.gain > 0 else 'costs'} {_points(first)}: "
            f"{audit.side} wins {whole_percent(first.first)} from the front of the order, "
            f"and {whole_percent(first.last)} from the back."
        )


def _weightiest_rule(audit: Audit) -> Iterator[str]:
    weighty = beyond_doubt(audit.rules)
    rulings = [each for each in weighty if each.key.startswith("rulings.")]
    for rule in (rulings or weighty)[:1]:
        kind = "ruling" if rulings else "rule"
        instead = "" if rule.to is None else f", in place of {as_typed(rule.value)},"
        effect = f"{'gives' if rule.gain > 0 else 'costs'} {audit.side} {_points(rule)}"
        if rule in changes_of_pace(audit.rules):
            change = "longer" if rule.longer > 0 else "shorter"
            effect += f", and makes the fight {abs(rule.longer):.0%} {change}"
        yield f"The {kind} to think about: {change_of(rule)}{instead} {effect}."


def _idle_attacks(audit: Audit) -> Iterator[str]:
    share, margin = audit.pace.idle_attacks, audit.pace.idle_margin
    if share is not None and share - margin > _MOSTLY:
        yield f"Most attacks do nothing: {share:.0%} ({plus_or_minus(margin)}) deal no damage."


def _backfires(audit: Audit) -> Iterator[str]:
    """Either the rules punish it, or the tactic misuses it."""
    why = f"{audit.played}: the tactic misuses it, or the rules punish it"
    for power in [each for each in beyond_doubt(audit.powers) if each.gain < 0][:1]:
        yield f"{power.fighter} does {_points(power)} better without {power.power}, {why}."
    own = (each for each in beyond_doubt(audit.traits) if "." not in each.trait)
    for trait in [each for each in own if each.gain < -_A_TENTH][:1]:
        yield f"+1 {trait_name(trait.trait)} costs {trait.fighter} {_points(trait)}, {why}."


def _idle_powers(audit: Audit) -> Iterator[str]:
    idle = [each for each in audit.powers if each.effect == "none" and each.fights >= _SURELY_IDLE]
    if idle:
        names = listed([f"{each.fighter}'s {each.power}" for each in idle[:_MOST_NAMED]], "and")
        yield (
            f"{names} changed none of {min(each.fights for each in idle):,} fights: "
            f"{audit.played}, never used, or used to no effect."
        )
