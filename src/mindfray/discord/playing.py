"""What the GM and the players do in a channel's fight."""

from mindfray.api import CommandError, NotAllowed, StaleCommand
from mindfray.discord import buttons, looking
from mindfray.discord.buttons import ROWS, Press, mark_of
from mindfray.discord.desk import Caller, Desk, Table
from mindfray.discord.replies import DISCORD, Replies, replies, told
from mindfray.fight import guide
from mindfray.fight.fight import Reply
from mindfray.fight.language.story import SAY, with_story
from mindfray.fight.language.words import Words
from mindfray.fight.views import posts
from mindfray.fight.views.screen import Card, View
from mindfray.fight.views.viewer import PUBLIC, Viewer, player_of
from mindfray.referee.notation import quoted

_ROWS_AFTER_A_LINE = 2
_SLASHES = (
    "/do takes any line below, and /say narrates. /status shows what only you can see, "
    "with all your buttons."
)


def do(desk: Desk, caller: Caller, line: str, fighter: str | None = None) -> Replies:
    table, line = desk.table(caller), line.strip()
    viewer = table.viewer(fighter or _named_first(table, line))
    word, _, rest = line.partition(" ")
    if word == "help":
        return help_on(desk, caller, rest)
    if line in ("status", "moves"):
        return _panel(table, viewer)
    if fighter and viewer.is_gm:
        line = f"{quoted(fighter)} {line}"
    try:
        return _after(table, viewer, table.fight.do_as(viewer, line))
    except CommandError as error:
        if look := looking.LOOKS.get(word):  # A system or a fighter has first claim to the word.
            return look(table.fight, viewer, rest)
        return _refused(error, line)


def say(desk: Desk, caller: Caller, story: str, fighter: str | None = None) -> Replies:
    table, line = desk.table(caller), f"{SAY} {story}"
    fight, viewer = table.fight, table.viewer(fighter)
    teller = viewer.fighter
    try:
        if fighter and viewer.is_gm:
            teller = Words(quoted(fighter)).required_name(fight.sight_of(viewer).names)
            line = f"{quoted(teller)} {line}"
        fight.do_as(viewer, line)
    except CommandError as error:
        return _refused(error, line)
    if teller and not fight.sight_of(PUBLIC).knows_of(teller):
        return told(f"It is in the log. {teller} is hidden, so the channel is not told.")
    return told(f"It is in the log, from {teller}." if teller else "It is in the log.")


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
    players = (player_of(seat.fighter) for seat in desk.store.seats(fight.id) if table.is_gm)
    for viewer in (*table.viewers(), *players):
        if not press.mark.startswith(mark_of(viewer.fighter or "")):
            continue
        view = fight.view_as(viewer, 1)
        offered = buttons.offers(fight, viewer, view)
        offer = next((each for each in offered if each.mark(viewer) == press.mark), None)
        if offer is None:
            raise buttons.stale()
        # An ally's move that waits has not closed this one's turn.
        since = view.revision if viewer.fighter in view.can_hold else press.number
        try:
            reply = fight.do_as(viewer, offer.line, since=since)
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


def _named_first(table: Table, line: str) -> str | None:
    """Which of a player's own fighters a line begins with."""
    opening = line.casefold().replace('"', "")
    named = (name for name in table.fighters if opening.startswith(f"{name.casefold()} "))
    return next(named, None)


def _refused(error: CommandError, line: str) -> Replies:
    """Discord empties a form that has been sent, so its narration is given back."""
    _, _, story = f" {line}".partition(f" {SAY} ")
    if not story.strip():
        raise error
    return told(story, f"{error} Nothing was done. Your narration is above, to copy.")


def _table_of(desk: Desk, caller: Caller, press: Press) -> Table:
    table = desk.table(caller)
    if press.fight != table.fight.id:
        raise buttons.stale()
    return table


def _after(table: Table, viewer: Viewer, reply: Reply) -> Replies:
    view = table.fight.view_as(viewer, 1)
    notice = [DISCORD.lines(reply.notice)] if reply.notice else []
    blocks = [*posts.news(reply.log, DISCORD, brief=False), *notice]
    return _with_buttons(table, viewer, view, blocks, _ROWS_AFTER_A_LINE)


def _panel(table: Table, viewer: Viewer) -> Replies:
    view = table.fight.view_as(viewer, 1)
    heading = DISCORD.lines(f"{view.title}: {view.clock}", DISCORD.bold)
    cards = [DISCORD.lines(_described(card), DISCORD.item) for card in view.fighters]
    held = [f"You have put in: {view.held_move}"] if view.held_move else []
    ending = [piece for line in (posts.order(view), *held) for piece in DISCORD.lines(line)]
    return _with_buttons(table, viewer, view, [heading, *cards, ending], ROWS)


def _with_buttons(
    table: Table, viewer: Viewer, view: View, blocks: list[posts.Block], rows: int
) -> Replies:
    offered = buttons.offers(table.fight, viewer, view)
    said = blocks[-1] if blocks else []
    asking = [line for line in DISCORD.lines(view.status, DISCORD.bold) if line not in said]
    if view.question and view.question.kind == "roll":
        asking += DISCORD.lines("For real dice, give /do the faces or the total.")
    return replies([*blocks, asking], buttons.in_rows(offered, view, viewer, range(rows)))


def _described(card: Card) -> str:
    defences = [f"{name} {value}" for name, value in card.defences.items()]
    hidden = ["hidden"] if card.gm and card.gm.reveal == "hidden" else []
    own = [*hidden, *card.gm.secrets, card.gm.notes] if card.gm else []
    return ", ".join([posts.describe(card), *defences, *filter(None, own)])
