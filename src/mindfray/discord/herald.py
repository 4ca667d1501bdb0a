"""What a channel is told. It goes into the outbox in the transaction that marks it as posted."""

from collections.abc import Iterator
from contextlib import suppress

from mindfray.api import BadInput, Fight
from mindfray.discord import buttons
from mindfray.discord.buttons import ROWS, Press
from mindfray.discord.desk import Desk
from mindfray.discord.replies import DISCORD
from mindfray.fight.views import posts
from mindfray.fight.views.screen import View, is_a_players
from mindfray.fight.views.viewer import PUBLIC, player_of
from mindfray.store.channels import Button, Hosting, Letter, Message, Tracks
from mindfray.store.post_cursors import Cursor, Place

_RECAP = 12
"""How many entries a channel is told of a fight that began elsewhere."""
_ROWS_FOR_ONE = 2
_MOST_MENTIONED = 20
_AFTERWARDS = "The GM can now /fight keep it, /do scene for another scene, or /fight start anew."
_SMALL = "-# {}"


def begin(desk: Desk, hosting: Hosting) -> None:
    store, destination = desk.store, _destination(hosting)
    store.host(hosting)
    if store.cursor(hosting.fight, destination) == Cursor():
        recent = Place(entry=max(0, store.find(hosting.fight).length - _RECAP))
        store.move_cursor(hosting.fight, destination, Cursor(next=recent))


def catch_up(desk: Desk, channel: int) -> str | None:
    """Queue whatever is new. It gives the pinned message's text, if that should be changed."""
    store = desk.store
    with store.transaction(write=True):
        if (hosting := store.hosting_in(channel)) is None:
            return None
        item = store.item(hosting.fight)
        if item is None or item.shelf == "deleted":
            close(desk, hosting)
            return None
        return _queue_news(desk, hosting)


def close(desk: Desk, hosting: Hosting) -> None:
    title = "The fight"
    with suppress(BadInput):  # It may have been deleted.
        _queue_news(desk, hosting)
        title = f"“{desk.fight(hosting.fight).view_as(PUBLIC, 1).title}”"
    hosting = desk.store.hosting(hosting.fight) or hosting
    farewell = Letter(
        fight=hosting.fight, text=DISCORD.escape(f"{title} has left this channel."), role="farewell"
    )
    desk.store.enqueue(hosting.channel or 0, farewell)
    desk.store.host(hosting.but(channel=None))


def _queue_news(desk: Desk, hosting: Hosting) -> str | None:
    store, fight, channel = desk.store, desk.fight(hosting.fight), hosting.channel or 0
    view, receipt = fight.news_for(PUBLIC, _destination(hosting))
    seats = {seat.fighter: seat.user for seat in store.seats(fight.id) if seat.approved}
    status = _status(view, seats)
    before = hosting
    if not hosting.status:
        store.enqueue(channel, Letter(fight=fight.id, text=status, role="status"))
        hosting = hosting.but(status=status)
    news = posts.news(view.log, DISCORD, brief=hosting.brief)
    tracks = {card.name: posts.tracks(card) for card in view.fighters}
    news += _changes(hosting.tracks, tracks) if hosting.brief else []
    awaited = dict(_awaited(fight, view, seats, hosting.gm))
    call = [*posts.ending(view, DISCORD), *map(_SMALL.format, _how_to_go_on(fight, view, seats))]
    prompt = Message(text="\n".join(call), buttons=_buttons(fight, view, seats))
    if news or prompt != hosting.prompt:
        newly = (user for what, user in awaited.items() if what not in hosting.awaited)
        pings = tuple(dict.fromkeys(newly))[:_MOST_MENTIONED]
        for letter in _letters(view, news, prompt, pings):
            store.enqueue(channel, letter)
        hosting = hosting.but(prompt=prompt, awaited=tuple(awaited), tracks=tracks)
    fight.deliver(receipt)
    if hosting != before:
        store.host(hosting)
    return None if status == hosting.status else status


def _letters(
    view: View, news: list[posts.Block], prompt: Message, pings: tuple[int, ...]
) -> Iterator[Letter]:
    """The last ends with the prompt. Once another follows, only a mention and its reason stay."""
    said = {line for block in news[-2:] for line in block}  # Such as who has won.
    mentions = " ".join(f"<@{user}>" for user in pings)
    call = [line for line in (*prompt.text.split("\n"), mentions) if line and line not in said]
    *first, last = DISCORD.messages([*news, call])
    yield from (Letter(fight=view.fight, text=text) for text in first)
    reason = _SMALL.format(f"{DISCORD.pieces(view.awaited)[0]} {mentions}") if pings else ""
    yield Letter(
        fight=view.fight,
        text=last,
        buttons=prompt.buttons,
        pings=pings,
        role="prompt",
        afterwards=(last.removesuffix("\n".join(call)) + reason).strip(),
    )


