"""The frozen records that pass between stages."""

import struct
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class Revision(NamedTuple):
    """Orders the records of one document; the greatest is current.

    PubMed's numbered files order by year and number. Other files have neither, so they rank below those.
    The time a file was saved orders them among themselves, and puts a republished file above its original.
    """

    year: int = 0
    file_number: int = 0
    version: int = 1
    saved_ns: int = 0
    position: int = 0

    def pack(self) -> bytes:
        """Bytes that sort as the revisions do."""
        return struct.pack(">HIHQI", *self)


@dataclass(frozen=True, slots=True)
class Document:
    id: str
    title: str
    abstract: str = ""
    year: int | None = None
    revision: Revision = Revision()  # noqa: RUF009
    retracted: bool = False

    @property
    def text(self) -> str:
        """The string in which all offsets count code points."""
        return f"{self.title} {self.abstract}" if self.abstract else self.title


@dataclass(frozen=True, slots=True)
class Deletion:
    id: str
    revision: Revision


@dataclass(frozen=True, slots=True)
class BadRecord:
    """A record that was set aside; `place` is its line or record number, or, with no `source`, its ID."""

    source: str
    place: str
    reason: str

    def __str__(self) -> str:
        return f"{self.source}: {self.place}: {self.reason}" if self.source else f"document {self.place}: {self.reason}"


Record = Document | Deletion | BadRecord


class MentionType(StrEnum):
    GENE = "Gene"
    FAMILY = "FamilyName"


class Link(NamedTuple):
    """A gene that a name may mean, and the probability that it does."""

    gene_id: int
    probability: float


class Mention(NamedTuple):
    """A gene or family name in a text. `score` is the tagger's confidence that it is one.

    A name such as "ERK1/2" has `more_gene_ids`. `candidates` come best first, also where none is sure enough to link.
    """

    start: int
    end: int
    text: str
    type: MentionType
    score: float
    gene_id: int | None = None
    family: str | None = None
    more_gene_ids: tuple[int, ...] = ()
    candidates: tuple[Link, ...] = ()

    @property
    def gene_ids(self) -> tuple[int, ...]:
        return (self.gene_id, *self.more_gene_ids) if self.gene_id else ()

    @property
    def identifier(self) -> str:
        """As PubTator writes it: Gene IDs separated by semicolons, or a FamPlex ID, or nothing."""
        return f"FPLX:{self.family}" if self.family else ";".join(map(str, self.gene_ids))


class Extractor(StrEnum):
    PATTERNS = "patterns"
    ABBREVIATIONS = "abbreviations"
    SNOWBALL = "snowball"
    SVM = "svm"


class Evidence(NamedTuple):
    """One extractor's finding that two names, in text order, are synonyms.

    `start` and `end` span the sentence. `pattern` names the written or learned pattern that matched.
    """

    name_a: str
    name_b: str
    gene_id: int | None
    extractor: Extractor
    pattern: str
    score: float
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Result:
    """All that the stages find in one document."""

    mentions: list[Mention]
    evidence: list[Evidence]


@dataclass(frozen=True, slots=True)
class Failure:
    """A document on which a stage failed."""

    reason: str


class SimilarName(NamedTuple):
    """`other` is used in contexts like those of `name`: often a relative, and seldom a synonym."""

    name: str
    other: str
    score: float


class Status(StrEnum):
    KNOWN = "known"
    NOVEL = "novel"
    VARIANT = "variant"
    CONFLICT = "conflict"
    UNLINKED = "unlinked"
