"""How long an audit and a review take, with nothing learnt beforehand."""

import os
from functools import partial
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bench.measure import timed
from mindfray import api
from mindfray.systems import system_ids

KINDS = ("duel", "party", "veterans")
ACTIONS = 50


def audits():
    for system in system_ids():
        runs = [_afresh(partial(api.audit, f"{system}-{kind}")) for kind in KINDS]
        seconds = ", ".join(f"{each:.0f}" for _, each in runs)
        untried = ", ".join(str(len(audit.untried)) for audit, _ in runs)
        figure = f"{seconds} s, with {untried} changes untried"
        yield f"`audit` of {system}'s duel, party and veterans", figure, "60 s"


def reviews():
    for system in system_ids():
        fights = (_played(f"{system}-{kind}") for kind in KINDS[1:])
        runs = [_afresh(partial(api.review, each)) for each in fights]
        figures = (
            f"{seconds:.0f} s for {sum(step.kind == 'action' for step in review.actions)} actions"
            for review, seconds in runs
        )
        yield f"`review` of {system}'s party and veterans", ", ".join(figures), "30 s for 50"


def _played(example):
    """By `plain`, so that most decisions differ from the standard's and must be weighed."""
    fight = api.Fight.start(api.load(example, {"all.tactic": "plain"}), seed=1)
    while not fight.position.decided and _actions(fight) < ACTIONS:
        fight.do("go")
    return fight


def _actions(fight):
    return sum(each.kind == "action" and not each.question for each in fight.entries())


def _afresh(work):
    with TemporaryDirectory() as home, patch.dict(os.environ, MINDFRAY_HOME=home):
        return timed(work)
