"""How experts fight, in the terminal."""

from collections.abc import Mapping, Sequence

from mindfray.cli.screen import say
from mindfray.fight.experts.wording import NO_EXPERTS, for_now, page
from mindfray.fight.fight import Fight


def show_playbook(playbook: Mapping[str, Sequence[str] | None]) -> None:
    if not playbook:
        say(NO_EXPERTS)
    for name, sentences in playbook.items():
        say(name, "bold")
        for sentence in page(sentences):
            say(sentence, indent=2)


def mention_learning(fight: Fight) -> None:
    """For a command that ends too soon to learn in the background."""
    playbook = fight.playbook()
    if None in playbook.values():
        how = f"To have the experts learn this fight, run 'mindfray learn {fight.id}'."
        say(f"{how} {for_now(playbook)}", "yellow")
