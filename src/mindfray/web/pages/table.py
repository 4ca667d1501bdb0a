"""A fight's page: the GM's screen, a player's phone, or the shared screen."""

from contextlib import suppress

from nicegui import ui

from mindfray.core.errors import MindfrayError
from mindfray.fight import guide
from mindfray.files import dump_encounter
from mindfray.nodes import Child, Node, h
from mindfray.web import limits
from mindfray.web.hub import Room
from mindfray.web.pages import charts, experts, panels, sharing
from mindfray.web.pages.compose import AnswerForm, MoveForm
from mindfray.web.pages.items import download_export
from mindfray.web.pages.keeping import KeepDialog
from mindfray.web.pages.managing import Manager
from mindfray.web.pages.markup import entry, icon, tap
from mindfray.web.pages.offers import Menu, Picks, offers
from mindfray.web.pages.reference import show_help, show_rules
from mindfray.web.pages.reviewing import show_shared
from mindfray.web.pages.sheets import own_sheet
from mindfray.web.pages.turn import after_a_scene, story_form, throw_form, turn
from mindfray.web.pages.visit import Tap, Visit, bar, file_name, item, more, tool

_ENTRIES = 20


class GuestTable:
    """All that it shows comes from its holder's view, and from the menu that they may see."""

    def __init__(self, visit: Visit, room: Room) -> None:
        self._visit = visit
        self._room = room
        self._system = room.fight.encounter.system
        self._entries = _ENTRIES
        self._actor = ""
        self._picks = Picks()
        visit.actions["older"] = self._show_older
        visit.actions["transcript"] = self._download_transcript
        visit.actions["review"] = lambda _: show_shared(visit, room)
        if visit.holder.link.role != "screen":
            visit.actions |= {
                "line": self._give,
                "actor": self._pick_actor,
                "target": self._pick_target,
                "compose": lambda tap: MoveForm(visit, room, self._view, self._menu, tap),
                "answer": lambda tap: AnswerForm(visit, room, self._view, tap),
            }
        self._bar = visit.region().classes("top")
        with ui.element().classes(f"table {visit.holder.link.role}"):
            with ui.element().classes("play"):
                self._timeline = visit.region()
                self._turn = visit.region().classes("now")
                self._command = visit.region().classes("command")
            self._cards = visit.region().classes("cast")
            with ui.element().classes("story"):
                self._odds = visit.region()
                self._log = visit.region().classes("history")
        self._draw()
        self._draw_command("")
        visit.keep_unsent(self._turn)
        visit.lasting.enter_context(room.deleted.including(visit.reload))
        visit.lasting.enter_context(room.moved.including(self._draw))
        visit.lasting.enter_context(room.moved.including(visit.dismiss_refusal))
        visit.lasting.enter_context(room.reviewed.including(self._draw))

    def _draw(self) -> None:
        if not self._visit.admitted():
            return
        holder = self._visit.holder
        view = self._view = self._room.view(holder, self._entries)
        self._gifts = panels.Gifts.of(self._room.fight)
        cards = view.fighters
        due = [card.name for card in cards if card.due and (holder.gm or card.name == self._player)]
        if self._player in view.can_hold or (view.held_move and view.waiting and not view.question):
            due = [self._player or ""]
        self._menu = None
        if due:
            actor = self._actor if self._actor in due else due[0]
            moves = offers(self._room, view, actor, holder.viewer)
            self._menu = Menu(due, actor, moves, self._picks)
        self._name_the_tab(f"{view.title} · Mindfray")
        self._bar.show(self._heading())
        self._timeline.show(panels.timeline(view))
        self._draw_cards()
        self._log.show(panels.log(view, has_more=self._has_older()))
        self._draw_turn()
        if not holder.gm:
            self._draw_command("")

    def _draw_cards(self) -> None:
        self._cards.show(panels.cards(self._view, self._gifts, self._player))

    def _name_the_tab(self, title: str) -> None:
        client = self._visit.client
        if client.title != title:
            with client:
                ui.page_title(title)

    def _has_older(self) -> bool:
        """A guest's button goes by what they can see, or it would count the GM's secrets."""
        if self._entries >= limits.LOG_ENTRIES:
            return False
        if self._visit.holder.gm:
            return self._entries < self._visit.hub.store.find(self._view.fight).length
        return len(self._view.log) >= self._entries

    @property
    def _player(self) -> str | None:
        """The holder's fighter, while that fighter is in the fight."""
        name = self._visit.holder.viewer.fighter
        return name if any(card.name == name for card in self._view.fighters) else None

    def _draw_turn(self) -> None:
        may_act = self._player is not None
        self._turn.show(
            turn(self._system, self._view, self._gifts, self._menu, None, may_act=may_act)
        )
        if self._player and self._room.fight.table.camp:
            self._odds.show(own_sheet(self._room.fight.encounter, self._room.fight[self._player]))

    def _draw_command(self, typed: str) -> None:
        """Only a player whose fighter is here has any."""
        throwing = h("details", h("summary", "Throw dice"), throw_form(self._system, "throw"))
        boxes = story_form("say", "What do you do, or say?"), throwing
        self._command.show(self._player and boxes)

    def _heading(self) -> Node:
        subtitle = self._system.title
        if self._player:
            subtitle = f"You are {self._player}"
        elif absent := self._visit.holder.viewer.fighter:
            subtitle = f"{absent} is not in this fight"
        review = self._room.reviews.is_shared and tap("btn.primary", "review", "", "Review")
        is_over = self._view.over and not self._room.fight.table.camp
        page = is_over and self._player and tool("transcript", "", "menu_book", "Save as a page")
        return bar(self._view.title, subtitle, review, page, home=False)

    async def _download_transcript(self, _: Tap) -> None:
        page = await self._room.transcript(self._player)
        as_read = self._room.fight.view(self._player, public=not self._player, entries=1)
        ui.download.content(page, file_name(as_read.title, "html"))

    async def _give(self, tap: Tap) -> None:
        reply = await self._room.do(self._visit.holder, tap.value, since=tap.revision)
        tap.region.clear_typing()
        self._visit.say(reply.notice)

    def _pick_actor(self, tap: Tap) -> None:
        self._actor = tap.value
        self._draw()

    def _pick_target(self, tap: Tap) -> None:
        if self._menu:
            self._menu.pick(tap.value)
            self._draw_turn()

    def _show_older(self, _: Tap) -> None:
        self._entries = min(3 * self._entries, limits.LOG_ENTRIES)
        self._draw()


