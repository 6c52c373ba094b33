"""Labelled texts for the tagger, and the noise that makes it read context and not only names."""

import random
import string
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from genonym.readers.pubtator import LabelledDocument
from genonym.records import Document
from genonym.tagging import lexicon_marks
from genonym.tagging.decoding import BEGIN, END, FAMILY, INSIDE, OUTSIDE, SINGLE, TAGS
from genonym.tagging.features import FeatureReader, Features
from genonym.tagging.lexicon_marks import LexiconMarker
from genonym.text.tokens import tokenize
from genonym.training.network import GAP, RECURRENT_STRETCH, Batch

NAME_TYPES = ("gene", "familyname", "protein", "dna", "rna")
UNKNOWN = -1.0

_NO_MARKS = np.arange(lexicon_marks.PLACES) * lexicon_marks.CLASSES


@dataclass(frozen=True, slots=True)
class Example:
    """`targets` is laid out like the network's scores; the family score is `UNKNOWN` where no label says."""

    words: list[str]
    spaced: NDArray[np.bool_]
    targets: NDArray[np.float16]
    convention: int = 0


def corpus_examples(corpus: Sequence[LabelledDocument], convention: int) -> list[Example]:
    marks_families = any(label.type.lower() == "familyname" for entry in corpus for label in entry.labels)
    examples = (_example(entry, convention, marks_families=marks_families) for entry in corpus)
    return [example for example in examples if example.words]


def unlabelled_example(document: Document) -> Example:
    tokens = tokenize(document.text)
    # Interning keeps one copy of each word for the millions of tokens.
    return Example(list(map(sys.intern, tokens.words)), tokens.spaced(), np.empty((0, TAGS + 1), np.float16))


def _example(entry: LabelledDocument, convention: int, *, marks_families: bool) -> Example:
    tokens = tokenize(entry.document.text)
    tags = np.full(len(tokens.words), OUTSIDE)
    families = np.full(len(tokens.words), UNKNOWN)
    for label in sorted(entry.labels, key=lambda label: label.start - label.end):
        first, stop = tokens.ends.searchsorted(label.start, "right"), tokens.starts.searchsorted(label.end)
        if label.type.lower() in NAME_TYPES and first < stop and (tags[first:stop] == OUTSIDE).all():
            tags[first:stop] = [SINGLE] if stop - first == 1 else [BEGIN, *[INSIDE] * (stop - first - 2), END]
            if marks_families:
                families[first:stop] = label.type.lower() == "familyname"
    targets = np.column_stack((np.eye(TAGS)[tags], families)).astype(np.float16)
    return Example(tokens.words, tokens.spaced(), targets, convention)


class Noise:
    """Renames genes and hides their listings, as a new name would look."""

    def __init__(self, reader: FeatureReader, markers: Sequence[LexiconMarker], seed: int) -> None:
        self._reader, self._markers = reader, markers
        self._random = random.Random(seed)
        self._arrays = np.random.default_rng(seed)

    def features(self, example: Example) -> Features:
        features = self._reader.read(self._renamed(example), example.spaced, self._random.choice(self._markers))
        hidden_share = 1.0 if self._random.random() < 0.05 else 0.1
        hidden = (self._arrays.random(len(features.word_vectors)) < hidden_share)[features.token_words]
        features.token_marks[hidden, : lexicon_marks.PLACES] = _NO_MARKS
        return features

    def _renamed(self, example: Example) -> list[str]:
        if self._random.random() < 0.5:
            return example.words
        in_names = {example.words[token] for token in np.flatnonzero(example.targets[:, OUTSIDE] < 0.5).tolist()}
        # Other acronyms are renamed too; otherwise every unknown word would be a gene.
        invented = {
            word: self._invent(word)
            for word in dict.fromkeys(example.words)
            if len(word) > 1
            and not word.isdigit()
            and (not word.isalpha() or not word[1:].islower())
            and self._random.random() < (0.3 if word in in_names else 0.15)
        }
        return [invented.get(word, word) for word in example.words]

    def _invent(self, word: str) -> str:
        """A word of the same shape. A lower-case start or end is kept: it says "human", "phospho" or plural."""
        letters = list(word)
        for place, letter in enumerate(word):
            if letter.isupper():
                letters[place] = self._random.choice(string.ascii_uppercase)
            elif letter.isdigit():
                letters[place] = self._random.choice("1112223456789")
            elif 0 < place < min(4, len(word) - 1) and word[0].isupper():
                letters[place] = self._random.choice(string.ascii_lowercase)
        return "".join(letters)


def group_by_tokens(examples: Iterable[Example], tokens: int) -> Iterator[list[Example]]:
    group: list[Example] = []
    size = 0
    for example in examples:
        group.append(example)
        size += len(example.words) + GAP
        if size >= tokens:
            yield group
            group, size = [], 0
    if group:
        yield group


def join_features(documents: Sequence[Features]) -> Batch:
    """Lay documents in one row. Sizes are rounded up, since PyTorch compiles a kernel for each new size."""
    word_starts = np.cumsum([0, *(len(features.word_vectors) for features in documents)])
    lengths = [len(features.token_words) for features in documents]
    mask = np.concatenate([np.arange(length + GAP) < length for length in lengths])
    mask = _padded(mask, 2 * RECURRENT_STRETCH)
    token_words = np.zeros(len(mask), np.int64)
    token_words[mask] = np.concatenate(
        [f.token_words + start for f, start in zip(documents, word_starts, strict=False)]
    )
    token_marks = np.zeros((len(mask), documents[0].token_marks.shape[1]), np.int64)
    token_marks[mask] = np.concatenate([features.token_marks for features in documents])
    vectors = _padded(np.concatenate([features.word_vectors for features in documents]), 256)
    spellings = _padded(np.concatenate([features.word_spellings for features in documents]), 256)
    return Batch(*map(torch.from_numpy, (vectors, spellings, token_words, token_marks, mask[:, None])))


def join_targets(examples: Sequence[Example]) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    """Each real token's tag probabilities, family target and convention."""
    targets = torch.from_numpy(np.concatenate([example.targets for example in examples])).float()
    conventions = np.repeat([example.convention for example in examples], [len(example.words) for example in examples])
    return targets[:, :TAGS], targets[:, FAMILY], torch.from_numpy(conventions)


def _padded(rows: NDArray[Any], multiple: int) -> NDArray[Any]:
    return np.pad(rows, [(0, -len(rows) % multiple)] + [(0, 0)] * (rows.ndim - 1))
