"""A whole fight as JSON, and the checks that it must pass to come back."""

from typing import Any

from pydantic import Field, ValidationError

from mindfray.core.errors import BadInput
from mindfray.fight.views import screen
from mindfray.fight.views.viewer import GM
from mindfray.fight.views.visibility import Sight
from mindfray.referee.encounter import Answerer, Encounter, check_cast
from mindfray.referee.position import Position
from mindfray.store import migrations
from mindfray.store.records import Entry, Record
from mindfray.systems import read_encounter


class Export(Record):
    format: int = Field(default_factory=migrations.export_format)
    encounter: dict[str, Any]
    seed: str = Field(pattern=r"^-?\d{1,100}$")
    """Text, because many readers of JSON would round so large a number."""
    log: list[Entry] = Field(min_length=1)
    undone: list[Entry] = Field(default_factory=list)


def read_export(data: Any) -> tuple[Export, Encounter]:
    """An export of any released format. Every entry is tried, so that none can fail later in the store."""
    try:
        export = Export.model_validate(migrations.current_export(data))
        encounter = read_encounter(export.encounter)
        for entry in (*export.log, *export.undone):
            _try(encounter, entry)
    except ValidationError as error:
        fault = error.errors()[0]
        raise BadInput(
            f"This export is damaged at {'.'.join(map(str, fault['loc']))}: {fault['msg']}."
        ) from None
    except (ValueError, TypeError, LookupError, ArithmeticError) as error:
        raise BadInput(f"This export is damaged: {error!r}.") from None
    return export, encounter


def _try(encounter: Encounter, entry: Entry) -> None:
    position = Position.from_data(encounter.system, entry.position)
    check_cast([fighter.sheet for fighter in position.fighters])
    sight = Sight(encounter, position, entry.table, GM)
    screen.view(Answerer(encounter), position, [entry], sight, fight="", title="", revision=0)
