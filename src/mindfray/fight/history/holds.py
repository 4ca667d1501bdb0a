"""A player's move is held while another action on the same tick waits, or is taken back."""

from mindfray.fight.history.actions import check_player
from mindfray.fight.history.pending import Pending
from mindfray.fight.history.recorder import Recorder
from mindfray.fight.history.script import Script
from mindfray.fight.holding import still_held
from mindfray.fight.language.parse import read_sentence
from mindfray.fight.views.viewer import Viewer
from mindfray.referee import loop
from mindfray.referee.encounter import Answerer
from mindfray.referee.position import Position
from mindfray.store.records import Held


def hold(pending: Pending, trial: Pending, line: str, viewer: Viewer) -> None:
    """It takes the place of any that the player has held already. `trial` is thrown away."""
    name, position = viewer.fighter or "", pending.position
    sentence = read_sentence(pending.context(viewer), pending.unveiled(line, viewer))
    check_player(pending.system, name, sentence)
    command = sentence.spell(pending.system)
    if position.seat(name) in loop.ready(Answerer(pending.encounter), position):
        trial.run("action", command, Script(viewer))
    queue = {each.fighter: each for each in still_held(pending.system, position, pending.table)}
    queue[name] = Held(fighter=name, command=command, scene=pending.table.scene, time=position.time)

    def rules(ask: Recorder) -> Position:
        ask.table = ask.table.but(held=tuple(queue.values()))
        ask.log("gm", detail=f"{name}'s move is held until its turn.", secret=command, about=[name])
        return position

    pending.write(f"hold {command}", rules)


def release(pending: Pending, name: str) -> None:
    def rules(ask: Recorder) -> Position:
        ask.table = ask.table.but(held=tuple(h for h in ask.table.held if h.fighter != name))
        ask.log("gm", detail=f"{name}'s held move is withdrawn.", about=[name])
        return pending.position

    pending.write(f"withdraw the move of {name}", rules)
