"""Lines that somebody at the table might type, chosen at random."""

from mindfray.core import Aim
from mindfray.core.moves import slots
from mindfray.referee.notation import spell_name


def any_move(fight, generator, actor=None):
    """Any verb with any options, whoever's turn it is."""
    system = fight.encounter.system
    verb = generator.choice(system.verbs)
    first, second = generator.sample(fight.position.fighters, 2)
    words = [spell_name(system, actor or first.name), verb.word]
    if verb.aim is not Aim.SELF:
        words.append(spell_name(system, second.name))
    for slot in slots(verb.move).values():
        if generator.random() < 0.2:
            words += [slot.name, any_value(slot, generator)]
    return " ".join(words + generator.choice([[], [], ["x2"], ["!"]]))


def embellished(fight, move, generator):
    """A sensible move, perhaps with something that has to be waited for."""
    system = fight.encounter.system
    options = slots(system.verbs[0].move).values()
    extras = [f"{generator.choice(system.rolls)}=?", f"{generator.choice(list(options)).name} ?"]
    extras += [f"{each.name} {any_value(each, generator)}" for each in options if each.option.gm]
    extras += [f"{choice.word} ?" for choice in system.choices]
    return f"{move} {generator.choice(extras)}" if generator.random() < 0.4 else move


def any_value(slot, generator):
    if slot.kind == "flag":
        return "yes"
    if slot.kind == "number":
        least = slot.option.least
        return str(generator.randint(least, min(slot.option.most, least + 6)))
    return generator.choice([word or "none" for word in slot.words] or ["fire"])


def any_set(fight, generator):
    """`set`, on any field or trait, with a value that may make no sense."""
    system, fighters = fight.encounter.system, fight.position.fighters
    fighter = generator.choice(fighters)
    keys = [*vars(fighter)] if generator.random() < 0.7 else [*system.sheet.model_fields]
    names = [spell_name(system, each.name.casefold()) for each in fighters]
    values = ["0", "1", "1", "2", "+1", "-1", "-=1", "40", "yes", "no", "none", "[1, 0, 0, 0]"]
    value = generator.choice([*values, generator.choice(names)])
    return f"set {spell_name(system, fighter.name)} {generator.choice(keys)} {value}"
