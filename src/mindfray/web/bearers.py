"""Whom a draft's house rules are for, while fighters and sides are renamed."""

from typing import Any

from mindfray.files.spelling import name_key
from mindfray.web.players_side import FighterTable, PlayersSide, side_of

EVERYBODY = "all"
RuleTable = dict[str, Any]


def who_of(rule: RuleTable) -> str:
    return str(rule.get("who") or EVERYBODY)


class Bearers:
    """Keeps each house rule's `who` on its fighter or its side."""

    def __init__(self, draft: dict[str, Any]) -> None:
        self._draft = draft
        self._ties: dict[int, _Tie] = {}
        self.follow()

    def follow(self) -> None:
        """Catch up with a change to the cast or to the rules."""
        ties = {}
        for rule in self._draft.get("house_rule", ()):
            tie = self._ties.get(id(rule))
            if tie and tie.holds():
                tie.follow()
            else:
                tie = _Tie(rule, self._draft["fighter"])
            ties[id(rule)] = tie
        self._ties = ties


class _Tie:
    """A name may be blank or somebody else's on its way, so this remembers who had it."""

    def __init__(self, rule: RuleTable, cast: list[FighterTable]) -> None:
        self._rule = rule
        self._cast = cast
        self._who = who_of(rule)
        key = name_key(self._who)
        self._fighter = next((each for each in cast if name_key(each.get("name")) == key), None)
        self._is_a_side = any(name_key(side_of(each)) == key for each in cast)
        # A side is followed just as the players' is.
        self._as_players: dict[str, Any] = {"fighter": cast, "players": self._who}
        self._side = PlayersSide(self._as_players)

    def holds(self) -> bool:
        """It does not once the GM has picked somebody else, or its fighter is removed."""
        has_a_bearer = self._is_a_side or any(each is self._fighter for each in self._cast)
        return has_a_bearer and who_of(self._rule) == self._who and self._who != EVERYBODY

    def follow(self) -> None:
        if self._is_a_side:
            self._side.follow()
            name = self._as_players.get("players")
        else:
            name = self._fighter and self._fighter.get("name")
        who = str(name or "").strip()
        # On its way to "Alla", a name would make the rule everybody's.
        if who and name_key(who) != EVERYBODY:
            self._rule["who"] = self._who = who
