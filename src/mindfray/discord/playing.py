"""What the GM and the players do in a channel's fight."""

from dataclasses import replace

from mindfray.api import NotAllowed, StaleCommand
from mindfray.discord import buttons
from mindfray.discord.buttons import ROWS, Press, mark_of
from mindfray.discord.desk import Caller, Desk, Table
from mindfray.discord.replies import DISCORD, Replies, replies, told
from mindfray.fight import guide
from mindfray.fight.fight import Reply
from mindfray.fight.history.gm import COMMANDS
from mindfray.fight.language.story import SAY, with_story
from mindfray.fight.views import posts
from mindfray.fight.views.screen import Card, View
from mindfray.fight.views.viewer import Viewer
from mindfray.referee.notation import quoted, spell_name

_SLASHES = (
    "/do takes any line below, and /say narrates. /status shows what only you can see, "
    "with all your buttons."
)


def do(desk: Desk, caller: Caller, line: str, fighter: str | None = None) -> Replies:
    table = desk.table(caller)
    viewer = table.viewer(fighter)
    word, _, rest = line.strip().partition(" ")
    if word == "help":
        return help_on(desk, caller, rest)
    if line.strip() in ("status", "moves"):
        return _panel(table, viewer)
    if fighter and viewer.is_gm:
        line = f"{quoted(fighter)} {line}"
    return _after(table, viewer, table.fight.do_as(viewer, line))


def say(desk: Desk, caller: Caller, story: str, fighter: str | None = None) -> Replies:
    do(desk, caller, f"{SAY} {story}", fighter)
    return told("It is in the log.")


def tell(desk: Desk, caller: Caller, press: Press, story: str, move: str) -> Replies:
    """What was typed in the form that `Narrate` opens."""
    _table_of(desk, caller, press)
    return do(desk, caller, with_story(move, story)) if move.strip() else say(desk, caller, story)


def check_may_tell(desk: Desk, caller: Caller, press: Press) -> None:
    _table_of(desk, caller, press).viewers()


def status(desk: Desk, caller: Caller, fighter: str | None = None) -> Replies:
    table = desk.table(caller)
    return _panel(table, table.viewer(fighter))


def open_panel(desk: Desk, caller: Caller, press: Press) -> Replies:
    table = _table_of(desk, caller, press)
    return _panel(table, table.viewer())


def press_line(desk: Desk, caller: Caller, press: Press, is_private: bool) -> Replies:
    """A button in the channel needs no reply, since the channel shows what came of it."""
    table = _table_of(desk, caller, press)
    fight = table.fight
    for viewer in table.viewers():
        if not press.mark.startswith(mark_of(viewer.fighter or "")):
            continue
        offered = buttons.offers(fight, viewer, fight.view_as(viewer, 1))
        offer = next((each for each in offered if each.mark(viewer) == press.mark), None)
        if offer is None:
            raise buttons.stale()
        try:
            reply = fight.do_as(viewer, offer.line, since=press.number)
        except StaleCommand:
            raise buttons.stale() from None
        if is_private:
            return _after(table, viewer, reply)
        return told(reply.notice) if reply.notice else []
    raise NotAllowed("That button is for another fighter. /status has yours.")


def help_on(desk: Desk, caller: Caller, word: str = "") -> Replies:
    table = desk.table(caller)
    table.viewers()
    topics = guide.help_on(table.fight.encounter.system, word.strip())
    blocks = (
        [
            *DISCORD.lines(topic.heading, DISCORD.bold),
            *(piece for row in topic.rows for piece in DISCORD.lines(": ".join(row), DISCORD.item)),
        ]
        for topic in topics
    )
    return replies([DISCORD.lines(_SLASHES), *blocks])


def complete(desk: Desk, caller: Caller, typed: str) -> list[str]:
    """Whole lines: the usual moves that begin so, and then the typed one with a word more."""
    table = desk.table(caller)
    fight, viewer = table.fight, table.viewer()
    view, system = fight.view_as(viewer, 1), fight.encounter.system
    name = f"{spell_name(system, viewer.fighter)} " if viewer.fighter else ""
    usual = (offer.line.removeprefix(name) for offer in buttons.offers(fight, viewer, view))
    begun = typed[: typed.rfind(" ") + 1]
    whole = [line for line in usual if line.casefold().startswith(typed.casefold())]
    return [*whole, *(begun + word for word in _words(table, viewer, view, typed))]


def own_fighters(desk: Desk, caller: Caller, typed: str) -> list[str]:
    table = desk.table(caller)
    everyone = [fighter.name for fighter in table.fight.position.fighters]
    return matching(everyone if table.is_gm else table.fighters, typed)


def matching(names: list[str], typed: str) -> list[str]:
    return [name for name in names if typed.casefold() in name.casefold()]


def _words(table: Table, viewer: Viewer, view: View, typed: str) -> list[str]:
    fight = table.fight
    system, position = fight.encounter.system, fight.position
    question = fight.question if view.question else None
    if viewer.is_gm:
        return list(guide.completions(system, position, question, typed))
    # The others' sheets are not theirs to know, so only the names of those are offered.
    alone = replace(position, fighters=(fight[viewer.fighter or ""],))
    words = guide.completions(system, alone, question, typed)
    names = (spell_name(system, card.name) for card in view.fighters)
    partial = typed.rpartition(" ")[2].casefold().lstrip('"')
    is_a_move = " " in typed and not question and SAY not in typed.split()
    others = [
        name for name in names if is_a_move and name.casefold().lstrip('"').startswith(partial)
    ]
    return [*others, *(w for w in words if w not in COMMANDS or COMMANDS[w].for_players)]


def _table_of(desk: Desk, caller: Caller, press: Press) -> Table:
    table = desk.table(caller)
    if press.fight != table.fight.id:
        raise buttons.stale()
    return table


def _after(table: Table, viewer: Viewer, reply: Reply) -> Replies:
    view = table.fight.view_as(viewer, 1)
    notice = [DISCORD.lines(reply.notice)] if reply.notice else []
    blocks = [*posts.news(reply.log, DISCORD, brief=False), *notice]
    return _with_buttons(table, viewer, view, blocks)


def _panel(table: Table, viewer: Viewer) -> Replies:
    view = table.fight.view_as(viewer, 1)
    heading = DISCORD.lines(f"{view.title}: {view.clock}", DISCORD.bold)
    cards = [DISCORD.lines(_described(card), DISCORD.item) for card in view.fighters]
    return _with_buttons(table, viewer, view, [heading, *cards, DISCORD.lines(posts.order(view))])


def _with_buttons(table: Table, viewer: Viewer, view: View, blocks: list[posts.Block]) -> Replies:
    offered = buttons.offers(table.fight, viewer, view)
    rows = buttons.in_rows(offered, view, viewer, range(ROWS))
    asking = DISCORD.lines(view.status, DISCORD.bold)
    if view.question and view.question.kind == "roll":
        asking += DISCORD.lines("For real dice, give /do the faces or the total.")
    return replies([*blocks, asking], rows)


def _described(card: Card) -> str:
    defences = [f"{name} {value}" for name, value in card.defences.items()]
    hidden = ["hidden"] if card.gm and card.gm.reveal == "hidden" else []
    own = [*hidden, *card.gm.secrets, card.gm.notes] if card.gm else []
    return ", ".join([posts.describe(card), *defences, *filter(None, own)])
