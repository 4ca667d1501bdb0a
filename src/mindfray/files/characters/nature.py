"""What kind of being a character is, and how many motes it has."""

import re
from collections.abc import Mapping
from typing import Any

from mindfray.files.characters.raw import RawCharacter

_KINDS = {
    "solar": r"solars?",
    "lunar": r"lunars?",
    "sidereal": r"sidereals?",
    "abyssal": r"abyssals?|death ?knight",
    "infernal": r"infernals?|green sun prince",
    "alchemical": r"alchemicals?",
    "dragon_blooded": r"dragon ?blood(?:ed)?|terrestrial(?! circle| god)|db",
    "fair_folk": r"fair ?folk|raksha|fae",
    "ghost": r"ghost",
    "spirit": r"spirit|god(?:dess)?|demon|elemental",
    "mortal": r"(?:heroic ?)?mortal",
    "extra": r"extra(?! action)",
}
_CASTES = {
    "solar": r"dawn|zenith|twilight|night|eclipse",
    "lunar": r"(?:full|changing|no) moon",
    "sidereal": r"journeys|serenity|battles|secrets|endings",
    "abyssal": r"dusk|midnight|daybreak|day|moonshadow",
    "infernal": r"slayer|malefactor|defiler|scourge|fiend",
    "alchemical": r"orichalcum|moonsilver|jade|starmetal|soulsteel",
    "dragon_blooded": r"air|earth|fire|water|wood",
}
KIND_LABELS = (
    "kind", "exalttype", "exaltedtype", "typeofexalt", "exalt", "exaltation", "charactertype",
    "splat", "type", "template", "race", "species",
)  # fmt: skip
CASTE_LABELS = ("caste", "aspect", "casteaspect")


def kind_in(said: object) -> str:
    """The one kind that some words name, such as `Full Moon Lunar`, or ""."""
    return _only_match(_KINDS, said)


def add_kind(character: RawCharacter, said: object) -> None:
    """What is no kind that we know is left for the sheet to judge."""
    character.add("kind", kind_in(said) or said, tentative=True)


def add_caste(character: RawCharacter, said: object) -> None:
    """Add it after any kind that the file states, since the first is used."""
    if kind := kind_in(said) or _only_match(_CASTES, said):
        doubt = f"kind is taken as {kind}, from the caste or aspect '{said}'."
        character.add("kind", kind, tentative=True, label=f"Caste {said}", doubt=doubt)


def _only_match(patterns: Mapping[str, str], said: object) -> str:
    words = re.sub(r"[\W_]+", " ", str(said)[:200].casefold())
    named = {
        kind for kind, name in patterns.items() if re.search(rf"\b(?:{name})\b(?! blood)", words)
    }
    if named == {"mortal", "extra"}:
        return "extra"
    return named.pop() if len(named) == 1 else ""


def add_motes(
    character: RawCharacter, personal: Any, peripheral: Any, doubt: str = "", committed: int = 0
) -> None:
    """The two pools count as one."""
    pools = [pool for pool in (personal, peripheral) if type(pool) is int]
    if len(pools) == 1 and not doubt:
        lacking = "peripheral" if type(personal) is int else "personal"
        doubt = f"motes is taken as {pools[0]}, since the file gives no {lacking} pool."
    if pools:
        add_pool(character, sum(pools), doubt, committed)


def add_pool(
    character: RawCharacter, motes: int | None, doubt: str = "", committed: int = 0
) -> None:
    """Committed motes are not there to spend."""
    if motes and committed:
        free = max(0, motes - committed)
        doubt = f"{doubt} motes is taken as {free}: {motes}, less {committed} committed."
        motes = free
    character.add("motes", motes, tentative=True, doubt=doubt.strip())
