from contextlib import closing, contextmanager

import pytest

from tests.bot.kit import Bot, Room
from tests.bot.standin import StandIn


@contextmanager
def _running(home):
    with closing(StandIn()) as discord:
        bot = Bot(discord, home)
        with closing(bot.store):
            bot.start()
            try:
                yield bot
            finally:
                bot.kill()


@pytest.fixture(scope="module")
def _shared_bot(tmp_path_factory):
    with _running(tmp_path_factory.mktemp("bot")) as bot:
        yield bot


@pytest.fixture
def bot(_shared_bot):
    """No test may make it break one of Discord's limits, or hit a fault."""
    already = len(_shared_bot.output)
    yield _shared_bot
    breaches, _shared_bot.discord.breaches = _shared_bot.discord.breaches, []
    assert breaches == []
    assert "Traceback" not in _shared_bot.output[already:], _shared_bot.output[already:]


@pytest.fixture
def room(bot):
    return Room(bot)
