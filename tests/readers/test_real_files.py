"""Files as users bring them, each checked against its format's own library or its own count of records."""

import bioc.biocxml
import pytest
import rispy
from Bio import Medline

from genonym.readers import find_sources, read_records


def read(path):
    return list(read_records(*find_sources([path])))


def files(shared, folder):
    found = sorted((shared / "data/formats" / folder).iterdir())
    assert found
    return found


def words(text):
    return " ".join(text.split())


def test_medline(shared):
    for path in files(shared, "medline"):
        with path.open(encoding="utf-8") as file:
            expected = [
                (r["PMID"], words(r.get("TI") or r["BTI"]), words(r.get("AB", ""))) for r in Medline.parse(file)
            ]
        assert [(d.id, words(d.title), words(d.abstract)) for d in read(path)] == expected


def test_ris(shared):
    for path in files(shared, "ris"):
        entries = rispy.loads(path.read_text(encoding="utf-8-sig"))
        titles = [entry.get("title") or entry["primary_title"] for entry in entries]
        abstracts = [entry.get("abstract") or entry.get("notes_abstract", "") for entry in entries]
        documents = read(path)
        assert [words(d.text) for d in documents] == [
            words(" ".join(text)) for text in zip(titles, abstracts, strict=True)
        ]
        assert len({document.id for document in documents}) == len(entries)


def test_bioc_xml(shared):
    for path in files(shared, "bioc_xml"):
        for theirs, ours in zip(bioc.biocxml.loads(path.read_text()).documents, read(path), strict=True):
            assert all(passage.text.strip() in ours.text for passage in theirs.passages)


def test_abstract_text(shared):
    (path,) = files(shared, "abstract_text")
    documents = read(path)
    assert len(documents) == path.read_text().count("\nPMID: ") and all(d.title and d.year for d in documents)
    assert not [d for d in documents if "Author information" in d.text or "Copyright ©" in d.text]


@pytest.mark.parametrize("folder", ["jats", "bioc_json"])
def test_full_texts(shared, folder):
    documents = [document for path in files(shared, folder) for document in read(path)]
    assert all(document.id.isdecimal() and document.title for document in documents)
    assert max(len(document.text) for document in documents) > 30_000
