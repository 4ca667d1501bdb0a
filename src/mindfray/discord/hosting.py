"""Bringing a fight to a channel, seating its players, and closing it."""

from dataclasses import dataclass

from mindfray.api import (
    BadInput,
    Campaign,
    Conflict,
    Encounter,
    Fight,
    Library,
    NotAllowed,
    NotFound,
    load,
)
from mindfray.campaign.campaign import check_is_no_slip
from mindfray.campaign.campaign import names as campaign_names
from mindfray.core.errors import listed
from mindfray.discord import herald
from mindfray.discord.buttons import Press, mark_of, stale
from mindfray.discord.completing import matching
from mindfray.discord.desk import Caller, Desk, Table
from mindfray.discord.replies import DISCORD, Replies, told
from mindfray.fight.language.words import Words
from mindfray.fight.views.viewer import PUBLIC
from mindfray.files import examples, load_encounter, parse_encounter
from mindfray.files.shipped import example_paths
from mindfray.referee.notation import quoted
from mindfray.store.channels import Hosting, Letter, Seat

_NOT_YOURS = "The library and its campaigns are for the bot's owner alone."


@dataclass(frozen=True)
class Wanted:
    """What a GM has asked to start."""

    encounter: str | None = None
    file: tuple[bytes, str] | None = None
    campaign: str | None = None
    tactics: bool = False


def start(desk: Desk, caller: Caller, wanted: Wanted) -> Replies:
    desk.check_may_run_fights(caller)
    if wanted.campaign and not desk.is_owner(caller):
        raise NotAllowed(_NOT_YOURS)
    store = desk.store
    campaign = Campaign(store, wanted.campaign) if wanted.campaign else None
    encounter = _encounter(desk, caller, wanted)
    played = load(encounter, campaign=campaign)
    foes = [each.name for each in played.sheets if each.side != played.players_side()]
    auto = foes if wanted.tactics and played.players_side() else []
    with store.transaction(write=True):
        earlier = _make_room(desk, caller)
        fight = (
            campaign.start(encounter, auto=auto)
            if campaign
            else Fight.start(encounter, store, auto=auto)
        )
        _open(desk, caller, fight, earlier)
    return told(f"{fight.title} has begun, as {fight.id}. {_about_seats(desk, fight)}")


def attach(desk: Desk, caller: Caller, name: str) -> Replies:
    desk.check_may_run_fights(caller)
    store = desk.store
    with store.transaction(write=True):
        if not (desk.is_owner(caller) or name in _attachable(desk, caller)):
            raise NotFound("You have run no fight of that id in this server.")
        fight = desk.fight(Library(store).find(name, "fight").id)
        if (hosting := store.hosting(fight.id)) and hosting.channel:
            where = "this channel" if hosting.channel == caller.channel else "another channel"
            raise BadInput(f"{fight.id} is in {where}. Use /fight close there first.")
        if hosting and (hosting.server, hosting.gm) != (caller.server, caller.user):
            for seat in store.seats(fight.id):
                store.unseat(fight.id, seat.fighter)
        _open(desk, caller, fight, _make_room(desk, caller))
    return told(f"{fight.title} is now in this channel. {_about_seats(desk, fight)}")


def close(desk: Desk, caller: Caller) -> Replies:
    with desk.store.transaction(write=True):
        hosting = desk.hosting(caller)
        if not (
            desk.is_owner(caller) or (caller.user == hosting.gm and desk.may_run_fights(caller))
        ):
            raise NotAllowed("Only this fight's GM can do that.")
        herald.close(desk, hosting)
    return told(f"{hosting.fight} is saved. /fight attach brings it back.")


def set_style(desk: Desk, caller: Caller, is_brief: bool) -> Replies:
    with desk.store.transaction(write=True):
        desk.store.host(desk.gms_table(caller).hosting.but(brief=is_brief))
    return told(f"Posts are now {'brief' if is_brief else 'in full'}.")


