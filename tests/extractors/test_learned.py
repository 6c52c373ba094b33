from math import log2

import pytest
from sklearn.feature_extraction import DictVectorizer
from sklearn.svm import SVC

from genonym.extractors.contexts import context_vector, find_contexts
from genonym.extractors.snowball import Pattern, Snowball
from genonym.extractors.svm import Svm
from genonym.records import Extractor
from genonym.training.calibration import JudgedPair, calibrate
from genonym.training.seeds import Occurrence, find_linking_terms
from genonym.training.snowball import learn_snowball, pattern_confidence
from genonym.training.svm import learn_svm
from tests.support.passages import marked, names

ALIAS, SPELLED, BINDS = (
    "So <AB1>, also called <CD2>, rose.",
    "So <AB1> spelled otherwise <CD2> rose.",
    "So <AB1> binds <CD2> well.",
)


def vector(text):
    (context,) = find_contexts(marked(text))
    return context_vector(context)


def occurrences(text, label, numbers):
    (context,) = find_contexts(marked(text))
    return [Occurrence(frozenset((f"a{n}", f"b{n}")), context.middle, context_vector(context), label) for n in numbers]


def test_context_has_left_middle_and_right_within_the_sentence():
    (context,) = find_contexts(marked("It ended. In 12 cells <AB1> (or <CD2>) rose. Then <EF3> fell."))
    assert context[2:] == (("cells", "0", "in"), ("(", "or"), (")", "rose", "."))
    assert sum(weight**2 for weight in context_vector(context).values()) == pytest.approx(1)


@pytest.mark.parametrize(
    "text",
    [
        "The <AB1>/<CD2> complex formed.",
        "Both <CDK4>/<CDK6> rose.",
        "A {demethylase} (<CD2>) rose.",
        "The <AB1> (<CD2> enzymes) rose.",
        "A blocker of activated <STAT6> (<BAS6>).",
    ],
)
def test_relatives_have_no_context(text):
    passage = marked(text)
    assert names(passage, find_contexts(passage)) == set()


def test_pattern_confidence_is_the_papers():
    assert pattern_confidence(positive=8, unknown=10, negative=2) == pytest.approx(log2(8) * 8 / (8 + 1 + 4))
    assert pattern_confidence(0, 5, 5) == 0


def test_snowball_scores_confidence_times_match():
    snowball = Snowball([Pattern("1", vector(ALIAS), 0.5), Pattern("2", vector(BINDS), 0.1)])
    assert snowball.score(vector(ALIAS)) == ("1", pytest.approx(0.5))
    assert snowball.score(vector(ALIAS.replace("So", "Here"))) == ("1", pytest.approx(0.5 * 0.85))
    assert snowball.score(vector("No <AB1> without <CD2> here.")) is None


def test_snowball_bootstraps_a_pattern_that_no_seed_has_and_distrusts_a_negative_one():
    patterns = learn_snowball(
        occurrences(ALIAS, True, range(16))
        + occurrences(ALIAS, None, range(20, 36))
        + occurrences(SPELLED, None, range(20, 36))
        + occurrences(BINDS, True, range(4))
        + occurrences(BINDS, False, range(40, 78))
    )
    scores = [Snowball(patterns).score(vector(text))[1] for text in (ALIAS, SPELLED, BINDS)]
    assert scores == pytest.approx([1, log2(16) / log2(32), log2(4) * 4 / (4 + 2 * 38) / log2(32)], abs=0.001)


def test_svm_applies_what_scikit_learn_fitted():
    seen = occurrences(ALIAS, True, range(8)) + occurrences(BINDS, False, range(10, 18))
    model = learn_svm(seen, seed=0)
    vectorizer = DictVectorizer(sparse=False)
    machine = SVC(gamma=model.gamma, class_weight={False: 2, True: 1})
    machine.fit(vectorizer.fit_transform([o.vector for o in seen]), [o.is_synonym for o in seen])
    unseen = [vector(text) for text in (ALIAS.replace("rose", "fell"), SPELLED, BINDS)]
    expected = machine.decision_function(vectorizer.transform(unseen))
    assert list(map(Svm(model).decision, unseen)) == pytest.approx(expected, abs=0.01)
    assert Svm(model).score(unseen[0]) and not Svm(model).score(unseen[2])


def test_linking_terms_are_those_between_synonyms():
    seen = (
        occurrences(ALIAS, True, range(8))
        + occurrences(BINDS, True, range(4))
        + occurrences(BINDS, False, range(10, 99))
    )
    assert find_linking_terms(seen) == [",", "also", "called"]


def test_two_extractors_that_always_agree_share_one_precision():
    scores = {Extractor.SNOWBALL: 0.9, Extractor.SVM: 0.5}
    fitted = calibrate([JudgedPair(number % 10 < 7, False, scores) for number in range(1000)])
    snowball, svm = (fitted[name].apply(score, different_genes=False) for name, score in scores.items())
    assert 1 - (1 - snowball) * (1 - svm) == pytest.approx(0.7, abs=0.01)
