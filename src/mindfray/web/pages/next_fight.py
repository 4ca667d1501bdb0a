"""The dialog that picks a campaign's next encounter."""

from collections.abc import Iterator

from nicegui import ui

from mindfray.api import Campaign, Library
from mindfray.files import examples
from mindfray.library.drafts import UNFINISHED, Draft
from mindfray.nodes import Child, Node, h
from mindfray.referee.encounter import Encounter, sheet_data
from mindfray.store.shelves import Item
from mindfray.web.drafts import address, example, pack
from mindfray.web.pages.builder import BuilderForm
from mindfray.web.pages.items import DICE, encounter_row
from mindfray.web.pages.lab_form import LabForm
from mindfray.web.pages.markup import entry, icon, segments
from mindfray.web.pages.sheets import blank_fighter
from mindfray.web.pages.visit import Tap, Visit

_ENCOUNTERS_OFFERED = 20
_STANDS_IN = "The party, as they stand, takes the place of the encounter's players."


class NextFight:
    """The library's encounters and the examples, to play or to weigh against the party."""

    def __init__(self, visit: Visit, campaign: Campaign) -> None:
        self._visit, self._campaign = visit, campaign
        self._library = Library(visit.hub.store)
        self._text, self._dice = "", "rolled"
        actions = {
            "start": self._start,
            "lab": self._study,
            "edit": self._edit,
            "dice": self._pick_dice,
            "search": self._search,
        }
        with visit.dialog("Next fight"):
            self._region = visit.region(self._draw(), actions=actions).classes("stack")

    def _draw(self) -> Iterator[Child]:
        system = self._campaign.system.id
        found = self._library.search(self._text, kind="encounter")
        own = [each for each in found if each.system == system]
        shipped = (each for each in examples().values() if each.system == system)
        blank = address("build", form=self._form().pack(), draft=pack(self._blank()))
        yield h("p.muted", _STANDS_IN)
        yield h(
            ".buttons",
            h("a.btn", icon("add"), "Build a new encounter", href=blank),
            segments("Dice", "dice", DICE, self._dice),
        )
        if self._text or len(own) > _ENCOUNTERS_OFFERED:
            yield entry("search", "", "Search", "Search", data_typing="search", required=False)
        yield own and h("h3", "Your encounters")
        yield h("", map(_own, own[:_ENCOUNTERS_OFFERED]))
        yield h("h3", "Examples")
        yield h("", (encounter_row(each.name, each.title, "") for each in shipped))

    def _blank(self) -> Draft:
        """The party is there for house rules and targeting to name."""
        system, side = self._campaign.system, self._campaign.log.encounter.players
        party = [sheet_data(each.sheet) for each in self._campaign.party]
        rival = blank_fighter(system, "Rival", "foes" if side != "foes" else "rivals")
        return {"system": system.id, "players": side, "fighter": [rival, *party]}

    def _form(self, name: str = "") -> BuilderForm:
        form = BuilderForm(campaign=self._campaign.id, typed=self._dice == "typed")
        if saved := self._visit.hub.store.item(name):
            form.saved.id, form.saved.revision = saved.id, saved.revision
        return form

    def _read(self, name: str) -> Encounter:
        return example(name) if name in examples() else self._library.encounter(name, opposed=False)

    def _pick_dice(self, tapped: Tap) -> None:
        self._dice = "typed" if tapped.value == "typed" else "rolled"
        self._region.show(self._draw())

    def _search(self, tapped: Tap) -> None:
        self._text = tapped.value
        self._region.show(self._draw())

    async def _start(self, tapped: Tap) -> None:
        typed = ["all"] if self._dice == "typed" else []
        room = await self._visit.hub.start(
            self._read(tapped.value), None, self._campaign.id, typed=typed
        )
        ui.navigate.to(f"/fight/{room.fight.id}")

    def _study(self, tapped: Tap) -> None:
        encounter = self._read(tapped.value)
        self._campaign.facing(encounter)  # If nobody is fit to, it is best said here.
        form = LabForm(campaign=self._campaign.id, builder=self._form(tapped.value).pack())
        ui.navigate.to(address("lab", form=form.pack(), draft=pack(encounter.to_data())))

    def _edit(self, tapped: Tap) -> None:
        name = tapped.value
        draft = example(name).to_data() if name in examples() else self._library.tables(name)
        ui.navigate.to(address("build", form=self._form(name).pack(), draft=pack(draft)))


def _own(saved: Item) -> Node:
    is_ready = saved.status != UNFINISHED
    about = saved.names if is_ready else saved.status
    return encounter_row(saved.id, saved.title, about, is_ready=is_ready)