def keep(
    desk: Desk, caller: Caller, name: str | None, confirm: bool, replace: bool, is_new: bool
) -> Replies:
    fight = desk.gms_table(caller).fight
    if not desk.is_owner(caller):
        raise NotAllowed(_NOT_YOURS)
    if not (name := name or next(iter(desk.store.campaigns_of(fight.id)), None)):
        raise BadInput("This fight is in no campaign. Name one, or a new one.")
    if not is_new:
        check_is_no_slip(desk.store, name, "add new:True")
    carry = Campaign.preview_in(desk.store, name, fight)
    where = f"a new campaign, {carry.campaign}" if carry.is_new else carry.campaign
    if carry.already_kept:
        return told(f"It is kept in {carry.campaign} already.")
    rows = [f"{each.name}: {'; '.join(each.changes) or 'as before'}" for each in carry.characters]
    rows += carry.remarks
    if carry.conflict and not replace:
        raise Conflict("\n".join([*rows, f"{carry.conflict} To do so, repeat this with replace."]))
    if not (confirm or replace):
        return told(
            f"This would carry over into {where}:",
            *rows,
            "To keep it, repeat this with confirm.",
        )
    Campaign.keep_in(desk.store, name, fight, replace=replace)
    return told(*rows, f"It is kept in {where}.")


def claim(desk: Desk, caller: Caller, typed: str) -> Replies:
    store = desk.store
    with store.transaction(write=True):
        table = desk.table(caller)
        if table.is_gm:
            raise BadInput("The GM can already act for anyone.")
        seats = store.seats(table.fight.id)
        if any(seat.user == caller.user and not seat.approved for seat in seats):
            raise NotAllowed("You have asked already. Wait for the GM's answer.")
        if not (free := claimable(desk, caller, "")):
            raise NotFound("Every fighter has a player. Ask the GM.")
        known = [card.name for card in table.fight.view_as(PUBLIC, 1).fighters]
        if (name := Words(quoted(typed)).required_name(known)) not in free:
            raise NotAllowed(f"{name} can't be claimed. You can ask for {listed(free)}.")
        store.seat(table.fight.id, Seat(name, caller.user, approved=False))
        store.enqueue(caller.channel, _claim_letter(table, caller.user, name))
    return told(f"You have asked for {name}. The GM must approve.")


def rule_on_claim(desk: Desk, caller: Caller, press: Press) -> str:
    """It gives what the claim's message now says."""
    with desk.store.transaction(write=True):
        table = desk.gms_table(caller)
        asked = (seat for seat in desk.store.seats(table.fight.id) if not seat.approved)
        claim = next((s for s in asked if (s.user, mark_of(s.fighter)) == press[2:]), None)
        if claim is None or press.fight != table.fight.id:
            raise stale()
        if press.kind == "approve":
            desk.store.seat(table.fight.id, claim._replace(approved=True))
        else:
            desk.store.unseat(table.fight.id, claim.fighter, claim.user)
    verb = "plays" if press.kind == "approve" else "does not play"
    return f"<@{claim.user}> {verb} {DISCORD.escape(claim.fighter)}."


def seat(desk: Desk, caller: Caller, typed: str, user: int | None) -> Replies:
    """With no user, the fighter goes back to the GM."""
    with desk.store.transaction(write=True):
        fight = desk.gms_table(caller).fight
        name = Words(quoted(typed)).required_name([each.name for each in fight.position.fighters])
        desk.store.unseat(fight.id, name)
        if user not in (None, caller.user):
            desk.store.seat(fight.id, Seat(name, user or 0, approved=True))
            if name in _open_party(fight):
                plays = f"<@{user}> plays {DISCORD.escape(name)}."
                desk.store.enqueue(caller.channel, Letter(fight=fight.id, text=plays))
            return told(f"{name} has a player, who sees all that {fight[name].side} may.")
    return told(f"You play {name}.")


def claimable(desk: Desk, caller: Caller, typed: str) -> list[str]:
    fight = desk.table(caller).fight
    taken = {seat.fighter for seat in desk.store.seats(fight.id) if seat.approved}
    return matching([name for name in _open_party(fight) if name not in taken], typed)


