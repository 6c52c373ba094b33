"""The records of the reference. The enums' numbers are stored in reference files."""

from dataclasses import dataclass
from enum import IntEnum, IntFlag
from typing import NamedTuple


class NameKind(IntEnum):
    """From the most official to the least."""

    SYMBOL = 0
    FULL_NAME = 1
    PREVIOUS = 2
    ALIAS = 3
    DESIGNATION = 4
    # By a user; never in a reference file.
    ADDED = 5


class NameSource(IntFlag):
    NCBI = 1
    HGNC = 2
    HOMOLOGENE = 4
    FAMPLEX = 8


class Gene(NamedTuple):
    """`articles` counts its gene2pubmed articles; `homology_group` is HomoloGene's, or 0."""

    id: int
    tax_id: int
    symbol: str
    description: str
    articles: int
    homology_group: int


@dataclass(frozen=True, slots=True)
class Family:
    """A FamPlex family or complex, with the Gene IDs of its members."""

    id: str
    members: tuple[int, ...]


class Name(NamedTuple):
    text: str
    kind: NameKind
    sources: NameSource
    owner: Gene | Family
