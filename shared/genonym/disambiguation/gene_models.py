"""AZuRE's models: naive Bayes for each gene and for each non-gene sense of a symbol, as one sparse matrix."""

import io
import json
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from genonym.errors import BundleError
from genonym.reference.arrays import Strings, pack_strings
from genonym.text.names import name_key

FORMAT_VERSION = 1
WEIGHT_STEP = 1 / 32
NO_GENE = 0


class ModelQuality(NamedTuple):
    """How many texts trained a model, and its leave-one-out F-measure at the break-even threshold."""

    positives: int
    negatives: int
    f_measure: float
    threshold: float


class Model(NamedTuple):
    terms: NDArray[np.uint16]
    weights: NDArray[np.uint8]
    quality: ModelQuality


class Sense(NamedTuple):
    """What `articles` define a symbol as: a gene, or with `NO_GENE` something else. `model` is a row, or -1."""

    long_form: str
    gene_id: int
    articles: int
    model: int


class Topic(NamedTuple):
    """A document's distinct words: all bits set for each term that it has, and how many it has."""

    has_term: NDArray[np.uint8]
    size: int


class Vocabulary:
    """Term 0 stands for every word that is not in it."""

    def __init__(self, words: list[str]) -> None:
        self.words = words
        self._numbers = {word.encode(): number for number, word in enumerate(words)}

    def topic(self, words: Collection[bytes]) -> Topic:
        has_term = np.zeros(len(self.words), np.uint8)
        has_term[np.fromiter(self._numbers_of(words), np.intp, len(words))] = 0xFF
        has_term[0] = 0
        return Topic(has_term, max(int(np.count_nonzero(has_term)), 1))

    def terms(self, words: Iterable[bytes]) -> list[int]:
        return sorted(set(self._numbers_of(words)) - {0})

    def _numbers_of(self, words: Iterable[bytes]) -> Iterator[int]:
        return map(self._numbers.get, map(bytes.lower, words), repeat(0))


class GeneModels:
    """Genes come first, in order of Gene ID; a gene's model also serves its homologs.

    `doubtful_symbols` are the symbols that articles define, that may be a gene, and that a tagger may overlook.
    """

    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        if arrays["format"] != FORMAT_VERSION:
            raise BundleError("the gene models were not trained by this version of Genonym")
        self.rows = {gene_id: row for row, gene_id in enumerate(arrays["gene_ids"].tolist())}
        self._terms = np.ascontiguousarray(arrays["terms"].T).view("<u2").ravel()
        self._weights, self._starts, self._qualities = arrays["weights"], arrays["starts"].tolist(), arrays["qualities"]
        self.vocabulary = Vocabulary(Strings(arrays["vocabulary"]).all())
        self.doubtful_symbols = frozenset(arrays["doubtful_symbols"].tobytes().split())
        # For each normalised long form, the genes that articles define by it, and how many do.
        self.long_forms: dict[str, list[tuple[int, int]]] = json.loads(arrays["long_forms"].tobytes())
        self._senses: dict[str, list[list[Any]]] = json.loads(arrays["senses"].tobytes())

    @classmethod
    def from_bytes(cls, content: bytes) -> "GeneModels":
        try:
            return cls(np.load(io.BytesIO(content), allow_pickle=False))
        except (ValueError, KeyError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            raise BundleError("the file does not hold gene models") from error

    def score(self, row: int, topic: Topic) -> float:
        """The log likelihood ratio for each of the document's words, less the constant that all models share."""
        part = slice(self._starts[row], self._starts[row + 1])
        # Whole numbers add up alike on every machine.
        total = sum((topic.has_term.take(self._terms[part]) & self._weights[part]).tobytes().translate(None, b"\0"))
        return total * WEIGHT_STEP / topic.size

    def telling_words(self, row: int, topic: Topic, count: int) -> list[str]:
        terms, weights, _ = self.model(row)
        present = sorted(zip(weights.tolist(), terms.tolist(), strict=True), reverse=True)
        return [self.vocabulary.words[term] for _, term in present if topic.has_term[term]][:count]

    def model(self, row: int) -> Model:
        part = slice(self._starts[row], self._starts[row + 1])
        return Model(self._terms[part], self._weights[part], self.quality(row))

    def quality(self, row: int) -> ModelQuality:
        positives, negatives, f_measure, threshold = self._qualities[row].tolist()
        return ModelQuality(int(positives), int(negatives), round(f_measure, 3), round(threshold, 3))

    def senses(self, symbol: str) -> list[Sense]:
        return [Sense(*sense) for sense in self._senses.get(symbol, ())]

    def all_senses(self) -> Iterator[tuple[str, Sense]]:
        return ((symbol, sense) for symbol in self._senses for sense in self.senses(symbol))


def pack_gene_models(
    vocabulary: Vocabulary,
    genes: Mapping[int, Model],
    senses: Iterable[tuple[str, Sense, Model | None]],
    is_approved: Callable[[str], bool],
) -> bytes:
    models = [genes[gene_id] for gene_id in sorted(genes)]
    by_symbol: dict[str, list[Sense]] = {}
    for symbol, sense, model in senses:
        by_symbol.setdefault(symbol, []).append(sense._replace(model=len(models) if model else -1))
        models += filter(None, [model])
    terms = np.concatenate([np.empty(0, "<u2"), *(model.terms for model in models)]).astype("<u2")
    doubtful = [
        symbol
        for symbol, found in by_symbol.items()
        if symbol.isalpha() and not symbol[1:].islower() and (any(s.gene_id for s in found) or is_approved(symbol))
    ]
    long_forms: dict[str, list[tuple[int, int]]] = {}
    for sense in (sense for found in by_symbol.values() for sense in found if sense.gene_id):
        long_forms.setdefault(name_key(sense.long_form), []).append((sense.gene_id, sense.articles))
    content = io.BytesIO()
    np.savez_compressed(
        content,
        format=np.array(FORMAT_VERSION),
        vocabulary=pack_strings(vocabulary.words),
        gene_ids=np.array(sorted(genes), np.int64),
        starts=np.cumsum([0, *(len(model.terms) for model in models)]),
        # The high bytes of sorted terms compress well on their own.
        terms=np.ascontiguousarray(terms.view(np.uint8).reshape(-1, 2).T),
        weights=np.concatenate([np.empty(0, np.uint8), *(model.weights for model in models)]),
        qualities=np.array([model.quality for model in models], np.float32).reshape(-1, len(ModelQuality._fields)),
        doubtful_symbols=pack_strings(doubtful),
        senses=_as_json(by_symbol),
        long_forms=_as_json(long_forms),
    )
    return content.getvalue()


def _as_json(value: object) -> NDArray[np.uint8]:
    return np.frombuffer(json.dumps(value, separators=(",", ":")).encode(), np.uint8)
