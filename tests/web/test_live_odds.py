import asyncio

from pytest import approx

from mindfray import api
from mindfray.fight.experts.learner import Task
from mindfray.odds.expert import lessons
from mindfray.web import live_lessons, live_odds
from mindfray.web.live_odds import LiveOdds
from tests.odds.toy import IN_TURN, toy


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

    run_in_spare_time = run


class OpenQueue:
    """Does each job here, at once and briefly."""

    async def run(self, function, *values, **named):
        await asyncio.sleep(0)
        return function(*values, **named | ({"seconds": 0.01} if function is api.advise else {}))

    run_in_spare_time = run


class HeldLearner:
    """Learns here, but only when it is told to."""

    def __init__(self):
        self.tasks = []

    def submit(self, encounter, position, is_urgent):
        self.tasks.append(Task(encounter, position, is_urgent))
        return self.tasks[-1]

    def learn(self):
        for task in self.tasks:
            lessons.learn(task.encounter, task.position)
            task.set_result(None)


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)


def test_figures_are_shown_only_for_the_position_that_they_were_made_for():
    async def test():
        store, queue, changed = api.Store(in_memory=True), HeldQueue(), asyncio.Event()
        fight = api.Fight.start(api.load("vers-duel"), store, seed=1)
        live = LiveOdds(fight, store, queue, queue, HeldLearner, changed.set)

        async def finish():
            queue.gate.set()
            while not (live.now.odds and all(live.swing)):
                await changed.wait()
                changed.clear()
            queue.gate.clear()
            queue.asked.clear()

        live.follow()
        await finish()
        opening = live.now.odds
        assert opening.win == api.odds(fight).win
        assert list(live.now.previews) == fight.moves()

        fight.do("pass")
        live.follow()
        await queue.asked.wait()
        assert (live.now.odds, live.now.previews, live.swing[-1]) == (None, {}, None)

        fight.do("undo")
        assert live.now.odds is opening

        fight.do("leave foes")
        live.follow()
        await changed.wait()
        assert live.swing[-2:] == [opening.win, {"party": 1, "foes": 0}]
        live.stop()

    asyncio.run(test())


def test_a_lesson_that_was_learnt_elsewhere_is_taken_up_at_once(monkeypatch):
    monkeypatch.setattr(live_lessons, "_FIRST_LOOK", 0)
    encounter = toy(IN_TURN, a={}, b={"tactic": "expert"})

    async def test():
        store, queue, learner = api.Store(in_memory=True), OpenQueue(), HeldLearner()
        fight = api.Fight.start(encounter, store, seed=1)
        live = LiveOdds(fight, store, queue, queue, lambda: learner, lambda: None)
        live.follow()
        await until(lambda: learner.tasks)
        await asyncio.sleep(0.1)
        assert live.now.stand_in
        api.learn(fight)
        await until(lambda: live.now.odds.playbook)
        assert not live.now.stand_in
        live.stop()

    asyncio.run(test())


def test_smart_stands_in_until_the_lessons_come_and_then_good_play_is_added(monkeypatch):
    monkeypatch.setattr(live_lessons, "_FIRST_LOOK", 0)
    monkeypatch.setattr(live_odds, "_REFINEMENTS", [(6_000, 1)])
    monkeypatch.setenv("MINDFRAY_EXPERT_WORK", "0.02")
    # smart jabs, and only a's jabs can land. An expert finds that a swing always ends it.
    strong = {"jab": 0, "swing": 6, "life": 2}
    encounter = toy(IN_TURN, a={**strong, "jab": 1}, b={**strong, "tactic": "expert"})

    async def test():
        store, queue, learner = api.Store(in_memory=True), OpenQueue(), HeldLearner()
        fight = api.Fight.start(encounter, store, seed=1)
        live = LiveOdds(fight, store, queue, queue, lambda: learner, lambda: None)
        live.follow()
        await until(lambda: learner.tasks)
        assert live.now.odds.win["a"] == approx(1)
        assert live.now.stand_in.startswith("b has not yet learnt")
        assert (live.now.good_play, live.good_play_note) == ({}, "Learning good play…")

        learner.learn()
        await until(lambda: live.now.good_play and live.now.odds.fights == 6_000)
        assert (live.now.odds.win["b"], live.now.stand_in, live.good_play_note) == (1, "", "")
        assert live.now.good_play["everyone"].odds.win["a"] == 1

        fight.do("a wait")
        live.follow()
        await until(lambda: live.now.good_play)
        assert live.now.good_play["everyone"].odds.win["b"] == 1
        assert len(learner.tasks) == 2
        live.stop()

    asyncio.run(test())
