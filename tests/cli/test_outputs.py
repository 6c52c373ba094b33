import gzip
import json
import os

import bioc.biocxml
import pytest

from tests.support.articles import ALIAS_SENTENCE, invented_articles, write_jsonl
from tests.support.command import error_line, genonym, rows

TITLE = "🧬 TGF‐β1 & <TP53>\tin\nhuman cells\x0b."
TEXT = f"{TITLE} {ALIAS_SENTENCE}"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("outputs")
    articles = [
        {"id": "=1+1", "title": TITLE, "abstract": ALIAS_SENTENCE},
        {"id": "2", "title": "=We saw that human KRAS/ZVP4 was mutated."},
    ]
    genonym("run", write_jsonl(folder / "in.jsonl", articles), cwd=folder)
    return folder


@pytest.fixture(scope="module")
def expected(annotator):
    mentions = annotator.annotate(TEXT).mentions
    assert {"TGF‐β1", "BRAF", "QRX7"} <= {mention.text for mention in mentions}
    return [(mention.start, mention.end, mention.text) for mention in mentions]


def test_pubtator_offsets_hold_in_the_text_as_written(folder, expected):
    title, abstract, *lines = genonym("annotate", "in.jsonl", cwd=folder).stdout.split("\n\n")[0].splitlines()
    text = f"{title.split('|', 2)[2]} {abstract.split('|', 2)[2]}"
    cells = [line.split("\t") for line in lines]
    assert [(int(start), int(end), text[int(start) : int(end)]) for _, start, end, *_ in cells] == expected
    assert ["BRAF", "Gene", "673"] in [row[3:] for row in cells]


def test_bioc_is_read_by_the_bioc_library(folder, expected):
    collection = bioc.biocxml.loads(genonym("annotate", "in.jsonl", "--format", "bioc", cwd=folder).stdout)
    bioc.validate(collection)
    notes = [note for passage in collection.documents[0].passages for note in passage.annotations]
    assert [(note.total_span.offset, note.total_span.end, note.text) for note in notes] == expected


def test_standard_input_to_compressed_json_lines_with_settings_from_the_environment(tmp_path, expected):
    environment = os.environ | {"GENONYM_FORMAT": "jsonl", "GENONYM_OUTPUT": str(tmp_path / "out.jsonl.gz")}
    genonym("annotate", "-", input=TEXT, env=environment)
    fields = json.loads(gzip.decompress((tmp_path / "out.jsonl.gz").read_bytes()))
    assert [(mention["start"], mention["end"], mention["text"]) for mention in fields["mentions"]] == expected
    assert fields["pairs"][0]["new_name"] == "QRX7"


def test_workers_keep_the_order_of_documents(tmp_path):
    source = write_jsonl(tmp_path / "many.jsonl", invented_articles(2500))
    assert genonym("annotate", source, "--workers", 2).stdout == genonym("annotate", source, "--workers", 1).stdout


def test_pairs_table(folder):
    table = genonym("export", "pairs", cwd=folder).stdout
    assert table.startswith(
        "name_a\tname_b\tscore\tstatus\tgene_id\tdocuments\tpatterns\tabbreviations\tsnowball\tsvm\t"
    )
    best = rows(table)[0]
    assert [best[column] for column in ("name_a", "name_b", "status", "gene_id", "documents")] == [
        "BRAF",
        "QRX7",
        "novel",
        "673",
        "1",
    ]
    assert len(rows(table)) > len(rows(genonym("export", "pairs", "--min-score", 0.8, cwd=folder).stdout)) == 1


def test_evidence_spans_its_sentence_and_no_cell_is_a_formula(folder):
    table = genonym("export", "evidence", cwd=folder).stdout
    assert table.startswith("doc_id\tname_a\tname_b\textractor\tscore\tpair_score\tstart\tend\t")
    assert {row["doc_id"] for row in rows(table)} == {"'=1+1", "2"}
    assert not [cell for row in rows(table) for cell in row.values() if cell.startswith("=")]
    lines = genonym("export", "evidence", "--format", "jsonl", "--min-score", 0.8, cwd=folder).stdout.splitlines()
    assert {(row["doc_id"], TEXT[row["start"] : row["end"]]) for row in map(json.loads, lines)} == {
        ("=1+1", ALIAS_SENTENCE)
    }


def test_output_never_replaces_an_input_and_a_failure_keeps_the_old_output(folder):
    assert "would overwrite" in error_line("annotate", "in.jsonl", "-o", "in.jsonl", cwd=folder)
    assert "would overwrite" in error_line("export", "pairs", "-o", folder / "genonym.db", cwd=folder)
    (folder / "old.txt").write_text("old")
    (folder / "bad.xml").write_text("<PubmedArticleSet>")
    assert "bad.xml: malformed XML" in error_line("annotate", "in.jsonl", "bad.xml", "-o", "old.txt", cwd=folder)
    assert (folder / "old.txt").read_text() == "old"


@pytest.mark.parametrize("name", ["b-raf", "qrx-7", "673"])
def test_synonyms_by_listed_name_mined_name_or_id(folder, name):
    output = genonym("synonyms", name, cwd=folder).stdout
    assert "BRAF = QRX7: novel" in output and ALIAS_SENTENCE in output


def test_synonyms_without_a_store(tmp_path):
    assert "NCBI, HGNC: tumor protein p53" in genonym("synonyms", "p53", cwd=tmp_path).stdout
    assert "no human gene" in error_line("synonyms", "'; DROP TABLE pairs", cwd=tmp_path)
