"""What a key such as `Ara.willpower`, `figures.direct_speed` or `house_rule.foes.pool` means."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from mindfray.core import HouseRule, limits
from mindfray.core.errors import BadInput, did_you_mean, listed
from mindfray.files.powers import total_names
from mindfray.files.shapes import KeyPath, Shape, bounds, field_at, locate, shape_at
from mindfray.files.spelling import fold, name_key, respelt, snake
from mindfray.files.text import shown
from mindfray.referee.encounter import Encounter

Table = Literal["rulings", "scene", "figures"]
TABLES: dict[Table, str] = {"rulings": "switch", "scene": "key of the scene", "figures": "figure"}
"""With what a key of each is called."""
_FORMS = (
    "NAME.TRAIT, SIDE.TRAIT, all.TRAIT, NAME.powers.POWER.KEY, house_rule.WHO.TOTAL, "
    "house_rule.NAME.add.TOTAL, figures.FIGURE, players or a switch"
)


class Heading(BaseModel):
    """What can be varied at the top of an encounter."""

    players: str | None = None
    title: str | None = None
    house_rule: tuple[HouseRule, ...] = ()


class Item(NamedTuple):
    """A key inside one of a list of named tables, such as a power or a house rule."""

    model: type[BaseModel]
    name: str
    path: KeyPath
    blank: Mapping[str, Any] | None = None
    """What to start from if the list lacks it."""

    def place_in(self, tables: Iterable[Any]) -> int | None:
        names = [name_key(_part(table, "name")) for table in tables]
        return names.index(name_key(self.name)) if name_key(self.name) in names else None


@dataclass(frozen=True)
class Knob:
    """One thing that can be varied."""

    key: str
    table: Table | Literal["fighter", "heading"]
    seats: tuple[int, ...]
    path: KeyPath
    field: FieldInfo
    item: Item | None = None
    """Where it is in the list that `path` leads to."""

    def value(self, encounter: Encounter) -> Any:
        """Its value now. For several fighters, it is the first one's."""
        if self.seats:
            held = value_at(encounter.sheets[self.seats[0]], self.path)
        elif self.table == "heading":
            held = encounter.to_data().get(self.path[0], ())
        else:
            held = value_at(getattr(encounter, self.table), self.path)
        if not self.item:
            return held
        place = self.item.place_in(held)
        value = None if place is None else value_at(held[place], self.item.path)
        return 0 if value is None and self.field.annotation is int else value

    def bounds(self) -> tuple[int | None, int | None]:
        return bounds(self.field)

    def every_value(self, encounter: Encounter) -> list[Any]:
        if self.path == ("tactic",):
            return list(encounter.system.tactics)
        if self.field.annotation is bool:
            return [False, True]
        if get_origin(self.field.annotation) is Literal:
            return list(get_args(self.field.annotation))
        least, most = self.bounds()
        if least is None or most is None or most - least > 12:
            raise BadInput(
                f"Say which values {self.key} takes, as in {self.key}=1..5 or {self.key}=2,4,8."
            )
        return list(range(int(least), int(most) + 1))


def knob(encounter: Encounter, key: str) -> Knob:
    seats = owners(encounter)
    if found := _led_by(key, seats):
        owner, rest = found
        return _of_fighters(encounter, owner, seats[owner], rest)
    first, _, rest = key.partition(".")
    if fold(first) in ("houserule", "houserules"):
        return _of_house_rules(encounter, rest)
    for table in TABLES:
        if rest and fold(first) in (table, table.removesuffix("s")):
            return _of_table(encounter, table, rest)
    if snake(key) in Heading.model_fields:
        return _of_heading(snake(key))
    return _of_table(encounter, _table_with(encounter, key), key)


def owners(encounter: Encounter) -> dict[str, tuple[int, ...]]:
    """The seats that each word stands for. A name beats a side, and a side beats "all"."""
    sheets = encounter.sheets
    sides = {
        side: tuple(seat for seat, sheet in enumerate(sheets) if sheet.side == side)
        for side in encounter.sides
    }
    names = {sheet.name: (seat,) for seat, sheet in enumerate(sheets)}
    return {"all": tuple(range(len(sheets))), **sides, **names}


def _of_heading(key: str) -> Knob:
    return Knob(key, "heading", (), (key,), Heading.model_fields[key])


def _of_table(encounter: Encounter, table: Table, key: str) -> Knob:
    path, field = _find(getattr(encounter.system, table), key, TABLES[table], listing=True)
    return Knob(".".join([table, *path]), table, (), path, field)


def _table_with(encounter: Encounter, key: str) -> Table:
    """Where a bare key belongs. A switch beats a key of the scene, but a figure must be alone."""
    first = key.partition(".")[0]
    models = {table: getattr(encounter.system, table) for table in TABLES}
    holders = [table for table, model in models.items() if locate(model, first)]
    if len(holders) > 1 and "figures" in holders:
        meanings = listed(f"{table}.{shown(key)}" for table in holders)
        raise BadInput(f"'{shown(key)}' could be {meanings}. Say which.")
    if holders:
        return holders[0]
    keys = (each for model in models.values() for each in model.model_fields)
    known = [*owners(encounter), *keys, *TABLES, *Heading.model_fields]
    hint = "" if first in known else did_you_mean(first, known)
    raise BadInput(f"'{shown(key, 80)}' should be {_FORMS}.{hint}")


