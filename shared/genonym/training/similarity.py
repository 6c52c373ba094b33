"""Similarity, the paper's unsupervised system: names whose contexts have like mutual information (Dagan et al.)."""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array

from genonym.extractors.contexts import WINDOW
from genonym.passage import Passage
from genonym.records import SimilarName
from genonym.text.names import name_key

TOP = 5

_MIN_MENTIONS = 3
# As in the paper, only likely candidates are compared: those that share telling words, which few names have near.
_CANDIDATES = 20
_MAX_NAMES_NEAR_WORD = 300
_BLOCK = 2000
_WORD = re.compile(r"[^\W_]+")


class Corpus(NamedTuple):
    """The words of all texts as numbers. A name is one word, and gaps (0) keep windows within a text."""

    words: NDArray[np.int32]
    names: dict[int, str]


def find_similar_names(passages: Iterable[Passage]) -> list[SimilarName]:
    corpus = number_words(passages)
    frequencies = np.bincount(corpus.words)
    numbers = [number for number in corpus.names if frequencies[number] >= _MIN_MENTIONS]
    if not numbers:
        return []
    information = mutual_information(corpus.words, np.array(numbers))
    names = [corpus.names[number] for number in numbers]
    return [SimilarName(names[one], names[other], round(score, 4)) for one, other, score in _best(information)]


def number_words(passages: Iterable[Passage]) -> Corpus:
    numbers: dict[str, int] = defaultdict(count(1).__next__)
    spellings: dict[int, Counter[str]] = defaultdict(Counter)
    words = array("i", [0] * WINDOW)
    for passage in passages:
        end = 0
        for mention in passage.mentions:
            words.extend(map(numbers.__getitem__, _WORD.findall(passage.text[end : mention.start].lower())))
            words.append(numbers[f"<{name_key(mention.text)}>"])
            spellings[words[-1]][mention.text] += 1
            end = mention.end
        words.extend(map(numbers.__getitem__, _WORD.findall(passage.text[end:].lower())))
        words.extend([0] * WINDOW)
    return Corpus(np.asarray(words), {number: found.most_common(1)[0][0] for number, found in spellings.items()})


def mutual_information(words: NDArray[np.int32], terms: NDArray[np.int64]) -> csr_array:
    """A row for each term t: I(w, t) for every word w, and then I(t, w). Negative values count as none."""
    frequencies = np.bincount(words).astype(np.float64)
    row_of_word = np.full(len(frequencies), -1, np.int32)
    row_of_word[terms] = np.arange(len(terms))
    places = np.flatnonzero(row_of_word[words] >= 0)
    counts = csr_array((len(terms), 2 * len(frequencies)))
    for offset in (*range(-WINDOW, 0), *range(1, WINDOW + 1)):
        inside = places[words[places + offset] > 0]
        cells = (row_of_word[words[inside]], words[inside + offset] + len(frequencies) * (offset > 0))
        counts += coo_array((np.ones(len(inside)), cells), shape=counts.shape)
    joint = counts.tocoo()
    chance = frequencies[terms[joint.row]] * frequencies[joint.col % len(frequencies)]
    joint.data = np.log2(frequencies[1:].sum() / WINDOW * joint.data / chance).clip(0).astype(np.float32)
    joint.eliminate_zeros()
    return joint.tocsr()


def similarities(information: csr_array, ones: NDArray[np.int64], others: NDArray[np.int64]) -> NDArray[np.float32]:
    """The paper's Sim for pairs of rows: the sum of the minima over the sum of the maxima."""
    minima, totals = information[ones].minimum(information[others]).sum(axis=1), information.sum(axis=1)
    scores: NDArray[np.float32] = minima / (totals[ones] + totals[others] - minima)
    return scores


def _best(information: csr_array) -> Iterator[tuple[int, int, float]]:
    telling = information[:, np.flatnonzero(information.count_nonzero(axis=0) <= _MAX_NAMES_NEAR_WORD)].sqrt()
    totals = information.sum(axis=1)
    for first in range(0, information.shape[0], _BLOCK):
        overlap = (telling[first : first + _BLOCK] @ telling.T).tocoo()
        is_other = overlap.row + first != overlap.col
        ones, others = overlap.row[is_other] + first, overlap.col[is_other]
        likely = _top(ones, overlap.data[is_other] / (totals[ones] + totals[others]), _CANDIDATES)
        ones, others = ones[likely], others[likely]
        scores = similarities(information, ones, others)
        best = _top(ones, scores, TOP)
        yield from zip(ones[best].tolist(), others[best].tolist(), scores[best].tolist(), strict=True)


def _top(groups: NDArray[np.int64], scores: NDArray[np.float32], number: int) -> NDArray[np.int64]:
    """The places of each group's best scores, which lie between 0 and 1."""
    order = np.argsort(2.0 * groups - scores, kind="stable")
    return order[np.arange(len(order)) - np.searchsorted(groups[order], groups[order]) < number]
