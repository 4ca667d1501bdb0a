"""A campaign: a party, the rules that it plays by, and the fights that it has been through."""

import dataclasses
import secrets
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any, Self

from mindfray.campaign import party
from mindfray.campaign.exports import export_campaign, read_campaign
from mindfray.campaign.keeping import KEEP, Carry, Keeping, commands_among, is_a_keep
from mindfray.core import Fighter, Sheet, System
from mindfray.core.errors import BadInput, Conflict, IllegalMove, NotFound, did_you_mean
from mindfray.core.fighter import LEFT
from mindfray.fight.exports import WholeFight, read_export
from mindfray.fight.faults import containing_faults
from mindfray.fight.fight import Fight, Reply
from mindfray.fight.history.gm.cast import join_line
from mindfray.fight.history.gm.updating import update_line
from mindfray.fight.history.log import Change, Log
from mindfray.fight.terms import Terms
from mindfray.fight.views.screen import View
from mindfray.files import import_characters, read_limited
from mindfray.referee.encounter import Encounter, read_title
from mindfray.referee.position import Position
from mindfray.store.fights import Store, deleted
from mindfray.store.outings import Basis
from mindfray.store.records import Camp, Entry, TableState
from mindfray.store.shelves import Shelf
from mindfray.text import unused

ONLY_FOR_NEWCOMERS = (
    "Defaults are for newcomers. One of the party keeps any trait that a file leaves out, and a "
    "list that it gives takes the place of theirs."
)


@dataclass(frozen=True)
class Chapter:
    """One fight of a campaign."""

    fight: str
    title: str
    status: str
    shelf: Shelf
    kept_on: int | None
    """The campaign's day, or None if it has not been kept."""
    overruled: bool
    """It was kept, and then another fight from the same party was kept in its place."""

    @property
    def fate(self) -> str:
        kept = "overruled" if self.overruled else f"kept on day {self.kept_on}"
        shelved = "" if self.shelf == "current" else f", {self.shelf}"
        return ("not kept" if self.kept_on is None else kept) + shelved


