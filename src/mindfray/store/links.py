"""The tokens that let people in to the web table."""

import re
import secrets
from typing import Literal, NamedTuple

from mindfray.store.database import Database

Access = Literal["gm", "player", "screen"]


class Link(NamedTuple):
    """What a token of the web table lets its holder be."""

    role: Access
    fight: str = ""
    """Or a campaign."""
    fighter: str = ""


class Links(Database):
    def token(self, link: Link) -> str:
        """The token for a link, made on first use."""
        with self.transaction(write=True) as database:
            fresh = secrets.token_urlsafe(24)
            database.execute("INSERT OR IGNORE INTO links VALUES (?, ?, ?, ?)", (fresh, *link))
            query = "SELECT token FROM links WHERE (role, fight, fighter) = (?, ?, ?)"
            return str(self._read(query, *link)[0][0])

    def link(self, token: str) -> Link | None:
        """What a token stands for, unless it has been revoked."""
        if not re.fullmatch(r"[\w-]{1,64}", token, re.ASCII):
            return None
        rows = self._read("SELECT role, fight, fighter FROM links WHERE token = ?", token)
        return Link(*rows[0]) if rows else None

    def invited(self, fight: str) -> list[str]:
        """The fighters whose players have a link."""
        rows = self._read("SELECT fighter FROM links WHERE role = 'player' AND fight = ?", fight)
        return [str(fighter) for (fighter,) in rows]

    def revoke(self, link: Link) -> None:
        with self.transaction(write=True) as database:
            database.execute("DELETE FROM links WHERE (role, fight, fighter) = (?, ?, ?)", link)

    def rename_link(self, fight: str, old: str, new: str) -> None:
        """A player's link follows their fighter to a new name."""
        with self.transaction(write=True) as database:
            self.revoke(Link("player", fight, new))
            database.execute(
                "UPDATE links SET fighter = ? WHERE (role, fight, fighter) = ('player', ?, ?)",
                (new, fight, old),
            )
