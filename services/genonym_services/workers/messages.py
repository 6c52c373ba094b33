"""What an extractor sends to the combiner: a batch's scored pairs, as JSON."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from genonym.records import Evidence, Extractor, Failure


class Findings(NamedTuple):
    batch_id: int
    extractor: Extractor
    bundle: str
    outcomes: Mapping[str, list[Evidence] | Failure]

    def to_message(self) -> dict[str, Any]:
        """Document IDs are values and never keys, since Celery's JSON gives some keys a meaning."""
        outcomes = self.outcomes.items()
        return {
            "batch": self.batch_id,
            "extractor": self.extractor,
            "bundle": self.bundle,
            "evidence": [(doc_id, found) for doc_id, found in outcomes if isinstance(found, list) and found],
            "failures": [(doc_id, found.reason) for doc_id, found in outcomes if isinstance(found, Failure)],
        }

    @classmethod
    def from_message(cls, message: Mapping[str, Any]) -> "Findings":
        extractor = Extractor(message["extractor"])
        outcomes: dict[str, list[Evidence] | Failure] = {
            doc_id: [Evidence(*piece)._replace(extractor=extractor) for piece in found]
            for doc_id, found in message["evidence"]
        }
        outcomes |= {doc_id: Failure(reason) for doc_id, reason in message["failures"]}
        return cls(message["batch"], extractor, message["bundle"], outcomes)
