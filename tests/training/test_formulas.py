"""The papers' formulas, against examples worked out on paper."""

import random
from math import log, log2

import numpy as np
import pytest
from scipy.sparse import csr_array

from genonym.curation import Feedback
from genonym.disambiguation.gene_models import GeneModels
from genonym.disambiguation.ranker import as_row, probabilities
from genonym.evaluation import calibration_error
from genonym.passage import Passage
from genonym.records import Document
from genonym.training.bayes import BayesFitter, break_even, weigh_terms
from genonym.training.disguise import disguised
from genonym.training.gate import select_pools
from genonym.training.gene_models import train_gene_models
from genonym.training.networks import Question, Shape, fit_network
from genonym.training.similarity import find_similar_names, mutual_information, number_words, similarities
from tests.support.passages import marked


def test_mutual_information_tells_left_from_right():
    corpus = number_words([marked("<AB1> binds"), marked("x <AB1> binds"), marked(" ".join(["y"] * 35))])
    (name,) = corpus.names
    row = mutual_information(corpus.words, np.array([name])).toarray()[0].reshape(2, -1)
    # N = 40 and d = 5. "binds" follows both of the name's 2 uses and occurs twice; "x" precedes one and occurs once.
    assert row[1, 2] == pytest.approx(log2(40 / 5 * 2 / (2 * 2))) and row[0, 3] == pytest.approx(log2(40 / 5 / 2))
    assert np.count_nonzero(row) == 2


def test_similarity_is_the_sum_of_minima_over_the_sum_of_maxima():
    information = csr_array([[2.0, 0.0, 1.0], [1.0, 3.0, 1.0]])
    assert similarities(information, np.array([0]), np.array([1])) == pytest.approx([(1 + 0 + 1) / (2 + 3 + 1)])


def test_names_in_like_contexts_are_similar_and_each_keeps_five():
    texts = [f"kinase <AB{n}> phosphorylates" for n in range(7)] + [f"channel <CD{n}> opens" for n in range(2)]
    found = find_similar_names([*map(marked, texts * 3), marked("filler " * 500)])
    assert [(other, score) for name, other, score in found if name == "CD0"] == [("CD1", 1.0)]
    assert [other[:2] for name, other, _ in found if name == "AB0"] == ["AB"] * 5


def test_calibration_error_weighs_each_bin_by_its_size():
    verdicts = [(0.95, True), (0.95, False), (0.95, True), (0.95, True), (0.1, False)]
    assert calibration_error(verdicts) == pytest.approx((4 * 0.2 + 0.1) / 5)


def test_invented_name_keeps_its_shape_and_every_offset():
    document = disguised(Document("1", "Abc-1 and Abc-12", "Abc-1."), {"Abc-1"}, random.Random(1))
    name = document.title[:5]
    assert document.text == f"{name} and Abc-12 {name}." and name != "Abc-1" and name.istitle() and name[3] == "-"


def test_gate_pools_follow_the_papers_keywords_and_proportions():
    filler = "The nurses rested. " * 30
    texts = [f"A gene. {filler}"] * 9 + [filler] * 10 + [f"A kinase. {filler}", "Too short."]
    on_genes, others = select_pools([Passage(Document("1", text), ()) for text in texts], seed=0)
    assert ({p.text for p in on_genes}, len(on_genes), {p.text for p in others}, len(others)) == (
        {texts[0]},
        4,
        {filler},
        10,
    )


def test_term_weight_is_a_smoothed_log_likelihood_ratio():
    (weight,) = weigh_terms(np.array([3.0]), 4, np.array([1.0]), 100, np.array([0.01]))
    elsewhere = (1 + 100 * 0.01) / (100 + 100)
    assert weight == pytest.approx(log((0.2 * 3 / 4 + 0.8 * elsewhere) / elsewhere) - log(0.8))


def test_break_even_lets_as_many_pass_as_are_positive():
    assert break_even(np.array([9.0, 8.0, 2.0, 7.0]), np.array([6.0, 4.0])) == (0.75, 5.0)


def test_leave_one_out_gives_no_credit_for_a_texts_own_words():
    def f_measure(*positives):
        texts = [np.array(terms, np.uint16) for terms in (*positives, [8], [9])]
        return BayesFitter(np.full(10, 0.01)).fit(texts[:-2], texts[-2:]).quality.f_measure

    assert (f_measure([1], [2]), f_measure([1, 2], [1, 3])) == (0.0, 1.0)


def test_network_learns_to_choose_and_to_abstain():
    good, bad = as_row(1, 0), as_row(0, 1)
    questions = [Question([good, bad], [True, False]), Question([bad], [False])] * 500
    network = fit_network(questions, Shape(width=4, members=2, epochs=100, decay=0.0), seed=0)
    chosen, other = probabilities(network.log_odds([good, bad]))
    assert chosen > 0.9 and other < 0.05


@pytest.fixture
def train(annotator):
    def trained(texts, **options):
        stages = annotator.stages
        passages = [Passage(Document(doc_id, (p := marked(text)).text), p.mentions) for doc_id, text in texts.items()]
        return GeneModels.from_bytes(train_gene_models(passages, stages.reference, stages.candidates, **options))

    return trained


def test_training_texts_come_from_gene2pubmed_names_definitions_and_feedback(annotator, train):
    linked = annotator.reference.pmids(annotator.reference.gene(374))[-1]
    texts = {str(linked): "No name.", "a": "<AREG> rose.", "b": "<Amphiregulin> (<AR>) rose.", "c": "<AR> rose."}
    texts |= {f"s{n}": "Sperm undergo an acrosome reaction (AR)." for n in range(3)}
    texts |= {"d": "More <amphiregulin> was made."}

    def size(models):
        return models.quality(models.rows[374]).positives

    plain = train(texts)
    assert size(plain) == 3 and ("acrosome reaction", 0, 3) in [sense[:3] for sense in plain.senses("AR")]
    assert size(train(texts, feedback=[Feedback("c", 374, True)])) == 4
    assert size(train(texts, feedback=[Feedback("d", 374, False)])) == 2


def test_small_store_adds_to_the_shipped_models_without_wiping_them(annotator, train):
    old = annotator.stages.gene_models
    new = train({f"a{n}": "<BRCA1> alters banana ripening and volcanic ash." for n in range(20)}, old=old)

    def score(models, text):
        return models.score(models.rows[672], models.vocabulary.topic(text.encode().split()))

    assert new.rows.keys() == old.rows.keys()
    assert {sense[:3] for sense in new.senses("ER")} == {sense[:3] for sense in old.senses("ER")}
    assert score(new, "ripening ash") > score(old, "ripening ash")
    assert score(new, "breast ovarian brca2") > score(old, "breast ovarian brca2") / 2
