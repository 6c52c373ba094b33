import pytest

from genonym.errors import InputError
from genonym.readers.lists import read_name_groups, read_names, read_pmids


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "list.csv").write_bytes(text.encode())
        return tmp_path / "list.csv"

    return save


@pytest.mark.parametrize(
    "text",
    [
        "12\n345\n",
        "\ufeff12\r\n\r\n345",
        "12, 345",
        "My list of 2026\nPMID: 12\nPMID:345\n12",
        'Title;pmid\n"A; b";12\nC;345.0\n',
    ],
)
def test_pmids(saved, text):
    assert read_pmids(saved(text)) == ["12", "345"]


@pytest.mark.parametrize(
    "text",
    [
        "TP53\nmyosin, heavy\n",
        '\ufeffTP53\r\n\r\n"myosin, heavy"',
        "Gene\nTP53\nmyosin, heavy",
        "Hits\nP;SYMBOL\n1;TP53\n;\n2;myosin, heavy\n",
    ],
)
def test_names(saved, text):
    assert read_names(saved(text)) == ["TP53", "myosin, heavy"]


@pytest.mark.parametrize(
    "text", ["A1\tB2\nC3\tD4\n", "Seeds\nA1,B2\n,\nC3, D4", "score;Name A;name_b\n1;A1;B2\n1;C3;D4"]
)
def test_groups(saved, text):
    assert read_name_groups(saved(text)) == [["A1", "B2"], ["C3", "D4"]]


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (read_pmids, "12\n10.1000/x\n", "'10.1000/x' is no PMID"),
        (read_pmids, "", "no PMIDs"),
        (read_name_groups, "A1,B2\nC3\n", "line 2 has only one name"),
        (read_name_groups, "A1 B2\n", "no row has two names"),
    ],
)
def test_fault_is_named(saved, read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(saved(text))
