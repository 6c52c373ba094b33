"""Each export is read back by its format's own library, where there is one."""

import csv
import io
import json
import re

import bioc.biocxml
import pytest
from sssom.parsers import parse_sssom_table
from sssom.validators import validate

from tests.support import library
from tests.support.command import error_line, genonym, rows


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exports")
    genonym("run", library.write_library(folder), cwd=folder)
    genonym("names", "add", "ZVP3", "KRAS", "--reason", "=cmd()", cwd=folder)
    return folder


@pytest.fixture
def export(folder):
    return lambda *arguments: genonym("export", *arguments, cwd=folder).stdout


def test_csv_has_no_formula_and_says_all_of_a_pair(export):
    (row,) = csv.DictReader(
        io.StringIO(export("pairs", "--format", "csv", "--reviewed", "accepted").removeprefix("\ufeff"))
    )
    assert [row[column] for column in ("new_name", "symbol", "species", "articles", "reason", "sentence")] == [
        *("ZVP3", "KRAS", "human", library.HOSTILE, "'=cmd()", f"'{library.HOSTILE_TITLE}")
    ]
    assert re.fullmatch(r"\d{4}-\d\d-\d\d", row["reference_date"])


@pytest.mark.parametrize(
    ("filters", "documents"),
    [
        (["--status", "novel", "--reviewed", "unreviewed", "--species", "human"], {library.BRAF, "107"}),
        (["--species", "mouse"], set()),
        (["--since", "2999-01-01"], set()),
    ],
)
def test_filters(export, filters, documents):
    assert {row["doc_id"] for row in rows(export("evidence", *filters))} == documents


def test_sssom_is_valid(export, folder):
    export("pairs", "--format", "sssom", "--status", "novel", "-o", "names.sssom.tsv")
    mappings = parse_sssom_table(folder / "names.sssom.tsv")
    validate(mappings)
    assert sorted(mappings.df[["subject_id", "object_label", "mapping_justification"]].itertuples(index=False)) == [
        ("NCBIGene:1956", "QRX7", "semapv:CompositeMatching"),
        ("NCBIGene:3845", "ZVP3", "semapv:ManualMappingCuration"),
        ("NCBIGene:673", "QRX7", "semapv:CompositeMatching"),
    ]


def test_no_name_joins_two_genes_in_a_synonym_list(export):
    lines = [line for line in export("pairs", "--format", "solr", "--all-genes").splitlines() if line[0] != "#"]
    rules = {rule[0]: rule for rule in (re.split(r"(?<!\\), ", line) for line in lines)}
    words = [{tuple(re.findall(r"[^\W_]+", name.lower())) for name in rule} for rule in rules.values()]
    assert sum(map(len, words)) == len(set().union(*words)) and len(rules) > 20_000
    assert "ZVP3" in rules["KRAS"] and "QRX7" not in rules["BRAF"] and "AR" not in rules["AREG"]
    assert r"B-Raf proto-oncogene\, serine/threonine kinase" in rules["BRAF"]
    found = {
        rule["id"]: rule["synonyms"]
        for rule in json.loads(export("pairs", "--format", "elasticsearch"))["synonyms_set"]
    }
    assert found["gene-3845"] == ", ".join(rules["KRAS"])


def test_a_list_that_elasticsearch_would_not_take_is_refused(folder):
    refusal = error_line("export", "pairs", "--format", "elasticsearch", "--all-genes", "-o", "set.json", cwd=folder)
    assert "10,000" in refusal and "solr" in refusal and not (folder / "set.json").exists()


def test_a_synonym_list_has_no_subscript_for_lucene_to_drop(tmp_path):
    genonym("run", library.write_library(tmp_path), cwd=tmp_path)
    genonym("names", "add", "QZT₂ receptor", "KRAS", cwd=tmp_path)
    assert "QZT2 receptor" in genonym("export", "pairs", "--format", "solr", "--all-genes", cwd=tmp_path).stdout


def test_stored_annotations_equal_those_of_annotate(export, folder):
    bioc.validate(collection := bioc.biocxml.loads(export("annotations", "--format", "bioc", "--status", "novel")))
    assert [document.id for document in collection.documents] == [library.BRAF, library.HOSTILE, "107"]
    assert export("annotations") == genonym("annotate", "library.jsonl", cwd=folder).stdout


def test_every_gene_model_reports_its_figures(export):
    (model,) = [row for row in rows(export("models")) if row["symbol"] == "AR"]
    assert int(model["positives"]) > 20 and float(model["f_measure"]) > 0.7 and float(model["threshold"]) > 0
