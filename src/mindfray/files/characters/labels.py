"""What the labels of a stat block mean to one system's sheet."""

import re
from dataclasses import dataclass

from mindfray.core import Sheet
from mindfray.files.characters.headings import Heading
from mindfray.files.characters.names import place, trait_key
from mindfray.files.characters.phrases import Phrase
from mindfray.files.shapes import Shape, extra, shape_at, shapes

_MOST_COLUMNS = 4


@dataclass(frozen=True)
class Labels:
    model: type[Sheet]

    def shape(self, label: str) -> Shape | None:
        path = place(self.model, label)
        return shape_at(self.model, path) if path else None

    def is_trait(self, label: str) -> bool:
        """Whether the sheet has a number of this name."""
        shape = self.shape(label)
        return bool(shape and shape.number)

    def is_table(self, label: str) -> bool:
        shape = self.shape(label)
        return bool(shape and (shape.model or shape.pairs))

    def key(self, phrase: Phrase, heading: Heading) -> str | None:
        """The spelling of a rated label that the sheet knows, if any."""
        label = phrase.label
        spellings = [label]
        if phrase.qualifier:
            spellings = [f"{phrase.qualifier} {label}", f"{label} {phrase.qualifier}", label]
        if self.is_table(heading.label):
            spellings.insert(0, f"{heading.label} {label}")
            if heading.inline:
                spellings.append(f"{heading.label}.{label}")
        elif phrase.dotted and not heading.aside:
            # Columns run together when their gaps are squeezed, as in `Archery Melee ●●●`.
            words = label.split()
            for cut in range(1, min(len(words), _MOST_COLUMNS)):
                if all(map(self.is_trait, words[:cut])):
                    spellings.append(" ".join(words[cut:]))
            spellings.append(re.split(r"(?i)\bx ", label)[-1])  # What is before it has no dots.
            spellings += [f"{key} {label}" for key in _rated_tables(self.model)]
        if heading.label and not (phrase.qualifier or self.is_table(heading.label)):
            # As for `Int` under Abilities, and `Temp` under Willpower.
            spellings.insert(0, f"{heading.label} {label}")
        return next(filter(self.is_trait, spellings), None)

    def is_required(self, key: str) -> bool:
        field = self.model.model_fields.get(trait_key(self.model, key))
        return bool(field and field.is_required())

    def group(self, key: str) -> str:
        """A required trait is a group of its own, since the block must give it somewhere."""
        outer, *_ = place(self.model, key) or (key,)
        field = self.model.model_fields.get(outer)
        return extra(field, "group") if field and not field.is_required() else outer


def _rated_tables(model: type[Sheet]) -> list[str]:
    """The tables whose own keys may stand alone beside dots, as `Heart ●●●` does for a Grace."""
    return [key for key, shape in shapes(model).items() if shape.inner_keys()]
