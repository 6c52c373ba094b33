import pytest
from hypothesis import given
from hypothesis import strategies as st

from genonym.bundle import load_reference
from genonym.corpora import read_corpus
from genonym.evaluation import score_mentions
from genonym.tagging.features import FeatureReader
from genonym.tagging.gate import MIN_LENGTH, Gate
from genonym.tagging.lexicon_marks import ALONE, CLASSES, FIRST, INSIDE, LAST, PLACES, LexiconMarker
from genonym.text.tokens import tokenize
from tests.support.articles import invented_articles
from tests.support.passages import marked


def found(annotator, text):
    return [mention.text for mention in annotator.annotate(text).mentions]


def test_finds_names_that_no_lexicon_lists(annotator):
    assert not annotator.reference.find("QRX7") and not annotator.reference.find("Zorvin-2")
    text = "Knockdown of QRX7 reduced the phosphorylation of Zorvin-2 and its binding to TP53."
    assert found(annotator, text) == ["QRX7", "Zorvin-2", "TP53"]


def test_leaves_other_acronyms_alone(annotator):
    assert found(annotator, "Patients with COVID-19 or COPD had a CT scan and an MRI in the ICU.") == []


def test_long_text_is_tagged_across_its_windows(annotator):
    assert found(annotator, "The kinase CDK4 binds cyclin D1 in cells. " * 700) == ["CDK4", "cyclin D1"] * 700


@given(st.lists(st.one_of(st.text(max_size=6), st.sampled_from(["TP53", " (", ") ", "IL-6", " also known as ", "/"]))))
def test_spans_slice_back_and_never_overlap(annotator, pieces):
    text = "".join(pieces).replace("\0", " ")
    annotation = annotator.annotate(text)
    end = 0
    for mention in annotation.mentions:
        assert end <= mention.start < mention.end and text[mention.start : mention.end] == mention.text
        end = mention.end
    for evidence in annotation.evidence:
        assert (
            evidence.name_a in text[evidence.start : evidence.end]
            and evidence.name_b in text[evidence.start : evidence.end]
        )


def test_batch_changes_no_result(annotator):
    documents = [annotator.annotate(f"{a['title']} {a['abstract']}").document for a in invented_articles(40)]
    assert annotator.stages.process(documents) == [annotator.stages.process([document])[0] for document in documents]


def test_lexicon_marks_ignore_how_a_name_is_split(small_home):
    tokens = tokenize("IL-6, IL6 and (tumor protein p53) or XYZ")
    features = FeatureReader([]).read(tokens.words, tokens.spaced(), LexiconMarker(load_reference(small_home)))
    marked = features.token_marks[:, :PLACES] % CLASSES > 0
    words = {
        place: [w for w, is_marked in zip(tokens.words, marked[:, place], strict=True) if is_marked]
        for place in range(PLACES)
    }
    assert words == {ALONE: ["IL6", "p53"], FIRST: ["IL", "tumor"], INSIDE: ["-", "protein"], LAST: ["6", "p53"]}


def test_gate_passes_short_texts_cues_and_unseen_symbols():
    gate = Gate({"nurses": -5, "kinase": 9, "PM25": 0}, threshold=1)
    filler = "The nurses measured PM25. " * MIN_LENGTH
    assert not gate.passes(marked(filler))
    assert all(
        gate.passes(marked(text))
        for text in ("The nurses.", filler + "A kinase.", filler + "X, known as Y.", filler + "QRX7")
    )


@pytest.mark.parametrize(("corpus", "target"), [("biored", 0.90), ("nlm_gene", 0.91), ("bc2gn", 0.85)])
def test_f1_on_development_sets(annotator, shared, corpus, target):
    entries = read_corpus(shared / f"data/dev/{corpus}.pubtator.gz")
    assert score_mentions([(entry, annotator.annotate(entry.document)) for entry in entries]).f1 >= target
