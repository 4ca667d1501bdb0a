"""Who is calling from where, and what that lets them reach."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

from mindfray.api import Fight, NotAllowed, NotFound, Store
from mindfray.core.errors import listed
from mindfray.fight.language.words import names_like, only
from mindfray.fight.views.viewer import GM, Viewer, player_of
from mindfray.store.channels import Hosting

_FIGHTS_KEPT_OPEN = 30


@dataclass(frozen=True)
class Caller:
    user: int
    server: int
    channel: int


@dataclass(frozen=True)
class Table:
    """A channel's fight, as one caller finds it."""

    hosting: Hosting
    fight: Fight
    is_gm: bool
    fighters: list[str]
    """Those that the GM has given the caller."""

    def viewers(self) -> list[Viewer]:
        """All that the caller may be."""
        if not (self.is_gm or self.fighters):
            raise NotAllowed("You have no fighter here. Ask for one with /claim.")
        return [GM] if self.is_gm else list(map(player_of, self.fighters))

    def viewer(self, named: str | None = None) -> Viewer:
        """Of several fighters, the one who is named, or else asked, or else next to act."""
        first, *others = self.viewers()
        if named and not first.is_gm:
            if name := only(named, names_like(named, self.fighters)):
                return player_of(name)
            raise NotAllowed(f"You play {listed(self.fighters, 'and')}.")
        if not others:
            return first
        soonest = [*self.fight.view_as(GM, 1).order, *self.fighters]
        own = (player_of(name) for name in dict.fromkeys(soonest) if name in self.fighters)
        views = {each: self.fight.view_as(each, 1) for each in own}
        asked = [each for each, view in views.items() if view.question]
        due = [each for each in views if self.fight.moves_as(each)]
        unheld = [each for each in due if each.fighter not in views[each].held]
        return [*asked, *unheld, *views][0]


class Desk:
    """One connection to the store, and who may run fights."""

    def __init__(self, store: Store, owners: Collection[int], gms: Collection[int]) -> None:
        self.store = store
        self._owners, self._gms = owners, gms
        self.fight = lru_cache(_FIGHTS_KEPT_OPEN)(lambda id: Fight(store, id))

    def is_owner(self, caller: Caller) -> bool:
        """The bot is theirs, and so is the library."""
        return caller.user in self._owners

    def may_run_fights(self, caller: Caller) -> bool:
        return self.is_owner(caller) or caller.user in self._gms

    def check_may_run_fights(self, caller: Caller) -> None:
        if not self.may_run_fights(caller):
            raise NotAllowed(
                "Only this bot's GMs can run a fight. Its owner can make you one, "
                f"by starting it with: mindfray discord --gm {caller.user}"
            )

    def hosting(self, caller: Caller) -> Hosting:
        hosting = self.store.hosting_in(caller.channel)
        if hosting is None or hosting.server != caller.server:
            raise NotFound("There is no fight in this channel. A GM starts one with /fight start.")
        return hosting

    def table(self, caller: Caller) -> Table:
        hosting = self.hosting(caller)
        fight = self.fight(hosting.fight)
        present = [fighter.name for fighter in fight.position.fighters]
        seats = (seat for seat in self.store.seats(fight.id) if seat.user == caller.user)
        own = [seat.fighter for seat in seats if seat.approved and seat.fighter in present]
        return Table(hosting, fight, caller.user == hosting.gm and self.may_run_fights(caller), own)

    def gms_table(self, caller: Caller) -> Table:
        table = self.table(caller)
        if not table.is_gm:
            raise NotAllowed("Only this fight's GM can do that.")
        return table
