"""A campaign's page, for the GM: the party between fights, their log and their history."""

from collections.abc import Iterator

from mindfray.api import Campaign
from mindfray.campaign.campaign import ONLY_FOR_NEWCOMERS, Chapter
from mindfray.core import Sheet, When
from mindfray.nodes import Child, Node, h
from mindfray.text import capitalised
from mindfray.web.hub import Room
from mindfray.web.live_odds import Figures
from mindfray.web.pages.importer import Importer, ImportForm
from mindfray.web.pages.keeping import KeepDialog
from mindfray.web.pages.markup import bookmark, entry, icon, tap
from mindfray.web.pages.next_fight import NextFight
from mindfray.web.pages.table import GmTable
from mindfray.web.pages.turn import turn
from mindfray.web.pages.visit import Tap, Visit, bar, item, more, tool

_TAKE_BACK = (
    "The party goes back to how it stood before that fight was kept. Whatever you have done "
    "between fights since is taken back too. Redo puts it all back, until you keep a fight or "
    "do anything else."
)


class CampaignPage(GmTable):
    def __init__(self, visit: Visit, room: Room) -> None:
        self._campaign = Campaign(visit.hub.store, room.fight.id)
        super().__init__(visit, room)
        visit.actions |= {
            "next": lambda _: NextFight(visit, self._campaign),
            "import": lambda tap: self._import(ImportForm.unpack(tap.value)),
            "take-back": lambda _: self._offer_take_back(),
        }

    def _follow_analysis(self) -> None:
        """There are no odds between fights. What changes without its log is its fights."""
        self._visit.lasting.enter_context(self._visit.hub.links_changed.including(self._redraw))

    def _redraw(self) -> None:
        found = self._visit.hub.store.item(self._campaign.id)
        if found and found.shelf != "deleted":
            self._draw_turn()

    def _offer_keep(self, tap: Tap) -> None:
        KeepDialog(self._visit, tap.value, self._campaign.id)

    def _draw_turn(self) -> None:
        if not self._visit.admitted():
            return
        shown = self._system, self._view, self._gifts, None, Figures()
        self._turn.show(
            turn(*shown, may_act=True, aftermath=list(self._between_fights())), self._history()
        )

    def _between_fights(self) -> Iterator[Child]:
        if current := self._campaign.current_fight():
            yield h(
                ".callout.buttons",
                h("span.grow", "The latest fight has not been kept."),
                h("a.btn", "Go to it", href=f"/fight/{current}"),
            )
        can_rest = any(verb.when in (When.AFTER, When.ANY_TIME) for verb in self._system.verbs)
        yield tap("btn.primary", "next", "", "Next fight…")
        yield h(
            ".buttons",
            tap("btn", "line", "days 1", icon("bedtime"), "A day passes"),
            can_rest and tap("btn", "compose", "", "Rest and recover…"),
            tap("btn", "import", "", icon("upload_file"), "Import sheets…"),
        )
        yield entry("line", "days", "How many days", "Let them pass", inputmode="numeric")
        yield can_rest and h("p.hint", "Each day brings its rest. Resting alone passes no day.")

    def _history(self) -> Child:
        chapters = self._campaign.history()
        is_kept = any(each.kept_on for each in chapters)
        return chapters and h(
            "section.panel.chapters",
            h("h2.eyebrow", "Fights"),
            h("ul.listing", map(_chapter, reversed(chapters))),
            is_kept and tap("btn.quiet", "take-back", "", icon("undo"), "Take back the last keep…"),
            aria_label="Fights",
        )

    def _heading(self) -> Node:
        menu = [
            item("line", "redo", "redo", "Redo", "narrow"),
            item("note", "", "sticky_note_2", "Write a note…"),
            item("throw", "", "casino", "Throw dice…"),
            h("hr"),
            item("join", "", "person_add", "Add a character…"),
            item("effect", "", "flare", "Put on an effect…"),
            item("several", "", "checklist", "Change several characters…"),
            item("terms", "", "edit", "Title and rules…"),
            h("hr"),
            item("post", "", "forum", "Copy a post…"),
            item("export", "", "save_alt", "Export the campaign"),
            item("rules", "", "gavel", "Rulings in force"),
            item("help", "", "help_outline", "The command line"),
        ]
        return bar(
            self._view.title,
            f"A campaign · {self._system.title}",
            tool("line", "undo", "undo", "Undo"),
            tool("line", "redo", "redo", "Redo", "wide"),
            tool("invite", "", "qr_code_2", "Invite"),
            more(menu),
        )

    def _import(self, form: ImportForm) -> None:
        id, side = self._campaign.id, self._room.fight.encounter.players

        async def update(sheets: list[Sheet]) -> None:
            await self._visit.hub.write(lambda store: Campaign(store, id).update(sheets))

        async def foresee(sheets: list[Sheet]) -> Child:
            hub = self._visit.hub
            reply = await hub.write(lambda store: Campaign(store, id).update(sheets, preview=True))
            lines = (h("li", line) for line in str(reply).splitlines())
            about = h("h3", "What would change"), h("ul", lines), h("p.hint", ONLY_FOR_NEWCOMERS)
            return h("section.account", about)

        def keep() -> Node:
            return bookmark("import", form.pack())

        Importer(self._visit, self._system, side, update, form, keep, "Update the party", foresee)

    def _offer_take_back(self) -> None:
        id = self._campaign.id

        async def take_back() -> None:
            dialog.close()
            reply = await self._visit.hub.write(lambda store: Campaign(store, id).take_back())
            self._visit.say(reply.notice)

        with self._visit.dialog("Take back the last keep") as dialog:
            self._visit.region(h("p", _TAKE_BACK))
            self._visit.button("Take it back", take_back, "primary")


def _chapter(chapter: Chapter) -> Node:
    is_there = chapter.shelf != "deleted"
    about = h("strong", chapter.title), h("small", f"{chapter.status} {capitalised(chapter.fate)}.")
    label = f"Keep {chapter.fight}"
    return h(
        "li",
        h("a.what", about, href=f"/fight/{chapter.fight}") if is_there else h("span.what", about),
        is_there
        and not chapter.kept_on
        and tap("btn", "keep", chapter.fight, "Keep…", aria_label=label),
    )
