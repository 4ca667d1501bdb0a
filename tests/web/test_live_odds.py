import asyncio

from mindfray import api
from mindfray.web.live_odds import LiveOdds


class HeldQueue:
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
        store, queue, changed = api.Store(in_memory=True), HeldQueue(), asyncio.Event()
        fight = api.Fight.start(api.load("vers-duel"), store, seed=1)
        live_odds = LiveOdds(fight, store, queue, queue, changed.set)

        async def finish():
            queue.gate.set()
            while not (live_odds.now.odds and all(live_odds.swing)):
                await changed.wait()
                changed.clear()
            queue.gate.clear()
            queue.asked.clear()

        live_odds.follow()
        await finish()
        opening = live_odds.now.odds
        assert opening.win == api.odds(fight).win
        assert list(live_odds.now.previews) == fight.moves()

        fight.do("pass")
        live_odds.follow()
        await queue.asked.wait()
        assert (live_odds.now.odds, live_odds.now.previews, live_odds.swing[-1]) == (None, {}, None)

        fight.do("undo")
        assert live_odds.now.odds is opening

        fight.do("leave foes")
        live_odds.follow()
        await changed.wait()
        assert live_odds.swing[-2:] == [opening.win, {"party": 1, "foes": 0}]
        live_odds.stop()

    asyncio.run(test())
