"""Word vectors for the tagger, learned from unlabelled text."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from gensim.models import Word2Vec
from numpy.typing import NDArray

from genonym.tagging.features import plain_word, word_class
from genonym.text.tokens import TOKEN

DIMENSIONS = 96
MAX_WORDS = 80_000


@dataclass(frozen=True, slots=True)
class WordVectors:
    """Row 0 is the unknown word; `words[i]` has row `i + 1`."""

    words: list[str]
    rows: NDArray[np.float32]


class _MixedForms:
    """Shows each word now as written and now as its class, so that both share one space."""

    def __init__(self, texts: Sequence[str], seed: int, on_pass: Callable[[int], None]) -> None:
        self._on_pass, self._passes = on_pass, 0
        self._texts = list(texts)
        self._random = random.Random(seed)

    def __iter__(self) -> Iterator[list[str]]:
        self._random.shuffle(self._texts)
        draw = self._random.random
        for text in self._texts:
            words = map(plain_word, TOKEN.findall(text))
            yield [word if draw() < 0.65 else word_class(word) for word in words]
        self._passes += 1
        self._on_pass(self._passes)


def train_vectors(texts: Sequence[str], *, epochs: int, seed: int, report: Callable[[float], None]) -> WordVectors:
    model = Word2Vec(
        _MixedForms(texts, seed, lambda passes: report(passes / (1 + epochs))),
        vector_size=DIMENSIONS,
        sg=1,
        window=4,
        negative=8,
        sample=2e-4,
        min_count=3,
        max_final_vocab=MAX_WORDS,
        epochs=epochs,
        workers=1,
        seed=seed,
    )
    centred = model.wv.vectors - model.wv.vectors.mean(axis=0)
    rows = centred / centred.std(axis=1, keepdims=True)
    unknown = np.zeros((1, DIMENSIONS), np.float32)
    return WordVectors(list(model.wv.index_to_key), np.vstack([unknown, rows]))
