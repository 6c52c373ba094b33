import pytest
from hypothesis import given
from hypothesis import strategies as st

from genonym.combiner import combine
from genonym.records import Extractor

FINDINGS = st.lists(st.tuples(st.sampled_from(Extractor), st.sampled_from("123"), st.floats(0.05, 1)), min_size=1)


def test_worked_example():
    score = combine(
        [
            (Extractor.SNOWBALL, "1", 0.5),
            (Extractor.SNOWBALL, "1", 0.3),
            (Extractor.SNOWBALL, "2", 0.2),
            (Extractor.PATTERNS, "formerly", 0.7),
            (Extractor.PATTERNS, "termed", 0.4),
        ]
    )
    assert score.by_extractor == {Extractor.SNOWBALL: pytest.approx(1 - 0.5 * 0.8), Extractor.PATTERNS: 0.7}
    assert score.combined == pytest.approx(1 - 0.4 * 0.3)


@given(FINDINGS, st.randoms())
def test_order_and_repetition_change_nothing(findings, draw):
    assert combine(draw.sample(findings * 2, 2 * len(findings))) == combine(findings)


@given(FINDINGS, FINDINGS)
def test_more_evidence_never_lowers_a_score(findings, more):
    assert combine(findings).combined <= combine(findings + more).combined <= 1
