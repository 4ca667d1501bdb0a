"""What the GM is told about experts."""

from collections.abc import Mapping, Sequence

from mindfray.core.errors import listed

NO_EXPERTS = "Nobody here is an expert. To make one, type: auto WHO expert"
WHAT_IT_SEES = (
    "An expert sees all that you do, hidden fighters and everyone's numbers included. "
    "It never sees dice that have yet to be rolled."
)
READY = "The experts have learnt this fight."
_AS_SMART = ", so this move is smart's."


def page(sentences: Sequence[str] | None) -> Sequence[str]:
    """One fighter's part of the playbook."""
    if sentences is None:
        return ["Has not learnt this fight yet, and plays as smart until then."]
    return sentences or ["Had next to nothing to decide in practice."]


def stand_in(name: str, has_learnt: bool) -> str:
    """The line of the log that heads a move which is not an expert's own."""
    why = "is at a loss here" if has_learnt else "has not learnt this fight yet"
    return f"{name} {why}{_AS_SMART}"


def is_of_a_stand_in(line: str) -> bool:
    return line.endswith(_AS_SMART)


def unready(playbook: Mapping[str, Sequence[str] | None], trouble: str) -> str:
    """While the present cast is being learnt, or once that has failed."""
    if trouble:
        return (
            f"The experts could not learn this fight ({trouble.rstrip('.')}). {for_now(playbook)}"
        )
    return f"The experts are learning this fight. {for_now(playbook)}"


def for_now(playbook: Mapping[str, Sequence[str] | None]) -> str:
    untaught = [name for name, sentences in playbook.items() if sentences is None]
    if not untaught:
        return "For now they go by an earlier lesson."
    return f"For now {listed(untaught, 'and')} play{'s' * (len(untaught) == 1)} as smart."
