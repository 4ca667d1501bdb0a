"""A lesson depends on the encounter and the seed. The cache changes only how long it takes."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest

from mindfray import api
from mindfray.odds.expert import cache, lessons, practice
from tests.kit import reference


@pytest.fixture
def duel():
    return api.load(reference("vers-duel", tactic="expert").to_data())


@pytest.fixture
def practices(monkeypatch):
    """The work of each practice that is run, and whether it had a head start."""
    runs, practise = [], practice.practise

    def noted(encounter, seats, work, seed, **options):
        runs.append((work, options["head_start"] is not None))
        return practise(encounter, seats, work, seed, **options)

    monkeypatch.setattr(practice, "practise", noted)
    return runs


def restart():
    cache._in_memory.clear()


def files():
    return list(cache.folder().iterdir())


def empty_the_cache():
    restart()
    for each in files():
        each.unlink()


def are_alike(one, other):
    pairs = zip(one.chooser.weights, other.chooser.weights, strict=True)
    return all(np.array_equal(*pair) for pair in pairs) and one.playbook == other.playbook


def test_a_lesson_is_learnt_once_and_read_back_whole(duel, practices):
    assert lessons.known(duel) is None
    first = api.odds(duel, simulate=500)
    restart()
    assert api.odds(duel, simulate=500) == first
    assert len(practices) == 1


def test_one_seed_gives_one_lesson_and_another_seed_another(duel):
    first = lessons.learn(duel)
    empty_the_cache()
    assert are_alike(lessons.learn(duel), first)
    assert not are_alike(lessons.learn(duel, seed=1), first)


def test_workers_give_the_same_odds(duel):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        shared_out = api.odds(duel, simulate=500, executor=pool)
    empty_the_cache()
    assert api.odds(duel, simulate=500) == shared_out


@pytest.mark.parametrize("spoil", [lambda whole: b"", lambda whole: whole[: len(whole) // 2]])
def test_a_spoilt_file_is_learnt_again(duel, practices, spoil):
    first = lessons.learn(duel)
    (file,) = files()
    file.write_bytes(spoil(file.read_bytes()))
    restart()
    assert are_alike(lessons.learn(duel), first)
    restart()
    assert lessons.known(duel)
    assert len(practices) == 2


def test_it_learns_where_nothing_can_be_kept(duel, home):
    home.write_text("A file is in the folder's way.")
    assert api.odds(duel, simulate=100).playbook


def test_only_the_latest_files_are_kept(duel, monkeypatch):
    monkeypatch.setattr(cache, "_MOST_FILES", 1)
    lessons.learn(duel, seed=0)
    lessons.learn(duel, seed=1)
    assert len(files()) == 1


def test_words_that_do_not_bear_on_the_fight_need_no_new_lesson(duel):
    lessons.learn(duel)
    assert lessons.known(api.load(duel, {"title": "Another", "all.notes": "Tired"}))


def test_a_changed_encounter_has_a_head_start(duel, practices):
    changed = api.load(duel, {"all.logic": "+1"})
    lessons.learn(duel)
    after_the_first = lessons.learn(changed)
    (whole, _), (part, had_a_head_start) = practices
    assert had_a_head_start
    assert part == pytest.approx(whole / 3)
    empty_the_cache()
    assert are_alike(lessons.learn(changed), after_the_first)


def test_progress_only_rises(duel):
    shares = []
    changed = api.load(duel, {"all.logic": "+1"})
    lessons.learn(changed, progress=lambda done, total: shares.append(done / total))
    assert shares == sorted(shares)
    assert shares[0] == 0
    assert 0.9 < shares[-1] <= 1


def test_a_lesson_that_is_stopped_is_not_kept(duel):
    def stop_midway(done, total):
        if done > total / 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        api.odds(duel, progress=stop_midway)
    assert lessons.known(duel) is None


@pytest.mark.parametrize("text", ["lots", "0", "-1", "nan", "1e9"])
def test_a_bad_amount_of_work_is_named(duel, monkeypatch, text):
    monkeypatch.setenv("MINDFRAY_EXPERT_WORK", text)
    with pytest.raises(api.BadInput, match=f"MINDFRAY_EXPERT_WORK must be .* not '{text}'"):
        api.odds(duel)
