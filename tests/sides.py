"""An encounter whose sides' names don't say which is the players'."""


def monsters_and(wardens="Wardens", **more):
    """The monster is listed first, and is the only one with 987 of anything."""
    cast = [
        {"name": "Ogre", "side": "Monsters", "speed": 0, "endurance": 987},
        {"name": "Ann", "side": wardens, "speed": 9, "endurance": 40},
    ]
    return {"system": "guild", "fighter": cast, **more}
