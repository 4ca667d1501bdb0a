"""What the programs that save Exalted characters have in common."""

from mindfray.files.characters.found import Character
from mindfray.files.spelling import fold

_SAME_KIND = {
    "dragonblooded": ("terrestrial",),
    "terrestrial": ("dragon-blooded",),
    "heroicmortal": ("mortal",),
    "ghost": ("spirit",),
}


def exalted_character(source: str) -> Character:
    return Character(source, hallmarks=("willpower", "essence"))


def add_kind(character: Character, kind: str) -> None:
    """Offer each name for the kind, since a sheet may know it by any of them."""
    for word in (kind, *_SAME_KIND.get(fold(kind), ())):
        character.add("kind", word, tentative=True, label=f"kind {kind}")


def add_specialty(character: Character, ability: str, name: object, rating: object) -> None:
    """Whether a specialty fits is for the table to say, so it is never added to its Ability."""
    character.left_out.append(f"{ability} specialty {name} {rating}")
