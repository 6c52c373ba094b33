import re
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from genonym.tagging.decoding import decode

TAGS = "OBIES"


def scores(*tokens):
    return np.array([[token.get(tag, 0.0) for tag in TAGS] + [0.0] for token in tokens], np.float32)


def spans(decoded):
    return [(span.first, span.last) for span in decoded]


def test_ill_formed_best_tags_become_a_well_formed_name():
    decoded = decode(scores({"I": 0.6, "B": 0.39, "O": 0.01}, {"E": 0.9, "O": 0.1}), ["protein", "kinase"])
    assert spans(decoded) == [(0, 1)]


def test_names_keep_brackets_whole():
    tokens = {"B": 0.7, "S": 0.29, "O": 0.01}, {"I": 0.7, "O": 0.3}, {"E": 0.7, "S": 0.29, "O": 0.01}
    assert spans(decode(scores(*tokens), ["TNF", "(", "TNFA"])) == [(0, 0), (2, 2)]


def test_doubtful_occurrence_follows_the_others():
    sure, doubtful, gap = {"S": 0.99, "O": 0.01}, {"S": 0.45, "O": 0.55}, {"O": 1.0}
    assert spans(decode(scores(sure, gap, doubtful), ["Brat", "and", "Brat"])) == [(0, 0), (2, 2)]
    assert spans(decode(scores(sure, gap, doubtful), ["Brat", "and", "Mad"])) == [(0, 0)]


@given(st.integers(0, 10_000))
def test_probabilities_equal_a_count_over_all_taggings(seed):
    table = np.random.default_rng(seed).dirichlet([0.5] * 5, size=4) * 0.9 + 0.02
    weights = {
        "".join(tags): np.prod([row[TAGS.index(tag)] for row, tag in zip(table, tags, strict=True)])
        for tags in product(TAGS, repeat=4)
        if re.fullmatch("(O|S|BI*E)*", "".join(tags))
    }
    decoded = decode(np.column_stack((table, np.zeros(4))).astype(np.float32), list("abcd"))
    for first, last, probability, _ in decoded:
        holding = sum(w for tags, w in weights.items() if re.fullmatch("S|BI*E", tags[first : last + 1]))
        assert probability == pytest.approx(holding / sum(weights.values()), abs=1e-3)
    assert all(earlier.last < later.first for earlier, later in pairwise(decoded))
