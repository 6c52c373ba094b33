"""The articles that a search finds, as rows of a table or as RIS for reference managers."""

from collections.abc import Iterable
from typing import TextIO

from genonym.exports import tables
from genonym.store.search import Article

COLUMNS = ("doc_id", "score", "gene_id", "name", "year", "title")


def write_articles(output_format: str, articles: Iterable[Article], output: TextIO) -> None:
    if output_format == "ris":
        output.writelines(map(_ris_record, articles))
    else:
        tables.WRITERS[output_format](COLUMNS, map(_row, articles), output)


def _row(article: Article) -> tables.Row:
    document = article.document
    cells = (
        document.id,
        article.score,
        article.gene_id,
        next(iter(article.names), None),
        document.year,
        document.title,
    )
    return dict(zip(COLUMNS, cells, strict=True))


def _ris_record(article: Article) -> str:
    document = article.document
    fields = [("TY", "JOUR"), ("TI", document.title), ("AB", document.abstract), ("PY", str(document.year or ""))]
    if document.id.isdecimal():
        fields += (("AN", document.id), ("DB", "PubMed"), ("UR", f"https://pubmed.ncbi.nlm.nih.gov/{document.id}/"))
    else:
        fields.append(
            ("DO", document.id.removeprefix("doi:")) if document.id.startswith("doi:") else ("ID", document.id)
        )
    fields += (*(("KW", name) for name in article.names), ("N1", f"NCBI Gene {article.gene_id}, score {article.score}"))
    return "".join(f"{tag}  - {' '.join(value.split())}\r\n" for tag, value in fields if value) + "ER  - \r\n\r\n"
