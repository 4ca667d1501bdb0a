"""Lines from those who know some fighters only by their public names."""

from collections.abc import Mapping
from dataclasses import replace

from mindfray.fight.language.parse import Context, read_sentence
from mindfray.referee.position import Position


def disguised(position: Position, veiled: Mapping[str, str]) -> Position:
    """With each of these names replaced by its public one. It is for reading and writing lines."""
    fighters = (
        each.but(sheet=each.sheet.model_copy(update={"name": veiled[each.name]}))
        if each.name in veiled
        else each
        for each in position.fighters
    )
    return position.but(fighters=tuple(fighters))


def unveiled(context: Context, line: str, veiled: Mapping[str, str]) -> str:
    """An action in true names. To whoever typed it, those are nobody's."""

    def public(name: str) -> str:
        return veiled.get(name, name)

    last_targets = {actor: public(name) for actor, name in context.table.last_target.items()}
    as_known = replace(
        context,
        position=disguised(context.position, veiled),
        table=context.table.but(last_target=last_targets),
        names=list(map(public, context.names)),
        out_of_reach=list(map(public, context.out_of_reach)),
    )
    sentence = read_sentence(as_known, line)
    true = {public_name: name for name, public_name in veiled.items()}
    for clause in sentence.clauses:
        clause.targets = [true.get(name, name) for name in clause.targets]
        clause.presets = [
            replace(each, fighter=true[each.fighter]) if each.fighter in true else each
            for each in clause.presets
        ]
    sentence.actor = sentence.actor and true.get(sentence.actor, sentence.actor)
    return sentence.spell(context.system)
