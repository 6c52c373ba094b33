import gzip

from genonym.bundle import load_reference
from genonym.pubmed.client import ATTEMPTS
from tests.support.command import error_line, genonym
from tests.support.gene_files import FILES, write_all


def test_download_and_failures_that_leave_the_old_reference_serving(ncbi, tmp_path):
    for name, content in FILES.items():
        folder = "GENE_INFO/Mammalia/" if name.endswith("gene_info") else ""
        ncbi.files[f"/gene/{folder}{name}.gz"] = gzip.compress(content.encode())
    ncbi.files["/hgnc.txt"] = FILES["hgnc_complete_set.txt"].encode()
    urls = ["--ncbi-gene-url", f"{ncbi.url}/gene", "--hgnc-url", f"{ncbi.url}/hgnc.txt"]
    update = ["reference", "update", *urls, "--home", tmp_path, "--retry-seconds", 0]
    ncbi.faults["/hgnc.txt"] = [503]
    assert "human 5, mouse 1" in genonym(*update, "--species", "human", "mouse").stdout
    before = (tmp_path / "reference.npz").read_bytes()

    for faults, cause in (
        ([404] * ATTEMPTS, "404"),
        (["cut"] * ATTEMPTS, "5 attempts"),
        ([b"<html>Down for repairs</html>"], "unknown format"),
    ):
        ncbi.faults["/hgnc.txt"] = faults
        line = genonym(*update, "--species", "human", status=1).stderr.splitlines()[-1]
        assert "hgnc.txt" in line and cause in line
    assert (tmp_path / "reference.npz").read_bytes() == before
    assert "Trp53" in genonym("synonyms", "p53", "--species", "mouse", "--home", tmp_path, cwd=tmp_path).stdout


def test_update_from_several_paths_with_a_choice_of_species(tmp_path):
    folder = write_all(tmp_path / "files")
    paths = [folder / name for name in ("Homo_sapiens.gene_info", "Mus_musculus.gene_info", "homologene.data")]
    genonym("reference", "update", "--from", *paths, "--species", "9606,rat", "--home", tmp_path)
    assert load_reference(tmp_path).gene_counts == {9606: 5, 10116: 1}
    assert "no genes of fly" in error_line(
        "reference", "update", "--from", folder, "--species", "fly", "--home", tmp_path
    )


def test_damaged_reference_is_named(tmp_path):
    (tmp_path / "reference.npz").write_bytes(b"PK junk")
    assert f"{tmp_path}/reference.npz: the reference is damaged" in error_line("reference", "show", "--home", tmp_path)
