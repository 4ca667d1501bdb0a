"""`python -m tests.released` adds to the record whatever is new in the interface."""

from tests.released import record
from tests.released.parts import PARTS

if __name__ == "__main__":
    for name, facts in PARTS.items():
        for fact in record.add(name, facts()):
            print(f"+ {fact}")
