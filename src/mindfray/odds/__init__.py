"""Analysis: odds, advice and the lab."""

from mindfray.odds.forecast import odds

__all__ = ["odds"]
