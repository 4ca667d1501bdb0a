"""The numbers of the rules, which an encounter can replace."""

from mindfray import core
from mindfray.core import figure
from mindfray.systems.supermen.charts import ep_use


class Figures(core.Settings):
    # What is worked out from a sheet.
    dp_per_newoen: int = figure(1, "Mind DP for each point of Newoen", ge=0, le=10)
    newoen_per_vp: int = figure(3, "Newoen for each mental VP", ge=1, le=100)
    constitution_per_vp: int = figure(3, "Constitution for each mental VP", ge=1, le=100)
    learning_multiple: int = figure(
        2, "What Learning is multiplied by, to look up the Combat Roll", ge=1, le=10
    )
    agility_per_pool: int = figure(10, "True Agility for each point of Pool", ge=1, le=100)
    owner_pool: int = figure(1, "Pool for the mind's owner", ge=0, le=20)
    controller_pool: int = figure(1, "Pool for its controller, who may be the owner", ge=0, le=20)
    mass_divisor: int = figure(10, "What Mass is divided by, to look up damage", ge=1, le=1000)
    charisma_per_damage: int = figure(4, "Charisma for each point of damage", ge=1, le=100)
    base_temper_row: int = figure(0, "The Skin Temper row that every mind has", ge=0, le=20)
    temper_newoen: int = figure(20, "Newoen above this raises Skin Temper", ge=0, le=500)
    temper_charisma: int = figure(20, "Charisma above this raises Skin Temper", ge=0, le=500)
    charisma_per_row: int = figure(10, "How much of that Charisma makes a row", ge=1, le=100)

    # What an action takes.
    performance_time: int = figure(12, "Segments that an action takes", ge=1, le=250)
    roll_ep: int = figure(ep_use(5).ep, "EP for a roll: row 5 of the EP Use chart", ge=0, le=50)
    damage_ep: int = figure(ep_use(7).ep, "EP for an attack's damage: row 7", ge=0, le=50)
    tired_penalty: int = figure(2, "Pool lost for being tired", whose="ruling", ge=0, le=20)

    # What Q buys.
    attack_per_q: int = figure(1, "Attack for each Q", ge=1, le=10)
    damage_per_q: int = figure(1, "Damage for each Q, as damage_q counts them", ge=0, le=10)
    strength_per_q: int = figure(1, "Mental Strength for each Q", ge=0, le=10)
    agility_per_q: int = figure(1, "Mental Agility for each Q", ge=0, le=10)
    q_per_pr: int = figure(1, "Q for each point of a power's PR", ge=1, le=10)
    q_to_reduce: int = figure(2, "Q to remove 1 of an opponent's", ge=1, le=10)
    q_to_defend: int = figure(2, "Q for each point of Defense", whose="core", ge=1, le=10)
    q_to_save: int = figure(2, "Q saved for each point of Pool", whose="core", ge=1, le=10)
    q_to_halve_time: int = figure(3, "Q on Speed that halve the time", whose="core", ge=1, le=6)
    q_to_shape: int = figure(1, "The least Q for a feature of terrain", whose="ruling", ge=1, le=20)

    # The stand-in injury roll.
    injury_base: int = figure(
        10, "The stand-in injury roll's target, before its modifiers", whose="ruling", ge=0, le=50
    )
    survivable_miss: int = figure(
        5, "The most that it can miss by without a Death Point", whose="ruling", ge=0, le=50
    )
