import json
import subprocess
import sys

import pytest

from tests.support.articles import ALIAS_SENTENCE
from tests.support.command import genonym

BRAF = ALIAS_SENTENCE.index("BRAF")


def test_scores_of_a_small_corpus(tmp_path):
    labels = f"1\t{BRAF}\t{BRAF + 4}\tBRAF\tGene\t673\n1\t0\t8\tPatients\tGene\t1\n1\t9\t16\tcarried\tDisease\t2\n"
    (tmp_path / "gold.txt").write_text(f"1|t|{ALIAS_SENTENCE}\n1|a|\n{labels}")
    (tmp_path / "pairs.tsv").write_text("doc_id\tname_a\tname_b\n1\tqrx-7\tBRAF\n1\tA1\tB2\n")
    for task in (["mentions", "gold.txt"], ["links", "gold.txt"], ["pairs", "gold.txt", "pairs.tsv"]):
        scores = json.loads(genonym("evaluate", *task, cwd=tmp_path).stdout)
        assert (scores["gold"], scores["recall"]) == (2, 0.5)


@pytest.mark.parametrize("task", ["mentions", "links"])
def test_agrees_with_the_independent_scorer(shared, tmp_path, task):
    gold = shared / "data/dev/nlm_gene.pubtator.gz"
    genonym("annotate", gold, "-o", tmp_path / "found.pubtator")
    theirs = subprocess.check_output(
        [sys.executable, shared / "tools/score.py", task, gold, tmp_path / "found.pubtator"]
    )
    assert json.loads(genonym("evaluate", task, gold).stdout) == json.loads(theirs) | {"corpus": str(gold)}
