"""What the extractors have learned, as the JSON that a bundle holds."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from functools import cached_property
from math import exp
from typing import NamedTuple

from genonym.errors import BundleError, InputError
from genonym.extractors.snowball import Pattern
from genonym.extractors.svm import SvmModel

FORMAT_VERSION = 2
PAPER_BYTES = 4096
DEFINITION = "definition"


class Profile(StrEnum):
    DEFAULT = "default"
    PAPER = "paper"


class Found(NamedTuple):
    """The clues to one pair, and how its names are joined. A clue has a weight of its own and one for each joint."""

    joint: str
    clues: list[str]

    def weight_names(self) -> list[str]:
        """Definitions are a kind of their own, and share no weights."""
        shared = [] if self.joint == DEFINITION else [self.joint, *self.clues]
        return [*shared, *(f"{self.joint}: {clue}" for clue in self.clues)]


@dataclass(frozen=True)
class Calibration:
    """What a match adds to the noisy-OR: a logistic function of its clues and its extractor's raw score."""

    weights: dict[str, float]
    slopes: dict[str, float]

    def weigh(self, names: Iterable[str]) -> float:
        return sum(filter(None, map(self.weights.get, names)))

    def weigh_clues(self, found: Found) -> float:
        """As `weigh` does their weights' names, without making those."""
        own = sum(filter(None, map(self._by_joint[found.joint].get, found.clues)))
        return own if found.joint == DEFINITION else own + self.weigh((found.joint, *found.clues))

    @cached_property
    def _by_joint(self) -> dict[str, dict[str, float]]:
        weights: dict[str, dict[str, float]] = defaultdict(dict)
        for name, weight in self.weights.items():
            joint, _, clue = name.partition(": ")
            weights[joint][clue] = weight
        return weights

    def score(self, extractor: str, raw_score: float, weight: float) -> float:
        return 1 / (1 + exp(-(self.slopes.get(extractor, 0.0) * raw_score + weight)))


@dataclass(frozen=True, slots=True)
class ExtractorModels:
    """Snowball and the SVM read only contexts with one of the `linking_terms` between the names, if there are any."""

    profile: Profile
    linking_terms: list[str] | None
    snowball: list[Pattern]
    svm: SvmModel | None
    calibration: Calibration

    def with_vetoes(self, numbers: Collection[int], *, vetoed: bool) -> "ExtractorModels":
        """Patterns are numbered from 1."""
        if unknown := [number for number in numbers if not 1 <= number <= len(self.snowball)]:
            raise InputError(f"there is no pattern {unknown[0]}; `genonym patterns list` shows them")
        patterns = enumerate(self.snowball, start=1)
        return replace(self, snowball=[replace(p, vetoed=vetoed) if number in numbers else p for number, p in patterns])

    def to_json(self) -> bytes:
        return json.dumps({"format": FORMAT_VERSION, **asdict(self)}, separators=(",", ":")).encode()

    @classmethod
    def from_json(cls, content: bytes) -> "ExtractorModels":
        try:
            fields = json.loads(content)
            if fields["format"] != FORMAT_VERSION:
                raise BundleError("the extractors were not trained by this version of Genonym")
            return cls(
                profile=Profile(fields["profile"]),
                linking_terms=fields["linking_terms"],
                snowball=[Pattern(**pattern) for pattern in fields["snowball"]],
                svm=SvmModel(**fields["svm"]) if fields["svm"] else None,
                calibration=Calibration(**fields["calibration"]),
            )
        except (ValueError, KeyError, TypeError) as error:
            raise BundleError("the file does not hold extractor models") from error


def paper_part(text: str) -> str:
    """The paper read the first 4 KB of each article."""
    return text[:PAPER_BYTES].encode()[:PAPER_BYTES].decode(errors="ignore")
