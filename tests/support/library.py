"""A small invented literature, with new names to review and a symbol that means several things."""

from tests.support.articles import write_jsonl

HOSTILE_TITLE = "=1+1 <script>document.title='hacked'</script> <img src=x> in patients with KRAS (also known as ZVP3)."
PROSTATE, LENS, BRAF, HOSTILE, WEAK = "101", "102", "103", "104", "105"

ARTICLES = [
    {"pmid": PROSTATE, "year": 2019, "title": "The androgen receptor (AR) drives prostate cancer in patients.",
     "abstract": "AR binds DNA. Loss of AR slowed growth."},
    {"pmid": LENS, "year": 2020, "title": "Aldose reductase (AR) makes sorbitol in the lens of diabetic patients."},
    {"pmid": BRAF, "year": 2021, "title": "Patients carried mutations in the kinase gene BRAF (also known as QRX7)."},
    {"pmid": HOSTILE, "year": 2022, "title": HOSTILE_TITLE},
    {"pmid": WEAK, "year": 2023, "title": "Human NR3C4 and PTEN were mutated."},
    {"pmid": "106", "year": 2023, "title": "Sperm underwent the acrosome reaction (AR), even without human TP53."},
    {"pmid": "107", "year": 2023, "title": "Patients lacked the gene EGFR (also known as QRX7), which is a kinase."},
]  # fmt: skip


def write_library(folder):
    return write_jsonl(folder / "library.jsonl", ARTICLES)
