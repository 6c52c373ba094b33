"""What users decide about names and articles. It is kept apart from results, and outlives them."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import NamedTuple

from genonym.errors import BundleError

ANY_GENE = 0


class Review(StrEnum):
    """An accepted name joins the lexicon, a rejected one leaves the queue, and a blocked one is never linked."""

    UNREVIEWED = "unreviewed"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    BLOCKED = "blocked"


@dataclass(frozen=True, slots=True)
class Decision:
    """`partner` is the name beside which this one was mined; a name that a user adds has none."""

    name: str
    gene_id: int
    verdict: Review
    partner: str | None = None
    reason: str = ""
    decided_at: float = 0.0


class Feedback(NamedTuple):
    doc_id: str
    gene_id: int
    is_about: bool


@dataclass(frozen=True, slots=True)
class OwnNames:
    """The names that users have added to the lexicon or blocked, each with its gene, as a bundle holds them."""

    added: list[tuple[str, int]] = field(default_factory=list)
    blocked: list[tuple[str, int]] = field(default_factory=list)

    @classmethod
    def of(cls, decisions: Iterable[Decision]) -> "OwnNames":
        ordered = sorted((found.name, found.gene_id, found.verdict) for found in decisions)
        return cls(
            *([(name, gene) for name, gene, of in ordered if of is kind] for kind in (Review.ACCEPTED, Review.BLOCKED))
        )

    def to_json(self) -> bytes:
        return json.dumps(asdict(self), separators=(",", ":")).encode()

    @classmethod
    def from_json(cls, content: bytes) -> "OwnNames":
        try:
            return cls(**{kind: list(map(tuple, names)) for kind, names in json.loads(content).items()})
        except (ValueError, TypeError, AttributeError) as error:
            raise BundleError("the file does not hold added and blocked names") from error
