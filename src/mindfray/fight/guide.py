"""Help, completion and a system's rules, all written from its declarations."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from mindfray.core import Aim, Power, System, Verb, When
from mindfray.core.errors import MalformedCommand, did_you_mean, listed
from mindfray.core.moves import Move, Slot, slots
from mindfray.core.powers.moves import USING, powers_field
from mindfray.core.powers.using import ACTION_WORDS
from mindfray.fight.history import gm
from mindfray.fight.language.forms import option_words
from mindfray.fight.language.story import SAY
from mindfray.files.shapes import extra
from mindfray.referee.encounter import TARGETINGS
from mindfray.referee.notation import spell_name, spell_text
from mindfray.referee.position import Position
from mindfray.referee.powers.terms import rules_of
from mindfray.referee.powers.wording import say_power
from mindfray.store.records import Question

NO_PLAYERS = (
    "No side is the players', so posts and the shared screen show nobody's numbers. "
    """Put players = "SIDE" in the encounter, or type 'reveal SIDE full' in this fight."""
)


class Topic(NamedTuple):
    """A heading, and rows of something to type beside what it does."""

    heading: str
    rows: list[tuple[str, str]]


class Switch(NamedTuple):
    name: str
    default: Any
    page: str
    """What the author's page says."""
    ours: str
    """What each of our values does."""


_USE_OF = {**dict.fromkeys(ACTION_WORDS.values(), "action"), "ward": "defend"}
"""The words that are only for powers."""
_LONGEST_USAGE = 24
_WHEN = {
    When.TURN: "",
    When.OPENING: " (before the first turn)",
    When.ANY_TIME: " (at any time)",
    When.AFTER: " (between scenes)",
}


def switches(system: System) -> list[Switch]:
    defaults = system.rulings().model_dump(mode="json")
    return [
        Switch(name, defaults[name], extra(field, "page"), field.description or "")
        for name, field in system.rulings.model_fields.items()
    ]


def moves_topic(system: System) -> Topic:
    return Topic("Moves", [(_usage(verb), verb.help + _WHEN[verb.when]) for verb in system.verbs])


def help_on(system: System, subject: str = "") -> list[Topic]:
    """The overview, or the help for one move, choice or command."""
    subject = subject.casefold()
    if not subject:
        attack = system.verbs[0].word
        line = [
            (
                f"Ara {attack} Bram",
                "An attack. Names can be cut short, and whoever is due can be left out",
            ),
            ("Ara", "The same method and target as last time"),
            (f"{attack} Bram x2 + ...", "Several moves in one action"),
            ("all ..., SIDE ...", "Whom a move between scenes is for, if not the players' side"),
            ("... say TEXT", "Narrate, with a move or alone"),
            ("... !", "Force a move that is illegal or out of turn"),
            ("help WORD", "A move's options. Also: help dice, help gm"),
        ]
        return [Topic("A line of play", line), moves_topic(system)]
    if subject in ("dice", "rolls", "roll"):
        return [_dice_topic(system)]
    if subject == "gm":
        commands = [(each.usage, each.help) for each in gm.COMMANDS.values()]
        return [Topic("The GM's commands", commands)]
    for verb in system.verbs:
        if subject in (verb.word, *verb.aliases):
            choices = [
                Topic(f"{each.word} ...: {each.prompt}", _options(each.blank))
                for each in system.choices
            ]
            own = Topic(f"{_usage(verb)}: {verb.help}{_WHEN[verb.when]}", _options(verb.move))
            return [own, *(choices if verb.aim is Aim.FOE else ())]
    for choice in system.choices:
        if subject == choice.word:
            return [Topic(f"{choice.word} ...: {choice.prompt}", _options(choice.blank))]
    if command := gm.COMMANDS.get(subject):
        return [Topic(subject, [(command.usage, command.help)])]
    known = ["dice", "gm", *gm.COMMANDS, *(verb.word for verb in system.verbs)]
    raise MalformedCommand(f"There is no help on '{subject}'.{did_you_mean(subject, known)}")


def completions(
    system: System, position: Position, question: Question | None, line: str
) -> dict[str, str]:
    """Words that could come next, or finish the one being typed, each with a hint."""
    *before, partial = line.casefold().split(" ")
    if SAY in before:
        return {}
    found = dict(_candidates(system, position, question, [word for word in before if word]))
    return {
        word: hint
        for word, hint in found.items()
        if word.casefold().lstrip('"').startswith(partial.lstrip('"'))
    }


