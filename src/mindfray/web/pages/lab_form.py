"""What the lab's form holds, what it starts with, and the job that it describes."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal

from mindfray import api
from mindfray.core import Sheet
from mindfray.core.errors import BadInput
from mindfray.core.system import EXPERT
from mindfray.files.powers import total_names
from mindfray.files.shapes import Shape, shapes
from mindfray.odds.lab.knobs import knob, owners
from mindfray.odds.lab.vary import read_axis, read_changes
from mindfray.referee.encounter import TARGETINGS, Encounter
from mindfray.web.drafts import Form
from mindfray.web.pages.markup import spoken

Tool = Literal["odds", "balance", "sweep", "compare", "audit"]
Typed = int | float | str | None
"""What a number field holds: a number, text that it refused, or nothing."""

_TABLES = {"rulings": "Rulings", "scene": "The scene", "figures": "Figures"}
_HOUSE_RULE = "house_rule."
_NUMBER = Shape(number=True)


class Dial(Form):
    """One thing to vary, and the text that says how."""

    owner: str
    trait: str
    text: str = ""

    @property
    def key(self) -> str:
        return f"{self.owner}.{self.trait}"


class LabForm(Form):
    tool: Tool = "odds"
    dials: dict[Tool, list[Dial]] = {}  # noqa: RUF012
    removed: dict[Tool, Dial] = {}  # noqa: RUF012
    side: str = ""
    target: Typed = 50
    method: Literal["auto", "exact", "simulate"] = "auto"
    fights: Typed = 20_000
    seed: Typed = 0
    play: Literal["usual", "moves", "expert"] = "usual"
    effort: Literal["1", "4"] = "1"
    """These two are an audit's."""
    now: bool | None = None
    """Whether the odds are from where the fight stands. None leaves that to the page."""
    asked: bool = True
    """Whether the form has been run as it stands."""
    stopped: bool = False
    """Whether that run was cancelled, so that a reload must not go on with it."""
    campaign: str = ""
    """Whose party stands in for the players' side."""
    builder: str = ""
    """The form of the builder that led here, packed, for the way back."""

    def method_options(self) -> dict[str, Any]:
        if self.method != "simulate":
            return {"exact": self.method == "exact"}
        if self.fights is None:
            raise BadInput("Say how many fights to simulate.")
        return {"simulate": self.fights, "seed": self.seed or 0}

    def chance(self) -> float:
        if not isinstance(self.target, int | float):
            raise BadInput("Say what chance to win you want, from 0 to 100.")
        return self.target / 100