def _of_fighters(encounter: Encounter, owner: str, seats: tuple[int, ...], key: str) -> Knob:
    """A key inside a power or a Charm is varied for those of them who have it."""
    sheet = encounter.system.sheet
    first, _, rest = key.partition(".")
    path = locate(sheet, first)
    model = (shape_at(sheet, path).items or Shape()).model if path else None
    if not (path and rest and model and "name" in model.model_fields):
        path, field = _find(sheet, key, "trait")
        return Knob(".".join([owner, *path]), "fighter", seats, path, field)
    lists = {seat: value_at(encounter.sheets[seat], path) or () for seat in seats}
    names = list(dict.fromkeys(_part(each, "name") for held in lists.values() for each in held))
    form = ".".join([owner, *path])
    if not (found := _led_by(rest, names)):
        hint = did_you_mean(rest.partition(".")[0], names)
        raise BadInput(
            f"'{shown(f'{form}.{rest}', 80)}' should be {form}.NAME.KEY. "
            f"The {path[-1]} of {owner} are {listed(names, 'and')}.{hint}"
        )
    name, inner = found
    within, field = _find(model, inner, "key", listing=True)
    item = Item(model, name, _with_total_respelt(encounter, within))
    holders = tuple(seat for seat, held in lists.items() if item.place_in(held) is not None)
    return Knob(".".join([form, name, *item.path]), "fighter", holders, path, field, item)


def _of_house_rules(encounter: Encounter, key: str) -> Knob:
    whole = _of_heading("house_rule")
    if not key:
        return whole
    subject, blank, rest = _house_rule_in(encounter, key)
    is_a_total = not locate(HouseRule, rest.partition(".")[0])
    path, field = _find(HouseRule, f"add.{rest}" if is_a_total else rest, "key", listing=True)
    item = Item(HouseRule, blank["name"], _with_total_respelt(encounter, path), blank)
    spelt = ".".join(["house_rule", subject, *item.path[is_a_total:]])
    return replace(whole, key=spelt, field=field, item=item)


def _house_rule_in(encounter: Encounter, key: str) -> tuple[str, dict[str, Any], str]:
    """The name that leads a key, the rule that it would begin, and the rest of the key."""
    names = [rule.name for rule in encounter.house_rules]
    if found := _led_by(key, names):
        name, rest = found
        return name, {"name": name}, rest
    if found := _led_by(key, owners(encounter)):
        who, rest = found
        return who, {"name": f"Rule for {who}"[: limits.NAME_LENGTH], "who": who}, rest
    name, _, rest = key.partition(".")
    hint = did_you_mean(name, [*names, *owners(encounter)]) if rest else ""
    # A slip of the finger must not quietly make a new rule for everyone.
    if locate(HouseRule, rest.partition(".")[0]) and not hint:
        return name, {"name": name, "who": "all"}, rest
    raise BadInput(
        f"'house_rule.{shown(key, 80)}' should be house_rule.WHO.TOTAL, where WHO is "
        f"{listed([*names, *owners(encounter)])}.{hint} To add a rule with a name of its own, "
        "write house_rule+={name = NAME, who = WHO, add = {TOTAL = 1}}."
    )


def _with_total_respelt(encounter: Encounter, path: KeyPath) -> KeyPath:
    if path[-2:-1] != ("add",):
        return path
    return (*path[:-1], respelt(path[-1], total_names(encounter.system)))


def _led_by(key: str, names: Iterable[str]) -> tuple[str, str] | None:
    """The longest name that a key begins with, and what follows its dot. A name may hold dots."""
    for name in sorted(names, key=len, reverse=True):
        if key.casefold().startswith(f"{name.casefold()}."):
            return name, key[len(name) + 1 :]
    return None


def _find(
    model: type[BaseModel], dotted: str, what: str, *, listing: bool = False
) -> tuple[KeyPath, FieldInfo]:
    """With `listing`, an error gives every key, unless one is close."""
    first, _, rest = dotted.partition(".")
    path = locate(model, first)
    if path is None or path == ("name",):
        keys = [key for key in model.model_fields if key != "name"]
        hint = did_you_mean(snake(first), keys)
        if listing and not hint:
            hint = f" Use {listed(keys)}." if keys else " This system has none."
        raise BadInput(f"There is no {what} called '{shown(first)}' to vary.{hint}")
    inner = shape_at(model, path).model
    if rest and inner:
        within, field = _find(inner, rest, what, listing=listing)
        return (*path, *within), field
    if rest:
        path = (*path, *map(snake, rest.split(".")))
    return path, field_at(model, path) or _amount_in(field_at(model, path[:-1]))


def _amount_in(table: FieldInfo | None) -> FieldInfo:
    """What a table that takes any key holds: a whole number, within any bounds that it sets."""
    kinds = get_args(table.annotation) if table and get_origin(table.annotation) is dict else ()
    return FieldInfo.from_annotation(kinds[1] if kinds else int)


def value_at(held: Any, path: KeyPath) -> Any:
    for name in path:
        held = _part(held, name)
    return held


def _part(held: Any, name: str) -> Any:
    return held.get(name) if isinstance(held, Mapping) else getattr(held, name, None)
