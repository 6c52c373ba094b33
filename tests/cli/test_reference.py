import gzip
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from genonym.bundle import load_reference
from tests.support.command import error_line, genonym
from tests.support.gene_files import FILES, write_all


@pytest.fixture
def ncbi(tmp_path):
    """The files that a fake NCBI serves, which a test may change, and the arguments that point at it."""
    served = {
        "/gene/GENE_INFO/Mammalia/Homo_sapiens.gene_info.gz": gzip.compress(FILES["Homo_sapiens.gene_info"].encode()),
        "/gene/GENE_INFO/Mammalia/Mus_musculus.gene_info.gz": gzip.compress(FILES["Mus_musculus.gene_info"].encode()),
        "/gene/gene2pubmed.gz": gzip.compress(FILES["gene2pubmed"].encode()),
        "/gene/gene_summary.gz": gzip.compress(FILES["gene_summary"].encode()),
        "/hgnc.txt": FILES["hgnc_complete_set.txt"].encode(),
    }

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = served.get(self.path)
            self.send_response(404 if body is None else 200)
            self.send_header("Content-Length", str(1000 if body == b"cut" else len(body or b"")))
            self.end_headers()
            self.wfile.write(body or b"")

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        yield (
            served,
            [
                "reference",
                "update",
                "--ncbi-gene-url",
                f"{url}/gene",
                "--hgnc-url",
                f"{url}/hgnc.txt",
                "--home",
                tmp_path,
            ],
        )
        server.shutdown()


def test_download_and_failures_that_leave_the_old_reference_serving(ncbi, tmp_path):
    served, update = ncbi
    assert "human 5, mouse 1" in genonym(*update, "--species", "human", "mouse").stdout
    before = (tmp_path / "reference.npz").read_bytes()

    for body, cause in (
        (None, "404"),
        (b"cut", "download failed"),
        (b"<html>Down for repairs</html>", "unknown format"),
    ):
        served["/hgnc.txt"] = body
        line = error_line(*update, "--species", "human")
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
