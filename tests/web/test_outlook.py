import asyncio

from mindfray import api
from mindfray.web.outlook import Outlook


class HeldLane:
    """Does each job here, but only when it is let through."""

    def __init__(self):
        self.gate, self.asked = asyncio.Event(), asyncio.Event()

    async def run(self, function, subject, *values, **named):
        if function is api.advise:
            raise api.TooLarge("No advice.")
        self.asked.set()
        await self.gate.wait()
        return function(subject, *values, **named)


def test_figures_are_shown_only_for_the_position_that_they_were_made_for():
    async def test():
        store, lane, changed = api.Store(in_memory=True), HeldLane(), asyncio.Event()
        fight = api.Fight.start(api.load("vers-duel"), store, seed=1)
        outlook = Outlook(fight, store, lane, lane, changed.set)

        async def finish():
            lane.gate.set()
            while not (outlook.now.odds and all(outlook.swing)):
                await changed.wait()
                changed.clear()
            lane.gate.clear()
            lane.asked.clear()

        outlook.follow()
        await finish()
        opening = outlook.now.odds
        assert opening.win == api.odds(fight).win
        assert list(outlook.now.previews) == fight.moves()

        fight.do("pass")
        outlook.follow()
        await lane.asked.wait()
        assert (outlook.now.odds, outlook.now.previews, outlook.swing[-1]) == (None, {}, None)

        fight.do("undo")
        assert outlook.now.odds is opening

        fight.do("leave foes")
        outlook.follow()
        await changed.wait()
        assert outlook.swing[-2:] == [opening.win, {"party": 1, "foes": 0}]
        outlook.stop()

    asyncio.run(test())
