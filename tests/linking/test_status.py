import pytest

from genonym.bundle import load_reference
from genonym.status import StatusJudge


@pytest.mark.parametrize(
    ("name_a", "name_b", "gene_id", "status", "new_name"),
    [
        ("IL6", "bsf2", 3569, "known", None),
        ("IL-6", "BSF2", 3569, "variant", None),
        ("hIL6", "interleukin 6", 3569, "variant", None),
        ("p53 tumour antigen", "TP53", 7157, "variant", None),
        ("Trp53", "TP53", 7157, "variant", None),
        ("BSF2a", "IL6", 3569, "variant", None),
        ("MAKP1", "ERK2", 5594, "variant", None),
        ("Li-Fraumeni syndrome 1", "LFS1", 7157, "variant", None),
        ("extracellular stress-regulated kinase 2", "ERK2", 5594, "variant", None),
        ("Trp53", "IL6", 3569, "conflict", None),
        ("QRX7", "IL-6", 3569, "novel", "QRX7"),
        ("ERK1", "MAPK1", 5594, "conflict", None),
        ("QRX7", "ZVP3", None, "unlinked", None),
        ("QRX7", "ZVP3", 123456789, "unlinked", None),
    ],
)
def test_status(small_home, name_a, name_b, gene_id, status, new_name):
    verdict = StatusJudge(load_reference(small_home)).judge(name_a, name_b, gene_id)
    assert (verdict.status, verdict.new_name) == (status, new_name)