class Dials:
    """The things that one tool varies in an encounter, and what else it could."""

    def __init__(self, encounter: Encounter, form: LabForm) -> None:
        self._encounter = encounter
        self._tool = form.tool
        self.chosen = form.dials.setdefault(form.tool, [])
        if not self.chosen and form.tool not in ("odds", "audit"):
            self.add()

    @property
    def has_room(self) -> bool:
        return self._tool == "compare" or (self._tool == "sweep" and len(self.chosen) < 2)

    def owners(self) -> dict[str, str]:
        names = {sheet.name: sheet.name for sheet in self._encounter.sheets}
        sides = {side: f"All of {side}" for side in self._encounter.sides}
        every = names | sides | {"all": "Everybody"} | _TABLES | self._house_rules()
        return {owner: label for owner, label in every.items() if self.traits(owner)}

    def label(self, trait: str) -> str:
        """A power's number is called by the power's name."""
        if trait.startswith("powers."):
            name, kind, key = trait.removeprefix("powers.").rsplit(".", 2)
            return f"{name}: {kind} {key.replace('_', ' ')}"
        return spoken(trait)

    def said(self, dial: Dial) -> str:
        """In the form's own words: "Ara: Willpower = 5"."""
        return f"{self.owners()[dial.owner]}: {self.label(dial.trait)} = {dial.text}"

    def traits(self, owner: str) -> list[str]:
        def can_vary(key: str, shape: Shape) -> bool:
            is_choice = shape.flag or bool(shape.words) or key in ("tactic", "targeting")
            return shape.number or (is_choice and self._tool != "balance")

        return sorted(key for key, shape in self._shapes(owner).items() if can_vary(key, shape))

    def choices(self, dial: Dial) -> list[str]:
        """Every value that it can take, as typed, or nothing if there are too many to list."""
        if dial.trait == "targeting":
            return [*TARGETINGS, *self._foes_of(dial.owner)]
        if dial.trait == "tactic":
            return list(dict.fromkeys([*self._encounter.system.tactics, EXPERT]))
        with suppress(BadInput):
            return list(map(_typed, knob(self._encounter, dial.key).every_value(self._encounter)))
        shape = self._shapes(dial.owner)[dial.trait]
        if shape.number or shape.items:
            return []
        return shape.words + ["false", "true"] * shape.flag

    def is_pick(self, dial: Dial) -> bool:
        """Whether its value is picked from a list, and not typed."""
        is_number = self._shapes(dial.owner)[dial.trait].number
        is_ruling = dial.owner == "rulings"
        return bool(self.choices(dial)) and (is_ruling or not is_number)

    def add(self) -> None:
        taken = {dial.key for dial in self.chosen}
        dial = next((each for each in self._worth_varying() if each.key not in taken), None)
        if dial is None:
            raise BadInput("There is nothing else to suggest. Change one of these instead.")
        self._suggest(dial)
        self.chosen.append(dial)

    def turn(self, dial: Dial, owner: str, trait: str) -> None:
        traits = self.traits(owner)
        dial.owner = owner
        dial.trait = trait if trait in traits else traits[0]
        self._suggest(dial)

    def axes(self) -> dict[str, list[Any] | None]:
        self._check_distinct()
        axes = {}
        for dial in self.chosen:
            text = dial.text.strip() or ",".join(self.choices(dial))
            if not text:
                raise BadInput(f"Say which values of {dial.key} to try, as in 1..5 or 2,4,8.")
            _, axes[dial.key] = read_axis(f"={text}")
        return axes

    def changed_encounter(self) -> Encounter:
        return api.load(self._encounter, self.changes())

    def changes(self) -> dict[str, Any]:
        self._check_distinct()
        changes = {}
        for dial in self.chosen:
            if not dial.text.strip():
                raise BadInput(f"Give {dial.key} a new value to compare.")
            changes[dial.key] = read_changes([f"value={dial.text}"])["value"]
        return changes

    def _check_distinct(self) -> None:
        if len({dial.key for dial in self.chosen}) < len(self.chosen):
            raise BadInput("The same thing is varied twice. Pick another, or remove one.")

    def _shapes(self, owner: str) -> dict[str, Shape]:
        system = self._encounter.system
        if owner in _TABLES:
            return shapes(getattr(system, owner))
        if owner in self._house_rules():
            return dict.fromkeys(total_names(system), _NUMBER)
        sheet: type[Sheet] = system.sheet
        return shapes(sheet) | dict.fromkeys(self._numbers_of_powers(owner), _NUMBER)

    def _house_rules(self) -> dict[str, str]:
        """Those in force, and one that could be made for each fighter and side."""
        encounter = self._encounter
        whom = list(owners(encounter)) if encounter.system.powers else ["all"]
        return {
            **{_HOUSE_RULE + who: f"Rule for {who}" for who in whom},
            **{
                _HOUSE_RULE + rule.name: f"{rule.name} (house rule)"
                for rule in encounter.house_rules
            },
        }

    def _numbers_of_powers(self, owner: str) -> Iterator[str]:
        for seat in owners(self._encounter).get(owner, ()):
            sheet = self._encounter.sheets[seat]
            for power in sheet.powers if sheet.known_powers() else ():
                for kind in ("add", "cost", "restore", "drain"):
                    yield from (f"powers.{power.name}.{kind}.{key}" for key in getattr(power, kind))

    def _foes_of(self, owner: str) -> list[str]:
        sheets = self._encounter.sheets
        sides = {sheet.side for sheet in sheets if owner in (sheet.name, sheet.side, "all")}
        return [sheet.name for sheet in sheets if sheet.side not in sides]

    def _worth_varying(self) -> Iterator[Dial]:
        """A foe's numbers, those that a sheet must give first. Then the other fighters'."""
        players = players_or_first(self._encounter)
        foes_first = sorted(self._encounter.sheets, key=lambda sheet: sheet.side == players)
        for sheet in foes_first:
            declared = type(sheet).model_fields
            numbers = [key for key in sheet.traits() if type(getattr(sheet, key)) is int]
            required = [key for key in numbers if declared[key].is_required()]
            given = [key for key in numbers if key in sheet.model_fields_set]
            for trait in (*required, *given, *numbers, "tactic"):
                yield Dial(owner=sheet.name, trait=trait)

    def _suggest(self, dial: Dial) -> None:
        """A sweep takes a number's neighbours, or every value. Compare takes another value."""
        found = knob(self._encounter, dial.key)
        value = found.value(self._encounter)
        least, most = found.bounds()
        if self.is_pick(dial):
            others = (each for each in self.choices(dial) if each != _typed(value))
            dial.text = "" if self._tool == "sweep" else next(others, "")
        elif type(value) is not int:
            dial.text = "" if value is None or self._tool == "sweep" else _typed(value)
        elif self._tool == "sweep":
            lowest = value - 2 if least is None else max(value - 2, least)
            highest = value + 2 if most is None else min(value + 2, most)
            dial.text = f"{lowest}..{highest}"
        else:
            dial.text = str(value - 1 if value == most else value + 1)


def players_or_first(encounter: Encounter) -> str:
    return encounter.players_side() or encounter.sides[0]


def _typed(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
