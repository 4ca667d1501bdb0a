"""The library: campaigns, fights, encounters, characters, foes and powers."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar, get_args

from mindfray.campaign.campaign import Campaign
from mindfray.core import Power, Sheet, System
from mindfray.core.errors import BadInput, NotFound, did_you_mean, listed
from mindfray.fight.fight import Fight
from mindfray.fight.language.words import fold
from mindfray.files import limits, tidy_encounter
from mindfray.files.documents import toml_blocks, write_document
from mindfray.library import drafts, reuse
from mindfray.referee.encounter import Encounter, read_title, sheet_data
from mindfray.referee.notation import quoted
from mindfray.referee.powers.wording import say_power
from mindfray.store.fights import Store, deleted
from mindfray.store.shelves import Item, Kind, Listing, Shelf
from mindfray.text import unused

Named = TypeVar("Named", Sheet, Power)
PARTS: tuple[Kind, ...] = ("character", "foe", "power")
"""The kinds that go into an encounter."""


class Library:
    """Wherever it takes a `name`, that is an id or a title."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def search(
        self, text: str = "", *, kind: Kind | None = None, shelf: Shelf = "current"
    ) -> list[Item]:
        """Those with every word in their id, title, system or fighters' names, the latest first."""
        _check_among(kind, [*get_args(Kind), None], "kind")
        _check_among(shelf, get_args(Shelf), "shelf")
        items = [each for each in self._store.items(kind) if each.shelf == shelf]
        if words := fold(text).split():
            texts = (fold(f"{each.id} {each.title} {each.system} {each.names}") for each in items)
            found = (all(word in text for word in words) for text in texts)
            return [item for item, is_found in zip(items, found, strict=True) if is_found]
        return items

    def find(self, name: str, *kinds: Kind, even_deleted: bool = False) -> Item:
        """One of these kinds, or of any. A fight also goes by its number, or as "last"."""
        with self._store.transaction():
            item = self._called(name, kinds, even_deleted)
        if kinds and item.kind not in kinds:
            raise BadInput(f"{item.id} is no {listed(kinds)}.")
        if item.shelf == "deleted" and not even_deleted:
            raise deleted(item.id)
        return item

    def rename(self, name: str, title: str) -> Item:
        item, title = self.find(name), read_title(title)
        if item.kind in ("fight", "campaign"):
            Fight(self._store, item.id).do(f"change title {quoted(title)}")
        else:
            self._replace(item, self._retitled(item, title))
        return self.find(item.id)

    def copy(self, name: str) -> Item:
        """A fight's copy has its whole log, and belongs to no campaign."""
        with self._store.transaction(write=True):
            item = self.find(name)
            if item.kind == "campaign":
                return self.find(Campaign(self._store, item.id).copy().id)
            title = unused(item.title, (each.title for each in self._store.items(item.kind)))
            if item.kind != "fight":
                return self._add(item.kind, self._system(item), self._retitled(item, title))
            twin = Fight.restore(Fight(self._store, item.id).export(), self._store)
            return self.find(twin.id)

    def archive(self, name: str) -> Item:
        """It leaves the lists, and still opens by its name."""
        return self._shelve(self.find(name), "archived")

    def delete(self, name: str) -> Item:
        """It no longer opens, and its links stop working, until it is brought back."""
        return self._shelve(self.find(name), "deleted")

    def bring_back(self, name: str) -> Item:
        """From the archive, or from among the deleted."""
        item = self.find(name, even_deleted=True)
        if item.shelf == "current":
            raise BadInput(f"{item.id} is neither deleted nor archived, so nothing was done.")
        return self._shelve(item, "current")

    def export(self, name: str) -> dict[str, Any]:
        """A fight or a campaign as JSON values. It needs no system."""
        item = self.find(name, "fight", "campaign")
        return (Fight if item.kind == "fight" else Campaign)(self._store, item.id).export()

    def save(
        self, encounter: Encounter | Mapping[str, Any], *, replacing: str | None = None
    ) -> Item:
        """Keep an encounter. The tables of one may be unfinished, if they name a system.

        A new `Encounter` whose title is taken gets a number.
        """
        draft, system = self._draft(encounter)
        with self._store.transaction(write=True):
            if replacing is None:
                if isinstance(encounter, Encounter) and encounter.title:
                    draft["title"] = self.unused_title(encounter.title)
                return self._add("encounter", system, draft)
            item = self.find(replacing, "encounter")
            if item.system != system.id:
                raise BadInput(f"{item.id} is for {item.system}, and this is for {system.id}.")
            self._replace(item, draft)
            return self.find(item.id)

    def unused_title(self, title: str, *also_taken: str) -> str:
        """For the front ends: this one, with a number if an encounter has it."""
        return unused(title, [*also_taken, *(each.title for each in self.search(kind="encounter"))])

    def keep(self, source: Encounter | Fight, fighter: str, *, power: str | None = None) -> Item:
        """Keep a fighter's sheet, or one of their powers. Only the players' are characters."""
        if isinstance(source, Fight):
            sheets = tuple(each.sheet for each in source.position.fighters)
            source = replace(source.encounter, sheets=sheets)
        sheet = _named(fighter, source.sheets, "fighter")
        if power is not None:
            return self.keep_power(source.system, _named(power, sheet.known_powers(), "power"))
        return self.keep_fighter(source.system, sheet, foe=sheet.side != source.players_side())

    def keep_fighter(self, system: System, sheet: Sheet, *, foe: bool = False) -> Item:
        """An earlier one of the same name goes among the deleted, from where it can come back."""
        table = {key: each for key, each in sheet_data(sheet).items() if key != "targeting"}
        return self._keep("foe" if foe else "character", system, table)

    def keep_power(self, system: System, power: Power) -> Item:
        """Likewise."""
        return self._keep("power", system, power.model_dump(mode="json", exclude_unset=True))

    def tables(self, name: str) -> dict[str, Any]:
        """An encounter, a character, a foe or a power, as a file would hold it."""
        return self._store.tables(self.find(name, "encounter", *PARTS).id)

    def as_toml(self, name: str) -> str:
        """The same as text. A fighter or a power is ready to paste into an encounter file."""
        item = self.find(name, "encounter", *PARTS)
        tables = self._store.tables(item.id)
        if item.kind == "encounter":
            return write_document(drafts.without_blanks(tables), "toml")
        header = "fighter.powers" if item.kind == "power" else "fighter"
        return "\n".join("\n".join([*block, ""]) for block in toml_blocks(header, tables))

    def encounter(self, name: str, *, opposed: bool = True) -> Encounter:
        """Unless it must be `opposed`, foes alone will do, as they do for a campaign."""
        item = self.find(name, "encounter")
        try:
            return tidy_encounter(self._store.tables(item.id), self._system(item), opposed=opposed)
        except BadInput as error:
            raise BadInput(f"{item.title} ({item.id}) is unfinished. {error}") from None

    def use(
        self, name: str, into: str, *, count: int = 1, side: str | None = None, fighter: str = ""
    ) -> str:
        """Add a character or a foe to an encounter, a fight or a campaign. It says what it did.

        A power goes to one `fighter` there.
        """
        with self._store.transaction(write=True):
            part, whole = self.find(name, *PARTS), self.find(into, "encounter", "fight", "campaign")
            if part.system != whole.system:
                raise BadInput(f"{part.title} is for {part.system}, and {whole.id} {whole.system}.")
            use = reuse.Use(part.kind, self._store.tables(part.id), count, side, fighter)
            if whole.kind != "encounter":
                fight = Fight(self._store, whole.id)
                return str(fight.do(use.line_in(fight)))
            draft = self._store.tables(whole.id)
            told = use.add_to(draft)
            self._replace(whole, draft)
            return told

    def _called(self, name: str, kinds: tuple[Kind, ...], prefer_gone: bool) -> Item:
        if item := self._store.item(name):
            return item
        items = [each for each in self._store.items() if not kinds or each.kind in kinds]
        named = [each for each in items if fold(each.title) == fold(name.strip())]
        is_a_fights = name == "last" or name.isdecimal()
        if is_a_fights and not named and (not kinds or "fight" in kinds):
            return self.find(self._store.find(name, even_deleted=True).id, even_deleted=True)
        for shelf in get_args(Shelf)[:: -1 if prefer_gone else 1]:
            alike = [each for each in named if each.shelf == shelf]
            if len(alike) > 1:
                ids = listed(each.id for each in alike[:8])
                raise BadInput(f"Several are called {alike[0].title}. Say which: {ids}.")
            if alike:
                return alike[0]
        known = [word for each in items for word in (each.title, each.id)]
        hint = did_you_mean(name, known) or " 'mindfray library list' lists it all."
        what = f"no {listed(kinds)}" if kinds else "nothing"
        raise NotFound(f"The library has {what} called {name[:80]!r}.{hint}")

    def _shelve(self, item: Item, shelf: Shelf) -> Item:
        self._store.shelve(item.id, shelf)
        return item._replace(shelf=shelf)

    def _system(self, item: Item) -> System:
        return self._store.system_called(item.system)

    def _draft(self, given: Encounter | Mapping[str, Any]) -> tuple[drafts.Draft, System]:
        if isinstance(given, Encounter):
            return given.to_data(), given.system
        limits.check_shape(given)
        if not isinstance(given.get("system"), str):
            raise BadInput("Even an unfinished encounter needs a system.")
        system = self._store.system_called(given["system"])
        if drafts.has_the_shape_of_one(given, system):
            return dict(given), system
        return tidy_encounter(given, system, opposed=False).to_data(), system

    def _keep(self, kind: Kind, system: System, table: dict[str, Any]) -> Item:
        with self._store.transaction(write=True):
            for old in self.search(kind=kind):
                if (old.system, fold(old.title)) == (system.id, fold(table["name"])):
                    if self._store.tables(old.id) == table:
                        return old
                    self._store.shelve(old.id, "deleted")
            return self._add(kind, system, table)

    def _retitled(self, item: Item, title: str) -> dict[str, Any]:
        return self._store.tables(item.id) | {
            "title" if item.kind == "encounter" else "name": title
        }

    def _add(self, kind: Kind, system: System, tables: dict[str, Any]) -> Item:
        listing = _listing(kind, system, tables)
        return self.find(self._store.add_tables(kind, system.id, listing, tables))

    def _replace(self, item: Item, tables: dict[str, Any]) -> None:
        self._store.replace_tables(item.id, _listing(item.kind, self._system(item), tables), tables)


def _listing(kind: Kind, system: System, tables: dict[str, Any]) -> Listing:
    if kind == "encounter":
        return drafts.listing(tables, system)
    if kind == "power":
        return Listing(tables["name"], say_power(Power.model_validate(tables)), "")
    powers = [each["name"] for each in tables.get("powers", ())] if system.powers else []
    return Listing(tables["name"], "", ", ".join(powers))


def _check_among(word: object, words: Any, what: str) -> None:
    if word not in words:
        raise BadInput(f"A {what} is {listed(filter(None, words))}, not {str(word)[:40]!r}.")


def _named(name: str, things: Sequence[Named], what: str) -> Named:
    for thing in things:
        if fold(thing.name) == fold(name):
            return thing
    hint = did_you_mean(name, (each.name for each in things))
    raise NotFound(f"There is no {what} called {name[:60]!r} there.{hint}")
