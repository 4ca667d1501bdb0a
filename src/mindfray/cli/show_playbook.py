"""How experts fight, in the terminal."""

from collections.abc import Mapping, Sequence

from mindfray.cli.screen import say
from mindfray.fight.experts.wording import NO_EXPERTS, WHAT_IT_SEES, for_now, page
from mindfray.fight.fight import Fight


def show_playbook(playbook: Mapping[str, Sequence[str] | None]) -> None:
    for name, sentences in playbook.items():
        say(name, "bold")
        for sentence in page(sentences):
            say(sentence, indent=2)
    say(WHAT_IT_SEES if playbook else NO_EXPERTS, "dim")


def mention_learning(fight: Fight) -> None:
    """For a command that ends too soon to learn in the background."""
    playbook = fight.playbook()
    if not playbook or fight.position.decided:
        return
    from mindfray.odds.expert import lessons

    if None in playbook.values() or not lessons.known(fight.encounter, fight.position):
        how = f"To have the experts learn this fight, run 'mindfray learn {fight.id}'."
        say(f"{how} {for_now(playbook)}", "yellow")
