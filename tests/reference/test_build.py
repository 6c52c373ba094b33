import csv
import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from genonym.bundle import load_reference
from genonym.errors import InputError
from genonym.home import SHIPPED
from genonym.reference import NameKind, NameSource
from genonym.reference.arrays import hash_key, hash_shift
from genonym.reference.build import build_reference
from tests.support import gene_files

HUMAN_FILE = "Homo_sapiens.gene_info"


@pytest.fixture(scope="module")
def reference(small_home):
    return load_reference(small_home)


def listing(reference):
    return [(gene, reference.names(gene)) for gene in reference.genes()]


def test_names_are_merged_by_gene_id_with_their_sources(reference):
    assert {name.text: (name.kind, name.sources) for name in reference.names(reference.gene(5594))} == {
        "MAPK1": (NameKind.SYMBOL, NameSource.NCBI | NameSource.HGNC),
        "mitogen-activated protein kinase 1": (NameKind.FULL_NAME, NameSource.NCBI | NameSource.HGNC),
        "PRKM1": (NameKind.PREVIOUS, NameSource.HGNC),
        "ERK2": (NameKind.ALIAS, NameSource.NCBI | NameSource.HGNC),
        "ERK": (NameKind.ALIAS, NameSource.NCBI),
        "p42mapk": (NameKind.DESIGNATION, NameSource.FAMPLEX),
    }


def test_authority_gives_the_symbol_and_placeholders_are_left_out(reference):
    assert reference.gene(4513).symbol == "MT-CO2"
    assert [name.owner.id for name in reference.find("cox-2")] == [4513]
    assert not reference.find("NEWENTRY")
    assert reference.date == "2026-01-05"


def test_articles_summaries_homologs_and_families(reference):
    p53 = reference.gene(7157)
    assert (p53.articles, reference.pmids(p53), reference.pmids(reference.gene(5594))) == (2, [17, 30000001], [99])
    assert reference.summary(p53) == "Guards the genome, mostly."
    assert {gene.symbol for gene in reference.homologs(p53)} == {"TP53", "Trp53", "Tp53"}
    assert reference.find("MAP kinase, any")[0].owner.members == (5594, 5595)


def test_order_of_files_changes_nothing(reference, small_home, tmp_path):
    build_reference(sorted((small_home / "files").iterdir(), reverse=True), tmp_path / "reference.npz")
    assert (tmp_path / "reference.npz").read_bytes() == (small_home / "reference.npz").read_bytes()


@pytest.mark.parametrize("separator", ["\t", ",", ";"])
def test_table_saved_by_a_spreadsheet_gives_the_same_reference(reference, tmp_path, separator):
    header, *rows = (line.split("\t") for line in gene_files.FILES[HUMAN_FILE].splitlines())
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator).writerows([["My genes"], [], map(str.upper, header), *rows, [""] * 16])
    folder = gene_files.write_all(tmp_path / "files")
    (folder / HUMAN_FILE).write_bytes(saved.getvalue().encode("utf-8-sig"))
    build_reference([folder], tmp_path / "reference.npz")
    assert listing(load_reference(tmp_path)) == listing(reference)


def test_base_supplies_what_the_files_lack(reference, small_home, tmp_path):
    (tmp_path / "fly").write_text(gene_files.gene_info((7227, 31293, "N", "-", "Notch", "-", "-")))
    build_reference([small_home / "files"], tmp_path / "human/reference.npz", species=[9606])
    build_reference([tmp_path / "fly"], tmp_path / "reference.npz", base=load_reference(tmp_path / "human"))
    merged = load_reference(tmp_path)
    assert merged.gene_counts == {7227: 1, 9606: 5}
    assert merged.gene(7157).articles == 2
    assert merged.families == reference.families


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("a\tb\n1\t2\n", "unknown format"),
        (gene_files.GENE_INFO_HEADER + "\n9606\t7157\n", "line 2 has 2 columns"),
        (gene_files.gene_info((9606, "7,157", "TP53", "-", "-", "-", "-")), "line 2: an ID is not a whole number"),
    ],
)
def test_bad_table_names_its_file_and_writes_nothing(tmp_path, content, cause):
    (tmp_path / "genes.tsv").write_text(content)
    with pytest.raises(InputError, match=rf"genes\.tsv: .*{cause}"):
        build_reference([tmp_path / "genes.tsv"], tmp_path / "reference.npz")
    assert not (tmp_path / "reference.npz").exists()


@given(st.text(), st.text())
def test_hashes_of_parts_give_the_hash_of_the_whole(a, b):
    assert hash_key(a + b) == (hash_key(a) * hash_shift(b) + hash_key(b)) % 2**64


def test_shipped_lexicon_is_what_the_starter_files_compile_to(shared, tmp_path):
    build_reference([shared / "data/genes/starter"], tmp_path / "reference.npz")
    built, shipped = (np.load(folder / "reference.npz") for folder in (tmp_path, SHIPPED))
    assert [name for name in built if not np.array_equal(built[name], shipped[name])] == []


def test_uniprot_functions_reach_their_genes_by_gene_id_or_accession(small_home):
    reference = load_reference(small_home)
    assert [reference.function(gene) for gene in map(reference.gene, (7157, 5594, 3569))] == [
        "Stops the cell cycle.",
        "Passes signals on.",
        "",
    ]
    assert sorted((pmid, gene.id) for pmid, gene in reference.genes_of_articles({17, 99, 5})) == [
        (17, 7157),
        (99, 5594),
    ]


def test_similar_long_name_is_found_by_its_rare_words(small_home):
    (listed, of_query, of_own), *_ = load_reference(small_home).find_similar("human cellular tumour antigens", 3)
    assert listed.text == "cellular tumor antigen p53" and 0 < of_query < 1 and 0 < of_own < 1
