"""Loads the labelled corpora and unlabelled texts that a user names."""

import csv
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from genonym.compression import as_text, decompressed
from genonym.errors import InputError
from genonym.readers import find_sources, read_documents
from genonym.readers.pubtator import LabelledDocument, read_labelled
from genonym.readers.sources import file_source
from genonym.records import BadRecord, Document
from genonym.text.names import name_key

NamePair = frozenset[str]


def read_corpus(path: Path) -> list[LabelledDocument]:
    """A PubTator file, whole: a corpus with a bad record would train or score wrongly without a sign."""
    source = file_source(path)
    corpus = []
    with source.open() as raw, decompressed(raw, source.name) as stream:
        for record in read_labelled(stream, source):
            if isinstance(record, BadRecord):
                raise InputError(f"{path}: {record.place}: {record.reason}")
            corpus.append(record)
    if not corpus:
        raise InputError(f"{path}: the file holds no PubTator documents")
    return corpus


def read_texts(paths: Iterable[Path]) -> list[Document]:
    return list({document.id: document for document in read_documents(find_sources(paths))}.values())


def name_pair(name_a: str, name_b: str) -> NamePair:
    return frozenset((name_key(name_a), name_key(name_b)))


def read_pair_labels(path: Path) -> tuple[dict[str, dict[NamePair, bool]], bool]:
    """Each document's labelled pairs, and whether pairs that are not listed count as wrong.

    They do unless the table has a `label` column, which lists the wrong pairs to be judged.
    """
    labels: dict[str, dict[NamePair, bool]] = defaultdict(dict)
    with file_source(path).open() as raw, decompressed(raw, str(path)) as stream:
        rows = csv.DictReader(as_text(stream), delimiter="\t", restval="")
        if not {"doc_id", "name_a", "name_b"} <= set(rows.fieldnames or ()):
            raise InputError(f"{path}: the first line must name the tab-separated columns doc_id, name_a and name_b")
        for row in rows:
            labels[row["doc_id"]][name_pair(row["name_a"], row["name_b"])] = row.get("label", "1") == "1"
        return dict(labels), "label" not in (rows.fieldnames or ())
