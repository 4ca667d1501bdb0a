"""Keeping a fight: what carries over, whom it would overwrite, and its entry in the log."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from random import Random
from typing import Any

from mindfray.campaign.party import Member, as_a_member, check_system, digest, no_players
from mindfray.core.errors import BadInput, NotFound, did_you_mean, listed
from mindfray.core.fighter import LEFT
from mindfray.fight.fight import Fight
from mindfray.fight.history.gm.cast import would_drop
from mindfray.fight.history.gm.naming import renamed
from mindfray.fight.history.log import shortly
from mindfray.fight.history.recorder import Recorder
from mindfray.fight.views.differences import differences, standing
from mindfray.fight.views.viewer import PUBLIC
from mindfray.referee import loop
from mindfray.referee.autopilot import Roller
from mindfray.referee.clock import NEVER
from mindfray.referee.encounter import Answerer, check_cast
from mindfray.referee.position import Position
from mindfray.store.fights import Store
from mindfray.store.records import Camp, Entry, Kept

KEEP = "keep "
"""How the entry of a keep begins. No typed command does."""


@dataclass(frozen=True)
class Carried:
    name: str
    changes: list[str]
    """In the words of their card, with the GM's secrets."""
    joins: bool
    overwrites: bool
    """They have changed in the campaign since the fight began, and that would be lost."""


@dataclass(frozen=True)
class Carry:
    """What keeping a fight does to a campaign."""

    campaign: str
    fight: str
    characters: list[Carried]
    already_kept: bool
    """It has been kept just as it stands, so keeping it does nothing."""
    conflict: str
    """Why the GM must choose between this fight and the campaign as it is. Usually empty."""
    remarks: list[str] = field(default_factory=list)
    """What else the GM should know before keeping it."""
    is_new: bool = False
    """Keeping it begins the campaign."""

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class _Traveller:
    """One of the players' side."""

    first_name: str
    before: Member | None
    """As the fight found them, unless they joined it later."""
    after: Member
    at_home: Member | None
    """As the campaign has them now."""