class Campaign:
    """A saved campaign. Between fights it takes the commands that a fight takes between scenes."""

    def __init__(self, store: Store, name: str) -> None:
        self._store = store
        self.id = _id_of(store, name)
        self.log = Fight(store, self.id)
        """What happens between its fights."""

    @classmethod
    def create(cls, store: Store, name: str, encounter: Encounter) -> Self:
        """With the encounter's players' side, its rulings and figures, and their house rules."""
        if not name.strip():
            raise BadInput("A campaign needs a name.")
        seed = secrets.randbits(63)
        with containing_faults():
            camp = party.camp_of(encounter, read_title(name))
            pending = Terms(camp, seed).pending(Position.before(camp), TableState())
            pending.begin_camp()
        return cls(store, Fight.create(store, WholeFight(camp, seed, pending.entries, 1)).id)

    @classmethod
    def begun_from(
        cls, store: Store, name: str, fight: Fight, *, without: Sequence[str] = ()
    ) -> Self:
        """With the party as a fight found them, so that its keep can be taken back like any."""
        _check_is_a_fight(fight)
        begun, unwanted = fight.as_begun(), set(map(str.casefold, without))
        sheets = (
            s for s in begun.sheets if fight.table.name_now(s.name).casefold() not in unwanted
        )
        return cls.create(store, name, dataclasses.replace(begun, sheets=tuple(sheets)))

    @classmethod
    def keep_in(
        cls,
        store: Store,
        name: str,
        fight: Fight,
        *,
        replace: bool = False,
        without: Sequence[str] = (),
    ) -> Carry:
        """`keep`, in a campaign that is begun from this fight if none has the name."""
        with store.transaction(write=True):
            if exists(store, name):
                return cls(store, name).keep(fight, replace=replace, without=without)
            begun = cls.begun_from(store, name, fight, without=without)
            return dataclasses.replace(begun.keep(fight, without=without), is_new=True)

    @classmethod
    def preview_in(
        cls, store: Store, name: str, fight: Fight, *, without: Sequence[str] = ()
    ) -> Carry:
        """What `keep_in` would do."""
        if exists(store, name):
            return cls(store, name).preview(fight, without=without)
        with closing(Store(in_memory=True)) as scratch:
            unsaved = cls.begun_from(scratch, name, fight, without=without)
            return dataclasses.replace(unsaved.preview(fight, without=without), is_new=True)

    @classmethod
    def restore(cls, data: Any, store: Store) -> Self:
        """A new campaign, with its fights, from what `export` gave. A taken name gets a number."""
        log, fights = read_campaign(data)
        with store.transaction(write=True):
            campaign = cls._added(store, log)
            for outing, whole in fights:
                fight = Fight.create(store, whole)
                store.add_outing(campaign.id, fight.id, outing.basis, outing.number)
                store.shelve(fight.id, outing.shelf)
        return campaign

    @property
    def name(self) -> str:
        return self.log.encounter.title

    @property
    def system(self) -> System:
        return self.log.encounter.system

    @property
    def day(self) -> int:
        return self._camp.day

    @property
    def party(self) -> list[Fighter[Any]]:
        """As they stand, without any who have left it."""
        return [each for each in self.log.position.fighters if each.out != LEFT]

    def __getitem__(self, name: str) -> Fighter[Any]:
        return self.log[name]

    def do(self, line: str) -> Reply:
        """Give a command between fights, such as "days 3", "Ara rest" or "undo"."""
        return self.log.do(line)

    def view(self, player: str | None = None, *, entries: int = 20) -> View:
        """The party and the latest of its log, as the GM or one character's player sees them."""
        return self.log.view(player, entries=entries)

    def history(self) -> list[Chapter]:
        """Every fight that was started from it or kept in it, the earliest first."""
        with self._store.transaction():
            kept = {each.outing: each for each in self._camp.kept}
            outings = self._store.outings(self.id)
            items = [self._store.item(each.fight) for each in outings]
        keeps = (kept.get(each.number) for each in outings)
        return [
            Chapter(
                item.id,
                item.title,
                item.status,
                item.shelf,
                keep.day if keep else None,
                bool(keep and keep.overruled),
            )
            for item, keep in zip(items, keeps, strict=True)
            if item
        ]

    def to_json(self, entries: int = 20) -> dict[str, Any]:
        """Where it stands, for the GM."""
        with self._store.transaction():
            terms = self.log.encounter.terms()
            return {
                "id": self.id,
                "name": self.name,
                "system": self.system.id,
                "day": self.day,
                "rulings": terms["rulings"],
                "house_rules": terms.get("house_rule", []),
                "current_fight": self.current_fight(),
                "history": [asdict(each) for each in self.history()],
                "view": self.view(entries=entries).model_dump(mode="json"),
            }

    def current_fight(self) -> str | None:
        """The last that was started from it, until that is kept, archived or deleted."""
        started = [each for each in self._store.outings(self.id) if each.basis]
        item = self._store.item(started[-1].fight) if started else None
        if not item or item.shelf != "current":
            return None
        keep = next((each for each in self._camp.kept if each.outing == started[-1].number), None)
        if keep is None:
            return item.id
        is_played_on = self._store.find(item.id).length != keep.length
        position = Fight(self._store, item.id).position if is_played_on else None
        return item.id if position and not (position.decided or position.stage == "ended") else None

    def facing(self, encounter: Encounter) -> Encounter:
        """The encounter with this party, as they stand, in place of its players' side."""
        with self._store.transaction(), containing_faults():
            return party.standing_in(self.party, self.log.encounter, encounter)

    def start(
        self, encounter: Encounter, changes: Mapping[str, Any] | None = None, **options: Any
    ) -> Fight:
        """Begin a fight with the party as they stand. It takes the options of `Fight.start`."""
        with self._store.transaction(write=True):
            self._check_not_waiting()
            joined = self.facing(encounter)
            if changes:
                from mindfray.odds.lab.vary import vary

                joined = vary(joined, changes)
            fight = Fight.start(joined, self._store, **options)
            digests = {member.name: party.digest(member) for member in self.party}
            kept = tuple(each.outing for each in self._camp.kept)
            self._store.add_outing(self.id, fight.id, Basis(party=digests, kept=kept))
        return fight

    def preview(self, fight: Fight, *, without: Sequence[str] = ()) -> Carry:
        """What keeping a fight would carry over."""
        with self._store.transaction(), containing_faults():
            return self._keeping(fight, without).carry()

    def keep(self, fight: Fight, *, replace: bool = False, without: Sequence[str] = ()) -> Carry:
        """Write the players' side, as they stand in a fight, into the party. Twice counts once.

        Unless told to `replace` it, this overwrites nothing that has happened to them meanwhile.
        """
        with self._store.transaction(write=True), containing_faults():
            if not fight.is_in(self._store):
                raise BadInput("A campaign can keep only a fight that is saved in its own store.")
            keeping = self._keeping(Fight(self._store, fight.id), without)
            carry = keeping.carry()
            if carry.already_kept:
                return carry
            if carry.conflict and not replace:
                raise Conflict(carry.conflict)
            self._check_not_waiting()
            outing = keeping.outing or self._store.add_outing(self.id, fight.id, None)
            rules = partial(keeping.rules, outing=outing.number)
            self.log.rewrite(lambda log: log.written(f"{KEEP}{fight.title}", rules))
        return carry

    def take_back(self) -> Reply:
        """Undo the last keep, and all that has been done between fights since. `redo` mends it."""
        return self.log.rewrite(_without_the_last_keep)

    def import_characters(
        self, path: str | Path, changes: Mapping[str, Any] | None = None, *, name: str | None = None
    ) -> Reply:
        """`update`, from a character file. `changes` supply or replace its traits."""
        path = Path(path)
        found = import_characters(
            read_limited(path), path.name, self.system, overrides=changes or {}
        )
        return self.update([each.sheet for each in found], name=name)

    def update(
        self, sheets: Sequence[Sheet], *, name: str | None = None, preview: bool = False
    ) -> Reply:
        """Each goes to the character of its name, who keeps their harm, or else joins the party.

        With a `name`, the one sheet is that character's, whatever it calls them. A `preview` says
        what would change, and changes nothing.
        """
        if name is not None and len(sheets) != 1:
            raise BadInput(f"That holds {len(sheets)} characters, and only one can be {name}.")
        with self._store.transaction(write=not preview):
            lines = [self._line_for(sheet, name) for sheet in sheets]
            return self.log.rewrite(lambda log: log.together(lines), preview=preview)

    def export(self) -> dict[str, Any]:
        """The campaign and all of its fights as JSON values, the GM's secrets included."""
        return export_campaign(self._store, self.id)

    def copy(self) -> "Campaign":
        """Another with the same party and history. The two share the fights so far."""
        with self._store.transaction(write=True):
            twin = self._added(self._store, read_export(self.log.export()))
            for each in self._store.outings(self.id):
                self._store.add_outing(twin.id, each.fight, each.basis, each.number)
        return twin

    @classmethod
    def _added(cls, store: Store, log: WholeFight) -> Self:
        encounter, seed, entries, length = log
        terms = entries[length - 1].table.terms or encounter.terms()
        name = unused(terms.get("title", ""), names(store))
        if name != terms.get("title"):
            entries = [_called(entry, name) for entry in entries]
            encounter = encounter.under(encounter.terms() | {"title": name})
        return cls(store, Fight.create(store, WholeFight(encounter, seed, entries, length)).id)

    @property
    def _camp(self) -> Camp:
        return self.log.table.camp or Camp()

    def _keeping(self, fight: Fight, without: Sequence[str]) -> Keeping:
        _check_is_a_fight(fight)
        return Keeping(self._store, self.log, fight, without)

    def _check_not_waiting(self) -> None:
        if question := self.log.question:
            raise IllegalMove(f"{self.name} is waiting for an answer. {question.prompt}")

    def _line_for(self, sheet: Sheet, name: str | None) -> str:
        self._check_not_waiting()
        position = self.log.position
        known = self.log.table.renamed | {each.name: each.name for each in position.fighters}
        wanted = (name or sheet.name).casefold()
        if member := next((now for each, now in known.items() if each.casefold() == wanted), None):
            return update_line(member, sheet)
        if name is not None:
            raise NotFound(f"Nobody in {self.name} is called {name!r}.{did_you_mean(name, known)}")
        return join_line(sheet.model_copy(update={"side": position.sides[0]}))


