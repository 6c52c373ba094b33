"""Floors a little below the measured figures, so that a change which loses accuracy is noticed."""

import json

import pytest

from benchmarks.day_file import day_file
from genonym.corpora import read_corpus, read_texts
from genonym.passage import Passage
from tests.support.command import genonym, rows


@pytest.mark.parametrize(("name", "floor"), [("aliases", 0.66), ("new_names", 0.8)])
def test_pairs(shared, name, floor):
    gold = shared / "data/dev" / name
    assert json.loads(genonym("evaluate", "pairs", f"{gold}.pubtator.gz", f"{gold}.tsv").stdout)["f1"] >= floor


def test_links_and_senses_with_the_starter(shared, tmp_path):
    corpora = [shared / f"data/dev/{name}.pubtator.gz" for name in ("bc2gn", "senses")]
    links, senses = map(json.loads, genonym("evaluate", "links", *corpora, "--plots", tmp_path).stdout.splitlines())
    assert links["f1"] >= 0.71 and senses["f1"] >= 0.79 and senses["non_gene_rejected"] >= 0.9
    table = rows((tmp_path / "table-2.tsv").read_text())
    assert all(int(row["tp"]) + int(row["fn"]) == int(row["validation_g"]) for row in table) and len(table) > 20
    assert (tmp_path / "gene-models.png").stat().st_size


def test_gate_keeps_articles_with_a_linked_gene(annotator, shared):
    corpora = (read_corpus(shared / f"data/dev/{name}.pubtator.gz") for name in ("bc2gn", "biored", "nlm_gene"))
    linked = [e.document for corpus in corpora for e in corpus if any(label.gene_ids for label in e.labels)]
    assert sum(annotator.stages.gate.passes(Passage(document, ())) for document in linked) >= 0.99 * len(linked)


def test_gate_rejects_much_of_a_day(annotator):
    documents = read_texts([day_file()])
    rejected = sum(not annotator.stages.gate.passes(Passage(document, ())) for document in documents)
    assert rejected >= 0.4 * len(documents)
