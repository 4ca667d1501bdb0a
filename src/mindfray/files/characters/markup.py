"""XML from strangers: no entities, and only so many elements."""

from collections.abc import Iterator
from io import BytesIO, StringIO
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from mindfray.core.errors import BadInput
from mindfray.files.limits import Budget


def elements(source: str | bytes, budget: Budget) -> Iterator[Element]:
    """Each element once it is complete, so the root comes last."""
    file = StringIO(source) if isinstance(source, str) else BytesIO(source)
    depth = 0
    try:
        for event, element in iterparse(file, ("start", "end"), forbid_dtd=True):
            if event == "start":
                depth += 1
                budget.spend(depth=depth)
            else:
                depth -= 1
                yield element
    except DefusedXmlException:
        raise BadInput(
            "Its XML has a DOCTYPE, which could declare entities. Remove that."
        ) from None
    except ParseError as error:
        problem = str(error).partition(":")[0]
        raise BadInput(f"line {error.position[0]}: It is not valid XML: {problem}.") from None
    except (LookupError, ValueError):
        raise BadInput(
            "Its XML declares an encoding that can't be read. Save it as UTF-8."
        ) from None
