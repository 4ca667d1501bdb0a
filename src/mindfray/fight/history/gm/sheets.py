"""A sheet that the GM writes or changes in mid-fight."""

from collections.abc import Mapping
from typing import Any

from mindfray.core import Sheet
from mindfray.fight.language.parse import Context
from mindfray.files import tidy_sheet
from mindfray.files.encounters import agree_on_names
from mindfray.referee.encounter import sheet_data


def among_the_cast(context: Context, table: Mapping[str, Any]) -> Sheet:
    """A sheet whose side and target are spelt as this fight spells them."""
    own = sheet_data(tidy_sheet(context.system, table))
    others = [{"name": each.name, "side": each.side} for each in context.position.fighters]
    agree_on_names({}, [*others, own])
    return tidy_sheet(context.system, own)
