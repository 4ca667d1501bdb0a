"""Whom a token lets in, and where. A campaign's link leads to whichever fight is under way."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from mindfray.campaign.campaign import Campaign
from mindfray.core.errors import BadInput
from mindfray.fight.fight import Fight
from mindfray.fight.views import viewer
from mindfray.store.fights import Store
from mindfray.store.links import Link

_KEPT_OPEN = 20


@dataclass(frozen=True)
class Holder:
    """Whoever showed a token."""

    token: str
    link: Link
    """What it lets them be now."""
    campaign: str = ""

    @property
    def viewer(self) -> viewer.Viewer:
        match self.link.role:
            case "gm":
                return viewer.GM
            case "player":
                return viewer.player_of(self.link.fighter)
            case _:
                return viewer.PUBLIC

    @property
    def gm(self) -> bool:
        return self.viewer.is_gm


class Holders:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._campaign = lru_cache(_KEPT_OPEN)(lambda id: Campaign(store, id))
        self._fight = lru_cache(_KEPT_OPEN)(lambda id: Fight(store, id))

    def of(self, token: str) -> Holder | None:
        """None if it has been revoked, or what it is for has been deleted."""
        link = self._store.link(token)
        item = self._store.item(link.fight) if link and link.fight else None
        if link is None or (item and item.shelf == "deleted"):
            return None
        if item and item.kind == "campaign":
            with suppress(BadInput):  # Its own page says why it can't be opened.
                return Holder(token, self._followed(link), link.fight)
        return Holder(token, link)

    def link_for(self, fight: Fight, fighter: str | None) -> Link:
        """A fighter's or else the screen's. It is the campaign's, where that leads here."""
        own = Link("player" if fighter else "screen", fight.id, fighter or "")
        for id in self._store.campaigns_of(fight.id)[:1]:
            members = [each.name for each in self._campaign(id).party] if fighter else [""]
            for link in (Link(own.role, id, name) for name in members):
                if self._followed(link) == own:
                    return link
        return own

    def _followed(self, link: Link) -> Link:
        """Someone who is not on the players' side of that fight only watches it."""
        campaign = self._campaign(link.fight)
        if (current := campaign.current_fight()) is None:
            return link
        fight = self._fight(current)
        formerly = (old for old, new in campaign.log.table.renamed.items() if new == link.fighter)
        names = set(map(fight.table.name_now, (link.fighter, *formerly)))
        position = fight.position
        players = fight.encounter.players_side(position.sides)
        for fighter in position.fighters if link.role == "player" else ():
            if fighter.name in names and fighter.side == players:
                return Link("player", current, fighter.name)
        return Link("screen", current)
