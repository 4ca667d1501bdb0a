"""A campaign as JSON: its own log, and each of its fights."""

from typing import Any, Literal

from pydantic import Field

from mindfray.core.errors import BadInput
from mindfray.fight.exports import WholeFight, export_fight, read_export
from mindfray.store import formats
from mindfray.store.fights import Store
from mindfray.store.outings import Basis
from mindfray.store.records import Record
from mindfray.store.shelves import Shelf


class ExportedOuting(Record):
    number: int = Field(ge=1, lt=2**31)
    basis: Basis | None
    shelf: Shelf
    fight: dict[str, Any]


class CampaignExport(Record):
    kind: Literal["campaign"]
    format: int = Field(ge=1)
    campaign: dict[str, Any]
    fights: list[ExportedOuting]


def is_a_campaign(data: Any) -> bool:
    return isinstance(data, dict) and data.get("kind") == "campaign"


def export_campaign(store: Store, id: str) -> dict[str, Any]:
    """Its deleted fights go too, since its history names them."""
    with store.transaction():
        shelves = {item.id: item.shelf for item in store.items("fight")}
        fights = [
            ExportedOuting(
                number=each.number,
                basis=each.basis,
                shelf=shelves[each.fight],
                fight=export_fight(store, each.fight, even_deleted=True),
            )
            for each in store.outings(id)
        ]
        log = export_fight(store, id)
    whole = CampaignExport(kind="campaign", format=formats.current(), campaign=log, fights=fights)
    return whole.model_dump(mode="json")


def read_campaign(data: Any) -> tuple[WholeFight, list[tuple[ExportedOuting, WholeFight]]]:
    """Its log and its fights, all tried."""
    if not is_a_campaign(data):
        raise BadInput("This is not an exported campaign.")
    if type(data.get("format")) is int:
        formats.check_known(data["format"])
    try:
        with formats.explaining():
            export = CampaignExport.model_validate(data)
    except BadInput as error:
        raise BadInput(f"This campaign can't be restored. {error}") from None
    log = read_export(export.campaign)
    fights = [(each, read_export(each.fight)) for each in export.fights]
    numbers = [each.number for each in export.fights]
    camps = [entry.table.camp for entry in log.entries]
    kept = {each.outing for camp in camps if camp for each in camp.kept}
    are_fights = not any(whole.entries[0].table.camp for _, whole in fights)
    if not (
        all(camps) and are_fights and kept <= set(numbers) and len(set(numbers)) == len(numbers)
    ):
        raise BadInput("This campaign can't be restored. Its log and its fights don't match.")
    return log, fights
