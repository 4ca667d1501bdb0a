"""Which fights belong to which campaign."""

from typing import NamedTuple

from pydantic import ValidationError

from mindfray.store.database import Database
from mindfray.store.records import Record


class Basis(Record):
    """The campaign as it was when a fight set out from it."""

    party: dict[str, str]
    """A digest of each character who went."""
    kept: tuple[int, ...]
    """The outings that had been kept."""


class Outing(NamedTuple):
    campaign: str
    number: int
    fight: str
    basis: Basis | None
    """None for a fight that was kept in the campaign, but not started from it."""


class Outings(Database):
    def outings(self, campaign: str) -> list[Outing]:
        """The earliest first."""
        return self._outings("campaign = ? ORDER BY number", campaign)

    def campaigns_of(self, fight: str) -> list[str]:
        """Those that are not deleted. The one that it was started from comes first."""
        standing = "campaign IN (SELECT id FROM fights WHERE shelf != 'deleted')"
        outings = self._outings(f"fight = ? AND {standing} ORDER BY rowid", fight)
        return [each.campaign for each in outings]

    def add_outing(
        self, campaign: str, fight: str, basis: Basis | None, number: int | None = None
    ) -> Outing:
        with self.transaction(write=True) as database:
            if number is None:
                number = 1 + max((each.number for each in self.outings(campaign)), default=0)
            row = campaign, number, fight, basis.model_dump_json() if basis else ""
            database.execute("INSERT INTO outings VALUES (?, ?, ?, ?)", row)
        return Outing(campaign, number, fight, basis)

    def _outings(self, clause: str, value: str) -> list[Outing]:
        rows = self._read(f"SELECT * FROM outings WHERE {clause}", value)
        try:
            return [
                Outing(campaign, number, fight, Basis.model_validate_json(basis) if basis else None)
                for campaign, number, fight, basis in rows
            ]
        except ValidationError:
            raise self._damaged("a campaign's list of fights can't be read") from None
