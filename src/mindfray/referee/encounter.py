"""An encounter: a system, a cast and the rulings in force."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from typing import Any

from pydantic import Field
from pydantic_core import from_json, to_json

from mindfray.core import Choice, HouseRule, Power, limits
from mindfray.core.ask import Ask
from mindfray.core.errors import BadInput, TooLarge, did_you_mean, listed
from mindfray.core.fighter import Fighter, Sheet
from mindfray.core.powers.words import ward
from mindfray.core.settings import Name, Settings
from mindfray.core.system import System
from mindfray.referee.powers.checks import check_house_rules, check_powers
from mindfray.referee.powers.terms import rules_of
from mindfray.referee.powers.weighing import choose_ward
from mindfray.referee.powers.wiring import empowered
from mindfray.referee.saved import Defaults, reopened, resolved
from mindfray.referee.validation import validated

TARGETINGS = ("first", "weakest", "dangerous", "best", "random")
PARTY_NAMES = ("party", "players", "heroes", "pcs")
TERMS = ("title", "rulings", "scene", "figures", "house_rule")
_SHEETS_REMEMBERED = 5 * limits.FIGHTERS
"""Every entry of a fight holds every sheet, and they seldom change."""


class _File(Settings):
    system: str
    title: Name | None = None
    public_title: Name | None = None
    players: Name | None = None
    rulings: dict[str, Any] = {}  # noqa: RUF012
    scene: dict[str, Any] = {}  # noqa: RUF012
    figures: dict[str, Any] = {}  # noqa: RUF012
    house_rule: list[Any] = Field([], max_length=limits.HOUSE_RULES)
    fighter: list[Any] = []  # noqa: RUF012


@dataclass(frozen=True)
class Encounter:
    """Everything needed to start a fight."""

    system: System
    sheets: tuple[Sheet, ...]
    rulings: Settings
    scene: Settings
    title: str = ""
    players: str = ""
    """The players' side, if the file names it. `players_side` says whose it is either way."""
    defaults: Defaults | None = field(default=None, compare=False, repr=False)
    """In a saved fight: what a sheet's unwritten keys stood for when it began."""
    public_title: str = ""
    """What players, posts and the shared screen call it, if not by its title."""
    figures: Settings = field(default_factory=Settings)
    """Left out, they are the system's own."""
    house_rules: tuple[HouseRule, ...] = ()
    varied_from: "Encounter | None" = field(default=None, compare=False, repr=False)
    """The encounter before any changes were made to it, whose experts give its own a head start."""
    arrivals: tuple[Fighter[Any], ...] = field(default=(), repr=False)
    """Those of its fighters who come as an earlier fight left them. No file holds these."""

    def __post_init__(self) -> None:
        if type(self.figures) is Settings:
            object.__setattr__(self, "figures", self.system.figures())

    @classmethod
    def read(cls, system: System, data: Mapping[str, Any], *, opposed: bool = True) -> "Encounter":
        """Check the tables of an encounter file, whose keys are spelt as the system spells them.

        Unless it must be `opposed`, it may have only one side, as a campaign's party does.
        """
        file = validated(_File, data, "the encounter")
        _check_size(len(file.fighter))
        sheets = (read_sheet(system, table, number) for number, table in enumerate(file.fighter, 1))
        encounter = cls(
            system,
            tuple(sheets),
            validated(system.rulings, file.rulings, "[rulings]"),
            validated(system.scene, file.scene, "[scene]"),
            file.title or "",
            public_title=file.public_title or "",
            figures=validated(system.figures, file.figures, "[figures]"),
            house_rules=_read_house_rules(file.house_rule),
        )
        if file.players:
            encounter = replace(encounter, players=_side_called(file.players, encounter.sides))
        encounter._check(opposed=opposed)
        return encounter

    @property
    def rules(self) -> System:
        """The system with powers, effects and house rules in force. Fights are run on this."""
        return empowered(self.system)

    @cached_property
    def worths(self) -> dict[Any, float]:
        """What tactics have worked out about powers here."""
        return {}

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(sheet.side for sheet in self.sheets))

    @property
    def heading(self) -> str:
        """The title, or else who fights whom."""
        return self.title or " against ".join(self.sides)

    def players_side(self, sides: Sequence[str] | None = None) -> str | None:
        """The side that the file names, or else one named like a party. There may be none.

        A fight passes its own `sides`, which latecomers may have added to.
        """
        usual = (side for side in sides or self.sides if side.casefold() in PARTY_NAMES)
        return self.players or next(usual, None)

    def replies(self, tactic: str) -> Mapping[Choice, Callable[[Ask, Any, Any], object]]:
        """How a tactic answers each choice that it has a view on."""
        return _replies(self.system, tactic)

    def changed_rulings(self) -> dict[str, Any]:
        """The switches that differ from their defaults."""
        return self.rulings.model_dump(mode="json", exclude_defaults=True)

    def changed_figures(self) -> dict[str, Any]:
        """The figures that differ from the system's own."""
        return self.figures.model_dump(mode="json", exclude_defaults=True)

    def to_data(self) -> dict[str, Any]:
        """The encounter as the tables of a file, without what is left at its default."""
        tables = {
            "system": self.system.id,
            "title": self.title,
            "public_title": self.public_title,
            "players": self.players if self.players in self.sides else "",
            "rulings": self.changed_rulings(),
            "scene": self.scene.model_dump(mode="json", exclude_defaults=True),
            "figures": self.changed_figures(),
            "house_rule": [resolved(rule) for rule in self.house_rules],
            "fighter": [sheet_data(sheet) for sheet in self.sheets],
        }
        return {key: value for key, value in tables.items() if value}

    def to_saved(self) -> dict[str, Any]:
        """The encounter as the tables of a file, with nothing left to a default."""
        names = {
            "system": self.system.id,
            "title": self.title,
            "public_title": self.public_title,
            "players": self.players,
        }
        return {
            **{key: name for key, name in names.items() if name},
            "rulings": resolved(self.rulings),
            "scene": resolved(self.scene),
            "figures": resolved(self.figures),
            **({"house_rule": list(map(resolved, self.house_rules))} if self.house_rules else {}),
            "fighter": [resolved(sheet) for sheet in self.sheets],
        }

    @classmethod
    def from_saved(
        cls,
        system: System,
        data: Mapping[str, Any],
        written: Sequence[Sequence[str]],
        *,
        whole: bool = True,
    ) -> "Encounter":
        """The inverse of `to_saved`. A key that it lacks is an error, unless it is not `whole`."""
        file = validated(_File, data, "the encounter")
        _check_size(len(file.fighter))
        sheets = (
            saved_sheet(system, table, keys, whole=whole)
            for table, keys in zip(file.fighter, written, strict=True)
        )
        encounter = cls(
            system,
            tuple(sheets),
            reopened(system.rulings, file.rulings, (), "[rulings]", whole=whole),
            reopened(system.scene, file.scene, (), "[scene]", whole=whole),
            file.title or "",
            file.players or "",
            public_title=file.public_title or "",
            figures=reopened(system.figures, file.figures, (), "[figures]", whole=False),
            house_rules=_read_house_rules(file.house_rule),
        )
        encounter._check(opposed=False)
        return encounter

    def terms(self) -> dict[str, Any]:
        """All that the GM can change between scenes, resolved."""
        saved = self.to_saved()
        return {key: saved[key] for key in TERMS if key in saved}

    def under(self, terms: Mapping[str, Any]) -> "Encounter":
        """The same cast under what `terms` gave."""
        system = self.system
        return replace(
            self,
            title=terms.get("title", ""),
            rulings=reopened(system.rulings, terms["rulings"], (), "[rulings]"),
            scene=reopened(system.scene, terms["scene"], (), "[scene]"),
            figures=reopened(system.figures, terms["figures"], (), "[figures]", whole=False),
            house_rules=_read_house_rules(terms.get("house_rule", ())),
            varied_from=None,
        )

    def latecomer(self, sheet: Sheet) -> Sheet:
        """A newly written sheet, with the defaults that the rest of the fight has."""
        if self.defaults is None:
            return sheet
        return self.defaults.applied(sheet, f"fighter {sheet.name}")

    def check_opposed(self) -> None:
        if len(self.sides) < 2:
            raise BadInput("An encounter needs fighters on two or more sides.")

    def _check(self, *, opposed: bool) -> None:
        check_cast(self.sheets)
        if opposed or not self.sheets:
            self.check_opposed()
        check_house_rules(self.system, self.house_rules, self.sheets)
        for sheet in self.sheets:
            if out := self.system.enter(Answerer(self), sheet).out:
                raise BadInput(f"fighter {sheet.name}: must start standing, but would be {out}.")


