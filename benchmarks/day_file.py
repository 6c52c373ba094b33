"""Prints the path of a real PubMed update file, which the pubmed-parser package carries as test data."""

from importlib.metadata import distribution
from pathlib import Path


def day_file() -> Path:
    return Path(str(distribution("pubmed-parser").locate_file("data/pubmed21n1298.xml.gz")))


if __name__ == "__main__":
    print(day_file())