class Keeping:
    def __init__(self, store: Store, log: Fight, fight: Fight, without: Iterable[str]) -> None:
        """`log` is the campaign's. Those whom it is `without` stay as the campaign has them."""
        self._store, self._log, self._fight = store, log, fight
        self._ask = Answerer(log.encounter)
        self._camp = log.table.camp or Camp()
        self._outings = {each.number: each for each in store.outings(log.id)}
        self.outing = next((o for o in self._outings.values() if o.fight == fight.id), None)
        self._basis = self.outing.basis if self.outing else None
        number = self.outing and self.outing.number
        self._earlier = next((each for each in self._camp.kept if each.outing == number), None)
        self._travellers = _leaving_out(list(self._returning()), without)

    def carry(self) -> Carry:
        if self._is_already_kept:
            return Carry(self._log.title, self._fight.id, [], True, "")
        characters = [
            Carried(each.after.name, self._changes(each), not each.at_home, self._overwrites(each))
            for each in self._travellers
        ]
        overwritten = [each.name for each in characters if each.overwrites]
        conflict = self._conflict(listed(overwritten, "and")) if overwritten else ""
        return Carry(
            self._log.title, self._fight.id, characters, False, conflict, [*self._remarks()]
        )

    def _remarks(self) -> Iterator[str]:
        undone = self._store.entries(self._log.id, self._store.find(self._log.id).length, None)
        if commands := commands_among(each for each in undone if not is_a_keep(each)):
            yield f"Once it is kept, 'redo' can't put back what you had taken back: {commands}."
        begun, ended = (
            each.changed_rulings() | each.changed_figures()
            for each in (self._fight.as_begun(), self._fight.encounter)
        )
        if changed := [key for key in begun | ended if begun.get(key) != ended.get(key)]:
            yield f"The campaign keeps its own {listed(changed, 'and')}, which this fight changed."

    def rules(self, ask: Recorder, outing: int) -> Position:
        """The entry of the campaign's log."""
        position = self._log.position.but(fallen=())
        known, true = self._fight.view_as(PUBLIC, 1).title, self._fight.encounter.heading
        ask.log("gm", f"The party is back from: {known}", secret=f"({true})" * (known != true))
        for each in self._travellers:
            position = self._welcome(ask, position, each)
        check_cast([fighter.sheet for fighter in position.fighters])
        party = {each.first_name: digest(each.after) for each in self._travellers}
        kept = Kept(
            outing=outing,
            day=self._camp.day,
            length=self._store.find(self._fight.id).length,
            party={**self._earlier.party, **party} if self._earlier else party,
        )
        beaten = [rival for each in self._travellers for rival in self._rivals_for(each)]
        others = (each for each in self._camp.kept if each is not self._earlier)
        history = (each.but(overruled=True) if each in beaten else each for each in others)
        ask.table = ask.table.but(camp=self._camp.but(kept=(*history, kept)))
        return position

    def _returning(self) -> Iterator[_Traveller]:
        fight, camp = self._fight, self._log.encounter
        check_system(camp, fight.encounter)
        side = fight.encounter.players_side(fight.position.sides)
        if side is None:
            raise no_players(fight.encounter)
        begun = fight.as_begun()
        arrived = Position.before(begun).fighters
        party = {member.name: member for member in self._log.position.fighters}
        for seat, (fighter, has_left) in enumerate(_at_the_end(fight)):
            first = arrived[seat] if seat < len(arrived) else None
            first_name = (first or fighter).name
            at_home = party.get(self._log.table.name_now(first_name))
            if fighter.side == side and (at_home or first or not has_left):
                before = first and as_a_member(first, begun, camp)
                after = as_a_member(fighter, fight.encounter, camp)
                yield _Traveller(first_name, before, after, at_home)

    @property
    def _is_already_kept(self) -> bool:
        earlier = self._earlier
        if earlier is None or earlier.overruled:
            return False
        return all(
            earlier.party.get(each.first_name) == digest(each.after) and not self._is_renamed(each)
            for each in self._travellers
        )

    def _is_renamed(self, traveller: _Traveller) -> bool:
        """Whether the fight has given them a name that the campaign has never known."""
        name, at_home = traveller.after.name, traveller.at_home
        known = (traveller.first_name, *self._log.table.renamed)
        return at_home is not None and name != at_home.name and name not in known

    def _has_changed_at_home(self, traveller: _Traveller) -> bool:
        name, before = traveller.first_name, traveller.before
        if self._earlier and name in self._earlier.party:
            expected = self._earlier.party.get(name)
        elif self._basis:
            expected = self._basis.party.get(name)
        else:
            expected = digest(before) if before else None
        return traveller.at_home is not None and digest(traveller.at_home) != expected

    def _rivals_for(self, traveller: _Traveller) -> list[Kept]:
        """The other fights of theirs that have been kept since this one began."""
        if not (self._basis and traveller.at_home):
            return []
        name_now = self._log.table.name_now
        return [
            each
            for each in self._camp.kept
            if not (each is self._earlier or each.overruled or each.outing in self._basis.kept)
            and traveller.at_home.name in map(name_now, each.party)
        ]

    def _stays_as_at_home(self, traveller: _Traveller) -> bool:
        """The fight has no news of them, as of one who lay in a coma and has since been cured."""
        if self._rivals_for(traveller) or not self._has_changed_at_home(traveller):
            return False
        if self._earlier and not self._earlier.overruled:
            return self._earlier.party.get(traveller.first_name) == digest(traveller.after)
        return bool(self._basis and traveller.before == traveller.after)

    def _overwrites(self, traveller: _Traveller) -> bool:
        is_at_odds = self._has_changed_at_home(traveller) or bool(self._rivals_for(traveller))
        return is_at_odds and not self._stays_as_at_home(traveller)

    def _conflict(self, names: str) -> str:
        lost = f"Keeping {self._fight.id} would overwrite what the campaign has of {names}."
        rivals = [rival for each in self._travellers for rival in self._rivals_for(each)]
        if rivals:
            rival = self._outings[rivals[-1].outing]
            if rival.basis == self._basis:
                why = f"{rival.fight} was started from the same party, and has been kept."
            else:
                why = f"{rival.fight} has been kept since this fight began."
        elif self._basis or self._earlier:
            why = "The party has changed since this fight began, or was last kept."
        else:
            why = "This fight was not started from the party as it stands."
        return f"{why} {lost}"

    def _as_kept(self, traveller: _Traveller) -> Member:
        at_home, after = traveller.at_home, traveller.after
        if at_home is None:
            return after
        name = after.name if self._is_renamed(traveller) else at_home.name
        kept = at_home if self._stays_as_at_home(traveller) else after
        return kept.but(sheet=kept.sheet.model_copy(update={"name": name}))

    def _changes(self, traveller: _Traveller, *, with_secrets: bool = True) -> list[str]:
        if traveller.at_home is None:
            return standing(self._ask, traveller.after, with_secrets=with_secrets)
        kept = self._as_kept(traveller)
        return list(differences(self._ask, traveller.at_home, kept, with_secrets=with_secrets))

    def _welcome(self, ask: Recorder, position: Position, traveller: _Traveller) -> Position:
        member, at_home = self._as_kept(traveller), traveller.at_home
        known = self._changes(traveller, with_secrets=False)
        secrets = [each for each in self._changes(traveller) if each not in known]
        told = f"{member.name}{'' if at_home else ' joins'}: {'; '.join(known) or 'as before'}."
        aside = f"[Secret] {'; '.join(secrets)}." if secrets else ""
        ask.log("note", detail=told, secret=aside, about=[member.name])
        if at_home is None:
            return position.but(fighters=(*position.fighters, member), due=(*position.due, NEVER))
        if member.name != at_home.name:
            position = renamed(ask, position, at_home.name, member.name)
        return position.put(position.seat(member.name), member)


def is_a_keep(entry: Entry) -> bool:
    return entry.kind == "gm" and entry.command.startswith(KEEP)


def commands_among(entries: Iterable[Entry]) -> str:
    return "; ".join(shortly(each)[:60] for each in entries if not each.follows)


def _at_the_end(fight: Fight) -> Iterator[tuple[Member, bool]]:
    """Each fighter once the scene has ended, and whether the GM had taken them out of it."""
    if fight.question and fight.shown.fighters != fight.position.fighters:
        raise BadInput(f"{fight.id} is in the middle of an action. Answer its question first.")
    # Whatever is still to land may roll, and must come out the same each time that it is looked at.
    ask = Roller(fight.encounter, Random(0))
    for fighter in loop.end_scene(ask, fight.position).fighters:
        has_left = fighter.out == LEFT
        if has_left:
            fighter = fighter.but(out="")
        if has_left and would_drop(ask, fighter):
            fighter = fight.encounter.system.reckon(ask, fighter)
        yield fighter, has_left


def _leaving_out(travellers: list[_Traveller], without: Iterable[str]) -> list[_Traveller]:
    names = {each.after.name.casefold(): each for each in travellers}
    unwanted = [without] if isinstance(without, str) else list(without)
    for name in (name for name in unwanted if name.casefold() not in names):
        hint = did_you_mean(name, (each.after.name for each in travellers))
        raise NotFound(f"Nobody on the players' side is called {name[:60]!r}.{hint}")
    folded = set(map(str.casefold, unwanted))
    return [each for name, each in names.items() if name not in folded]
