"""Compiles the lexicon that ships, from the named files alone: `python -m genonym.training.starter PATH...`."""

import sys
from pathlib import Path

from genonym.home import REFERENCE, SHIPPED
from genonym.reference.build import build_reference

if __name__ == "__main__":
    build_reference(map(Path, sys.argv[1:]), SHIPPED / REFERENCE)
