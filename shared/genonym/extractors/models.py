"""What the extractors have learned, as the JSON that a bundle holds."""

import json
from dataclasses import asdict, dataclass
from math import exp

from genonym.errors import BundleError
from genonym.extractors.snowball import Pattern
from genonym.extractors.svm import SvmModel

FORMAT_VERSION = 1


@dataclass(frozen=True, slots=True)
class Calibration:
    """Maps a learned extractor's raw score to what it adds to the noisy-OR.

    `different_genes` shifts the log odds where the reference has the two names as different genes.
    """

    slope: float
    bias: float
    different_genes: float

    def apply(self, score: float, *, different_genes: bool) -> float:
        return 1 / (1 + exp(-(self.slope * score + self.bias + self.different_genes * different_genes)))


@dataclass(frozen=True, slots=True)
class ExtractorModels:
    """`precisions` holds the measured precision of each written pattern and each kind of abbreviation.

    Snowball and the SVM read only contexts that have one of the `linking_terms` between the names.
    """

    linking_terms: list[str]
    snowball: list[Pattern]
    svm: SvmModel
    precisions: dict[str, float]
    calibrations: dict[str, Calibration]

    def to_json(self) -> bytes:
        return json.dumps({"format": FORMAT_VERSION, **asdict(self)}, separators=(",", ":")).encode()

    @classmethod
    def from_json(cls, content: bytes) -> "ExtractorModels":
        try:
            fields = json.loads(content)
            if fields["format"] != FORMAT_VERSION:
                raise BundleError("the extractors were not trained by this version of Genonym")
            return cls(
                linking_terms=fields["linking_terms"],
                snowball=[Pattern(**pattern) for pattern in fields["snowball"]],
                svm=SvmModel(**fields["svm"]),
                precisions=fields["precisions"],
                calibrations={name: Calibration(**values) for name, values in fields["calibrations"].items()},
            )
        except (ValueError, KeyError, TypeError) as error:
            raise BundleError("the file does not hold extractor models") from error
