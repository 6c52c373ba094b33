"""Reads what UniProt says a protein does, from its flat files and its TSV."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

_EVIDENCE = re.compile(r"\s*\{ECO:[^}]*\}\.?|\s*\((?:PubMed:\d+(?:, )?)+\)|\bFUNCTION: ")
_FIRST_LINE = re.compile(r"ID   \w+ +(?:Reviewed|Unreviewed);")


class ProteinFunction(NamedTuple):
    """An entry reaches its gene by `gene_ids`, or else through HGNC by its accession."""

    accession: str
    gene_ids: tuple[int, ...]
    text: str


def is_flat_file(head: bytes) -> bool:
    return bool(_FIRST_LINE.match(head.decode("utf-8-sig", "replace").lstrip()))


def protein_function(accession: str, text: str, gene_ids: str) -> ProteinFunction:
    return ProteinFunction(accession, tuple(map(int, re.findall(r"\d+", gene_ids))), _EVIDENCE.sub("", text).strip())


def read_flat_file(lines: Iterable[str]) -> Iterator[ProteinFunction]:
    accession, gene_ids, parts, in_function = "", "", [], False
    for line in lines:
        code, content = line[:2], line[5:].strip()
        if code == "CC":
            in_function = content.startswith("-!- FUNCTION:") if line.startswith("-", 5) else in_function
            if in_function:
                parts.append(content.removeprefix("-!- "))
        elif code == "AC":
            accession = accession or content.partition(";")[0]
        elif code == "DR" and content.startswith("GeneID;"):
            gene_ids += content
        elif code == "//":
            yield protein_function(accession, " ".join(parts), gene_ids)
            accession, gene_ids, parts, in_function = "", "", [], False
