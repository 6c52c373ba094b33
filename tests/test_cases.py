"""The cases that tools of this kind get wrong, with the shipped models and lexicon."""

import csv

from genonym.corpora import name_pair


def read_cases(shared, name):
    with (shared / "cases" / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", restval=""))


def test_nine_in_ten_synonym_cases(annotator, shared):
    def pairs(cell):
        return {name_pair(*pair.split("=")) for pair in cell.split("; ") if pair}

    cases, failed = read_cases(shared, "synonyms.tsv"), []
    for case in cases:
        found = {name_pair(p.name_a, p.name_b) for p in annotator.annotate(case["text"]).pairs if p.score >= 0.5}
        if pairs(case["synonyms"]) - found or pairs(case["not_synonyms"]) & found:
            failed.append(case["kind"])
    assert len(failed) <= 0.1 * len(cases), failed


def test_every_link_case(annotator, shared):
    def linked(case):
        mentions = annotator.annotate(case["text"]).mentions
        return ",".join(str(gene_id) for m in mentions if m.text == case["name"] for gene_id in m.gene_ids[:1])

    cases = read_cases(shared, "links.tsv")
    assert {case["kind"]: linked(case).partition(",")[0] or "none" for case in cases} == {
        case["kind"]: case["gene_id"] for case in cases
    }