Answerer = Ask[Any, Encounter]
"""An `Ask` as the loop and the solvers hold it, with the whole encounter in reach."""


@cache
def _replies(system: System, tactic: str) -> Mapping[Choice, Callable[[Ask, Any, Any], object]]:
    return {**system.tactic(tactic).replies, ward(rules_of(system)): choose_ward}


def _read_house_rules(tables: Sequence[Any]) -> tuple[HouseRule, ...]:
    return tuple(
        validated(HouseRule, table, _label(table, number, "house rule"))
        for number, table in enumerate(tables, 1)
    )


def read_title(typed: str) -> str:
    return validated(_File, {"system": "", "title": typed}, "That won't do").title or ""


def sheet_data(sheet: Sheet) -> dict[str, Any]:
    """A sheet as its table in a file: what was written, and no more."""
    declared = type(sheet).model_fields
    table = sheet.model_dump(mode="json", exclude_unset=True)
    # A None says something only where the key would otherwise have a value.
    return {
        key: value
        for key, value in table.items()
        if value is not None or declared[key].default is not None
    }


def describe_sheets(encounter: Encounter, sheets: Sequence[Sheet]) -> dict[str, Any]:
    """Each sheet's traits, and the figures derived from them."""
    system, ask = encounter.system, Answerer(encounter)
    fighters = [
        {
            "name": each.name,
            "side": each.side,
            "traits": each.traits(),
            "derived": system.derived(ask, each),
        }
        for each in sheets
    ]
    return {"system": system.id, "fighters": fighters}


