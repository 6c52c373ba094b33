"""Invented articles, and files that hold them."""

import gzip
import json
import random
from xml.sax.saxutils import escape

ALIAS_SENTENCE = "Patients carried mutations in the kinase gene BRAF (also known as QRX7), which activates MAP2K1."

GENES = ["TP53", "BRAF", "EGFR", "KRAS", "PTEN", "STAT3", "MTOR", "BRCA1", "NOTCH1", "SMAD4", "JAK2", "CDK4"]
TEMPLATES = [
    "Expression of {gene} (also known as {alias}) was raised in human tumours.",
    "We found that the protein {gene} ({alias}) binds {other} in patients' cells.",
    "Knockdown of {gene}, formerly {alias}, lowered phosphorylation of {other}.",
    "Tumor necrosis factor (TNF) induced {gene} and {other} in human cells.",
    "The nurses worked longer shifts in winter than in summer.",
]


def citation(pmid, title="A title.", abstract=None, *, version=1, article="", after=""):
    """`title` and `abstract` are XML; `article` goes inside <Article>, and `after` follows it."""
    sections = (
        ""
        if abstract is None
        else abstract
        if abstract.startswith("<Abs")
        else f"<AbstractText>{abstract}</AbstractText>"
    )
    return (
        f'<PubmedArticle><MedlineCitation><PMID Version="{version}">{pmid}</PMID><Article>'
        "<Journal><JournalIssue><PubDate><Year>2021</Year></PubDate></JournalIssue></Journal>"
        f"<ArticleTitle>{title}</ArticleTitle>{f'<Abstract>{sections}</Abstract>' if sections else ''}{article}"
        f"</Article>{after}</MedlineCitation></PubmedArticle>"
    )


def deletion(*pmids):
    return "<DeleteCitation>" + "".join(f'<PMID Version="1">{pmid}</PMID>' for pmid in pmids) + "</DeleteCitation>"


def write_pubmed(path, *records, doctype=""):
    xml = f'<?xml version="1.0" encoding="utf-8"?>\n{doctype}<PubmedArticleSet>\n{"".join(records)}</PubmedArticleSet>'
    path.write_bytes(gzip.compress(xml.encode()) if path.suffix == ".gz" else xml.encode())
    return path


def write_jsonl(path, objects):
    path.write_text("".join(json.dumps(fields) + "\n" for fields in objects))
    return path


def invented_articles(count, seed=0):
    draw = random.Random(seed)

    def sentence():
        gene, other = draw.sample(GENES, 2)
        alias = f"{draw.choice(['QRX', 'ZVP', 'Qrx-'])}{GENES.index(gene) + 1}"
        return draw.choice(TEMPLATES).format(gene=gene, other=other, alias=alias)

    return [
        {"pmid": str(pmid), "title": sentence(), "abstract": " ".join(sentence() for _ in range(draw.randint(0, 4)))}
        for pmid in range(1, count + 1)
    ]


def as_citations(articles):
    return [
        citation(fields["pmid"], escape(fields["title"]), escape(fields["abstract"]) or None) for fields in articles
    ]
