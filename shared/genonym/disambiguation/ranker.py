"""What the linker learns from labelled corpora: two small networks, and the genes that annotators give to names."""

import json
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from math import exp

import numpy as np
from numpy.typing import NDArray

from genonym.errors import BundleError

FORMAT_VERSION = 1

# Features as 32-bit floats. Parts that are cached join without a copy of each number, and take little memory.
Row = bytes


def as_row(*features: float) -> Row:
    return struct.pack(f"{len(features)}f", *features)


def as_matrix(rows: Sequence[Row]) -> NDArray[np.float32]:
    return np.frombuffer(b"".join(rows), np.float32).reshape(len(rows), -1)


@dataclass(frozen=True, slots=True)
class Network:
    """One hidden layer. It gives each row the log odds that it is the right one, against "none of them"."""

    hidden: NDArray[np.float32]
    bias: NDArray[np.float32]
    output: NDArray[np.float32]

    def log_odds(self, rows: Sequence[Row]) -> list[float]:
        if not rows:
            return []
        odds: list[float] = (np.maximum(as_matrix(rows) @ self.hidden + self.bias, 0) @ self.output).tolist()
        return odds

    def chances(self, rows: Sequence[Row]) -> list[float]:
        """Each row's probability on its own."""
        return [1 / (1 + exp(min(-odds, 50))) for odds in self.log_odds(rows)]


@dataclass(frozen=True, slots=True)
class LinkerModels:
    """`names` counts, for each normalised name, the labelled documents that mean each gene by it; 0 stands for none."""

    genes: Network
    species: Network
    names: dict[str, dict[int, int]]

    def to_json(self) -> bytes:
        networks = {
            name: [part.astype(float).round(4).tolist() for part in (network.hidden, network.bias, network.output)]
            for name, network in (("genes", self.genes), ("species", self.species))
        }
        return json.dumps({"format": FORMAT_VERSION, **networks, "names": self.names}, separators=(",", ":")).encode()

    @classmethod
    def from_json(cls, content: bytes) -> "LinkerModels":
        try:
            fields = json.loads(content)
            if fields["format"] != FORMAT_VERSION:
                raise BundleError("the linker was not trained by this version of Genonym")
            genes, species = (Network(*(np.array(p, np.float32) for p in fields[n])) for n in ("genes", "species"))
            names = {name: {int(gene): n for gene, n in counts.items()} for name, counts in fields["names"].items()}
            return cls(genes, species, names)
        except (ValueError, KeyError, TypeError) as error:
            raise BundleError("the file does not hold the linker's models") from error


def probabilities(log_odds: Sequence[float]) -> list[float]:
    """What they lack to 1 is the probability that none is right."""
    odds = [exp(min(value, 50)) for value in log_odds]
    total = 1 + sum(odds)
    return [value / total for value in odds]
