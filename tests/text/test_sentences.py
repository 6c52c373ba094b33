from hypothesis import given
from hypothesis import strategies as st

from genonym.records import Document
from genonym.text.sentences import MAX_SENTENCE_LENGTH, Sentences


def sentence_with(word, document):
    start = document.text.index(word)
    return document.text[slice(*Sentences(document).span(start, start + len(word)))]


def test_title_is_a_sentence_without_a_full_stop():
    document = Document("1", "A title", "First one. p53 came next (Li et al. 2020), e.g. In E. coli. Last.")
    assert sentence_with("title", document) == "A title"
    assert sentence_with("First", document) == "First one."
    assert sentence_with("2020", document) == "p53 came next (Li et al. 2020), e.g. In E. coli."


def test_text_without_stops_gives_a_bounded_sentence():
    document = Document("1", "word " * 5000 + "TP53" + " word" * 5000)
    assert len(sentence_with("TP53", document)) <= MAX_SENTENCE_LENGTH + len("TP53")


@given(st.text("aB. \n(", max_size=30), st.text("aB. \n(", max_size=30))
def test_sentence_holds_its_span(before, after):
    assert "TP53" in sentence_with("TP53", Document("1", f"{before}TP53{after}"))
