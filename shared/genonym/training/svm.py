"""The SVM's learning half: separates the contexts of positive seeds from those of negative ones."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence

from sklearn.feature_extraction import DictVectorizer
from sklearn.svm import SVC

from genonym.corpora import NamePair
from genonym.extractors.contexts import Context, Vector, context_vector
from genonym.extractors.svm import SvmModel
from genonym.training.seeds import Occurrence
from genonym.training.snowball import NEGATIVE_WEIGHT

# The number of support vectors, and with it the cost of every later document, grows with these.
_SAMPLE_SIZES = {True: 1000, False: 1500}
_MIN_TERM_COUNT = 5
_GAMMA = 0.7
_PENALTY = 1.0


def learn_svm(occurrences: Sequence[Occurrence], seed: int, *, per_pair: int | None) -> SvmModel | None:
    """None without seeds of both kinds. A limit of contexts `per_pair` keeps famous pairs from filling the sample."""
    vectors: list[Vector] = []
    labels: list[bool] = []
    for label, size in _SAMPLE_SIZES.items():
        by_pair: dict[NamePair, list[Context]] = defaultdict(list)
        for occurrence in occurrences:
            if occurrence.is_synonym is label:
                by_pair[occurrence.pair].append(occurrence.context)
        contexts = [context for found in by_pair.values() for context in found[:per_pair]]
        if not contexts:
            return None
        sample = random.Random(seed).sample(contexts, min(size, len(contexts)))
        vectors += map(context_vector, sample)
        labels += [label] * len(sample)
    counts = Counter(term for vector in vectors for term in vector)
    vectors = [
        {t: round(weight, 3) for t, weight in vector.items() if counts[t] >= _MIN_TERM_COUNT} for vector in vectors
    ]
    if not any(vectors):
        return None
    matrix = DictVectorizer().fit_transform(vectors)
    matrix.indices, matrix.indptr = matrix.indices.astype("int32"), matrix.indptr.astype("int32")
    machine = SVC(C=_PENALTY, gamma=_GAMMA, class_weight={False: NEGATIVE_WEIGHT, True: 1.0}).fit(matrix, labels)
    return SvmModel(
        support_vectors=[vectors[index] for index in machine.support_],
        coefficients=machine.dual_coef_.toarray()[0].round(5).tolist(),
        intercept=round(float(machine.intercept_[0]), 5),
        gamma=_GAMMA,
    )
