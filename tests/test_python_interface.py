from concurrent.futures import ThreadPoolExecutor

import pytest

from genonym import Document, GenonymError
from genonym.readers.limits import MAX_TEXT_LENGTH
from genonym.records import Failure
from genonym.stages import isolating_failures
from tests.support.articles import ALIAS_SENTENCE, invented_articles


def test_annotation_has_mentions_genes_and_pairs(annotator):
    annotation = annotator.annotate(ALIAS_SENTENCE)
    assert [gene.symbol for gene in annotation.genes] == ["BRAF", "MAP2K1"]
    pair = annotation.pairs[0]
    assert (pair.name_a, pair.name_b, pair.status, pair.gene_id, pair.new_name) == (
        "BRAF",
        "QRX7",
        "novel",
        673,
        "QRX7",
    )
    assert pair.score > 0.9


def test_listed_pair_scores_no_higher_than_a_new_one(annotator):
    new, listed = (annotator.annotate(ALIAS_SENTENCE.replace("QRX7", name)).pairs[0] for name in ("QRX7", "RAFB1"))
    assert (listed.status, listed.score) == ("known", new.score)


def test_many_texts_lazily_and_threads_agree(annotator):
    texts = [article["abstract"] for article in invented_articles(60)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(annotator.annotate, texts)) == list(annotator.annotate_many(iter(texts)))


def test_retracted_document_has_mentions_but_no_pairs(annotator):
    annotation = annotator.annotate(Document("1", ALIAS_SENTENCE, retracted=True))
    assert annotation.mentions and not annotation.pairs


def test_misuse_is_refused(annotator):
    with pytest.raises(GenonymError, match="longer than"):
        annotator.annotate("a" * (MAX_TEXT_LENGTH + 1))
    with pytest.raises(TypeError):
        annotator.annotate(b"TP53")
    with pytest.raises(TypeError):
        annotator.annotate_many("TP53")


def test_one_failure_leaves_the_rest_of_its_batch():
    outcomes = isolating_failures(lambda numbers: [6 // number for number in numbers], [1, 0, 2])
    assert outcomes[::2] == [6, 3]
    assert isinstance(outcomes[1], Failure) and "ZeroDivisionError" in outcomes[1].reason


@pytest.mark.parametrize("space", ["\n", "\xa0", "\u2009"])
def test_other_white_space_gives_the_same_pairs(annotator, space):
    assert annotator.annotate(ALIAS_SENTENCE.replace(" ", space)).pairs == annotator.annotate(ALIAS_SENTENCE).pairs