def encounters(desk: Desk, caller: Caller, typed: str) -> list[tuple[str, str]]:
    """Each is a label and a value."""
    desk.check_may_run_fights(caller)
    own = Library(desk.store).search(typed, kind="encounter") if desk.is_owner(caller) else []
    shipped = {f"{each.title} ({each.name})": each.name for each in examples().values()}
    found = [(label, shipped[label]) for label in matching(list(shipped), typed)]
    return [*((f"{each.title} ({each.id})", each.id) for each in own), *found]


def campaigns(desk: Desk, caller: Caller, typed: str) -> list[str]:
    return matching(campaign_names(desk.store), typed) if desk.is_owner(caller) else []


def fights(desk: Desk, caller: Caller, typed: str) -> list[tuple[str, str]]:
    desk.check_may_run_fights(caller)
    allowed = _attachable(desk, caller)
    found = Library(desk.store).search(typed, kind="fight")
    return [(f"{each.title} ({each.id})", each.id) for each in found if each.id in allowed]


def _open_party(fight: Fight) -> list[str]:
    """Those of the players' side whom the channel knows by their true names."""
    view, names = fight.view_as(PUBLIC, 1), [each.name for each in fight.position.fighters]
    ours = (card.name for card in view.fighters if view.players in (None, card.side))
    return [name for name in ours if name in names]


def _about_seats(desk: Desk, fight: Fight) -> str:
    seated = [seat.fighter for seat in desk.store.seats(fight.id) if seat.approved]
    if not seated:
        return "Players ask for their fighters with /claim, or you can use /fight seat."
    return f"{listed(seated, 'and')} will be played as before. Anyone else can use /claim."


def _attachable(desk: Desk, caller: Caller) -> set[str]:
    hostings = desk.store.hostings()
    if desk.is_owner(caller):
        return {each.id for each in desk.store.fights()} - {h.fight for h in hostings if h.channel}
    here = (each for each in hostings if (each.server, each.gm) == (caller.server, caller.user))
    return {each.fight for each in here if not each.channel}


def _encounter(desk: Desk, caller: Caller, wanted: Wanted) -> Encounter:
    """A name is never taken for a file on the bot's computer."""
    opposed = not wanted.campaign
    if wanted.file and not wanted.encounter:
        return parse_encounter(*wanted.file, opposed=opposed)
    if wanted.file or not wanted.encounter:
        raise BadInput("Give one of encounter and file.")
    if path := example_paths().get(wanted.encounter):
        return load_encounter(path)
    if not desk.is_owner(caller):
        raise NotFound("There is no such example. Pick one from the list, or attach a file.")
    return Library(desk.store).encounter(wanted.encounter, opposed=opposed)


def _make_room(desk: Desk, caller: Caller) -> Hosting | None:
    """The same GM's fight gives way once it is over. It is returned, for its players."""
    earlier = desk.store.hosting_in(caller.channel)
    if earlier is None:
        return None
    table = desk.table(caller)
    if not (table.is_gm and table.fight.view_as(PUBLIC, 1).over):
        raise BadInput("This channel has a fight already. Use /fight close, or another thread.")
    herald.close(desk, earlier)
    return earlier


def _open(desk: Desk, caller: Caller, fight: Fight, earlier: Hosting | None) -> None:
    """Whoever played one of this party in the channel's last fight still does."""
    store = desk.store
    hosting = Hosting(fight=fight.id, channel=caller.channel, server=caller.server, gm=caller.user)
    herald.begin(desk, hosting.but(brief=earlier.brief) if earlier else hosting)
    players = fight.encounter.players_side(fight.position.sides)
    party = [each.name for each in fight.position.fighters if each.side == players]
    for seat in store.seats(earlier.fight) if earlier else ():
        if seat.approved and seat.fighter in party:
            store.seat(fight.id, seat)


def _claim_letter(table: Table, user: int, name: str) -> Letter:
    approve = Press("approve", table.fight.id, user, mark_of(name))
    return Letter(
        fight=table.fight.id,
        text=f"<@{table.hosting.gm}>: <@{user}> asks to play {DISCORD.escape(name)}.",
        buttons=(
            approve.button("Approve", is_main=True),
            approve._replace(kind="refuse").button("Refuse"),
        ),
        pings=(table.hosting.gm,),
    )
