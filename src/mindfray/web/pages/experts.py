"""What the GM's screen says of experts."""

from mindfray.fight.experts import wording
from mindfray.nodes import Child, h
from mindfray.web.hub import Room
from mindfray.web.pages.markup import icon, tap
from mindfray.web.pages.visit import Visit


def panel(room: Room) -> Child:
    """Nothing, in a fight without any."""
    playbook, coach = room.fight.playbook(), room.coach
    if not playbook:
        return None
    is_ready = not (coach.is_learning or coach.trouble or None in playbook.values())
    percent = coach.task.percent if coach.task else 0
    to_open = room.fight.command_to_open()
    return h(
        "section.panel.experts",
        h("p", wording.READY if is_ready else wording.unready(playbook, coach.trouble)),
        coach.is_learning and h("progress", value=percent, max=100, aria_label="Learnt so far"),
        to_open and tap("btn.primary", "line", to_open, "Make the opening move"),
        tap("btn", "playbook", "", icon("menu_book"), "Playbook"),
        aria_label="Experts",
    )


def show_playbook(visit: Visit, room: Room) -> None:
    def draw() -> None:
        pages = [
            h("section", h("h3", name), (h("p", each) for each in wording.page(sentences)))
            for name, sentences in room.fight.playbook().items()
        ]
        region.show(pages, h("p.muted", wording.WHAT_IT_SEES if pages else wording.NO_EXPERTS))

    with visit.dialog("Playbook", "broad") as dialog:
        region = visit.region().classes("stack")
    draw()
    visit.while_open(dialog, room.coached.including(draw))