def _changes(before: Tracks, now: Tracks) -> list[posts.Block]:
    """A brief post has no arithmetic, so this says what is left."""
    changed = {
        name: [track for track in tracks if track not in before.get(name, tracks)]
        for name, tracks in now.items()
    }
    left = "; ".join(f"{name}: {', '.join(tracks)}" for name, tracks in changed.items() if tracks)
    return [DISCORD.lines(left, DISCORD.item)] if left else []


def _how_to_go_on(fight: Fight, view: View, seats: dict[str, int]) -> list[str]:
    if view.over:
        return [_AFTERWARDS]
    question, sight = fight.question, fight.sight_of(PUBLIC)
    if not (view.waiting and question):
        return []
    if not (question.fighter in seats and is_a_players(question, sight)):
        return ["The GM answers under My options."]
    if question.kind == "roll" and sight.knows_numbers(question.about):
        asked = sight.masked(question.prompt)
        return DISCORD.pieces(f"{asked} For real dice, give /do the faces or the total.")
    return []


def _destination(hosting: Hosting) -> str:
    return f"channel {hosting.channel}"


def _status(view: View, seats: dict[str, int]) -> str:
    """It must be one message, so a crowd is cut short."""
    cards = [
        DISCORD.lines(posts.describe(card), DISCORD.item)[0]
        + (f" · <@{seats[card.name]}>" if card.name in seats else "")
        for card in view.fighters
    ]
    heading = DISCORD.lines(f"{view.title}: {view.clock}", DISCORD.bold)
    ending = posts.ending(view, DISCORD)
    for shown in range(len(cards), -1, -1):
        more = [f"…and {len(cards) - shown} more."] * (shown < len(cards))
        if DISCORD.fits(text := "\n".join([*heading, *cards[:shown], *more, *ending])):
            return text
        ending = ending[-1:]
    return heading[0]


def _awaited(fight: Fight, view: View, seats: dict[str, int], gm: int) -> Iterator[tuple[str, int]]:
    """Each wait that the channel can see, under a name that lasts as long as it does."""
    waiting, sight = fight.waiting, fight.sight_of(PUBLIC)
    turn = f"turn on {view.clock}"
    if view.waiting and waiting and (question := waiting.question):
        is_theirs = is_a_players(question, sight) and sight.knows_of(question.fighter)
        user = seats.get(question.fighter, gm) if is_theirs else gm
        is_their_own_move = user != gm and waiting.player == question.fighter
        yield f"{user} {turn if is_their_own_move else question.key}", user
    elif not view.over:
        due = [name for name, card in zip(sight.names, view.fighters, strict=True) if card.due]
        due = [name for name in due if name not in view.held]
        for user in [seats.get(name, gm) for name in due] or [gm]:
            yield f"{user} {turn}", user
    for user in (seats[name] for name in view.can_hold if name in seats):
        yield f"{user} {turn}", user


def _buttons(fight: Fight, view: View, seats: dict[str, int]) -> tuple[Button, ...]:
    """Only moves that the channel may know of. Any others are behind `My options`."""
    sight = fight.sight_of(PUBLIC)
    open_to_all = [name for name in sight.of_own_side(list(seats)) if sight.knows_numbers((name,))]
    menus = []
    for viewer in map(player_of, open_to_all):
        own = fight.view_as(viewer, 1)
        offered = buttons.offers(fight, viewer, own)
        if public := [each for each in offered if sight.masked(each.label) == each.label]:
            menus.append((viewer, own, public))
    menus = menus[: ROWS - 1]
    rows_each = min(_ROWS_FOR_ONE, (ROWS - 1) // max(1, len(menus)))
    found: list[Button] = []
    for viewer, own, offered in menus:
        if len(menus) > 1:
            offered = [each._replace(label=f"{viewer.fighter}: {each.label}") for each in offered]
        first = found[-1].row + 1 if found else 0
        found += buttons.in_rows(offered, own, viewer, range(first, first + rows_each))
    row = found[-1].row + 1 if found else 0
    panel, tell = Press("panel", fight.id), Press("tell", fight.id)
    return (*found, panel.button("My options", row), tell.button("Narrate…", row))
