"""`lookup`, `search`, `query`, `review`, `names` and `feedback`."""

import shutil

import pytest
import rispy

from tests.support import library
from tests.support.articles import write_jsonl
from tests.support.command import error_line, genonym, rows


@pytest.fixture(scope="module")
def mined(tmp_path_factory):
    folder = tmp_path_factory.mktemp("asking")
    genonym("run", library.write_library(folder), cwd=folder)
    return folder


@pytest.fixture
def command(mined, tmp_path):
    shutil.copy(mined / "genonym.db", tmp_path)
    return lambda *arguments, **options: genonym(*arguments, cwd=tmp_path, **options)


def test_lookup_says_kind_source_and_outcome(command, tmp_path):
    (tmp_path / "names.txt").write_text("PARK2\nQRX7\nErk\n7157\n=nothing\n")
    table = rows(command("lookup", "AR", "--file", "names.txt", "--format", "tsv").stdout)
    assert [(row["name"], row["outcome"], row["kind"]) for row in table if row["rank"] in ("", "1")] == [
        ("AR", "ambiguous", "approved"),
        ("PARK2", "unique", "previous"),
        ("QRX7", "ambiguous", "mined"),
        ("Erk", "family", "alias"),
        ("7157", "unique", "gene id"),
        ("'=nothing", "none", ""),
    ]
    assert "HGNC" in table[0]["source"]
    assert command(
        "lookup", "-", "--context", "Sperm show the acrosome reaction (AR).", input="AR\n"
    ).stdout.startswith("AR: none")


def test_search_ranks_articles_under_any_name_and_offers_other_meanings(command, tmp_path):
    done = command("search", "AR", "--format", "tsv")
    assert [(row["doc_id"], row["name"]) for row in rows(done.stdout)] == [
        (library.PROSTATE, "AR"),
        (library.WEAK, "NR3C4"),
    ]
    assert "AKR1B1 (231)" in done.stderr
    assert "8878 for SQSTM1" in error_line("search", "p62", cwd=tmp_path)
    command("feedback", library.WEAK, "367", "no")
    assert "No stored article" in command("search", "367", "--from-year", 2020).stdout
    (entry,) = rispy.loads(command("search", "KRAS", "--format", "ris").stdout)
    assert (entry["title"], entry["year"]) == (library.HOSTILE_TITLE, "2022")


def test_query_needs_no_store_and_explains_its_risky_names(tmp_path):
    done = genonym("query", "367", cwd=tmp_path)
    assert '"androgen receptor"[tiab] OR ' in done.stdout and '(("AR"[tiab]) AND ("androgen"[tiab]' in done.stdout
    assert '"KD"' not in done.stdout and "KD is left out: also stands for Kawasaki disease" in done.stderr


def test_decisions_from_the_shell_survive_reprocessing_and_shape_the_lexicon(command, tmp_path):
    assert "2 decisions saved" in command("review", input="r\nu\na well attested\ns\nr\n").stdout
    accepted = rows(command("export", "pairs", "--reviewed", "accepted").stdout)
    assert [row["reason"] for row in accepted] == ["well attested"]
    command("names", "add", "guardian", "TP53")
    command("names", "block", "PTEN")
    command(
        "run", write_jsonl(tmp_path / "new.jsonl", [{"id": "new", "text": "Patients lost the guardian gene and PTEN."}])
    )
    command("reprocess")
    assert rows(command("export", "pairs", "--reviewed", "accepted").stdout) == accepted
    assert "new" in [row["doc_id"] for row in rows(command("search", "TP53", "--format", "tsv").stdout)]
    assert "\tPTEN\t" not in command("export", "annotations").stdout
    assert "PTEN is blocked" in command("names", "undo").stdout and "PTEN" not in command("names", "list").stdout


def test_run_fetches_by_pmid_and_by_query(ncbi, tmp_path):
    ncbi.articles = dict.fromkeys(range(1, 251), ("2001/01/01", library.ARTICLES[2]["title"]))
    (tmp_path / "pubmed.csv").write_text(
        '\ufeffPMID,Title,Citation,First Author\n"7","A, b","c","d"\n"999","e","f","g"\n'
    )
    options = ["--eutils-url", f"{ncbi.url}/eutils", "--workers", 1]
    assert "no article for 1 PMID: 999" in genonym("run", "--pmids", "pubmed.csv", *options, cwd=tmp_path).stderr
    assert "250 documents" in genonym("run", "--query", "BRAF", *options, cwd=tmp_path).stdout
