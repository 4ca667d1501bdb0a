"""The rulings that a table can switch, and where the fight takes place."""

from typing import Any, Literal

from pydantic import Field, field_validator

from mindfray import core
from mindfray.core import switch


class Rulings(core.Settings):
    q_uses: Literal["core", "page"] = switch(
        "core",
        page="Its list of uses for Q leaves out Defense, Speed and saving, "
        "which physical combat has.",
        ours="core: all three are allowed. page: none is, and reducing can push an Attack below 0.",
    )
    damage_q: Literal["doubles", "flat"] = switch(
        "doubles",
        page="It gives a point of damage for each point of Q, but names the Doubles Chart too.",
        ours="doubles: 1, 2, 4 and 8 Q count as 1, 2, 3 and 4. flat: each Q counts.",
    )
    tired: Literal["penalty", "none", "stop"] = switch(
        "penalty",
        page="The mind spends the body's EP. It does not say what happens when they run out.",
        ours="penalty: less Pool at 0 EP or less. none: no effect. "
        "stop: no attack without the EP for it.",
    )
    skin_temper: Literal["formula"] | tuple[float, ...] = switch(
        "formula",
        page="It gives a fighter's row on the Skin Temper chart, a chart that we have not seen.",
        ours="formula: damage is divided by 1 + row/5. "
        "Or give divisors by row, such as {1 = 1.5, 2 = 2}.",
        examples=[[1, 1.5, 2]],
    )
    injury: Literal["stand_in", "manual"] = switch(
        "stand_in",
        page="Injuries follow the usual rules, which we have not seen.",
        ours="stand_in: an injury roll of our own invention. "
        "manual: the GM types the book's result.",
    )

    @field_validator("skin_temper", mode="before")
    @classmethod
    def _divisors_from_row_0(cls, given: Any) -> Any:
        """A row that a table leaves out has the divisor of the row before it."""
        if given == "formula":
            return given
        table = dict(enumerate(given)) if isinstance(given, list | tuple) else given
        try:
            rows = {int(row): float(divisor) for row, divisor in table.items()}
        except (AttributeError, TypeError, ValueError, OverflowError):
            rows = {}
        in_range = all(0 <= row <= 1000 and 1 <= divisor <= 1e6 for row, divisor in rows.items())
        if not (rows and in_range):
            raise ValueError(
                "should be 'formula', or a divisor of 1 or more for each row, as in {1 = 1.5}"
            )
        divisors = [rows.get(0, 1.0)]
        for row in range(1, max(rows) + 1):
            divisors.append(rows.get(row, divisors[-1]))
        return tuple(divisors)


class Scene(core.Settings):
    mode: Literal["mind", "astral"] = Field("mind", description="Mind Combat or Astral Combat")
    dream_plane: bool = Field(
        False, description="Whether this astral plane lets its terrain be controlled"
    )


Ask = core.Ask[Rulings]
