"""The numbers of the rules, which an encounter can replace."""

from mindfray.core import Settings, figure
from mindfray.systems.exalted.sheet import UNSKILLED


class Figures(Settings):
    novice_penalty: int = figure(2, "Dice that a novice loses on an attack", ge=0, le=20)

    hurt_at: int = figure(5, "The most health at which damage costs hurt_penalty", ge=1, le=50)
    hurt_penalty: int = figure(1, "Dice that a hurt fighter loses", ge=0, le=20)
    wounded_at: int = figure(
        3, "The most health at which it costs wounded_penalty instead", ge=1, le=50
    )
    wounded_penalty: int = figure(2, "Dice that a wounded fighter loses", ge=0, le=20)
    crippled_at: int = figure(
        1, "The most health at which it costs crippled_penalty instead", ge=1, le=50
    )
    crippled_penalty: int = figure(4, "Dice that a crippled fighter loses", ge=0, le=20)

    unskilled_penalty: int = figure(
        UNSKILLED, "Dice lost for using an Ability with no dots", whose="core", ge=0, le=20
    )
    initiative_die: int = figure(
        10, "The sides of the die that is added to initiative", whose="core", ge=1, le=20
    )
    split_penalty: int = figure(
        1,
        "Dice that a split pool loses for each action declared, and again for each one taken",
        whose="core",
        ge=0,
        le=10,
    )
    full_dodge_penalty: int = figure(
        1, "Dice that a full dodge loses for each earlier dodge", whose="core", ge=0, le=10
    )