class GmTable(GuestTable):
    def __init__(self, visit: Visit, room: Room) -> None:
        super().__init__(visit, room)
        manager = Manager(visit, room)
        visit.actions |= {
            "command": self._type,
            "complete": lambda tap: self._draw_command(tap.value),
            "fighter": lambda tap: manager.fighter(tap.value),
            "everyone": lambda _: manager.everyone(),
            "several": lambda _: manager.several(),
            "terms": lambda _: manager.terms(),
            "narrate": lambda _: manager.narrate(),
            "throw": lambda _: manager.throw(),
            "keep": self._offer_keep,
            "keep-part": manager.keep,
            "teach": manager.teach,
            "amend": lambda _: manager.amend(),
            "note": lambda _: manager.note(),
            "join": manager.join,
            "effect": manager.effect,
            "learn": manager.learn,
            "invite": lambda _: sharing.Invitations(visit, room),
            "post": lambda _: sharing.Posts(visit, room).write(),
            "help": lambda _: show_help(visit, self._system),
            "rules": lambda _: show_rules(visit, room.fight.encounter),
            "playbook": lambda _: experts.show_playbook(visit, room),
            "download": lambda _: ui.download.content(
                dump_encounter(room.fight.as_begun()), file_name(room.fight.title, "toml")
            ),
            "export": lambda _: download_export(visit, room.fight.id, room.fight.id),
        }
        self._follow_analysis()

    def _offer_keep(self, tap: Tap) -> None:
        KeepDialog(self._visit, self._room.fight.id)

    def _follow_analysis(self) -> None:
        visit, room = self._visit, self._room
        visit.lasting.enter_context(room.analysing(self._draw_turn))
        visit.lasting.enter_context(room.coached.including(self._draw_cards))

    def _draw_cards(self) -> None:
        if self._visit.admitted():
            self._cards.show(experts.panel(self._room), panels.cards(self._view, self._gifts, None))

    def _draw_turn(self) -> None:
        if not self._visit.admitted():
            return
        view = self._view
        if view.revision != self._room.fight.revision:
            # The news of that move is on its way, and these figures are for the position after it.
            return
        live_odds = self._room.live_odds
        figures = live_odds.now
        advice = figures.advice.get(self._menu.actor) if self._menu else live_odds.answer
        advised = advice.clear_best.command if advice and advice.clear_best else None
        after = view.over and after_a_scene(
            self._system, view, is_in_a_campaign=bool(self._campaigns)
        )
        shown = self._system, view, self._gifts, self._menu, figures
        self._turn.show(turn(*shown, may_act=True, advised=advised, aftermath=after))
        position = self._room.fight.position
        note = view.status if position.decided or position.stage == "ended" else ""
        # The graph names its side, so any will do when none is the players'.
        graphed = view.players or view.fighters[0].side
        self._odds.show(
            charts.live_odds(live_odds, graphed, note, advice, before_action=view.waiting)
        )

    @property
    def _campaigns(self) -> list[str]:
        return self._visit.hub.store.campaigns_of(self._room.fight.id)

    def _heading(self) -> Node:
        lab = f"/lab?fight={self._view.fight}"
        menu: list[Child] = [
            item("line", "redo", "redo", "Redo", "narrow"),
            item("amend", "", "edit_note", "Amend or reroll…"),
            item("note", "", "sticky_note_2", "Write a note…"),
            item("narrate", "", "history_edu", "Narrate…"),
            item("throw", "", "casino", "Throw dice…"),
            h("hr"),
            item("join", "", "person_add", "Add a fighter…"),
            item("effect", "", "flare", "Put on an effect…"),
            item("several", "", "checklist", "Change several fighters…"),
            item("terms", "", "edit", "Title and rules…"),
            item("everyone", "", "groups", "Dice, tactics and secrets…"),
            item("line", "end", "flag", "End the scene"),
            item("line", "scene", "skip_next", "Next scene"),
            item("keep", "", "auto_stories", "Keep in a campaign…"),
            (
                h("a", icon("auto_stories"), "Go to the campaign", href=f"/campaign/{id}")
                for id in self._campaigns[:1]
            ),
            h("hr"),
            item("post", "", "forum", "Copy a post…", "narrow"),
            h("a.narrow", icon("insights"), "Lab", href=lab),
            h("a", icon("query_stats"), "Review the fight", href=f"/review/{self._view.fight}"),
            item("transcript", "", "menu_book", "Save as a page"),
            item("download", "", "download", "Download the encounter"),
            item("export", "", "save_alt", "Export the fight"),
            item("rules", "", "gavel", "Rulings in force"),
            item("help", "", "help_outline", "The command line"),
        ]
        return bar(
            self._view.title,
            f"{self._system.title} · {self._view.fight}",
            tool("line", "undo", "undo", "Undo"),
            tool("line", "redo", "redo", "Redo", "wide"),
            tool("invite", "", "qr_code_2", "Invite"),
            tool("post", "", "forum", "Post", "wide"),
            h("a.btn.quiet.wide", icon("insights"), "Lab", href=lab),
            more(menu),
        )

    def _draw_command(self, typed: str) -> None:
        fight = self._room.fight
        begun = typed[: typed.rfind(" ") + 1]
        words = {}
        if typed:
            with suppress(MindfrayError):
                words = guide.completions(self._system, fight.position, fight.question, typed)
        options = (h("option", value=begun + word, label=words[word] or None) for word in words)
        line = entry(
            "command",
            "",
            "Command line",
            "Do it",
            placeholder="Type a command, or help",
            list="completions",
            data_typing="complete",
        )
        self._command.show(line, h("datalist", options, id="completions"))

    async def _type(self, tap: Tap) -> None:
        """The terminal's words for looking at a fight work here too."""
        word, _, rest = tap.value.casefold().partition(" ")
        if word in ("help", "?"):
            show_help(self._visit, self._system, rest.strip())
        elif tap.value in ("post", "rules", "playbook", "keep"):
            await self._visit.safely(lambda: self._visit.actions[word](tap))
        elif tap.value in ("status", "moves", "odds", "advise", "log", "sheet"):
            self._visit.say(
                "That is already on this screen. A fighter's sheet opens from their card."
            )
        else:
            await self._give(tap)
        tap.region.clear_typing()
        self._draw_command("")
