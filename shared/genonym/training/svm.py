"""The SVM's learning half: separates the contexts of positive seeds from those of negative ones."""

import random
from collections import Counter
from collections.abc import Sequence

from sklearn.feature_extraction import DictVectorizer
from sklearn.svm import SVC

from genonym.errors import InputError
from genonym.extractors.svm import SvmModel
from genonym.training.seeds import Occurrence
from genonym.training.snowball import NEGATIVE_WEIGHT

# The number of support vectors, and with it the cost of every later document, grows with these.
_SAMPLE_SIZES = {True: 1500, False: 2000}
_MIN_TERM_COUNT = 5
_GAMMA = 0.7
_PENALTY = 1.0


def learn_svm(occurrences: Sequence[Occurrence], seed: int) -> SvmModel:
    vectors, labels = [], []
    for label, size in _SAMPLE_SIZES.items():
        # One context for each pair: otherwise a few famous pairs would be most of the sample.
        of_label = list({o.pair: o.vector for o in occurrences if o.is_synonym is label}.values())
        if not of_label:
            raise InputError(
                f"the articles hold no {'synonyms' if label else 'different genes'} that the reference lists"
            )
        sample = random.Random(seed).sample(of_label, min(size, len(of_label)))
        vectors += sample
        labels += [label] * len(sample)
    counts = Counter(term for vector in vectors for term in vector)
    vectors = [
        {t: round(weight, 3) for t, weight in vector.items() if counts[t] >= _MIN_TERM_COUNT} for vector in vectors
    ]
    matrix = DictVectorizer().fit_transform(vectors)
    matrix.indices, matrix.indptr = matrix.indices.astype("int32"), matrix.indptr.astype("int32")
    machine = SVC(C=_PENALTY, gamma=_GAMMA, class_weight={False: NEGATIVE_WEIGHT, True: 1.0}).fit(matrix, labels)
    return SvmModel(
        support_vectors=[vectors[index] for index in machine.support_],
        coefficients=machine.dual_coef_.toarray()[0].round(5).tolist(),
        intercept=round(float(machine.intercept_[0]), 5),
        gamma=_GAMMA,
    )