def read_sheet(system: System, table: Any, number: int = 1) -> Sheet:
    """Check one fighter's table."""
    label = _label(table, number)
    powers = table.get("powers") if system.powers and isinstance(table, Mapping) else None
    for place, power in enumerate(powers if isinstance(powers, list) else (), 1):
        validated(Power, power, f"{label}, {_label(power, place, 'power')}")
    sheet: Sheet = validated(system.sheet, table, label)
    _check_tactic(system, sheet)
    check_powers(system, sheet)
    return sheet


def saved_sheet(system: System, table: Any, written: Sequence[str], *, whole: bool = True) -> Sheet:
    """One fighter's sheet, from its resolved table and the keys that were written."""
    return _saved_sheet(system, to_json(table), frozenset(written), whole)


@lru_cache(maxsize=_SHEETS_REMEMBERED)
def _saved_sheet(system: System, as_json: bytes, written: frozenset[str], whole: bool) -> Sheet:
    table = from_json(as_json)
    sheet: Sheet = reopened(system.sheet, table, written, _label(table, 1), whole=whole)
    _check_tactic(system, sheet)
    check_powers(system, sheet)
    return sheet


@lru_cache(maxsize=_SHEETS_REMEMBERED)
def resolved_sheet(sheet: Sheet) -> Mapping[str, Any]:
    return resolved(sheet)


def _label(table: Any, number: int, kind: str = "fighter") -> str:
    name = table.get("name") if isinstance(table, Mapping) else None
    known = isinstance(name, str) and name.isprintable() and name.strip()[: limits.NAME_LENGTH]
    return f"{kind} {known or number}"


def _check_tactic(system: System, sheet: Sheet) -> None:
    if sheet.tactic not in system.tactic_names:
        raise BadInput(
            f"fighter {sheet.name}: tactic should be {listed(system.tactic_names)}, "
            f"not {sheet.tactic[:40]!r}.{did_you_mean(sheet.tactic, system.tactic_names)}"
        )


def check_cast(sheets: Sequence[Sheet]) -> None:
    """Check what no sheet can check alone."""
    _check_size(len(sheets))
    names: set[str] = set()
    sides: dict[str, str] = {}
    for sheet in sheets:
        if sheet.name.casefold() in names:
            raise BadInput(f"Two fighters are named {sheet.name}. Names must be distinct.")
        names.add(sheet.name.casefold())
        if (other := sides.setdefault(sheet.side.casefold(), sheet.side)) != sheet.side:
            raise BadInput(
                f"The sides '{other}' and '{sheet.side}' differ only in case. Spell them alike."
            )
        foes = [each.name for each in sheets if each.side != sheet.side]
        if sheet.targeting not in (None, *TARGETINGS, *foes):
            raise BadInput(
                f"fighter {sheet.name}: targeting should be {', '.join(TARGETINGS)} "
                "or a foe's name." + did_you_mean(sheet.targeting or "", [*TARGETINGS, *foes])
            )
    for public_name in filter(None, (sheet.known_as() for sheet in sheets)):
        if public_name.casefold() in names:
            raise BadInput(f"The public name {public_name} is taken. Each must be distinct.")
        names.add(public_name.casefold())


def _side_called(name: str, sides: Sequence[str]) -> str:
    for side in sides:
        if side.casefold() == name.casefold():
            return side
    hint = did_you_mean(name, sides)
    raise BadInput(f"players should name a side, {listed(sides)}, not {name!r}.{hint}")


def _check_size(fighters: int) -> None:
    if fighters > limits.FIGHTERS:
        raise TooLarge(
            f"A fight can hold {limits.FIGHTERS} fighters, and this one has {fighters:,}."
        )


def fighting_like(sheet: Sheet, other: Sheet) -> Sheet:
    """One sheet, with the tactic and targeting of another."""
    return sheet.model_copy(update={"tactic": other.tactic, "targeting": other.targeting})
