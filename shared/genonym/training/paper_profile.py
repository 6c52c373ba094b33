"""`--profile paper`: the paper's systems, learned from the input itself."""

from collections.abc import Iterable
from dataclasses import replace

from genonym.bundle import Bundle
from genonym.extractors.models import Profile, paper_part
from genonym.home import EXTRACTORS
from genonym.progress import Report
from genonym.records import Document
from genonym.stages import Stages
from genonym.training.extractors import learn_as_the_paper
from genonym.training.seeds import Seeds
from genonym.workers import link_documents


def as_profile_reads(document: Document, profile: Profile) -> Document:
    if profile is not Profile.PAPER:
        return document
    part = paper_part(document.text)
    return replace(document, title=part[: len(document.title)], abstract=part[len(document.title) + 1 :])


def paper_bundle(bundle: Bundle, documents: Iterable[Document], workers: int, report: Report) -> Bundle:
    shortened = (as_profile_reads(document, Profile.PAPER) for document in documents)
    passages = link_documents(bundle, shortened, workers)
    return bundle.replacing(EXTRACTORS, learn_as_the_paper(Stages(bundle), passages, Seeds(), report).to_json())
