from dataclasses import replace
from math import log2

import pytest
from sklearn.feature_extraction import DictVectorizer
from sklearn.svm import SVC

from genonym.extractors.contexts import context_vector, find_neighbours, read_context
from genonym.extractors.extraction import readable_contexts
from genonym.extractors.models import Calibration, Profile
from genonym.extractors.snowball import Pattern, Snowball
from genonym.extractors.svm import Svm
from genonym.records import Extractor
from genonym.training.calibration import Finding, JudgedPair, calibrate
from genonym.training.seeds import Occurrence, find_linking_terms
from genonym.training.snowball import carry_vetoes, learn_snowball, pattern_confidence
from genonym.training.svm import learn_svm
from tests.support.passages import marked, names

ALIAS, SPELLED, BINDS = (
    "So <AB1>, also called <CD2>, rose.",
    "So <AB1> spelled otherwise <CD2> rose.",
    "So <AB1> binds <CD2> well.",
)


def find_contexts(passage):
    return [read_context(passage, neighbours) for neighbours in find_neighbours(passage)]


def score(snowball, text):
    pattern, degree = snowball.best_match(vector(text))
    return pattern.confidence * degree


def vector(text):
    (context,) = find_contexts(marked(text))
    return context_vector(context)


def occurrences(text, label, numbers):
    (context,) = find_contexts(marked(text))
    return [Occurrence(frozenset((f"a{n}", f"b{n}")), context, label) for n in numbers]


def test_context_has_left_middle_and_right_within_the_sentence():
    (context,) = find_contexts(marked("It ended. In 12 cells <AB1> (or <CD2>) rose. Then <EF3> fell."))
    assert context[2:] == (("cells", "0", "in"), ("(", "or"), (")", "rose", "."))
    assert sum(weight**2 for weight in context_vector(context).values()) == pytest.approx(1)


@pytest.mark.parametrize(
    "text",
    [
        "The <AB1>/<CD2> complex formed.",
        "Both <CDK4>/<CDK6> rose.",
        "We gave <AB1>, <EF3> and <GH4>, also known as <CD2>.",
        "The antibodies were to <AB1> (<PC61>).",
        "A blocker of activated <STAT6> (<BAS6>).",
    ],
)
def test_relatives_have_no_context(text):
    passage = marked(text)
    assert names(passage, readable_contexts(passage, Profile.DEFAULT, {"(", "/", "known"})) == set()


def test_pattern_confidence_is_the_papers():
    assert pattern_confidence(positive=8, unknown=10, negative=2) == pytest.approx(log2(8) * 8 / (8 + 1 + 4))
    assert pattern_confidence(0, 5, 5) == 0


def test_snowball_scores_confidence_times_match():
    snowball = Snowball([Pattern("1", vector(ALIAS), 0.5), Pattern("2", vector(BINDS), 0.1)])
    assert score(snowball, ALIAS) == pytest.approx(0.5)
    assert score(snowball, ALIAS.replace("So", "Here")) == pytest.approx(0.5 * 0.85)
    assert snowball.best_match(vector("No <AB1> without <CD2> here.")) is None


def test_snowball_bootstraps_a_pattern_that_no_seed_has_and_distrusts_a_negative_one():
    patterns = learn_snowball(
        occurrences(ALIAS, True, range(16))
        + occurrences(ALIAS, None, range(20, 36))
        + occurrences(SPELLED, None, range(20, 36))
        + occurrences(BINDS, True, range(4))
        + occurrences(BINDS, False, range(40, 78))
    )
    scores = [score(Snowball(patterns), text) for text in (ALIAS, SPELLED, BINDS)]
    assert scores == pytest.approx([1, log2(16) / log2(32), log2(4) * 4 / (4 + 2 * 38) / log2(32)], abs=0.001)
    assert patterns[0].name == "so A , also called B ,"


def test_svm_applies_what_scikit_learn_fitted():
    seen = occurrences(ALIAS, True, range(8)) + occurrences(BINDS, False, range(10, 18))
    model = learn_svm(seen, seed=0, per_pair=1)
    vectorizer = DictVectorizer(sparse=False)
    machine = SVC(gamma=model.gamma, class_weight={False: 2, True: 1})
    machine.fit(vectorizer.fit_transform([context_vector(o.context) for o in seen]), [o.is_synonym for o in seen])
    unseen = [vector(text) for text in (ALIAS.replace("rose", "fell"), SPELLED, BINDS)]
    expected = machine.decision_function(vectorizer.transform(unseen))
    assert list(map(Svm(model).decision, unseen)) == pytest.approx(expected, abs=0.01)
    assert Svm(model).decision(unseen[0]) > 0 > Svm(model).decision(unseen[2])


def test_untagged_symbols_and_halves_of_a_mention_have_contexts_too():
    passage = marked("Both <AB1>/QRX7 and <p27(Kip1)> rose.")
    assert {("AB1", "QRX7"), ("p27", "Kip1")} <= names(passage, find_neighbours(passage))


def test_linking_terms_are_those_between_synonyms():
    seen = (
        occurrences(ALIAS, True, range(8))
        + occurrences(BINDS, True, range(4))
        + occurrences(BINDS, False, range(10, 99))
    )
    terms = set(find_linking_terms(seen))
    assert {"also", "called"} < terms and "binds" not in terms


def test_veto_passes_to_the_pattern_that_is_learned_in_its_place():
    old = [Pattern("a", vector(ALIAS), 1.0, vetoed=True), Pattern("b", vector(SPELLED), 0.5, vetoed=True)]
    new = [Pattern("c", vector(ALIAS.replace("So", "Here")), 1.0), Pattern("d", vector(BINDS), 0.2)]
    assert carry_vetoes(new, old) == [replace(new[0], vetoed=True), new[1], old[1]]


def judged(clue, share):
    findings = [Finding((name, ""), 0.5, [name, clue]) for name in (Extractor.SNOWBALL, Extractor.SVM)]
    return [JudgedPair(number < 2000 * share, findings) for number in range(2000)]


def combined(calibration, clue):
    parts = [calibration.score(name, 0.5, calibration.weigh([name, clue])) for name in ("snowball", "svm")]
    return 1 - (1 - parts[0]) * (1 - parts[1])


def test_extractors_that_always_agree_share_the_precision_of_their_clue():
    fitted = calibrate(judged("gene", 0.7) + judged("pathway", 0.1))
    assert [combined(fitted, clue) for clue in ("gene", "pathway")] == pytest.approx([0.7, 0.1], abs=0.02)


def test_recalibration_keeps_the_weights_of_clues():
    fitted = calibrate(judged("gene", 0.9), Calibration({"gene": -1.0}, {}))
    assert fitted.weights["gene"] == -1.0 and combined(fitted, "gene") == pytest.approx(0.9, abs=0.02)
