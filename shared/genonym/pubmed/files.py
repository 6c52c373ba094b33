"""PubMed's baseline and update files: what is listed, and verified downloads."""

import hashlib
import re
from pathlib import Path
from typing import NamedTuple

from genonym.pubmed.client import NcbiClient, NcbiError

BASELINE = "baseline"
UPDATES = "updatefiles"

_LINK = re.compile(r'href="(?:[^"]*/)?pubmed(\d\d)n(\d{4})\.xml\.gz(\.md5)?"')
_CHECKSUM = re.compile(r"\b[0-9a-f]{32}\b")


class PubmedFile(NamedTuple):
    year: int
    number: int
    folder: str

    @property
    def name(self) -> str:
        return f"pubmed{self.year % 100:02}n{self.number:04}.xml.gz"


class PubmedFiles:
    def __init__(self, client: NcbiClient, url: str, scratch: Path) -> None:
        self._client, self._url, self._scratch = client, url.rstrip("/"), scratch

    def listed(self, folder: str) -> list[PubmedFile]:
        """In PubMed's order. A file whose checksum is not there yet is still being published."""
        links = self._client.fetch(f"{self._url}/{folder}/", self._scratch / "listing", _links)
        complete = {(year, number) for year, number, md5 in links if md5 and (year, number, "") in links}
        return sorted(PubmedFile(2000 + int(year), int(number), folder) for year, number in complete)

    def checksum(self, file: PubmedFile) -> str:
        return self._client.fetch(f"{self._url}/{file.folder}/{file.name}.md5", self._scratch / "md5", _checksum)

    def download(self, file: PubmedFile, checksum: str) -> Path:
        def verified(path: Path) -> Path:
            with path.open("rb") as content:
                if hashlib.file_digest(content, lambda: hashlib.md5(usedforsecurity=False)).hexdigest() != checksum:
                    raise NcbiError("the file does not match its checksum")
            return path

        return self._client.fetch(f"{self._url}/{file.folder}/{file.name}", self._scratch / file.name, verified)


def _links(path: Path) -> set[tuple[str, str, str]]:
    page = path.read_text(errors="replace")
    links = set(_LINK.findall(page))
    # A page that says "down for maintenance" must not pass for a folder with nothing new.
    if not links and "Index of" not in page:
        raise NcbiError("the page is no listing of PubMed's files")
    return links


def _checksum(path: Path) -> str:
    if not (checksum := _CHECKSUM.search(path.read_text(errors="replace").lower())):
        raise NcbiError("the reply holds no checksum")
    return checksum[0]
