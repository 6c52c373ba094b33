"""Learns the gate from articles in which the teachers have marked the names."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from genonym.tagging.gate import DECISIVE, MIN_LENGTH, SYMBOL, Gate
from genonym.text.tokens import rough_words

OPEN_GATE = {"weights": {}, "threshold": 0}

_MAX_LOST_SHARE = 0.005
_MIN_ARTICLES = 1000
_HELD_OUT_STEP = 5
_MIN_WORD_ARTICLES = 3
_SURE_NAME_SHARE = 0.7
_SCALE = 100
_MIN_WEIGHT = 2


class MarkedText(NamedTuple):
    """`names` holds the words that are a gene or family name in this text, alone or with others."""

    text: str
    names: frozenset[str]


def train_gate(articles: Sequence[MarkedText]) -> dict[str, Any]:
    """The arguments of a `Gate`. With too few articles to measure its losses, the gate stays open."""
    articles = [article for article in articles if len(article.text) >= MIN_LENGTH]
    with_genes = sum(bool(article.names) for article in articles)
    if min(with_genes, len(articles) - with_genes) < _MIN_ARTICLES:
        return OPEN_GATE
    weights = _weigh_words([article for number, article in enumerate(articles) if number % _HELD_OUT_STEP])
    gate = Gate(weights, 0)
    scores = sorted(gate.score(article.text) for article in articles[::_HELD_OUT_STEP] if article.names)
    return {"weights": weights, "threshold": min(scores[int(_MAX_LOST_SHARE * len(scores))], DECISIVE // 2)}


def _weigh_words(articles: Sequence[MarkedText]) -> dict[str, int]:
    vectorizer = CountVectorizer(analyzer=_distinct_words, min_df=_MIN_WORD_ARTICLES)
    matrix = vectorizer.fit_transform([article.text for article in articles])
    model = LogisticRegression(C=0.1, solver="liblinear", random_state=0)
    model.fit(matrix, [bool(article.names) for article in articles])
    as_name = Counter(word for article in articles for word in article.names)
    weights = {}
    words = vectorizer.get_feature_names_out().tolist()
    for word, seen, coefficient in zip(words, matrix.sum(axis=0).tolist()[0], model.coef_[0].tolist(), strict=True):
        weight = DECISIVE if as_name[word] >= _SURE_NAME_SHARE * seen else round(_SCALE * coefficient)
        if abs(weight) >= _MIN_WEIGHT or SYMBOL.fullmatch(word.encode()):
            weights[word] = weight
    return weights


def _distinct_words(text: str) -> list[str]:
    return [word.decode() for word in dict.fromkeys(rough_words(text))]