def _candidates(
    system: System, position: Position, question: Question | None, before: list[str]
) -> Iterator[tuple[str, str]]:
    names = [(spell_name(system, fighter.name), fighter.side) for fighter in position.fighters]
    verbs = [(verb.word, verb.help) for verb in system.verbs]
    if not before:
        yield from ((option, "") for option in question.options) if question else (*names, *verbs)
        if question and question.purpose == "ward":
            yield from _powers(position, [question.fighter.casefold()], "defend")
        yield from ((word, command.help) for word, command in gm.COMMANDS.items())
    elif before[0] == "help":
        yield from (*verbs, ("dice", "Typing real dice"), ("gm", "The GM's commands"))
    elif before[0] == "set" and len(before) == 2:
        keys = (*vars(position.fighters[0]), *system.sheet.model_fields)
        yield from ((key, "") for key in keys if key != "sheet")
    elif before[0] in ("learn", "forget") and len(before) > 1:
        yield from _powers(position, before[1:], "always", "attack", "defend", "action")
        yield from _keys_of_a_power(system) if before[0] == "learn" else ()
    elif before[0] in gm.COMMANDS and before[0] != "amend":
        values = gm.COMMANDS[before[0]].usage.split()[-1]
        tactics = [*system.tactic_names, *TARGETINGS] if before[0] == "auto" else []
        words = [*position.sides, "all", *tactics, *(values.split("|") if "|" in values else ())]
        yield from (*names, *((word, "") for word in words))
    else:
        named = [
            verb for word in before for verb in system.verbs if word in (verb.word, *verb.aliases)
        ]
        choice = next((each for each in system.choices if each.word in before[-3:]), None)
        last_verb = named[-1] if named else system.verbs[0]
        options = option_words(choice.blank if choice else last_verb.move)
        slot, value = options.get(before[-1], (None, None))
        field = powers_field(choice.blank if choice else last_verb.move)
        if use := _USE_OF.get((choice or last_verb).word):
            yield from _powers(position, before, use)
        elif field and (before[-1] in (USING, field) or before[-1].endswith(",")):
            yield from _powers(position, before, "attack")
            if not (slot and slot.words):
                return
        if slot and slot.words and value is None:
            yield from ((word, "") for word in slot.words if word)
            return
        if not choice:
            yield from names
        if not named or before[-1] == "+":
            yield from verbs
        yield from ((word, slot.option.help) for word, (slot, _) in options.items())
        yield from ((each.word, each.prompt) for each in system.choices)
        yield from ((f"{purpose}=", "Type this roll") for purpose in system.rolls)


def _powers(position: Position, before: list[str], *uses: str) -> Iterator[tuple[str, str]]:
    """Those of whoever the line names, or else everybody's."""
    named = [each for each in position.fighters if each.name.casefold() == before[0].strip('"')]
    for fighter in named or position.fighters:
        for power in fighter.sheet.known_powers():
            if power.use in uses:
                yield spell_text(power.name), say_power(power)


def _keys_of_a_power(system: System) -> Iterator[tuple[str, str]]:
    rules = rules_of(system)
    yield from ((f"add.{each.key}=", each.help) for each in rules.totals)
    for key, field in Power.model_fields.items():
        if key in ("cost", "restore", "drain"):
            yield from ((f"{key}.{each.key}=", each.help) for each in rules.resources)
        elif key not in ("name", "add"):
            yield f"{key}=", field.description or ""


def _usage(verb: Verb) -> str:
    whom = {Aim.SELF: "", Aim.FOE: " TARGET", Aim.FOES: " [TARGET...]", Aim.ALLY: " ALLY"}
    return verb.word + whom[verb.aim]


def _options(blank: Move) -> list[tuple[str, str]]:
    return [_option_row(slot) for slot in slots(blank).values()]


def _option_row(slot: Slot) -> tuple[str, str]:
    words = "|".join(filter(None, slot.words))
    if len(words) > _LONGEST_USAGE:
        name = f"[{slot.name}]" if slot.option.bare else slot.name
        return f"{name} WORD", f"{slot.option.help}: {listed(filter(None, slot.words))}"
    values = {
        "flag": "",
        "number": f"{slot.option.least}..{slot.option.most}",
        "word": words,
        "text": "TEXT",
    }
    usage = words if slot.option.bare else f"{slot.name} {values[slot.kind]}".rstrip()
    return usage, slot.option.help


def _dice_topic(system: System) -> Topic:
    rows = [
        ("roll 7 0 1 2 8", "The faces of the actor's first roll. On a d10, 0 means 10"),
        ("PURPOSE=7,0,1", "The faces of any roll. One face alone is [7]"),
        ("PURPOSE=4", "Its total"),
        ("PURPOSE=?", "Wait for it. So can an option or a choice: stunt ?"),
        ("NAME.PURPOSE=...", "Somebody else's roll, such as the initiative that follows"),
        ("dice [WHO] typed", "Stop at every roll. An empty answer rolls it for you"),
        ("Purposes", ", ".join(system.rolls)),
    ]
    if system.totals:
        rows += [("TOTAL=3", f"Override a total: {', '.join(system.totals)}")]
    return Topic("Real dice", rows)