def names(store: Store) -> list[str]:
    """Those of the campaigns that are not deleted."""
    return [each.title for each in store.items("campaign") if each.shelf != "deleted"]


def exists(store: Store, name: str) -> bool:
    item = store.item(name)
    is_an_id = item is not None and item.kind == "campaign"
    return is_an_id or _key(name) in map(_key, names(store))


def check_is_no_slip(store: Store, name: str, way_round: str) -> None:
    """Keeping a fight under a name that is nearly a campaign's would begin another."""
    if not exists(store, name) and (hint := did_you_mean(name, names(store))):
        raise NotFound(
            f"There is no campaign called {name[:80]!r}.{hint} To begin one, {way_round}."
        )


def _id_of(store: Store, name: str) -> str:
    named = [each for each in store.items("campaign") if _key(name) in (each.id, _key(each.title))]
    for item in (each for each in named if each.shelf != "deleted"):
        return item.id
    if named:
        raise deleted(named[0].id)
    hint = did_you_mean(name, names(store)) or " 'mindfray campaign list' lists them."
    raise NotFound(f"There is no campaign called {name[:80]!r}.{hint}")


def _check_is_a_fight(fight: Fight) -> None:
    if fight.table.camp:
        raise BadInput(f"{fight.id} is a campaign. Name a fight to keep.")


def _key(name: str) -> str:
    return " ".join(name.split()).casefold()


def _called(entry: Entry, name: str) -> Entry:
    terms = entry.table.terms
    return entry.but(table=entry.table.but(terms=terms | {"title": name})) if terms else entry


def _without_the_last_keep(log: Log) -> Change:
    entries = log.entries(0, log.length)
    keeps = (number for number, entry in enumerate(entries) if is_a_keep(entry))
    if not (last := max(keeps, default=0)):
        raise IllegalMove("No fight has been kept, so there is nothing to take back.")
    notice = f"Taken back: {entries[last].command.removeprefix(KEEP)}."
    if later := commands_among(entries[last + 1 :]):
        notice += (
            f" So is all that followed: {later}. Until anything else is done, 'redo' mends it."
        )
    return Change(last, log.pending_at(last), notice)
