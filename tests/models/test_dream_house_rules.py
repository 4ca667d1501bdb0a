"""Dream's odds under changed figures, against the independent model."""

from random import Random

import pytest

from mindfray import api
from tests.models import casts, dream
from tests.models.test_against_models import chances


def assert_agrees(tables):
    found = api.odds(tables, exact=True).to_json()
    assert chances(found) == pytest.approx(chances(dream.odds(tables)), abs=1e-9)


@pytest.mark.parametrize("seed", range(8))
def test_changed_figures(seed):
    random = Random(seed)
    figures = {name: max(1, usual + random.randint(-2, 2)) for name, usual in dream.NUMBERS.items()}
    assert_agrees(casts.encounter("dream", seed) | {"figures": figures})
